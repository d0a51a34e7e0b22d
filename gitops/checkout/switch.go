package checkout

import (
	"gitgm/gitops"
	"gitgm/gitops/internal/git"
	"gitgm/gitops/reflog"
)

// ReturnToBranch puts a worktree that strayed back on its branch, with the commits that it made since, and deletes a branch that it made for them.
// It reports false, and does nothing, if the worktree left commits of its branch behind or went to another's.
func ReturnToBranch(r *gitops.Repo, w gitops.Worktree, branch string) (bool, error) {
	tip, err := r.BranchTip(branch)
	if err != nil {
		return false, err
	}
	if tip != "" {
		hasAll, _ := r.IsAncestor(tip, w.Head) // it fails on an unborn branch, which has none
		if !hasAll {
			return false, nil
		}
	}
	made := w.Branch != "" && madeBranch(r, w, branch, tip)
	if w.Branch != "" && !made && w.Head != tip {
		return false, nil
	}
	_, err = r.Git.Run(git.Command{Dir: w.Path, Finishes: true, Args: []string{
		"switch", "--quiet", "--no-track", "--no-recurse-submodules", "--force-create", branch}})
	if err != nil {
		return false, err
	}
	if !made {
		return true, nil
	}
	// While it stands, the commits count as its own.
	return true, r.DeleteBranch(w.Branch)
}

// madeBranch reports whether a worktree made the branch that it is on, since it got its own.
func madeBranch(r *gitops.Repo, w gitops.Worktree, own string, ownTip gitops.OID) bool {
	first, isLogged := reflog.OfBranch(r, w.Branch).Oldest()
	ownFirst, isOwnLogged := reflog.OfBranch(r, own).Oldest()
	if !isLogged || !isOwnLogged {
		return ownTip == "" // it renamed its own
	}
	start, _ := first.CreatedFrom()
	return !first.Time.Before(ownFirst.Time) && (start == "HEAD" || start == own)
}

// Switch puts a worktree on a branch, with its uncommitted work. It fails where that does not fit there.
func Switch(r *gitops.Repo, w gitops.Worktree, branch string) error {
	return switchTo(r, w, branch, "--no-overwrite-ignore")
}

// ForceSwitch is Switch that overwrites what is in the way. The caller has kept that.
func ForceSwitch(r *gitops.Repo, w gitops.Worktree, branch string) error {
	return switchTo(r, w, branch, "--discard-changes")
}

func switchTo(r *gitops.Repo, w gitops.Worktree, target string, flags ...string) error {
	args := append([]string{"switch", "--quiet", "--no-guess", "--no-recurse-submodules"}, flags...)
	_, err := r.Git.Run(git.Command{Dir: w.Path, Finishes: true, Online: true, Args: append(args, target)})
	return err
}

// FastForward moves a worktree's branch and files on to a commit, and keeps its uncommitted work, staged or not.
// It fails where that would overwrite any of it, or an ignored file.
func FastForward(r *gitops.Repo, w gitops.Worktree, to gitops.OID, why string) error {
	return Move(r, w, to, func() error {
		_, err := r.Git.Run(git.Command{
			Dir: w.Path, Online: true, Finishes: !git.HasTerminal(), Env: []string{"GIT_REFLOG_ACTION=" + why},
			Args: []string{"merge", "--quiet", "--ff-only", "--no-squash", "--no-autostash", "--no-overwrite-ignore", string(to)},
		})
		return err
	})
}

// SwitchToBase is Switch to the base's local branch, which it makes if need be. Where another worktree has that, HEAD is detached,
// and the branch that it returns is empty.
func SwitchToBase(r *gitops.Repo, w gitops.Worktree, base gitops.Base) (branch string, err error) {
	state, err := r.State()
	if err != nil {
		return "", err
	}
	_, isTaken := state.Worktrees.On(base.Branch)
	_, isLocal := state.Refs.Find(gitops.LocalPrefix + base.Branch)
	switch {
	case base.Branch == "" || isTaken:
		return "", switchTo(r, w, string(base.ID), "--no-overwrite-ignore", "--detach")
	case !isLocal:
		return base.Branch, switchTo(r, w, gitops.RemotePrefix+base.Name, "--no-overwrite-ignore", "--create", base.Branch)
	}
	return base.Branch, Switch(r, w, base.Branch)
}
