package gitops

import "slices"

// Adopt puts a worktree that strayed back on its branch, with the commits that it made since, and deletes a branch that it made for them.
// It reports false, and does nothing, if the worktree left commits of its branch behind or went to another's.
func (r *Repo) Adopt(w Worktree, branch string) (bool, error) {
	tip, err := r.BranchTip(branch)
	if err != nil {
		return false, err
	}
	if tip != "" {
		if holds, _ := r.IsAncestor(tip, w.Head); !holds {
			return false, nil
		}
	}
	made := w.Branch != "" && r.madeBranch(w, branch, tip)
	if w.Branch != "" && !made && w.Head != tip {
		return false, nil
	}
	if _, err := r.run(command{dir: w.Path, finishes: true, args: []string{"switch", "--quiet", "--no-track", "--force-create", branch}}); err != nil || !made {
		return err == nil, err
	}
	// While it stands, the commits count as its own.
	return true, r.deleteBranch(w.Branch)
}

// madeBranch reports whether a worktree made the branch that it is on, since it got its own.
func (r *Repo) madeBranch(w Worktree, own string, ownTip OID) bool {
	life, ownLife := r.reflog(localPrefix+w.Branch), r.reflog(localPrefix+own)
	if len(life) == 0 || len(ownLife) == 0 {
		return ownTip == "" // it renamed its own
	}
	birth := life[len(life)-1]
	return !birth.time.Before(ownLife[len(ownLife)-1].time) &&
		slices.Contains([]string{"branch: Created from HEAD", "branch: Created from " + own}, birth.action)
}

// SwitchBack puts a worktree on a branch, with its uncommitted work where that fits there. The caller has kept that work.
func (r *Repo) SwitchBack(w Worktree, branch string) (err error) {
	for _, flag := range []string{"--no-discard-changes", "--discard-changes"} {
		if _, err = r.run(command{dir: w.Path, finishes: true, online: true, args: []string{"switch", "--quiet", "--no-guess", flag, branch}}); err == nil {
			break
		}
	}
	return err
}
