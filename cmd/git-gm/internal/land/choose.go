package land

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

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
		if _, isRecorded := r.target.recordOf(lane); isRecorded && r.hasLanded(lane) && !r.isBase(lane) {
			r.noteLanded(lane)
			continue
		}
		hasWork := len(lane.Changes) > 0 || lane.Problem != nil
		if lane.State != gitops.Active || !hasWork || !signs.IsOffered(lane) || r.otherBase(lane) != "" {
			continue
		}
		unfinished := landable.WhyUnfinished(r.project, lane)
		if r.hasRunAtWork(lane) {
			unfinished = landable.Unfinished{Why: "a run still has lanes to merge into it", Next: step.Say("to land what it has so far").Run(step.GM("land", lane.Name))}
		}
		if hint := signs.WhyUnfinished(lane); unfinished.Why == "" && hint.Why != "" {
			r.leave(Left{Lane: lane.Name, Reason: Unfinished, Why: hint.Why, Next: hint.Next.With(r.opts.flags()...)})
			continue
		}
		if unfinished.Why != "" {
			r.leave(Left{Lane: lane.Name, Reason: Unfinished, Why: unfinished.Why, Next: there(r.project, lane, unfinished.Next)})
			continue
		}
		open = append(open, lane)
	}
	return open, nil
}

func (r *round) hasRunAtWork(lane *gitops.Lane) bool {
	return slices.ContainsFunc(slices.Concat(r.lanes.List, r.lanes.Aside), func(other *gitops.Lane) bool {
		return slices.Contains(other.Below, lane.Branch)
	})
}

// hasLanded reports whether the base holds all of a lane's work, and there was some.
func (r *round) hasLanded(lane *gitops.Lane) bool {
	if len(r.workOf(lane).SinceHead()) > 0 || lane.Worktree.Operation != "" || lane.Problem != nil {
		return false
	}
	if _, isRecorded := r.target.recordOf(lane); isRecorded {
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
	verdicts := make([]Left, len(lanes))
	var work errgroup.Group
	work.SetLimit(runtime.NumCPU() + 1)
	for i, lane := range lanes {
		work.Go(func() error {
			verdicts[i] = r.judge(lane)
			return nil
		})
	}
	_ = work.Wait() // a failure is a finding
	var passed []*gitops.Lane
	for i, lane := range lanes {
		if verdicts[i].Reason == "" {
			passed = append(passed, lane)
		} else {
			r.leave(verdicts[i])
		}
	}
	return passed
}

// judge returns the zero Left for a lane that may land.
func (r *round) judge(lane *gitops.Lane) Left {
	if left, isLeft := unreadable(lane); isLeft {
		return left
	}
	if base := r.otherBase(lane); base != "" {
		return Left{Lane: lane.Name, Reason: Refused, Why: "its base is " + base, Next: step.GM("land", "--base", base, lane.Name).With(r.opts.flags()...)}
	}
	if unfinished := landable.WhyUnfinished(r.project, lane); unfinished.Why != "" {
		return Left{Lane: lane.Name, Reason: Unfinished, Why: unfinished.Why, Next: there(r.project, lane, unfinished.Next)}
	}
	findings := landable.Errors(r.project, lane, r.lanes.List)
	for i := range findings {
		findings[i].Next = there(r.project, lane, findings[i].Next)
	}
	if at := slices.IndexFunc(findings, landable.IsUnsaved); at >= 0 {
		return Left{Lane: lane.Name, Reason: Unfinished, Why: SummaryOf(findings[at]), Next: findings[at].Next}
	}
	if len(findings) > 0 {
		next := findings[0].Next.Else(step.GM("explain", findings[0].Rule))
		return Left{Lane: lane.Name, Reason: Refused, Why: SummaryOf(findings[0]), Next: next, Findings: findings}
	}
	if len(lane.History.Commits) == 0 {
		return Left{Lane: lane.Name, Reason: Unfinished, Why: "it has no commit that " + r.baseName + " lacks", Next: step.Say("commit its work, or give it up").Run(step.GM("drop", lane.Name))}
	}
	return Left{}
}

// SummaryOf is a finding on one line.
func SummaryOf(finding gates.Finding) string {
	return strings.TrimSpace(finding.Rule+" "+finding.Path) + ": " + finding.Message
}

func unreadable(lane *gitops.Lane) (Left, bool) {
	switch {
	case lane.Problem != nil:
		return Left{Lane: lane.Name, Reason: Refused, Why: "it cannot be read: " + lane.Problem.Error(), Next: step.GM("doctor")}, true
	case lane.Unrelated:
		why := "it has no history in common with " + lane.Base.Name
		return Left{Lane: lane.Name, Reason: Refused, Why: why, Next: step.Say("copy its work to a branch that starts from %s", lane.Base.Name)}, true
	}
	return Left{}, false
}

// there makes a step work in a lane's worktree, for a user who is in another.
func there(p *gates.Project, lane *gitops.Lane, next step.Step) step.Step {
	if lane.Worktree.Path == "" || lane.Worktree.Path == p.Repo().Root {
		return next
	}
	return next.In(lane.Worktree.Path)
}
