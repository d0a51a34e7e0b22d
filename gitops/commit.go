package gitops

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops/internal/git"
)

// CommitRequest says which uncommitted work of the Repo's own worktree to commit.
type CommitRequest struct {
	// Work is part of what Status returned. Whatever else is staged stays staged.
	Work    []Pending
	Message string
	// Env holds extra KEY=value settings for git and its hooks.
	Env []string
	// Unwanted picks the changes that must not stay in the commit as git made it. A hook may have added any file.
	Unwanted func(made []Change) []Change
}

// LockWorktree makes the commits and pushes of git gm in the Repo's own worktree take turns.
// Where no lock can be had, git's own still guards the index and the branch.
func (r *Repo) LockWorktree() (unlock func()) {
	unlock, err := r.Store.Lock("commit-" + r.Objects.hashObject("worktree", []byte(r.GitDir)).Short())
	if err != nil {
		return func() {}
	}
	return unlock
}

// CommitWork runs "git commit", hooks and all, and returns what the commit changed.
func (r *Repo) CommitWork(req CommitRequest) ([]Change, error) {
	unstaged := slices.DeleteFunc(slices.Clone(req.Work), func(p Pending) bool { return p.inIndex })
	if err := r.stage(unstaged, nil); err != nil {
		return nil, err
	}
	// Hooks get a copy of the index, so that what they add is not left staged.
	// "git commit --only" would not do: it brings back a file that "git rm --cached" took out.
	index, err := r.copyIndex()
	if err != nil {
		return nil, err
	}
	defer os.Remove(index)
	inCopy := []string{"GIT_INDEX_FILE=" + index}
	parent, _ := r.ResolveCommit("HEAD") // none on an unborn branch
	chosen, err := r.keepStaged(inCopy, parent, setOf(PendingPaths(req.Work)))
	if err != nil || len(chosen) == 0 {
		return nil, err
	}
	// Hooks may need the network, as may a filter. Upkeep is left out: once killed, its lock stops all later upkeep without a word.
	commit := git.Command{Online: true, Env: slices.Concat(req.Env, inCopy), Args: []string{
		"-c", "maintenance.auto=false", "commit", "--quiet", "--cleanup=whitespace", "--message", req.Message}}
	if _, err := r.Git.Run(r.withoutPushes(commit)); err != nil {
		return nil, err
	}
	made, err := r.trimCommits(parent, inCopy, req.Unwanted)
	if err != nil {
		return nil, err
	}
	return made, r.stageHookChanges(chosen, made)
}

// withoutPushes keeps a command's hooks from pushing to this repository's remotes, by giving those an address that leads nowhere.
// A post-commit hook would publish a commit before it has been judged.
func (r *Repo) withoutPushes(c git.Command) git.Command {
	config, _ := r.Config()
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
		redirect("pushInsteadOf", config.values["remote."+remote+".url"])
		// Git applies only this key to a pushurl.
		redirect("insteadOf", config.values["remote."+remote+".pushurl"])
	}
	c.Args = slices.Concat(options, c.Args)
	return c
}

func (r *Repo) copyIndex() (string, error) {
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
func (r *Repo) keepStaged(env []string, head OID, wanted map[string]bool) ([]Change, error) {
	staged, err := r.stagedIn(env, head)
	if err != nil {
		return nil, err
	}
	var kept, others []Change
	for _, change := range staged {
		if wanted[change.Path] {
			kept = append(kept, change)
		} else {
			others = append(others, change)
		}
	}
	return kept, r.applyToIndex(env, reversed(others))
}

// stageHookChanges brings the real index up to a commit that hooks made differ from what was staged.
func (r *Repo) stageHookChanges(staged, made []Change) error {
	var updates []Change
	for _, change := range made {
		before, wasStaged := changeAt(staged, change.Path)
		if !wasStaged || before.New != change.New {
			updates = append(updates, change)
		}
	}
	for _, change := range reversed(staged) {
		if _, committed := changeAt(made, change.Path); !committed {
			updates = append(updates, change)
		}
	}
	return r.applyToIndex(nil, updates)
}

func reversed(changes []Change) []Change {
	undo := make([]Change, len(changes))
	for i, change := range changes {
		undo[i] = Change{Path: change.Path, Old: change.New, New: change.Old}
	}
	return undo
}

// applyToIndex gives each path its new side in the index that env names.
func (r *Repo) applyToIndex(env []string, changes []Change) error {
	if len(changes) == 0 {
		return nil
	}
	var entries []byte
	for _, change := range changes {
		// Mode 0 removes the path, whatever the id.
		entries = fmt.Appendf(entries, "%o %s\t%s\x00", change.New.Mode, cmp.Or(change.New.ID, r.Objects.emptyTree()), change.Path)
	}
	return r.putInIndex(env, entries)
}

// putInIndex sets entries, each "MODE ID\tPATH\x00", in the index that env names.
func (r *Repo) putInIndex(env []string, entries []byte) error {
	_, err := r.Git.Run(git.Command{Env: env, Stdin: entries, Finishes: env == nil, Args: []string{"update-index", "-z", "--index-info"}})
	return err
}

// Forgotten reports whether "git rm --cached" took the file out of the index, and left it on disk.
func (p Pending) Forgotten() bool {
	return p.State == Staged && !p.index.Exists() && p.diskMode != 0
}

// PendingPaths lists the paths of uncommitted work.
func PendingPaths(work []Pending) []string {
	paths := make([]string, len(work))
	for i, p := range work {
		paths[i] = p.Path
	}
	return paths
}

// stage makes an index hold what the worktree does. Unlike "git add" it takes no name for a pattern.
func (r *Repo) stage(work []Pending, env []string) error {
	var gone, present []byte
	for _, p := range work {
		if p.diskMode == 0 {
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
func (r *Repo) TreeWith(commit OID, work []Pending) (OID, error) {
	return r.treeViaIndex(commit, func(env []string) error { return r.stage(work, env) })
}

// TreeOf returns a commit's tree.
func (r *Repo) TreeOf(commit OID) (OID, error) {
	id, err := r.Git.Output("rev-parse", "--verify", string(r.Objects.orEmptyTree(commit))+"^{tree}")
	return OID(id), err
}

// Trailer returns the value of a trailer in a commit's message, or "".
func (r *Repo) Trailer(commit OID, key string) (string, error) {
	out, err := r.Git.Output("rev-list", "--max-count=1", "--no-commit-header", "--format=%(trailers:key="+key+",valueonly)", string(commit), "--")
	return strings.TrimSpace(out), err
}
