// Package merge is the one merge: a request in, a tree and typed conflicts out.
package merge

import (
	"path/filepath"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// MergeTree merges two commits with no worktree, and stores the result. The conflicted paths hold markers there.
func MergeTree(r *gitops.Repo, ours, theirs gitops.OID) (tree gitops.OID, conflicts []string, err error) {
	out, err := r.Git.Run(git.Command{Online: true, Args: []string{
		"merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", string(ours), string(theirs)}})
	fields := git.Records(out, "\x00")
	switch {
	case err != nil && (!git.ExitedWith(err, 1) || len(fields) == 0):
		return "", nil, err
	case err != nil && len(fields) == 1: // some conflicts, such as a split folder, leave no file behind
		return gitops.OID(fields[0]), []string{"."}, nil
	}
	return gitops.OID(fields[0]), fields[1:], nil
}

// MergeInto merges a commit into a lane's worktree. A conflict leaves the merge half done there.
func MergeInto(r *gitops.Repo, lane *gitops.Lane, commit gitops.OID, message string) (conflicted bool, err error) {
	_, err = r.Git.Run(git.Command{Dir: lane.Worktree.Path, Online: true, Args: []string{"merge", "--quiet", "--ff", "--no-edit", "-m", message, string(commit)}})
	if err != nil && gitops.FirstLine(filepath.Join(lane.Worktree.GitDir, "MERGE_HEAD")) != "" {
		return true, nil
	}
	return false, err
}

// MergeKeepingOurs records a commit as merged into a lane's worktree, and changes no file.
func MergeKeepingOurs(r *gitops.Repo, lane *gitops.Lane, commit gitops.OID, message string) error {
	_, err := r.Git.Run(git.Command{Dir: lane.Worktree.Path, Online: true, Args: []string{"merge", "--quiet", "--no-ff", "--no-edit", "--strategy=ours", "-m", message, string(commit)}})
	return err
}
