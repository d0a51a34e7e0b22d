// Package save commits uncommitted work, or keeps it in a snapshot.
package save

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// CommitRequest says which uncommitted work of the Repo's own worktree to commit.
type CommitRequest struct {
	// Files is part of what Status returned. Whatever else is staged stays staged.
	Files   []gitops.Uncommitted
	Message string
	// Env holds extra KEY=value settings for git and its hooks.
	Env []string
	// Unwanted picks the changes that must not stay in the commit as git made it. A hook may have added any file.
	Unwanted func(made []gitops.Change) []gitops.Change
}

// LockWorktree makes the commits and pushes of git gm in the Repo's own worktree take turns.
// Where no lock can be had, git's own still guards the index and the branch.
func LockWorktree(r *gitops.Repo) (unlock func()) {
	unlock, err := r.Store.Lock("commit-" + r.Objects.HashObject("worktree", []byte(r.GitDir)).Short())
	if err != nil {
		return func() {}
	}
	return unlock
}

// Commit runs "git commit", hooks and all, and returns what the commit changed.
func Commit(r *gitops.Repo, req CommitRequest) ([]gitops.Change, error) {
	unstaged := slices.DeleteFunc(slices.Clone(req.Files), func(p gitops.Uncommitted) bool { return p.InIndex })
	if err := stage(r, unstaged, nil); err != nil {
		return nil, err
	}
	// Hooks get a copy of the index, so that what they add is not left staged.
	// "git commit --only" would not do: it brings back a file that "git rm --cached" took out.
	index, err := copyIndex(r)
	if err != nil {
		return nil, err
	}
	defer os.Remove(index)
	inCopy := []string{"GIT_INDEX_FILE=" + index}
	parent, _ := r.ResolveCommit("HEAD") // none on an unborn branch
	chosen, err := keepStaged(r, inCopy, parent, gitops.SetOf(gitops.UncommittedPaths(req.Files)))
	if err != nil || len(chosen) == 0 {
		return nil, err
	}
	// Hooks may need the network, as may a filter. Upkeep is left out: once killed, its lock stops all later upkeep without a word.
	commit := git.Command{Online: true, Env: slices.Concat(req.Env, inCopy), Args: []string{
		"-c", "maintenance.auto=false", "commit", "--quiet", "--cleanup=whitespace", "--message", req.Message}}
	if _, err := r.Git.Run(withoutPushes(r, commit)); err != nil {
		return nil, err
	}
	made, err := trimCommits(r, parent, inCopy, req.Unwanted)
	if err != nil {
		return nil, err
	}
	return made, stageHookChanges(r, chosen, made)
}

// withoutPushes keeps a command's hooks from pushing to this repository's remotes, by giving those an address that leads nowhere.
// A post-commit hook would publish a commit before it has been judged.
func withoutPushes(r *gitops.Repo, c git.Command) git.Command {
	config := r.Config()
	var options []string
	redirect := func(key string, addresses []string) {
		for _, address := range addresses {
			// An address may hold a password, which must not show in the list of processes.
			variable := fmt.Sprintf("GM_REMOTE_%d", len(options))
			c.Env = append(c.Env, variable+"="+address)
			options = append(options, "--config-env=url.left-to-git-gm-checkpoint::."+key+"="+variable)
		}
	}
	for _, remote := range config.Remotes() {
		redirect("pushInsteadOf", config.Values["remote."+remote+".url"])
		// Git applies only this key to a pushurl.
		redirect("insteadOf", config.Values["remote."+remote+".pushurl"])
	}
	c.Args = slices.Concat(options, c.Args)
	return c
}

func copyIndex(r *gitops.Repo) (string, error) {
	content, err := os.ReadFile(filepath.Join(r.GitDir, "index"))
	if err != nil {
		return "", err
	}
	index, err := os.CreateTemp(r.GitDir, "gm-index-")
	if err != nil {
		return "", err
	}
	_, err = index.Write(content)
	if err := errors.Join(err, index.Close()); err != nil {
		return "", errors.Join(fmt.Errorf("cannot copy the index: %w", err), os.Remove(index.Name()))
	}
	return index.Name(), nil
}

// keepStaged unstages all but the wanted paths in the index that env names, and returns what stays staged.
func keepStaged(r *gitops.Repo, env []string, head gitops.OID, wanted map[string]bool) ([]gitops.Change, error) {
	staged, err := r.StagedIn(env, head)
	if err != nil {
		return nil, err
	}
	var kept, others []gitops.Change
	for _, change := range staged {
		if wanted[change.Path] {
			kept = append(kept, change)
		} else {
			others = append(others, change)
		}
	}
	return kept, applyToIndex(r, env, reversed(others))
}

// stageHookChanges brings the real index up to a commit that hooks made differ from what was staged.
func stageHookChanges(r *gitops.Repo, staged, made []gitops.Change) error {
	var updates []gitops.Change
	for _, change := range made {
		before, wasStaged := gitops.ChangeAt(staged, change.Path)
		if !wasStaged || before.New != change.New {
			updates = append(updates, change)
		}
	}
	for _, change := range reversed(staged) {
		if _, committed := gitops.ChangeAt(made, change.Path); !committed {
			updates = append(updates, change)
		}
	}
	return applyToIndex(r, nil, updates)
}

func reversed(changes []gitops.Change) []gitops.Change {
	undo := make([]gitops.Change, len(changes))
	for i, change := range changes {
		undo[i] = gitops.Change{Path: change.Path, Old: change.New, New: change.Old}
	}
	return undo
}

// applyToIndex gives each path its new side in the index that env names.
func applyToIndex(r *gitops.Repo, env []string, changes []gitops.Change) error {
	if len(changes) == 0 {
		return nil
	}
	var entries []byte
	for _, change := range changes {
		// Mode 0 removes the path, whatever the id.
		entries = fmt.Appendf(entries, "%o %s\t%s\x00", change.New.Mode, cmp.Or(change.New.ID, r.Objects.EmptyTree()), change.Path)
	}
	return r.PutInIndex(env, entries)
}

// stage makes an index hold what the worktree does. Unlike "git add" it takes no name for a pattern.
func stage(r *gitops.Repo, work []gitops.Uncommitted, env []string) error {
	var gone, present []byte
	for _, p := range work {
		if p.DiskMode == 0 {
			gone = append(gone, p.Path+"\x00"...)
		} else {
			present = append(present, p.Path+"\x00"...)
		}
	}
	update := func(paths []byte, flags ...string) (err error) {
		if paths != nil {
			// Only the real index has a lock that could be in anyone's way.
			_, err = r.Git.Run(git.Command{Env: env, Stdin: paths, Finishes: env == nil, Args: slices.Concat([]string{"update-index"}, flags, []string{"-z", "--stdin"})})
		}
		return err
	}
	if err := update(gone, "--force-remove"); err != nil {
		return err
	}
	return update(present, "--add", "--remove", "--replace")
}

// TreeWith stores the tree that a commit has with this uncommitted work of the
// Repo's own worktree laid over it. It leaves the real index alone.
func TreeWith(r *gitops.Repo, commit gitops.OID, work []gitops.Uncommitted) (gitops.OID, error) {
	return r.TreeViaIndex(commit, func(env []string) error { return stage(r, work, env) })
}
