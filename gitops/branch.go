package gitops

import (
	"fmt"
	"strings"
	"time"

	"gitgm/gitops/internal/git"
)

// DeleteBranch deletes a local branch and its settings, which the next branch of that name would inherit.
func (r *Repo) DeleteBranch(branch string) error {
	var warnings string
	err := r.Git.Write(git.Command{Warnings: &warnings, Args: []string{"branch", "--quiet", "-D", "--", branch}})
	if err != nil {
		return err
	}
	// Git only warns, and keeps the settings, while another git writes the config.
	removeSettings := git.Command{Finishes: true, Warnings: &warnings, Args: []string{"config", "--local", "--remove-section", "branch." + branch}}
	for tries := 1; tries < git.MaxTries && strings.Contains(warnings, "could not lock config file"); tries++ {
		time.Sleep(git.LockPause)
		_, _ = r.Git.Run(removeSettings) // it also fails when the branch had none
	}
	return nil
}

// CheckBranchName refuses what git would not take as the name of a branch.
func (r *Repo) CheckBranchName(name string) error {
	if _, err := r.Git.Output(git.Args("check-ref-format", LocalPrefix+name)); err != nil || name == "HEAD" || strings.HasPrefix(name, "-") {
		return fmt.Errorf("%q cannot be the name of a branch", name)
	}
	return nil
}

// BranchTip returns where a local branch stands now, or "" if there is none.
func (r *Repo) BranchTip(branch string) (OID, error) { return r.ReadRef(LocalPrefix + branch) }

// SwapBranch moves a branch from one commit to another, or with an empty from makes it.
// It refuses a branch that is checked out, whose files would no longer match it.
func (r *Repo) SwapBranch(branch string, from, to OID, why string) error {
	worktrees, err := r.ReadWorktrees()
	if err != nil {
		return err
	}
	if w, isCheckedOut := worktrees.On(branch); isCheckedOut {
		return fmt.Errorf("%s is checked out in %s: switch that to another branch", branch, w.Path)
	}
	ref := LocalPrefix + branch
	r.ClearAbandonedLock(ref)
	_, err = r.Git.Run(git.Command{Finishes: true, Args: []string{"update-ref", "--create-reflog", "-m", why, ref, string(to), string(from)}})
	if err != nil && r.hasMoved(ref, from) {
		return ErrRefMoved
	}
	return err
}
