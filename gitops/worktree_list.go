package gitops

import (
	"path/filepath"
	"strings"

	"gitgm/gitops/internal/git"
	"gitgm/gitops/internal/gitdir"
)

// Worktrees lists the checkouts whose folders still exist. The listing is remembered until Refresh.
func (r *Repo) Worktrees() (Worktrees, error) { return r.worktrees() }

// ReadWorktrees is Worktrees as they are now.
func (r *Repo) ReadWorktrees() (Worktrees, error) {
	all, err := git.ListWorktrees(r.Git)
	inMainWorktree := r.GitDir == r.CommonDir && r.Root != ""
	var worktrees Worktrees
	for i, listed := range all {
		if listed.Bare {
			continue
		}
		w := Worktree{Path: listed.Path, Head: OID(listed.Head), Branch: strings.TrimPrefix(listed.Branch, LocalPrefix)}
		if i == 0 && inMainWorktree {
			w.GitDir = r.GitDir // in a submodule, git lists the main worktree by its git folder
		} else {
			w.GitDir = gitdir.Of(w.Path)
		}
		if w.GitDir == r.GitDir {
			w.Path = r.Root
		} else if w.GitDir == "" || wasBeingAdded(r.Git, w) {
			continue
		}
		readOperation(r.Git, &w)
		worktrees = append(worktrees, w)
	}
	return worktrees, err
}

// wasBeingAdded tells a worktree that was listed before git gave it a HEAD from one whose HEAD is damaged.
func wasBeingAdded(runner *git.Runner, w Worktree) bool {
	if w.Head != "" || w.Branch != "" {
		return false
	}
	return !w.IsCheckedOut() || resolvesIn(runner, w, "HEAD") || w.IsGone()
}

func resolvesIn(runner *git.Runner, w Worktree, ref string) bool {
	_, err := runner.Run(git.Command{Dir: w.Path, Args: []string{"rev-parse", "--verify", "--quiet", ref}})
	return err == nil
}

// readOperation fills in what is half done. It reads the files that "git status" does: no plumbing command reports these.
func readOperation(runner *git.Runner, w *Worktree) {
	has := func(name string) bool { return gitdir.Has(w.GitDir, name) }
	firstLine := func(name string) string { return gitdir.FirstLine(filepath.Join(w.GitDir, name)) }
	hasRef := func(name string) bool {
		if has("reftable") {
			return resolvesIn(runner, *w, name)
		}
		return has(name)
	}
	switch {
	case has("rebase-apply/applying"):
		w.Operation = Applying
	case has("rebase-merge"), has("rebase-apply"):
		w.Operation = Rebasing
	case has("MERGE_HEAD"):
		w.Operation = Merging
		w.Incoming = OID(firstLine("MERGE_HEAD"))
	case hasRef("REVERT_HEAD"), strings.HasPrefix(firstLine("sequencer/todo"), "revert"):
		w.Operation = Reverting
	case hasRef("CHERRY_PICK_HEAD"), has("sequencer/todo"):
		w.Operation = CherryPicking
	}
	w.Squashing = has("SQUASH_MSG")
	// A rebase or a bisection detaches HEAD, and notes the branch or the commit that it left.
	for _, file := range []string{"rebase-merge/head-name", "rebase-apply/head-name", "BISECT_START"} {
		if w.Branch != "" {
			break
		}
		name := firstLine(file)
		if name != "detached HEAD" && len(name) != len(w.Head) {
			w.Branch = strings.TrimPrefix(name, LocalPrefix)
		}
	}
}
