package drop

import (
	"context"
	"fmt"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/audit"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/reflog"
)

// Landed fetches the base, removes every lane whose work it has, and clears the snapshots that nothing needs.
// The project must have been opened with AllLanes, and must not have read them yet.
func Landed(ctx context.Context, p *gates.Project, opts Options) (*Result, error) {
	base, err := p.Repo().FindBase(p.Config().Base)
	if err != nil {
		return nil, err
	}
	notices := workflow.FetchBases(p.Repo(), []*gitops.Lane{{Base: base}})
	d, err := begin(ctx, p, opts)
	if err != nil {
		return nil, err
	}
	defer d.close()
	unpushed, err := d.unpushed()
	if err != nil {
		return nil, err
	}
	if unpushed > 0 {
		notices = append(notices, fmt.Sprintf("%s has %s that %s lacks, and only what %[3]s has counts as landed", d.base.Branch, phrase.Count(unpushed, "commit"), d.base.Name))
	}
	d.result.Notices = notices
	d.clears = func(gitops.Ref) bool { return true }
	p.Repo().Refresh()
	uses, err := audit.Uses(p)
	if err != nil {
		return nil, err
	}
	var removals []*removal
	for _, judged := range uses {
		lane := judged.Lane
		giveUp := step.Say("to give it up").Run(step.GM("drop", lane.Name))
		switch {
		case lane.IsRemote() && !opts.Remote, d.isHalfGone(lane.Name):
		// A colleague may still want theirs.
		case lane.IsRemote() && !judged.IsAgents && !reflog.WasPushedTo(d.repo, lane.Ref):
		case judged.Use == audit.Landed:
			removals = append(removals, &removal{lane: lane, hasLanded: true})
		// A person's empty branch may be a bookmark, and another clone may be about to push to its own.
		case judged.Use == audit.Unused && judged.IsAgents && !lane.IsRemote():
			removals = append(removals, &removal{lane: lane, hasLanded: lane.InBase()})
		case judged.Use == audit.NotBegun:
			d.result.Kept = append(d.result.Kept, Kept{lane.Name, "it has no commit yet", giveUp})
		case judged.Use == audit.Alike && !lane.IsRemote():
			d.result.Kept = append(d.result.Kept, Kept{lane.Name, lane.Base.Name + " has something like its work, but no commit there is known to hold this lane's as it is now", giveUp})
		}
	}
	return d.result, d.drop(removals)
}
