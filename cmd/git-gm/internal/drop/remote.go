package drop

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"gitgm/gates/saving"
	"gitgm/gates/secret"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/reflog"
	"gitgm/gitops/remotes"
)

// findRemoteBranch notes the branch to delete on the lane's own remote. One with somebody else's commits stays.
func (d *dropper) findRemoteBranch(r *removal) error {
	to, err := remotes.Published(d.repo, r.lane)
	r.published = to
	switch {
	case err != nil, !d.opts.Remote:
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
		r.isOvertaken = true
		return nil
	}
	r.From = to.Remote
	r.RemoteBranch = to.Branch
	r.RemoteTip = to.ID
	r.Remote = to.RemoteName()
	return nil
}

// tellOfRemote speaks of the branch that a dropped lane leaves on its remote. To leave one that was to go is a failure.
func (d *dropper) tellOfRemote(r *removal) {
	to := r.published
	if to.ID == "" {
		return
	}
	name := to.RemoteName() + "/" + to.Branch
	deletion := step.GM("drop", "--remote", to.Branch)
	overtaken := fmt.Sprintf("%s stays on %s, which has commits there that the lane lacks", to.Branch, to.RemoteName())
	switch {
	case r.isOvertaken && r.hasLanded:
		r.notice("%s", step.Say("%s; to give those up too", overtaken).Run(deletion))
	case r.isOvertaken:
		d.result.Kept = append(d.result.Kept, Kept{Lane: name, Why: overtaken, Next: step.Say("to give those up too").Run(deletion)})
	case !d.opts.Remote && !r.hasLanded:
		r.notice("%s", step.Say("%s still has %s; to delete it there", to.RemoteName(), to.Branch).Run(deletion))
	}
}

// noteGivenUp keeps the lane's work from landing unasked, from the remote's branch or from one that is made again.
func (d *dropper) noteGivenUp(r *removal) {
	if r.hasLanded || d.opts.DryRun {
		return
	}
	for _, head := range []gitops.OID{r.Head, r.published.ID} {
		if head != "" {
			saving.NoteGivenUp(d.repo, r.lane.Branch, head)
		}
	}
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
