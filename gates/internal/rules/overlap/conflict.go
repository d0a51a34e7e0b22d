package overlap

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/lane"
	"gitgm/gitops/merge"
)

// Conflict is the rule for two lanes that would not merge.
var Conflict = &gate.Rule{
	ID: "overlap/conflict", Standard: gate.Error, Strict: gate.Error,
	Summary: "Two lanes, as they are now, would not merge.",
	Why: "A conflict is cheapest before either side has built on it. The verdict comes from a real merge of both " +
		"lanes, uncommitted work included. The lane that came first gets a warning, and the second is refused. " +
		"Where both only add different things at one place, the conflict is resolvable, and in standard at most a warning. " +
		"Each region of a file is reported. Paths that differ only in case conflict too, also with the base, " +
		"since macOS and Windows cannot check both out.",
	Example: "agent/limits has committed a change to line 88 of api/server.go, and agent/auth changes that line too.",
	WaysOut: []step.Step{
		step.Say("Undo the change to those lines, and leave them to the other lane."),
		step.Say("Build on the other lane: the next step commits your work and merges its branch, for you to resolve the conflict now."),
		step.Join(step.Say("If it is resolvable, go on. Once the other lane has landed, "), step.GM("update"), step.Say(" keeps both sides.")),
		step.Say("If two paths differ only in case, rename yours."),
		step.Join(step.Say("Accept the conflict on the record, with "), step.GM("allow"), step.Say(".")),
	},
}

// mergeWithOthers merges the lane with each other lane that it may conflict with at one of the judged paths.
func mergeWithOthers(s *gate.Subject) ([]gate.Finding, error) {
	if !s.On(Conflict, File) {
		return nil, nil
	}
	var pairs []pair
	var trials []merge.Trial
	var failure error
	judged := judgedInMerge(s)
	for _, other := range rivalsToTry(s).lanes {
		trial, err := trialOf(s, s.Lane, other)
		failure = cmp.Or(failure, err)
		if !isWorthTrying(s, trial, judged) {
			continue
		}
		overlap, err := s.Overlap(other)
		failure = cmp.Or(failure, err)
		pairs = append(pairs, newPair(s, trial, overlap))
		trials = append(trials, trial)
	}
	var findings []gate.Finding
	results := merge.Try(s.Repo, trials...)
	blames := blameAll(pairs, results)
	for i, result := range results {
		if result.Err != nil {
			failure = cmp.Or(failure, unmergeable(s, trials[i].Other, result.Err))
			continue
		}
		findings = append(findings, pairs[i].findings(result.Conflicts, blames[i], judged)...)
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
	trial merge.Trial
	// overlap has those of the trial's paths that each lane changed on its own account.
	overlap []string
	// standing reads both lanes' commits, which a note has no need of.
	standing func() gate.Standing
}

func newPair(s *gate.Subject, trial merge.Trial, overlap []string) pair {
	// Who moved a folder first is told by the files that were in it.
	files := slices.Clone(trial.Paths)
	for _, path := range trial.Paths {
		files = append(files, gitops.Paths(gitops.ChangesIn(s.Lane.Changes, path))...)
		files = append(files, gitops.Paths(gitops.ChangesIn(trial.Other.Changes, path))...)
	}
	return pair{s, trial, overlap, sync.OnceValue(func() gate.Standing { return s.Against(trial.Other, files...) })}
}

func (p pair) findings(conflicts []merge.Conflict, b blame, judged func(string) bool) []gate.Finding {
	var findings []gate.Finding
	isTold := map[string]bool{}
	word := func(r region) gate.Finding { return p.conflict(r, b.isOld(r), b.isInherited(r)) }
	// An edit of an unmerged file is its resolution, and can be judged.
	ownUnmerged := lane.Unmerged(p.Lane)
	isResolution := p.View == gate.Edit
	for _, conflict := range conflicts {
		if slices.Contains(ownUnmerged, conflict.Path) && !isResolution {
			continue
		}
		for _, path := range conflict.Covers {
			isTold[path] = true
		}
		// A lane that still holds what has landed is alone in being told, since only it can clear that.
		isTheirsAlone := onlyHoldsLanded(p.trial.Other, conflict) && !onlyHoldsLanded(p.Lane, conflict)
		if !isTheirsAlone && isJudged(conflict, judged) {
			findings = append(findings, byRegion(p.Subject, p.trial.Other, conflict, word)...)
		}
	}
	return append(findings, p.sharedFiles(func(path string) bool { return judged(path) && !isTold[path] })...)
}

// sharedFiles reports the wanted files that both lanes change, and in which the trial found no conflict.
func (p pair) sharedFiles(wanted func(string) bool) []gate.Finding {
	var findings []gate.Finding
	ownUnmerged := lane.Unmerged(p.Lane)
	theirUnmerged := lane.Unmerged(p.trial.Other)
	var sameFiles []string
	if p.On(File) {
		sameFiles = lane.WithoutCopies(p.Repo, p.overlap, p.Lane, p.trial.Other)
	}
	for _, path := range p.trial.Paths {
		isOwnUnmerged := slices.Contains(ownUnmerged, path)
		isHalfDone := isOwnUnmerged || slices.Contains(theirUnmerged, path)
		_, isSameFile := slices.BinarySearch(sameFiles, path)
		switch {
		case !wanted(path), isOwnUnmerged && p.View == gate.Edit, !isHalfDone && !isSameFile:
		case p.inBoth(path, gate.Generated, gate.Vendored):
		case isHalfDone:
			findings = append(findings, p.halfDone(path))
		default:
			findings = append(findings, p.sameFile(path))
		}
	}
	return findings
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

// conflict words one region, and gives it its level.
func (p pair) conflict(r region, isOld, isInherited bool) gate.Finding {
	finding := gate.Finding{Rule: Conflict.ID, Level: p.standing().Limit(), Path: r.Path, Message: p.describe(r.Conflict), Next: p.wayOut(r.Conflict)}
	isCrossed := !p.isBetweenOwnChanges(r.Conflict)
	if isCrossed {
		finding = p.asCrossed(finding, r.Conflict)
	}
	switch shared := p.Config.IsShared(r.Path); {
	case p.inBoth(r.Path, gate.Generated), shared && p.standing().Bare:
		finding.Level = gate.Note
	case shared:
		finding.Level = gate.Warning.AtMost(finding.Level)
		finding.Next = step.Say("every lane touches this file: whichever merges second regenerates it or keeps both sides")
	case isOld:
		finding.Level = gate.Warning.AtMost(finding.Level)
	}
	if r.Resolvable {
		finding = p.asResolvable(finding)
	}
	if isInherited && !isCrossed {
		finding = p.asInherited(finding)
	}
	return finding
}
