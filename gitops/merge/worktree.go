package merge

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// WorktreeRequest is a merge into the branch that a worktree has checked out.
type WorktreeRequest struct {
	Worktree gitops.Worktree
	Theirs   gitops.OID
	Message  string
	// Resolvers are as in a [Request].
	Resolvers []Resolver
}

// WorktreeResult is what became of a WorktreeRequest.
type WorktreeResult struct {
	// HalfDone is set if a merge waits in the worktree for a commit: after a conflict, or when a hook refused it.
	// If an earlier one waited there already, nothing was done.
	HalfDone bool
	// Conflicts and Resolved are as in a [Result].
	Conflicts, Resolved []Conflict
}

// IntoWorktree merges as "git merge" does, with the user's hooks, settings and recorded resolutions, and fast-forwards
// where it can. If git stops, [Merge] gives the conflicts. What the resolvers leave stays half done, as git leaves it.
func IntoWorktree(r *gitops.Repo, req WorktreeRequest) (WorktreeResult, error) {
	halfDone := WorktreeResult{HalfDone: true}
	if isMerging(req.Worktree) {
		return halfDone, nil
	}
	dir := req.Worktree.Path
	_, err := gitIn(r, dir, "merge", "--quiet", "--ff", "--no-squash", "--no-autostash", "--no-edit", "-m", req.Message, string(req.Theirs))
	if err == nil || !isMerging(req.Worktree) {
		return WorktreeResult{}, err
	}
	head, err := gitIn(r, dir, "rev-parse", "--verify", "HEAD")
	if err != nil {
		return halfDone, err
	}
	ours := gitops.OID(strings.TrimSpace(string(head)))
	merged, err := Merge(r, Request{Ours: ours, Theirs: req.Theirs, Store: Repository, Resolvers: req.Resolvers})
	if err != nil {
		return halfDone, err
	}
	halfDone.Conflicts = merged.Conflicts
	halfDone.Resolved = merged.Resolved
	if len(merged.Resolved) == 0 {
		return halfDone, nil
	}
	if err := stageResolved(r, dir, merged); err != nil || !merged.Clean() {
		return halfDone, err
	}
	if _, err := gitIn(r, dir, "commit", "--quiet", "-m", req.Message); err != nil {
		return halfDone, err
	}
	return WorktreeResult{Resolved: merged.Resolved}, nil
}

func isMerging(worktree gitops.Worktree) bool {
	_, err := os.Stat(filepath.Join(worktree.GitDir, "MERGE_HEAD"))
	return err == nil
}

// stageResolved puts the resolvers' files in a worktree and its index. A path that has another conflict stays unmerged.
func stageResolved(r *gitops.Repo, dir string, merged Result) error {
	stillOpen := Paths(merged.Conflicts)
	paths := slices.DeleteFunc(Paths(merged.Resolved), func(path string) bool { return slices.Contains(stillOpen, path) })
	files, err := filesAt(r.FilesAt(merged.Tree), paths)
	if err != nil {
		return err
	}
	unmerged := Unmerged(merged.Resolved...)
	for _, file := range files {
		switch {
		case file.Exists():
			_, err = gitIn(r, dir, "checkout", "--quiet", string(merged.Tree), "--", ":(literal)"+file.Path)
		case slices.Contains(unmerged, file.Path):
			_, err = gitIn(r, dir, "rm", "--quiet", "--force", "--ignore-unmatch", "--", ":(literal)"+file.Path)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// MarkMerged records a commit as merged into a worktree's branch, and changes no file.
func MarkMerged(r *gitops.Repo, worktree gitops.Worktree, commit gitops.OID, message string) error {
	_, err := gitIn(r, worktree.Path, "merge", "--quiet", "--no-ff", "--no-edit", "--strategy=ours", "-m", message, string(commit))
	return err
}

// gitIn runs git in a worktree. It is online, since a hook or a partial clone may need a remote.
func gitIn(r *gitops.Repo, dir string, args ...string) ([]byte, error) {
	return r.Git.Run(git.Command{Dir: dir, Online: true, Args: args})
}
