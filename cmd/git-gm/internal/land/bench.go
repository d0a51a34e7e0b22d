package land

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"gitgm/cmd/git-gm/internal/testbed"
	"gitgm/gates/claims"
	"gitgm/gates/landable"
	"gitgm/gates/phrase"
	"gitgm/gates/resolve"
	"gitgm/gates/step"
	"gitgm/gates/tested"
	"gitgm/gitops"
	"gitgm/gitops/merge"
)

// bench is what try and land share: one state of the base and the lanes, and the means to test lists of lanes there.
type bench struct {
	*tester
	target target
	lanes  *gitops.Lanes
	// floor is the commit that lanes are merged onto: the base, with the landings that were not pushed.
	floor gitops.OID
}

// newBench opens a project, which the caller closes with the bench.
func newBench(ctx context.Context, repo *gitops.Repo, t target, runner *testRunner) (*bench, error) {
	project, err := t.open(ctx, repo)
	if err != nil {
		return nil, err
	}
	b := &bench{tester: &tester{ctx: ctx, project: project, runner: runner, baseName: t.Name}, target: t}
	if t.held != "" {
		b.baseName = t.Branch
	}
	b.lanes, err = project.Lanes()
	if err == nil {
		b.floor, err = floorOf(project.Repo(), t)
	}
	if err == nil {
		b.merger, err = newMerger(project.Repo(), b.floor)
	}
	if err != nil {
		project.Close()
		return nil, err
	}
	return b, nil
}

func (b *bench) close() { b.project.Close() }

// floorOf returns a trial commit if the remote's branch and the local one have parted.
func floorOf(repo *gitops.Repo, t target) (gitops.OID, error) {
	if t.held == "" {
		return t.ID, nil
	}
	isAhead, err := repo.IsAncestor(t.ID, t.held)
	if err != nil || isAhead {
		return t.held, err
	}
	joined, err := merge.Merge(repo, merge.Request{Ours: t.ID, Theirs: t.held, Store: merge.Repository, Resolvers: resolve.Additions.List})
	if err != nil {
		return "", err
	}
	if !joined.Clean() {
		return "", fmt.Errorf("%s has commits that are not pushed, and that conflict with %s in %s\n%s",
			t.Branch, t.Name, phrase.Some(merge.Unmerged(joined.Conflicts...)), step.GM("update", t.Branch).Then(step.GM("land", t.Branch)).Line())
	}
	return repo.NewTrialCommit(joined.Tree, t.ID, t.held)
}

// settingsBase is the base whose settings name the test.
func (b *bench) settingsBase() gitops.Base {
	base := b.target.Base
	base.ID = b.floor
	return base
}

// find returns the lane with a name, or nil. A branch's name also finds the remote's copy.
func (b *bench) find(name string) *gitops.Lane {
	if lane := b.lanes.Find(name); lane != nil {
		return lane
	}
	for _, lane := range slices.Concat(b.lanes.List, b.lanes.Aside) {
		if lane.Branch == name || lane.Ref == gitops.RemotePrefix+name {
			return lane
		}
	}
	return nil
}

func noSuchLane(name string) error {
	return fmt.Errorf("no lane is named %q: %s lists them", name, step.GM("status"))
}

// isBase reports whether a lane is the base's local branch.
func (b *bench) isBase(lane *gitops.Lane) bool {
	return lane.Branch != "" && lane.Branch == b.target.Branch
}

// otherBase names the long-lived branch that a lane is meant for, if that is not this base.
func (b *bench) otherBase(lane *gitops.Lane) string {
	return landable.OtherBase(b.project, lane, b.lanes.Base)
}

// candidateOf prepares a lane for merging, with a commit that holds what is to be merged.
func (b *bench) candidateOf(lane *gitops.Lane, commit gitops.OID) (*candidate, error) {
	squashed, err := squashedIn(b.repo, lane, b.target.records)
	return &candidate{Lane: lane, commit: commit, squashed: squashed, work: workIn(lane, b.target.records)}, err
}

// noteItems gives each lane its finished items.
func (b *bench) noteItems(lanes []*candidate) {
	plan, err := b.project.Plan()
	if err != nil || len(plan.Items) == 0 {
		return // the plan gate reports a failure
	}
	states := b.project.Claims().States(plan)
	holders := b.project.Claims().Holders(plan, slices.Concat(b.lanes.List, b.lanes.Aside))
	for _, item := range plan.Items {
		state := states[item.ID]
		for _, lane := range lanes {
			if state.State == claims.Finished && (state.Lane == lane.Name || holders[item.ID] == lane.Name) {
				lane.items = append(lane.items, item.ID)
			}
		}
	}
}

// blamed is a failure, narrowed down.
type blamed struct {
	Breakage
	// lanes ends with the one that failed after the others.
	lanes []*candidate
	lines []string
}

func (b *bench) blame(failures []failure) ([]blamed, error) {
	var all []blamed
	for _, f := range failures {
		set, err := smallestSet(b, f)
		if err != nil {
			return nil, err
		}
		// This log is surely about the lane, since those before it pass. The set's may be about a base that they mend.
		verdict, err := b.verdict(append(slices.Clone(f.after), f.lane))
		if err != nil {
			return nil, err
		}
		all = append(all, blamed{Breakage: breakageOf(set, verdict), lanes: set, lines: verdict.Lines})
	}
	return all, nil
}

// breakOf is a failure as the record keeps it, on some base.
func (b *bench) breakOf(failed blamed, open []*candidate, base gitops.OID) tested.Break {
	return tested.Break{
		Lanes: sides(open), Landed: names(without(failed.lanes, open)), Base: base,
		Command: failed.Command, Log: failed.lines, LogFile: failed.LogFile,
	}
}

// failedBase is the outcome of a base that fails alone.
func (b *bench) failedBase(broken *Breakage, lanes []*candidate) tested.Outcome {
	return tested.Outcome{Tried: sides(lanes), FailingBase: b.target.ID, BaseLog: strings.Split(broken.Log, "\n"), BaseLogFile: broken.LogFile}
}

// record keeps what the test found, and whether it was the base's own.
func (b *bench) record(outcome tested.Outcome) error {
	own, _ := testbed.Choose(b.repo, b.settingsBase(), "") // one that cannot run is the base's all the same
	outcome.Test = b.runner.test.Command
	outcome.BaseTest = own.Command
	outcome.Base = b.target.ID
	return tested.Record(b.repo, outcome)
}

// whyUnmerged says what kept a lane from being merged after some others.
func (b *bench) whyUnmerged(lane *candidate, after []*candidate) (Left, error) {
	left := Left{Lane: lane.Name, Reason: Waits, With: names(without(lane.needs, after))}
	if len(left.With) > 0 {
		left.Why = "it needs " + phrase.Some(left.With)
		return left, nil
	}
	result, err := b.of(append(slices.Clone(after), lane))
	if err != nil {
		return left, err
	}
	left.Reason = Conflict
	left.Next = step.GM("update", lane.Name)
	if result.failure != "" {
		left.Why = "git cannot merge it: " + result.failure
		return left, nil
	}
	// It may have conflicted only with a lane that then failed, or with one that it passed in a later batch.
	if result.isClean() {
		left.Reason = Waits
		left.Why = "it was not tested with the others"
		left.Next = step.Step{}
		return left, nil
	}
	paths := merge.Paths(result.conflicts)
	for _, other := range without(after, withNeeds([]*candidate{lane}, append(slices.Clone(after), lane))) {
		if slices.ContainsFunc(paths, func(path string) bool { _, changes := other.Change(path); return changes }) {
			left.With = append(left.With, other.Name)
		}
	}
	with := b.baseName
	if len(left.With) > 0 {
		with = phrase.Some(left.With)
	}
	left.Why = fmt.Sprintf("it conflicts with %s in %s", with, phrase.Some(merge.Unmerged(result.conflicts...)))
	return left, nil
}
