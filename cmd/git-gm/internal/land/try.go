package land

import (
	"context"
	"fmt"
	"slices"

	"gitgm/gates"
	"gitgm/gates/landable"
	"gitgm/gates/saving"
	"gitgm/gates/step"
	"gitgm/gates/tested"
	"gitgm/gitops"
)

// TryOptions say what to try.
type TryOptions struct {
	// Lanes are names. None means all that are at work.
	Lanes []string
	TestOptions
}

// Try merges what lanes hold now onto the base, uncommitted work included, and runs the test.
// It changes no branch and no worktree of the user's, and reaches no remote.
func Try(ctx context.Context, p *gates.Project, opts TryOptions) (*Tried, error) {
	t, err := findTarget(p.Repo(), p.Config().Base)
	if err != nil {
		return nil, err
	}
	runner := newTestRunner(p, opts.TestOptions)
	b, err := newBench(ctx, p.Repo(), t, runner)
	if err != nil {
		return nil, err
	}
	defer b.close()
	again := step.GM("try").With(opts.Lanes...)
	if err := runner.choose(b.project, b.settingsBase(), false, nameTest(p, again)); err != nil {
		return nil, err
	}
	tried := &Tried{Base: t.Name, Test: shown(runner.test.Command), Notices: runner.notices()}
	lanes, err := b.toTry(opts.Lanes, tried)
	if err != nil {
		return nil, err
	}
	if err := b.try(lanes, tried, again.With(opts.flags()...)); err != nil {
		return nil, err
	}
	tried.Tests = runner.runs
	tried.OK = len(tried.Broken) == 0 && len(tried.Left) == 0
	return tried, nil
}

// nameTest is the way out where the base has no test. This worktree's settings may have one that has not landed yet.
func nameTest(p *gates.Project, again step.Step) step.Step {
	if own := p.Config().Test; own != "" {
		return step.Say("this worktree's %s counts once it has landed; until then", gates.SettingsFile).Run(again.With("--test", own))
	}
	return step.Say("set test in %s, or", gates.SettingsFile).Run(again.With("--test", step.Blank))
}

func (b *bench) try(lanes []*candidate, tried *Tried, again step.Step) error {
	s, err := sift(b, lanes)
	if err != nil {
		return err
	}
	// With nothing to merge, the base is all there is to try.
	if len(lanes) == 0 {
		passed, err := b.passes(nil)
		if err != nil {
			return err
		}
		s.baseFails = !passed
	}
	if s.baseFails {
		broken, err := b.baseBreakage(again)
		if err != nil {
			return err
		}
		tried.Broken = append(tried.Broken, *broken)
		outcome := b.failedBase(broken, lanes)
		outcome.IsTry = true
		return b.record(outcome)
	}
	tried.Passed = names(s.passing)
	tried.Resolved = b.resolvedIn(s.passing)
	for _, lane := range s.unmerged {
		left, err := b.whyUnmerged(lane, s.passing)
		if err != nil {
			return err
		}
		// The other lane has not landed, so an update would bring nothing of it.
		if len(left.With) > 0 && left.Reason == Conflict {
			left.Next = step.Say("one of them must land first; to test this one without the other").Run(step.GM("try", lane.Name).With(b.runner.opts.flags()...))
		}
		left.Next = left.Next.Else(step.Say("once that passes").Run(again))
		tried.Left = append(tried.Left, left)
	}
	failures, err := b.blame(s.failing)
	if err != nil {
		return err
	}
	outcome := tested.Outcome{IsTry: true, Tried: sides(without(lanes, s.unmerged)), Unmerged: names(s.unmerged)}
	if len(s.passing) > 0 {
		outcome.Passes = []tested.Pass{{Lanes: sides(s.passing), Base: b.target.ID}}
	}
	for _, failed := range failures {
		failed.Next = b.afterFailedTry(failed.lanes)
		tried.Broken = append(tried.Broken, failed.Breakage)
		outcome.Breaks = append(outcome.Breaks, b.breakOf(failed, failed.lanes, b.target.ID))
	}
	return b.record(outcome)
}

func (b *bench) afterFailedTry(lanes []*candidate) step.Step {
	again := step.GM("try").With(names(lanes)...).With(b.runner.opts.flags()...)
	last := lanes[len(lanes)-1]
	switch {
	case len(lanes) > 1:
		return step.Say("mend it in one of them, then").Run(again)
	case last.Fork != b.target.ID:
		return step.Join(step.GM("update", last.Name), step.Say(", mend it there, and try again"))
	}
	return step.Say("mend it in %s, then", last.Name).Run(again)
}

// toTry picks the lanes, each after those that it builds on, and otherwise the one that goes first.
func (b *bench) toTry(named []string, tried *Tried) ([]*candidate, error) {
	chosen, err := b.atWork(named)
	if err != nil {
		return nil, err
	}
	var lanes []*candidate
	for _, lane := range chosen {
		if left, isLeft := unreadable(lane); isLeft {
			tried.Left = append(tried.Left, left)
			continue
		}
		if left, isLeft := halfMerged(b.project, lane); isLeft {
			tried.Left = append(tried.Left, left)
			continue
		}
		next, err := b.asItIs(lane)
		if err != nil {
			return nil, fmt.Errorf("cannot read what %s holds: %w", lane.Name, err)
		}
		lanes = append(lanes, next)
	}
	for _, lane := range lanes {
		for _, other := range lanes {
			if slices.Contains(lane.BuildsOn, other.Name) && !b.isBase(other.Lane) {
				lane.needs = append(lane.needs, other)
			}
		}
	}
	b.noteItems(lanes)
	return afterNeeds(lanes), nil
}

func (b *bench) atWork(named []string) ([]*gitops.Lane, error) {
	var lanes []*gitops.Lane
	for _, name := range named {
		lane := b.find(name)
		if lane == nil {
			return nil, noSuchLane(name)
		}
		if !slices.Contains(lanes, lane) {
			lanes = append(lanes, lane)
		}
	}
	if len(named) > 0 {
		return lanes, nil
	}
	signs, err := landable.ReadSigns(b.project, b.lanes.List)
	for _, lane := range b.lanes.List {
		isLongLived := b.project.Inputs().IsLongLived(lane.Branch) && !b.isBase(lane)
		// A stranger's branch on a remote is code that nobody here has asked to run.
		isOurs := !lane.IsRemote() || signs.IsOffered(lane)
		isForBase := !isLongLived && b.otherBase(lane) == "" && !lane.Unrelated
		hasWork := len(b.workOf(lane).Changes) > 0 && !b.isHeld(lane) || lane.Problem != nil
		if isOurs && isForBase && hasWork {
			lanes = append(lanes, lane)
		}
	}
	slices.SortStableFunc(lanes, b.byTurn)
	return lanes, err
}

// isHeld reports whether a lane has nothing but what a landing that was not pushed has.
func (b *bench) isHeld(lane *gitops.Lane) bool {
	return len(lane.SinceHead()) == 0 && (b.target.isRecorded(lane) || lane.Head == b.target.held)
}

func (b *bench) byTurn(x, y *gitops.Lane) int {
	switch {
	case b.project.GoesFirst(x, y):
		return -1
	case b.project.GoesFirst(y, x):
		return 1
	}
	return 0
}

// workOf is a lane without the new files that a checkpoint would leave out, such as dependencies or a .env.
func (b *bench) workOf(lane *gitops.Lane) *gitops.Lane {
	if len(lane.SinceHead()) == 0 {
		return lane
	}
	work, _ := saving.Uncommitted(b.project.Alone(lane)) // a worktree that cannot be read has a Problem
	leftOut := map[string]bool{}
	for _, file := range work {
		isNew := file.State == gitops.Untracked || file.State == gitops.NestedRepository
		leftOut[file.Path] = isNew && !file.IsSavable()
	}
	return lane.With(slices.DeleteFunc(slices.Clone(lane.SinceHead()), func(c gitops.Change) bool { return leftOut[c.Path] }))
}

func (b *bench) asItIs(lane *gitops.Lane) (*candidate, error) {
	commit, err := b.repo.NewTrialCommitOf(b.workOf(lane))
	if err != nil {
		return nil, err
	}
	return b.candidateOf(lane, commit)
}

// halfMerged leaves out a lane whose files are in the middle of a conflict. They would fail any test.
func halfMerged(p *gates.Project, lane *gitops.Lane) (Left, bool) {
	hasConflict := slices.ContainsFunc(lane.Uncommitted, func(file gitops.Uncommitted) bool { return file.State == gitops.Unmerged })
	if !hasConflict && lane.Worktree.Operation != gitops.Rebasing {
		return Left{}, false
	}
	why := "it has a conflict that is not resolved yet"
	if !hasConflict {
		why = "its rebase is half done"
	}
	return Left{Lane: lane.Name, Reason: Unfinished, Why: why, Next: step.Say("finish that first").Run(there(p, lane, step.Git("status")))}, true
}
