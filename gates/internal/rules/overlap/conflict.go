package overlap

import (
	"cmp"
	"fmt"
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/resolve"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/merge"
)

// Conflict is the rule for two lanes that would not merge.
var Conflict = &gate.Rule{
	ID: "overlap/conflict", Standard: gate.Error, Strict: gate.Error,
	Summary: "Two lanes, as they are now, would not merge.",
	Why: "A conflict is cheapest before either side has built on it. The verdict comes from a real merge of both " +
		"lanes, uncommitted work included. The lane that came first gets a warning, and the second is refused. " +
		"Where both only add different things at one place, the conflict is resolvable, and in standard at most a warning.",
	Example: "agent/limits has committed a change to line 88 of api/server.go, and agent/auth changes that line too.",
	WaysOut: []step.Step{
		step.Say("Undo the change to those lines, and leave them to the other lane."),
		step.Join(step.Say("Build on the other lane: commit with "), step.GM("checkpoint"), step.Say(", merge its branch, and resolve the conflict now.")),
		step.Join(step.Say("If it is resolvable, go on. Once the other lane has landed, "), step.GM("update"), step.Say(" keeps both sides.")),
		step.Join(step.Say("Accept the conflict on the record, with "), step.GM("allow"), step.Say(".")),
	},
}

// mergeWithOthers merges the lane with each other lane that changed one of the judged paths.
func mergeWithOthers(s *gate.Subject) ([]gate.Finding, error) {
	if !s.On(Conflict, File) {
		return nil, nil
	}
	var trials []merge.Trial
	var failure error
	judged := judgedPaths(s)
	for _, other := range s.Others {
		paths, err := s.Overlap(other)
		failure = cmp.Or(failure, err)
		if slices.ContainsFunc(paths, judged) {
			trials = append(trials, merge.Trial{Lane: s.Lane, Other: other, Paths: paths, Resolvers: resolve.Additions})
		}
	}
	var findings []gate.Finding
	for i, result := range merge.Try(s.Repo, trials...) {
		if result.Err != nil {
			failure = cmp.Or(failure, unmergeable(s, trials[i].Other, result.Err))
			continue
		}
		findings = append(findings, newPair(s, trials[i]).findings(result.Conflicts, judged)...)
	}
	return findings, failure
}

// judgedPaths picks the paths of the changes that are being checked, and their folders.
func judgedPaths(s *gate.Subject) func(string) bool {
	paths := map[string]bool{}
	for _, change := range s.Changes {
		paths[change.Path] = true
		// A new file's folder may be a file in the other lane.
		for i, char := range change.Path {
			if char == '/' {
				paths[change.Path[:i]] = true
			}
		}
	}
	return func(path string) bool { return paths[path] }
}

// unmergeable is the error for a merge that git could not try.
func unmergeable(s *gate.Subject, other *gitops.Lane, err error) error {
	obstacle := &gate.Obstacle{Cause: fmt.Errorf("cannot try a merge with %s: %w", other.Name, err)}
	if other.Name != s.Lane.Base.Name && s.IsBare(other) {
		obstacle.Level = gate.Warning
	}
	return obstacle
}

// pair is the subject's lane beside one other.
type pair struct {
	*gate.Subject
	trial    merge.Trial
	standing gate.Standing
}

func newPair(s *gate.Subject, trial merge.Trial) pair {
	return pair{s, trial, s.Against(trial.Other, trial.Paths...)}
}

func (p pair) findings(conflicts []merge.Conflict, judged func(string) bool) []gate.Finding {
	var findings []gate.Finding
	inConflict := map[string]bool{}
	isOld := oldConflicts(p.Subject, p.trial, conflicts)
	inherited := p.inheritedConflicts(conflicts)
	for _, conflict := range conflicts {
		for _, path := range conflict.Covers {
			inConflict[path] = true
		}
		if judged(conflict.Path) || slices.ContainsFunc(conflict.Covers, judged) {
			finding := p.conflict(conflict, isOld(conflict))
			if conflict.Resolvable {
				finding = p.asResolvable(finding)
			}
			if inherited[conflict.Lines.Digest] {
				finding = p.asInherited(finding)
			}
			findings = append(findings, finding)
		}
	}
	for _, path := range p.trial.Paths {
		if judged(path) && !inConflict[path] && !p.inBoth(path, gate.Generated, gate.Vendored) {
			findings = append(findings, p.sameFile(path))
		}
	}
	return findings
}

// oldConflicts tells the conflicts that were there before the judged changes, which must not be refused for them.
func oldConflicts(s *gate.Subject, trial merge.Trial, now []merge.Conflict) func(merge.Conflict) bool {
	var before []merge.Conflict
	if s.Before != nil && len(now) > 0 {
		trial.Lane = s.Before
		trial.Paths = slices.DeleteFunc(slices.Clone(trial.Paths), func(path string) bool { return !changedBefore(s, path) })
		if len(trial.Paths) > 0 {
			// If this trial fails, no conflict counts as old.
			before = merge.Try(s.Repo, trial)[0].Conflicts
		}
	}
	return func(conflict merge.Conflict) bool {
		return slices.ContainsFunc(before, func(old merge.Conflict) bool {
			hasHardened := old.Resolvable && !conflict.Resolvable
			return old.Path == conflict.Path && !hasHardened && old.Lines.Regions >= conflict.Lines.Regions
		})
	}
}

// inheritedConflicts names the conflicts that would stay if the lane undid its own changes:
// the other lane conflicts with lines that this one got from the base, or from a branch below.
func (p pair) inheritedConflicts(conflicts []merge.Conflict) map[gitops.OID]bool {
	var undo []gitops.Change
	for _, conflict := range conflicts {
		change, _ := p.Lane.Change(conflict.Path)
		theirs, _ := p.trial.Other.Change(conflict.Path)
		if conflict.Lines.Digest != "" && change.Old.Exists() && change.Old != theirs.Old {
			undo = append(undo, gitops.Change{Path: change.Path, Old: change.New, New: change.Old})
		}
	}
	if len(undo) == 0 {
		return nil
	}
	trial := merge.Trial{Lane: p.Lane.WithEdits(undo), Other: p.trial.Other, Paths: gitops.Paths(undo)}
	inherited := map[gitops.OID]bool{}
	for _, conflict := range merge.Try(p.Repo, trial)[0].Conflicts {
		inherited[conflict.Lines.Digest] = conflict.Lines.Digest != ""
	}
	return inherited
}

func changedBefore(s *gate.Subject, path string) bool {
	if s.Before == nil {
		return false
	}
	_, changed := s.Before.Change(path)
	return changed
}

// inBoth reports whether a file has one of the origins in both lanes. A marker that one lane adds does not excuse the other's work.
func (p pair) inBoth(path string, origins ...gate.Origin) bool {
	// An attribute speaks for every version of the file, also in a lane that is older than it.
	declared, _ := p.DeclaredOrigin(p.Lane, path)
	if slices.Contains(origins, declared) {
		return true
	}
	for _, lane := range []*gitops.Lane{p.Lane, p.trial.Other} {
		change, changed := lane.Change(path)
		if !changed {
			change.Path = path
			change.New, _ = p.Repo.FilesOf(lane).Blob(path) // what cannot be read counts as handwritten
		}
		if !slices.Contains(origins, p.OriginOf(lane, change)) {
			return false
		}
	}
	return true
}

func (p pair) conflict(conflict merge.Conflict, old bool) gate.Finding {
	finding := gate.Finding{
		Rule: Conflict.ID, Level: p.standing.Limit(), Path: conflict.Path, Line: conflict.Lines.Ours,
		Message: p.describe(conflict),
		Next:    p.wayOut(conflict),
		Related: []gate.Related{{Lane: p.trial.Other.Name, Path: conflict.Covers[0], Line: conflict.Lines.Theirs}},
	}
	switch shared := p.Config.IsShared(conflict.Path); {
	case p.inBoth(conflict.Path, gate.Generated), shared && p.standing.Bare:
		finding.Level = gate.Note
	case shared:
		finding.Level = gate.Warning
		finding.Next = step.Say("every lane touches this file: whichever merges second regenerates it or keeps both sides")
	case old:
		finding.Level = gate.Warning
	}
	return finding
}
