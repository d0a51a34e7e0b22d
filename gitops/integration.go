package gitops

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops/internal/git"
)

// ErrMoved is a swap that was refused because the branch no longer stood where the caller saw it.
var ErrMoved = errRefMoved

// CheckBranchName refuses what git would not take as the name of a branch.
func (r *Repo) CheckBranchName(name string) error {
	if _, err := r.Git.Output("check-ref-format", localPrefix+name); err != nil || name == "HEAD" || strings.HasPrefix(name, "-") {
		return fmt.Errorf("%q cannot be the name of a branch", name)
	}
	return nil
}

// CheckIdentity fails when git does not know whose commits it would make.
func (r *Repo) CheckIdentity() error {
	if _, err := r.Git.Output("var", "GIT_AUTHOR_IDENT"); err != nil {
		return errors.New("git cannot commit here until it knows who you are: set user.name and user.email with git config")
	}
	return nil
}

// BranchTip returns where a local branch stands now, or "" if there is none.
func (r *Repo) BranchTip(branch string) (OID, error) { return r.readRef(localPrefix + branch) }

// SwapBranch moves a branch from one commit to another, or with an empty from makes it.
// It refuses a branch that is checked out, whose files would no longer match it.
func (r *Repo) SwapBranch(branch string, from, to OID, why string) error {
	worktrees, err := r.readWorktrees()
	if err != nil {
		return err
	}
	if i := slices.IndexFunc(worktrees, func(w Worktree) bool { return w.Branch == branch }); i >= 0 {
		return fmt.Errorf("%s is checked out in %s: switch that to another branch", branch, worktrees[i].Path)
	}
	ref := localPrefix + branch
	r.clearAbandonedLock(ref)
	if _, err = r.Git.Run(git.Command{Finishes: true, Args: []string{"update-ref", "-m", why, ref, string(to), string(from)}}); err != nil {
		if now, unread := r.readRef(ref); unread == nil && now != from {
			return ErrMoved
		}
	}
	return err
}

// MergeTree merges two commits with no worktree, and stores the result. The conflicted paths hold markers there.
func (r *Repo) MergeTree(ours, theirs OID) (tree OID, conflicts []string, err error) {
	out, err := r.Git.Run(git.Command{Online: true, Args: []string{
		"merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", string(ours), string(theirs)}})
	fields := git.Records(out, "\x00")
	switch {
	case err != nil && (!git.ExitedWith(err, 1) || len(fields) == 0):
		return "", nil, err
	case err != nil && len(fields) == 1: // some conflicts, such as a split folder, leave no file behind
		return OID(fields[0]), []string{"."}, nil
	}
	return OID(fields[0]), fields[1:], nil
}

// TreeWithFiles stores a commit's or a tree's files with these contents in place of theirs. A nil content deletes a file.
func (r *Repo) TreeWithFiles(tree OID, contents map[string][]byte) (OID, error) {
	var entries []byte
	for path, content := range contents {
		if content == nil {
			entries = fmt.Appendf(entries, "0 %s\t%s\x00", strings.Repeat("0", len(tree)), path)
			continue
		}
		id, err := r.Git.Run(git.Command{Stdin: content, Args: []string{"hash-object", "-w", "--stdin"}})
		if err != nil {
			return "", err
		}
		entries = fmt.Appendf(entries, "%o %s\t%s\x00", ModeFile, strings.TrimSpace(string(id)), path)
	}
	return r.treeViaIndex(tree, func(env []string) error { return r.putInIndex(env, entries) })
}

// NewCommit stores a commit that no branch holds yet. It is signed if the user's commits are, and runs no hook.
func (r *Repo) NewCommit(tree OID, message string, parents ...OID) (OID, error) {
	args := []string{"commit-tree", string(tree)}
	if config, _ := r.Config(); config.Bool("commit.gpgsign") {
		args = append(args, "-S")
	}
	for _, parent := range parents {
		args = append(args, "-p", string(parent))
	}
	out, err := r.Git.Run(git.Command{Stdin: []byte(message), Args: args})
	return OID(strings.TrimSpace(string(out))), err
}

// MoveWorktree moves a worktree's branch and files to a commit. It fails where that would overwrite uncommitted work, unless git ignores that.
func (r *Repo) MoveWorktree(w Worktree, to OID) error {
	// Unlike checkout, reset takes a file that was only touched for a changed one.
	_, _ = r.Git.Run(git.Command{Dir: w.Path, Finishes: true, Args: []string{"update-index", "-q", "--refresh"}})
	_, err := r.Git.Run(git.Command{Dir: w.Path, Finishes: true, Online: true, Args: []string{"reset", "--quiet", "--no-recurse-submodules", "--keep", string(to), "--"}})
	return err
}

// RestoreTracked moves a worktree to a commit, and throws away the changes to its tracked files.
func (r *Repo) RestoreTracked(w Worktree, to OID) error {
	_, err := r.Git.Run(git.Command{Dir: w.Path, Finishes: true, Online: true, Args: []string{"reset", "--quiet", "--no-recurse-submodules", "--hard", string(to), "--"}})
	return err
}

// WipeWorktree is RestoreTracked that also deletes the untracked files which git does not ignore.
func (r *Repo) WipeWorktree(w Worktree, to OID) error {
	if err := r.RestoreTracked(w, to); err != nil {
		return err
	}
	_, err := r.Git.Run(git.Command{Dir: w.Path, Args: []string{"clean", "--quiet", "--force", "-d"}})
	return err
}

// ClearLocks removes the lock files that a killed git left in a worktree. The caller has ended the processes that work there.
func (r *Repo) ClearLocks(w Worktree) {
	folder, _ := filepath.Rel(r.CommonDir, w.GitDir)
	r.clearAbandonedLock(filepath.Join(folder, "index"))
	for _, name := range []string{"HEAD", "ORIG_HEAD", "AUTO_MERGE"} {
		r.clearAbandonedLock(filepath.Join(folder, name))
	}
	if w.Branch != "" {
		r.clearAbandonedLock(localPrefix + w.Branch)
	}
}

// DeleteRemoteBranch deletes a destination's branch, but only while it holds what this clone last saw there.
func (r *Repo) DeleteRemoteBranch(d Destination) error {
	ref := localPrefix + d.Branch
	_, err := r.Git.Run(git.Command{Online: true, Args: []string{
		"push", "--quiet", "--no-verify", "--force-with-lease=" + ref + ":" + string(d.ID), "--", d.Remote, ":" + ref}})
	return err
}

// treeViaIndex stores the tree that results from changing a temporary index, which starts as a commit or a tree.
func (r *Repo) treeViaIndex(from OID, edit func(env []string) error) (OID, error) {
	dir, err := os.MkdirTemp("", "git-gm-index-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	env := []string{"GIT_INDEX_FILE=" + filepath.Join(dir, "index")}
	if _, err := r.Git.Run(git.Command{Env: env, Args: []string{"read-tree", string(r.Objects.orEmptyTree(from))}}); err != nil {
		return "", err
	}
	if err := edit(env); err != nil {
		return "", err
	}
	out, err := r.Git.Run(git.Command{Env: env, Args: []string{"write-tree"}})
	return OID(strings.TrimSpace(string(out))), err
}
