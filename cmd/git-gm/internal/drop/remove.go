package drop

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates/ledger"
	"gitgm/gates/ledgersync"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/binding"
	"gitgm/gitops/checkout"
)

// release ends the claims that the lane still has. Another clone's lane keeps its own.
func (d *dropper) release(r *removal) error {
	if r.lane.IsRemote() {
		return nil
	}
	d.changing.Lock()
	defer d.changing.Unlock()
	claims, err := d.project.Claims().Of(r.lane)
	if err != nil {
		return err
	}
	var releases []ledger.Body
	for _, claim := range claims {
		releases = append(releases, claim.Release(ledger.GivenUp, ""))
		r.Released = append(r.Released, claim.Item)
	}
	if len(releases) == 0 || d.opts.DryRun {
		return nil
	}
	_, err = d.project.Ledger().Append(r.lane, releases...)
	return err
}

// publishReleases tells other clones, where the ledger is synced unasked.
func (d *dropper) publishReleases(removals []*removal) {
	hasReleased := func(r *removal) bool { return len(r.Released) > 0 }
	if d.opts.DryRun || !slices.ContainsFunc(removals, hasReleased) {
		return
	}
	fresh, err := d.project.Reopen(d.ctx)
	if err != nil {
		d.result.Notices = append(d.result.Notices, "the ledger is not synced: "+err.Error())
		return
	}
	defer fresh.Close()
	_, notices := ledgersync.Auto(fresh)
	d.result.Notices = append(d.result.Notices, notices...)
}

func (d *dropper) removeWorktree(r *removal) error {
	if d.opts.DryRun {
		return nil
	}
	d.changing.Lock()
	defer d.changing.Unlock()
	// Git fails on a worktree that another git is making or removing.
	unlock, err := workflow.LockClaims(d.repo)
	if err != nil {
		return err
	}
	defer unlock()
	if len(d.lost[r.Branch]) > 0 {
		if err := checkout.ForgetWorktreesOf(d.repo, r.Branch); err != nil {
			return err
		}
	}
	switch {
	case r.worktree.Path == "":
		return nil
	case r.Worktree == "":
		return d.switchMainWorktree(r)
	}
	if err := checkout.Discard(d.repo, r.worktree); err != nil {
		return err
	}
	if d.isUnderfoot(r) {
		d.result.LeftFolder = d.home
	}
	return nil
}

func (d *dropper) switchMainWorktree(r *removal) error {
	branch, err := checkout.SwitchToBase(d.repo, r.worktree, d.base)
	if err != nil {
		return fmt.Errorf("the main worktree cannot be switched to the base: %w", err)
	}
	r.notice("the main worktree has left %s for %s", r.Lane, cmp.Or(branch, "a detached HEAD at "+d.base.Name))
	return nil
}

// deleteBranches deletes each branch only if it has not moved, and then what git and a run know of it.
func (d *dropper) deleteBranches(removals []*removal) {
	var refs []gitops.Ref
	for _, r := range removals {
		if _, exists := d.state.Refs.Find(gitops.LocalPrefix + r.Branch); exists {
			refs = append(refs, gitops.Ref{Name: gitops.LocalPrefix + r.Branch, ID: r.Tip})
		}
	}
	bindings := binding.ByBranch(d.repo, d.state)
	failed := gitops.DeleteRefs(d.repo, refs)
	for _, r := range removals {
		err := failed[gitops.LocalPrefix+r.Branch]
		if err == nil {
			err = checkout.Unlist(d.repo, gitops.Worktree{Path: r.Worktree, GitDir: r.GitDir})
		}
		switch {
		case errors.Is(err, gitops.ErrRefMoved):
			r.keepForNewCommits()
		case err != nil:
			r.keep(err.Error(), step.Say("mend that, then").Run(d.again(r)))
		case r.Branch != "":
			gitops.DeleteBranchSettings(d.repo, r.Branch)
			if bound, isBound := bindings[r.Branch]; isBound {
				_ = binding.Remove(d.repo, bound.Into, bound.Label) // one that stays binds nothing
			}
		}
	}
}
