package runner

import (
	"fmt"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
)

// inLane takes one look at a lane of the run, whose worktree it first puts back on its branch if an agent left that.
func (r *run) inLane(own *gitops.Lane, step func(*gates.Project, *gitops.Lane) error) error {
	return r.inLaneTelling(own, func(text string) { r.notice("%s", text) }, step)
}

// inLaneTelling is inLane for a caller that wants to hear of work that was set aside.
func (r *run) inLaneTelling(own *gitops.Lane, tell func(string), step func(*gates.Project, *gitops.Lane) error) error {
	for strayed := false; ; strayed = true {
		back := false
		err := r.look(own.Worktree.Path, func(p *gates.Project) error {
			lane, err := p.CurrentLane()
			switch {
			case err != nil:
				return err
			case lane.Worktree.GitDir != own.Worktree.GitDir:
				return fmt.Errorf("%s is no longer the worktree that was made for %s", own.Worktree.Path, own.Branch)
			case lane.Branch == own.Branch:
				return step(p, lane)
			case strayed:
				return fmt.Errorf("%s has left %s: switch it back", own.Worktree.Path, own.Branch)
			}
			back = true
			return r.bringBack(p, lane, own.Branch, tell)
		})
		if err != nil || !back {
			return err
		}
	}
}

// bringBack returns a worktree to its branch. Work that does not build on that is kept under a snapshot's ref.
func (r *run) bringBack(p *gates.Project, strayed *gitops.Lane, branch string, tell func(string)) error {
	repo := p.Repo()
	checkout.ClearLocks(repo, strayed.Worktree)
	adopted, err := checkout.ReturnToBranch(repo, strayed.Worktree, branch)
	if adopted {
		return err
	}
	kept, err := workflow.Snapshot(p, nil, "")
	if err != nil {
		return err
	}
	if err := r.switchBack(repo, strayed, branch); err != nil {
		return fmt.Errorf("%s has left %s, and its work is in %s; switch it back: %w", strayed.Worktree.Path, branch, kept.Ref, err)
	}
	tell(fmt.Sprintf("an agent left %s for %s; what it did there is in %s", branch, strayed.Name, kept.Ref))
	return nil
}

func (r *run) switchBack(repo *gitops.Repo, strayed *gitops.Lane, branch string) error {
	if checkout.Switch(repo, strayed.Worktree, branch) == nil {
		return nil
	}
	tip, err := repo.BranchTip(branch)
	if err != nil {
		return err
	}
	// The agent's snapshot lacks ignored files, and what a checkpoint leaves out.
	if err := r.keepBefore(repo, strayed, tip, discardingChanges); err != nil {
		return err
	}
	return checkout.ForceSwitch(repo, strayed.Worktree, branch)
}
