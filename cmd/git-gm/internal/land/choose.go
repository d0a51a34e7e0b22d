package land

import (
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"gitgm/gates"
	"gitgm/gates/landable"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/reflog"
)

// choose picks the lanes that were asked for and have not landed. It notes those that have.
func (r *round) choose() ([]*gitops.Lane, error) {
	if r.opts.All {
		return r.chooseAll()
	}
	named, err := r.named()
	var open []*gitops.Lane
	for _, lane := range named {
		if r.hasLanded(lane) {
			r.noteLanded(lane)
		} else {
			open = append(open, lane)
		}
	}
	return open, err
}

func (r *round) named() ([]*gitops.Lane, error) {
	if len(r.opts.Lanes) == 0 {
		if r.lanes.Current == nil {
			return nil, fmt.Errorf("this is no lane's worktree, so name the lanes, or take all that are ready: %s", step.GM("land", "--all"))
		}
		return []*gitops.Lane{r.lanes.Current}, nil
	}
	var lanes []*gitops.Lane
	for _, name := range r.opts.Lanes {
		lane := r.find(name)
		switch {
		case lane == nil && r.target.hasLanded(name):
			r.report.Already = append(r.report.Already, name)
		case lane == nil:
			return nil, noSuchLane(name)
		case !slices.Contains(lanes, lane):
			lanes = append(lanes, lane)
		}
	}
	return lanes, nil
}

// chooseAll takes what is offered. A lane that only hints at being unfinished is left too, since nobody has named it.
func (r *round) chooseAll() ([]*gitops.Lane, error) {
	signs, err := landable.ReadSigns(r.project, r.lanes.List)
	if err != nil {
		return nil, err
	}
	var open []*gitops.Lane
	for _, lane := range slices.Concat(r.lanes.List, r.lanes.Aside) {
		// A kill may have come between the landing and the clean-up.
		if r.target.isRecorded(lane) && r.hasLanded(lane) {
			if !r.isOthers(lane) {
				r.noteLanded(lane)
			}
			continue
		}
		hasWork := len(lane.Changes) > 0 || lane.Problem != nil
		if lane.State != gitops.Active || !hasWork || !signs.IsOffered(lane) || r.otherBase(lane) != "" {
			continue
		}
		if hint := signs.WhyUnfinished(lane); !hint.IsZero() {
			r.leave(Left{Lane: lane.Name, Reason: Unfinished, Why: hint.Why, Next: hint.Next.With(r.opts.flags()...)})
			continue
		}
		open = append(open, lane)
	}
	return open, nil
}

// hasLanded reports whether the base holds all of a lane's work, and there was some.
func (r *round) hasLanded(lane *gitops.Lane) bool {
	if len(r.workOf(lane).SinceHead()) > 0 || lane.Worktree.Operation != "" || lane.Problem != nil {
		return false
	}
	if r.target.isRecorded(lane) {
		return true
	}
	if r.isBase(lane) {
		return r.target.private == 0 || lane.Head == r.target.held
	}
	// A lane's state is measured against its own base, which may be another lane.
	if lane.Base.ID != r.lanes.Base.ID {
		isInBase, err := r.repo.IsAncestor(lane.Head, r.floor)
		return err == nil && isInBase
	}
	if lane.InBase() {
		return reflog.WasMadeOn(r.repo, lane) || r.target.hasLanded(lane.Name) && lane.Worktree.Path == ""
	}
	// Likeness is too little to call a lane landed, and delete it.
	return lane.History.Landed && !lane.History.Resembles
}

func (r *round) noteLanded(lane *gitops.Lane) {
	if !r.isBase(lane) {
		r.report.Already = append(r.report.Already, lane.Name)
		r.spent = append(r.spent, lane)
	}
}

// gate leaves the lanes that are unfinished or that a gate refuses, and returns the others.
func (r *round) gate(lanes []*gitops.Lane) []*gitops.Lane {
	obstacles := make([]landable.Obstacle, len(lanes))
	var work errgroup.Group
	work.SetLimit(runtime.NumCPU() + 1)
	for i, lane := range lanes {
		work.Go(func() error {
			obstacles[i] = landable.Check(r.project, landable.Request{Lane: lane, Lanes: r.lanes})
			return nil
		})
	}
	_ = work.Wait() // a failure is a finding
	var passed []*gitops.Lane
	for i, lane := range lanes {
		if obstacles[i].IsZero() {
			passed = append(passed, lane)
		} else {
			r.leave(r.leftFor(lane, obstacles[i]))
		}
		for _, warning := range obstacles[i].Warnings {
			r.notice("%s passes with a warning: %s", lane.Name, landable.SummaryOf(warning))
		}
	}
	return r.withoutBreaks(passed)
}

// withoutBreaks leaves a lane that the gates would refuse as soon as another of these had landed.
func (r *round) withoutBreaks(lanes []*gitops.Lane) []*gitops.Lane {
	refused := r.project.RefusedBreaks(lanes)
	var kept []*gitops.Lane
	for _, lane := range lanes {
		finding, isRefused := refused[lane.Name]
		if !isRefused {
			kept = append(kept, lane)
			continue
		}
		first := finding.Related[0].Lane
		finding.Next = step.Say("once %s has landed, bring it in and mend that", first).Run(step.GM("update", lane.Name))
		r.leave(Left{
			Lane: lane.Name, Reason: Refused, With: []string{first},
			Why: landable.SummaryOf(finding), Next: finding.Next, Findings: []gates.Finding{finding},
		})
	}
	return kept
}

func (r *round) leftFor(lane *gitops.Lane, obstacle landable.Obstacle) Left {
	left := Left{Lane: lane.Name, Reason: Refused, Why: obstacle.Why, Next: there(r.project, lane, obstacle.Next), Findings: obstacle.Findings}
	for i, finding := range left.Findings {
		left.Findings[i].Next = there(r.project, lane, finding.Next)
	}
	switch obstacle.Kind {
	case landable.Unreadable:
		left.Next = obstacle.Next
	case landable.ForOtherBase:
		left.Next = obstacle.Next.With(r.opts.flags()...)
	case landable.Unfinished:
		left.Reason = Unfinished
	case landable.Refused:
	}
	return left
}

func unreadable(lane *gitops.Lane) (Left, bool) {
	obstacle := landable.WhyUnreadable(lane)
	return Left{Lane: lane.Name, Reason: Refused, Why: obstacle.Why, Next: obstacle.Next}, !obstacle.IsZero()
}

// there makes a step work in a lane's worktree, for a user who is in another.
func there(p *gates.Project, lane *gitops.Lane, next step.Step) step.Step {
	if lane.Worktree.Path == "" || lane.Worktree.Path == p.Repo().Root {
		return next
	}
	return next.In(lane.Worktree.Path)
}
