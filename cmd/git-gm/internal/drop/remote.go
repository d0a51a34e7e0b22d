package drop

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gitgm/gates/secret"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/reflog"
	"gitgm/gitops/remotes"
)

// findRemoteBranch notes the branch to delete on the lane's own remote. One with somebody else's commits stays.
func (d *dropper) findRemoteBranch(r *removal) error {
	if !d.opts.Remote {
		return nil
	}
	to, err := remotes.Published(d.repo, r.lane)
	switch {
	case err != nil:
		return err
	case to.ID == "" && r.lane.IsRemote():
		r.keep("it is on a remote that is not its own", step.Say("to delete it there all the same").Run(d.deletionOf(r.lane)))
		return nil
	case to.ID == "":
		return nil
	case d.sparesOthersBranches && !reflog.WasPushedTo(d.repo, gitops.RemotePrefix+to.Remote+"/"+to.Branch):
		return nil
	}
	divergence := remotes.DivergenceOf(d.repo, r.lane, to)
	// What a rebase replaced goes too, but only where a snapshot keeps it.
	if divergence == remotes.Overtaken || divergence == remotes.Rewritten && r.hasLanded {
		why := fmt.Sprintf("%s stays on %s, which has commits there that the lane lacks; to give those up too", to.Branch, to.RemoteName())
		r.notice("%s", step.Say("%s", why).Run(d.command(to.Branch)))
		return nil
	}
	r.From = to.Remote
	r.RemoteBranch = to.Branch
	r.RemoteTip = to.ID
	r.Remote = to.RemoteName()
	return nil
}

func (d *dropper) deletionOf(lane *gitops.Lane) step.Step {
	remote := strings.TrimSuffix(lane.Name, "/"+lane.Branch)
	return step.Git("push", "--force-with-lease", "--", remote, ":"+gitops.LocalPrefix+lane.Branch)
}

// deleteRemoteBranches pushes once to each remote.
func (d *dropper) deleteRemoteBranches(removals []*removal) {
	byRemote := map[string][]*removal{}
	for _, r := range removals {
		if r.From != "" {
			byRemote[r.From] = append(byRemote[r.From], r)
		}
	}
	for _, remote := range slices.Sorted(maps.Keys(byRemote)) {
		tips := map[string]gitops.OID{}
		for _, r := range byRemote[remote] {
			tips[r.RemoteBranch] = r.RemoteTip
		}
		failed := remotes.DeleteBranches(d.repo, remote, tips)
		for _, r := range byRemote[remote] {
			if err := failed[r.RemoteBranch]; err != nil {
				d.leaveOnRemote(r, err)
			}
		}
	}
}

func (d *dropper) leaveOnRemote(r *removal, cause error) {
	why := fmt.Sprintf("%s stays on %s: %s", r.RemoteBranch, r.Remote, secret.Redact(cause.Error()))
	retry := step.GM("drop", "--remote", r.RemoteBranch)
	next := step.Say("mend that, then").Run(retry)
	if errors.Is(cause, remotes.ErrOvertaken) {
		next = step.Say("to give those up too").Run(step.Git("fetch", "--", r.Remote).Then(retry))
	}
	wasOnlyThere := r.Branch == "" && r.Worktree == ""
	switch {
	case r.hasLanded && !wasOnlyThere:
		r.notice("%s", why)
	case wasOnlyThere:
		r.keep(why, next)
	default:
		d.result.Kept = append(d.result.Kept, Kept{Lane: r.Remote + "/" + r.RemoteBranch, Why: why, Next: next})
	}
	r.Remote = ""
}
