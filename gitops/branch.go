package gitops

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"gitgm/gitops/internal/git"
)

// DeleteBranch deletes a local branch and its settings, which the next branch of that name would inherit.
func (r *Repo) DeleteBranch(branch string) error {
	var warnings string
	err := r.Git.Write(git.Command{Warnings: &warnings, Args: []string{"branch", "--quiet", "-D", "--", branch}})
	// Git only warns, and keeps the settings, while another git writes the config.
	for tries := 1; err == nil && strings.Contains(warnings, "could not lock config file") && tries < git.MaxTries; tries++ {
		time.Sleep(10 * git.Pause)
		_, _ = r.Git.Run(git.Command{Finishes: true, Warnings: &warnings, Args: []string{"config", "--local", "--remove-section", "branch." + branch}})
	}
	return err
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
	if i := slices.IndexFunc(worktrees, func(w Worktree) bool { return w.Branch == branch }); i >= 0 {
		return fmt.Errorf("%s is checked out in %s: switch that to another branch", branch, worktrees[i].Path)
	}
	ref := LocalPrefix + branch
	r.ClearAbandonedLock(ref)
	if _, err = r.Git.Run(git.Command{Finishes: true, Args: []string{"update-ref", "-m", why, ref, string(to), string(from)}}); err != nil {
		if now, unread := r.ReadRef(ref); unread == nil && now != from {
			return ErrRefMoved
		}
	}
	return err
}
