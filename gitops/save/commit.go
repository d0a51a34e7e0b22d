// Package save commits uncommitted work, or keeps it in a snapshot.
package save

import (
	"fmt"
	"slices"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
	"gitgm/gitops/internal/set"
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
	if err := r.Index().Add(unstaged); err != nil {
		return nil, err
	}
	// Hooks get a copy of the index, so that what they add is not left staged.
	// "git commit --only" would not do: it brings back a file that "git rm --cached" took out.
	index, err := r.CopyIndex()
	if err != nil {
		return nil, err
	}
	defer index.Remove()
	parent, _ := r.ResolveCommit("HEAD") // none on an unborn branch
	chosen, err := keepStaged(index, parent, set.Of(gitops.UncommittedPaths(req.Files)))
	if err != nil || len(chosen) == 0 {
		return nil, err
	}
	// Hooks may need the network, as may a filter. Upkeep is left out: once killed, its lock stops all later upkeep without a word.
	commit := git.Command{Online: true, Env: slices.Concat(req.Env, index.Env()), Args: []string{
		"-c", "maintenance.auto=false", "commit", "--quiet", "--cleanup=whitespace", "--message", req.Message}}
	if _, err := r.Git.Run(withoutPushes(r, commit)); err != nil {
		return nil, err
	}
	made, err := trimCommits(r, parent, index, req.Unwanted)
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
		redirect("pushInsteadOf", config.All("remote."+remote+".url"))
		// Git applies only this key to a pushurl.
		redirect("insteadOf", config.All("remote."+remote+".pushurl"))
	}
	c.Args = slices.Concat(options, c.Args)
	return c
}

// keepStaged unstages all but the wanted paths, and returns what stays staged.
func keepStaged(index gitops.Index, head gitops.OID, wanted map[string]bool) ([]gitops.Change, error) {
	staged, err := index.Staged(head)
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
	return kept, index.Apply(gitops.Reversed(others))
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
	for _, change := range gitops.Reversed(staged) {
		if _, committed := gitops.ChangeAt(made, change.Path); !committed {
			updates = append(updates, change)
		}
	}
	return r.Index().Apply(updates)
}
