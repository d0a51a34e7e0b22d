package land

import (
	"fmt"
	"slices"

	"gitgm/gates/phrase"
	"gitgm/gates/step"
	"gitgm/gates/tested"
	"gitgm/gitops"
)

// round is one attempt to land lanes on one state of the base.
type round struct {
	*bench
	opts   Options
	report *Report
	// spent are the lanes that the base holds.
	spent []*gitops.Lane
}

func (r *round) run() error {
	chosen, err := r.choose()
	if err != nil {
		return err
	}
	if len(chosen) > 0 {
		r.opts.Progress.begin("gates", phrase.Count(len(chosen), "lane"))
	}
	lanes, err := r.order(r.gate(chosen))
	if err != nil {
		return err
	}
	if r.opts.DryRun {
		return r.preview(lanes)
	}
	s, err := r.sift(lanes)
	if err != nil {
		return err
	}
	if s.baseFails {
		return r.leaveForBase(lanes)
	}
	if r.opts.NoTest {
		if err := r.noteKnownFailures(s.passing); err != nil {
			return err
		}
	}
	hasLanded, err := r.publish(s.passing)
	if err != nil {
		return err
	}
	// The search for the lanes that one fails with comes last, so that it does not hold the others up.
	if err := r.leaveTheRest(s, hasLanded); err != nil {
		return err
	}
	r.tidy()
	return nil
}

// sift also tests a base that is to be pushed with no further lane.
func (r *round) sift(lanes []*candidate) (sifted, error) {
	s, err := sift(r, lanes)
	if err != nil || s.baseFails || len(s.passing) > 0 || !r.hasHeldToPush() {
		return s, err
	}
	passed, err := r.passes(nil)
	s.baseFails = !passed
	return s, err
}

func (r *round) preview(lanes []*candidate) error {
	batch, unmerged, err := extend(r, nil, lanes)
	if err != nil {
		return err
	}
	r.report.Order = names(batch)
	r.report.Resolved = r.resolvedIn(batch)
	if err := r.noteKnownFailures(batch); err != nil {
		return err
	}
	return r.leaveUnmerged(unmerged, batch, false)
}

// leave notes a lane that does not land. With --all, one that is not ready was never to land.
func (r *round) leave(left Left) {
	r.report.Left = append(r.report.Left, left)
	isNotReady := left.Reason == Unfinished || left.Reason == Waits
	if !r.opts.All || !isNotReady {
		r.report.OK = false
	}
}

func (r *round) isLeft(lane string) bool {
	return slices.ContainsFunc(r.report.Left, func(left Left) bool { return left.Lane == lane })
}

// again lands some lanes in the same way.
func (r *round) again(lanes ...string) step.Step {
	return step.GM("land").With(lanes...).With(r.opts.flags()...)
}

// leaveForBase leaves lanes that are not at fault.
func (r *round) leaveForBase(lanes []*candidate) error {
	broken, err := r.baseBreakage(r.opts.again())
	if err != nil {
		return err
	}
	r.report.BaseBroken = broken
	r.leaveWaiting(lanes, r.baseName+" fails the test alone", broken.Next)
	return r.record(r.failedBase(broken, lanes))
}

func (r *round) leaveWaiting(lanes []*candidate, why string, next step.Step) {
	r.report.OK = false
	for _, lane := range lanes {
		r.leave(Left{Lane: lane.Name, Reason: Waits, Why: why, Next: next})
	}
}

func (r *round) leaveUnmerged(unmerged, after []*candidate, hasLanded bool) error {
	for _, lane := range unmerged {
		left, err := r.whyUnmerged(lane, after)
		if err != nil {
			return err
		}
		switch {
		case left.Reason == Waits && len(left.With) > 0:
			left.Next = step.Say("once %s can land", phrase.Some(left.With)).Run(r.again(append(slices.Clone(left.With), lane.Name)...))
		case left.Reason == Waits:
			left.Next = r.again(lane.Name)
		case len(left.With) > 0 && !hasLanded:
			left.Next = step.Say("once %s has landed", phrase.Some(left.With)).Run(left.Next)
		default:
			left.Next = left.Next.Then(r.again(lane.Name))
		}
		r.leave(left)
	}
	return nil
}

// leaveTheRest says why each other lane is left, and records what the tests found.
func (r *round) leaveTheRest(s sifted, hasLanded bool) error {
	failures, err := r.blame(s.failing)
	if err != nil {
		return err
	}
	outcome := tested.Outcome{Tried: sides(s.passing), Unmerged: names(s.unmerged)}
	if !hasLanded && len(s.passing) > 0 && !r.opts.NoTest {
		outcome.Passes = []tested.Pass{{Lanes: outcome.Tried, Base: r.target.ID}}
	}
	// The base that other commands see has not moved if the landing was not pushed.
	base := r.target.ID
	if r.report.Pushed || r.target.remote == "" {
		base = r.report.Commit
	}
	for _, failed := range failures {
		last := len(failed.lanes) - 1
		open := failed.lanes
		if hasLanded {
			open = open[last:]
		}
		outcome.Tried = append(outcome.Tried, sides(failed.lanes[last:])...)
		outcome.Breaks = append(outcome.Breaks, r.breakOf(failed, open, base))
		r.leave(r.brokenLeft(failed, hasLanded))
	}
	if err := r.record(outcome); err != nil {
		r.notice("%v", err)
	}
	return r.leaveUnmerged(s.unmerged, s.passing, hasLanded)
}

func (r *round) brokenLeft(failed blamed, hasLanded bool) Left {
	last := len(failed.lanes) - 1
	lane := failed.lanes[last]
	left := Left{Lane: lane.Name, Reason: Broken, With: names(failed.lanes[:last]), Log: failed.Log, LogFile: failed.LogFile}
	update := step.Join(step.GM("update", lane.Name), step.Say(", mend it there, and land it again"))
	switch {
	case last > 0:
		left.Why = fmt.Sprintf("with %s, %s", phrase.Some(left.With), failed.Why)
		left.Next = update
		if !hasLanded {
			left.Next = step.Join(step.Say("once %s has landed: ", phrase.Some(left.With)), update)
		}
	case lane.Fork != r.target.ID:
		left.Why = fmt.Sprintf("on %s, %s", r.baseName, failed.Why)
		left.Next = update
	default:
		left.Why = failed.Why
		left.Next = step.Say("mend it and commit, then").Run(r.again(lane.Name))
	}
	return left
}

func (r *round) notice(format string, args ...any) {
	r.report.Notices = append(r.report.Notices, fmt.Sprintf(format, args...))
}
