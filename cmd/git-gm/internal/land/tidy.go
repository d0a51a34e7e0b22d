package land

import (
	"slices"

	"gitgm/cmd/git-gm/internal/drop"
	"gitgm/gates/landable"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/reflog"
)

// tidy names the lanes that build on one which has landed, and removes those that are spent.
func (r *round) tidy() {
	r.noteStacked()
	if r.opts.Keep {
		return
	}
	spent := slices.DeleteFunc(slices.Clone(r.spent), func(lane *gitops.Lane) bool {
		return r.isBase(lane) || r.isOthers(lane) || r.project.Inputs().IsLongLived(lane.Branch) || landable.HasRunAtWork(lane, r.lanes)
	})
	if len(spent) > 0 {
		r.opts.Progress.begin("tidy", phrase.Count(len(spent), "lane"))
	}
	// A remote's branch is the only copy there until the base is pushed.
	isPublished := r.pushes() && (r.report.Pushed || r.target.held == "")
	result, err := drop.Spent(r.ctx, r.project, spent, drop.SpentOptions{Remote: isPublished})
	if result == nil {
		result = &drop.Result{}
	}
	for _, dropped := range result.Dropped {
		r.report.Removed = append(r.report.Removed, dropped.Lane)
	}
	r.report.Kept = result.Kept
	r.report.LeftFolder = result.LeftFolder
	r.report.Notices = append(r.report.Notices, result.Notices...)
	// The landing stands, and must be reported.
	if err != nil {
		r.notice("not all that has landed was removed: %v; to go on: %s", err, step.GM("drop", "--landed"))
	}
}

// isOthers reports whether a lane is only a remote's branch that another clone pushed. Its owner may still want it.
func (r *round) isOthers(lane *gitops.Lane) bool {
	return lane.IsRemote() && !reflog.WasPushedTo(r.repo, lane.Ref)
}

func (r *round) noteStacked() {
	for _, lane := range r.lanes.List {
		isSpent := slices.ContainsFunc(r.spent, func(spent *gitops.Lane) bool { return spent.Name == lane.Name })
		below := slices.DeleteFunc(slices.Clone(lane.BuildsOn), func(name string) bool {
			return name == r.target.Branch || !slices.Contains(r.report.Landed, name)
		})
		if !isSpent && len(below) > 0 {
			r.report.Stacked = append(r.report.Stacked, Stacked{Lane: lane.Name, On: below, Next: step.GM("update", lane.Name)})
		}
	}
}
