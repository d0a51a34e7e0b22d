package checkout

import (
	"path/filepath"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
	"gitgm/gitops/internal/gitdir"
)

// PrivateCommits lists the commits that only a worktree's own git folder may name: what a half-done
// merge brings in, the changes that it or a rebase has put aside, and the refs below refs/worktree.
func PrivateCommits(r *gitops.Repo, w gitops.Worktree) ([]gitops.OID, error) {
	var commits []gitops.OID
	for _, file := range []string{"MERGE_HEAD", "MERGE_AUTOSTASH", "rebase-merge/autostash", "rebase-apply/autostash"} {
		if id := gitdir.FirstLine(filepath.Join(w.GitDir, filepath.FromSlash(file))); id != "" && git.IsHex(id) {
			commits = append(commits, gitops.OID(id))
		}
	}
	if !gitdir.Has(w.GitDir, "refs/worktree") && !gitdir.Has(w.GitDir, "reftable") {
		return commits, nil
	}
	out, err := r.Git.Output(git.Command{Dir: w.Path, Args: []string{"rev-list", "--no-walk", "--glob=refs/worktree/*"}})
	for id := range strings.FieldsSeq(out) {
		commits = append(commits, gitops.OID(id))
	}
	return commits, err
}
