package merge

import (
	"slices"

	"gitgm/gitops"
)

// Trial asks whether two lanes would merge as they are now, uncommitted work included.
type Trial struct {
	// Lane is our side, and Other is theirs.
	Lane, Other *gitops.Lane
	// Paths are where the two may conflict: see [Contested]. A conflict elsewhere is not between these two lanes.
	Paths []string
	// Resolvers only mark a conflict as Resolvable. It is still reported, with its lines.
	Resolvers NamedResolvers
}

// TrialResult is the verdict of one Trial. It has at most one conflict for a path.
type TrialResult struct {
	Conflicts []Conflict
	Err       error
}

// HasTrueConflict reports whether there is a conflict that none of the trial's resolvers would take.
func (r TrialResult) HasTrueConflict() bool {
	return slices.ContainsFunc(r.Conflicts, func(c Conflict) bool { return !c.Resolvable })
}

// BaseTrial returns the trial of a lane against its base. It has no Paths when
// the base has changed none of the lane's files and moved none of its folders, and so needs no merge.
func BaseTrial(r *gitops.Repo, lane *gitops.Lane) (Trial, error) {
	return BaseTrialOf(r, lane, lane.Changes)
}

// BaseTrialOf is BaseTrial for a lane that answers for other changes than just its own.
func BaseTrialOf(r *gitops.Repo, lane *gitops.Lane, changes []gitops.Change) (Trial, error) {
	if lane.Fork == "" || lane.Fork == lane.Base.ID || len(changes) == 0 {
		return Trial{}, nil
	}
	moved, err := r.Diff(lane.Fork, lane.Base.ID)
	if err != nil {
		return Trial{}, err
	}
	base := &gitops.Lane{Name: lane.Base.Name, Head: lane.Base.ID, Changes: moved}
	paths, err := Contested(Side{r.FilesOf(lane), changes}, Side{r.FilesOf(base), moved})
	return Trial{Lane: lane, Other: base, Paths: paths}, err
}

// Try merges the trials, as one batch, and remembers each verdict on disk.
func Try(r *gitops.Repo, trials ...Trial) []TrialResult {
	// A shallow clone may find another merge base once it is deepened.
	if r.Shallow {
		return tryAnew(r, trials)
	}
	verdicts := make([]TrialResult, len(trials))
	memory := newTrialMemory(r)
	var positions []int
	var unknown []Trial
	for i, trial := range trials {
		conflicts, isKnown := memory.recall(trial)
		verdicts[i].Conflicts = conflicts
		if !isKnown {
			positions = append(positions, i)
			unknown = append(unknown, trial)
		}
	}
	for n, verdict := range tryAnew(r, unknown) {
		verdicts[positions[n]] = verdict
		if verdict.Err == nil {
			memory.keep(unknown[n], verdict.Conflicts)
		}
	}
	memory.save()
	return verdicts
}

// tryAnew leaves to git's merge the trials that the diffs of their plain files do not settle.
func tryAnew(r *gitops.Repo, trials []Trial) []TrialResult {
	verdicts := make([]TrialResult, len(trials))
	var positions []int
	var requests []Request
	for i, verdict := range plainVerdicts(r, trials) {
		if verdict != nil {
			verdicts[i] = *verdict
			continue
		}
		req, err := trials[i].request(r)
		if err != nil {
			verdicts[i].Err = err
			continue
		}
		positions = append(positions, i)
		requests = append(requests, req)
	}
	results, errs := Batch(r, requests)
	sides := sidesOf(r, requests, results)
	for n, i := range positions {
		verdicts[i].Err = errs[n]
		if errs[n] == nil {
			verdicts[i].Conflicts, verdicts[i].Err = trials[i].ownConflicts(r, requests[n], sides[n], results[n])
		}
	}
	return verdicts
}

func (t Trial) request(r *gitops.Repo) (Request, error) {
	ours, err := r.Objects.ScratchCommit(t.Lane, t.Paths)
	if err != nil {
		return Request{}, err
	}
	theirs, err := r.Objects.ScratchCommit(t.Other, t.Paths)
	return Request{Ours: ours, Theirs: theirs, Store: Scratch}, err
}

// ownConflicts keeps the conflicts that are about the trial's paths, and says where each is in the two lanes.
func (t Trial) ownConflicts(r *gitops.Repo, req Request, sides Sides, merged Result) ([]Conflict, error) {
	var conflicts []Conflict
	for _, conflict := range merged.Conflicts {
		conflict.Covers = t.covered(sides, conflict)
		if len(conflict.Covers) == 0 {
			continue
		}
		resolution, err := firstResolution(t.Resolvers.List, sides, conflict)
		if err != nil {
			return nil, err
		}
		conflict.Resolvable = len(resolution) > 0
		if conflict.Kind == Content || conflict.Kind == AddAdd {
			conflict.Regions, err = regionsOf(r, req, merged.Tree, conflict)
			if err != nil {
				return nil, err
			}
		}
		if change, _ := t.Lane.Change(conflict.Path); len(conflict.Paths) > 1 || !change.New.Exists() {
			conflict.Path = conflict.PathIn(t.Lane)
		}
		// Git may give several reasons for one path.
		if i := slices.IndexFunc(conflicts, func(c Conflict) bool { return c.Path == conflict.Path }); i >= 0 {
			conflicts[i].Covers = append(conflicts[i].Covers, conflict.Covers...)
			conflicts[i].Resolvable = conflicts[i].Resolvable && conflict.Resolvable
		} else {
			conflicts = append(conflicts, conflict)
		}
	}
	return conflicts, nil
}
