package plan

import (
	"errors"
	"slices"
	"strings"

	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/prd"
)

func run(s *gate.Subject) ([]gate.Finding, error) {
	claim, claimed := s.Claims.Current(s.Lane)
	here := s.View != gate.Commits && s.Lane.Worktree.Path == s.Repo.Root
	if !claimed && !here && !s.ChangesPlan() {
		return nil, nil
	}
	held, err := s.Plan()
	if err != nil {
		return nil, Unreadable(err)
	}
	var findings []gate.Finding
	if len(s.Claims.ItemsOf(s.Lane)) == 1 { // with more, nothing says whose change is whose
		findings = shownByDiff(s, held, claim.Item)
	}
	if !s.ChangesPlan() {
		return findings, nil
	}
	added, err := addedFaults(s)
	return append(findings, added...), Unreadable(err)
}

// Unreadable gives the failure to read a plan its place and its next step.
func Unreadable(err error) error {
	fault, ok := errors.AsType[*prd.Error](err)
	if !ok {
		return err
	}
	return &gate.Obstacle{
		Cause: errors.New("the plan cannot be read: " + fault.Cause), Path: fault.File, Line: fault.Line,
		Next: step.Say("correct %s, then", step.QuotePath(fault.File)).Run(step.GM("plan", "check")),
	}
}

// addedFaults returns the faults that the plan has with the subject's changes,
// and lacks without them.
func addedFaults(s *gate.Subject) ([]gate.Finding, error) {
	after, err := s.Plans.Chosen().ReadFrom(s.Repo.FilesOf(s.Lane))
	if err != nil {
		return nil, err
	}
	findings := Faults(s.Inputs, after)
	if len(findings) == 0 {
		return nil, nil
	}
	var old []gate.Finding
	if before, err := s.Plans.Chosen().ReadFrom(s.Repo.FilesAt(s.Lane.Head).With(undone(s))); err == nil {
		old = Faults(s.Inputs, before)
	} else {
		// Making a plan readable brings its faults to light; it does not add them.
		for i := range findings {
			findings[i].Level = findings[i].Level.AtMost(gate.Warning)
		}
	}
	known := map[string]int{}
	for _, finding := range old {
		known[identity(finding)] += weight(finding)
	}
	return slices.DeleteFunc(findings, func(f gate.Finding) bool {
		known[identity(f)] -= weight(f)
		return known[identity(f)] >= 0
	}), nil
}

// undone returns the changes to the lane's head that give its content without the subject's.
func undone(s *gate.Subject) []gitops.Change {
	var changes []gitops.Change
	for _, change := range s.Changes {
		changes = append(changes, gitops.Change{Path: change.Path, New: change.Old})
	}
	changes = append(changes, s.Lane.SinceHead()...)
	slices.SortStableFunc(changes, func(a, b gitops.Change) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(changes, func(a, b gitops.Change) bool { return a.Path == b.Path })
}

// identity is what stays the same when an old fault is moved, reordered or eased.
func identity(f gate.Finding) string {
	var ids []string
	for _, related := range f.Related {
		ids = append(ids, related.Item)
	}
	slices.Sort(ids)
	switch f.Rule {
	case WaveSize.ID:
		return f.Rule + f.About
	case Cycle.ID, FalseParallel.ID:
		return f.Rule + strings.Join(slices.Compact(ids), " ")
	case Format.ID:
		return f.Rule + f.Path
	}
	return f.Rule + f.Message
}

// weight makes a wave that grows a new fault.
func weight(f gate.Finding) int {
	if f.Rule == WaveSize.ID {
		return len(f.Related)
	}
	return 1
}

// shownByDiff finds the items of the lane's own wave that its changes run into.
func shownByDiff(s *gate.Subject, held *prd.Plan, id string) []gate.Finding {
	changed := gitops.Paths(s.Claims.SinceFinish(s.Lane, s.Changes))
	held = held.With(prd.Progress{Changed: map[string][]string{id: changed}})
	var findings []gate.Finding
	for _, batch := range held.Batches() {
		mine := slices.IndexFunc(batch.Items, func(item prd.Item) bool { return item.ID == id })
		for i, other := range batch.Items {
			if mine < 0 || i == mine || other.Done() || isMarked(batch) {
				continue
			}
			conflict, found := held.ShownByDiff(batch.Items[mine], other, s.Config.WaveOptions())
			if found && slices.Contains(changed, conflict.On) {
				findings = append(findings, runsInto(s, falseParallel(held, batch, conflict), other, conflict.On))
			}
		}
	}
	return findings
}

// runsInto moves a finding from the plan's file to the lane's own change.
func runsInto(s *gate.Subject, finding gate.Finding, other prd.Item, path string) gate.Finding {
	finding.Path = path
	finding.Line = 0
	finding.Level = gate.Warning
	finding.Related = []gate.Related{{Item: other.ID, Path: path}}
	finding.Next = step.Say("leave that file to %s", other.ID).Or(gate.Allow(FalseParallel, path))
	for _, lane := range s.Others {
		if claim, ok := s.Claims.Current(lane); ok && claim.Item == other.ID {
			finding.Level = s.Against(lane, path).Limit()
			finding.Related[0].Lane = lane.Name
		}
	}
	if s.Claims.IsForcedBeside(s.Lane, other.ID, path) {
		finding.Level = gate.Warning
	}
	return finding
}
