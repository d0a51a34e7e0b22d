package remotes

import (
	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// DeleteBranch deletes a destination's branch, but only while it holds what this clone last saw there.
func DeleteBranch(r *gitops.Repo, d Destination) error {
	ref := gitops.LocalPrefix + d.Branch
	_, err := r.Git.Run(git.Command{Online: true, Args: []string{
		"push", "--quiet", "--no-verify", "--force-with-lease=" + ref + ":" + string(d.ID), "--", d.Remote, ":" + ref}})
	return err
}
