// Package checkout adds, removes, resets and copies worktrees.
package checkout

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/alnum"
	"gitgm/gitops/internal/git"
	"gitgm/gitops/internal/gitdir"
)

// AddLane makes a worktree beside the main one, on a new branch that starts at a
// commit. Both are named after the label, with a number if that name is in use here or on a remote.
func AddLane(r *gitops.Repo, prefix, label string, from gitops.OID) (*gitops.Lane, error) {
	dir, branch, err := NextNames(r, prefix, label)
	if err != nil {
		return nil, err
	}
	add := worktreeAdd(r, "--no-track", "-b", branch, "--", dir, string(from))
	// Half a worktree is in git's own way, so git finishes, except at a terminal: there a filter may ask for a password.
	add.Finishes = !git.HasTerminal()
	add.Again = worktreeAdd(r, "--", dir, branch).Args // git makes the branch first
	if _, err := r.Git.Run(add); err != nil {
		return nil, err
	}
	w := gitops.Worktree{Path: dir, GitDir: gitdir.Of(dir), Head: from, Branch: branch}
	return &gitops.Lane{Name: branch, Branch: branch, Ref: gitops.LocalPrefix + branch, Head: from, Worktree: w, State: gitops.Active}, nil
}

// NextNames returns the folder and the branch that AddLane would make.
func NextNames(r *gitops.Repo, prefix, label string) (dir, branch string, err error) {
	refs, err := r.Refs()
	if err != nil {
		return "", "", err
	}
	config := r.Config()
	taken := func(branch string) bool {
		return slices.ContainsFunc(refs, func(ref gitops.Ref) bool {
			_, name := config.BranchNames(ref.Name)
			return strings.EqualFold(name, branch)
		})
	}
	// Git cannot have both "agent" and "agent/x".
	if taken(strings.TrimSuffix(prefix, "/")) {
		prefix = strings.ReplaceAll(prefix, "/", "-")
	}
	dir, name, err := freePlace(r, label, func(name string) bool { return taken(prefix + name) })
	return dir, prefix + name, err
}

// freePlace finds a name, after the label, that is not taken and has no folder beside the main worktree.
func freePlace(r *gitops.Repo, label string, taken func(name string) bool) (dir, name string, err error) {
	home := strings.TrimSuffix(r.CommonDir, ".git")
	worktrees, err := r.Worktrees()
	if err != nil {
		return "", "", err
	}
	if len(worktrees) > 0 && worktrees[0].GitDir == r.CommonDir {
		home = worktrees[0].Path
	}
	for n := 1; ; n++ {
		name = slug(label)
		if n > 1 {
			name = fmt.Sprint(name, "-", n)
		}
		dir = filepath.Clean(home) + "-" + name
		// A new worktree takes the place of a lost one, and of its git folder.
		if !exists(dir) && !taken(name) && !lostHoldsCommits(r, dir) {
			return dir, name, nil
		}
	}
}

// UndoAddLane removes whatever an AddLane that was cut short has made. The branch stays if it has commits that the one named kept lacks.
func UndoAddLane(r *gitops.Repo, dir, branch string, kept gitops.OID) error {
	r.ClearAbandonedLock(gitops.LocalPrefix + branch)
	tip, err := r.BranchTip(branch)
	if err != nil || tip == "" {
		return err
	}
	if merged, err := r.IsAncestor(tip, kept); err != nil || !merged {
		return err
	}
	if _, err := r.Git.Output(git.Args("worktree", "remove", "--force", "--force", "--", dir)); err != nil {
		// Git knows a worktree only once it has written both ends.
		_ = os.Remove(filepath.Join(dir, ".git"))
		_ = os.Remove(dir)
	}
	return RemoveLane(r, &gitops.Lane{Branch: branch})
}

// slug makes text fit for the name of a branch and of a folder.
func slug(text string) string {
	const longest = 60
	words := strings.FieldsFunc(text, func(r rune) bool { return !alnum.Is(r) && r != '_' })
	if len(words) == 0 {
		return "item"
	}
	letters := []rune(strings.Join(words, "-"))
	return string(letters[:min(len(letters), longest)])
}

// worktreeAdd is "git worktree add", run in git's own folder, which safe.bareRepository=explicit wants named.
// --force takes the place of a worktree whose folder was deleted by hand.
func worktreeAdd(r *gitops.Repo, args ...string) git.Command {
	return git.Command{
		Dir: r.CommonDir, Env: []string{"GIT_DIR=" + r.CommonDir}, Online: true,
		Args: append([]string{"worktree", "add", "--quiet", "--force"}, args...),
	}
}

// RestoreWorktree gives a branch whose worktree was deleted a new one, named after the label.
func RestoreWorktree(r *gitops.Repo, lane *gitops.Lane, label string) error {
	dir, err := FreeFolder(r, label)
	if err != nil {
		return err
	}
	// Git still lists the old one, and would keep the branch for it.
	if err := ForgetWorktreesOf(r, lane.Branch); err != nil {
		return err
	}
	if _, err := r.Git.Run(worktreeAdd(r, "--", dir, lane.Branch)); err != nil {
		return err
	}
	lane.Worktree = gitops.Worktree{Path: dir, GitDir: gitdir.Of(dir), Head: lane.Head, Branch: lane.Branch}
	return nil
}

// FreeFolder returns a folder beside the main worktree, named after the label, in which a worktree can be added.
func FreeFolder(r *gitops.Repo, label string) (string, error) {
	dir, _, err := freePlace(r, label, func(string) bool { return false })
	return dir, err
}
