package gitops

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// CommitRequest says which uncommitted work of the Repo's own worktree to commit.
type CommitRequest struct {
	// Work is part of what Status returned. Whatever else is staged stays staged.
	Work    []Pending
	Message string
	// Env holds extra KEY=value settings for git and its hooks.
	Env []string
}

// CommitWork runs "git commit", hooks and all. It returns "" when the work turns out to change nothing.
func (r *Repo) CommitWork(req CommitRequest) (OID, error) {
	// Agents may share a worktree. Where no lock can be had, git's own still guards the index.
	if unlock, err := r.Lock("commit-" + r.hashObject("worktree", []byte(r.GitDir)).Short()); err == nil {
		defer unlock()
	}
	if err := r.stage(slices.DeleteFunc(slices.Clone(req.Work), func(p Pending) bool { return p.inIndex }), nil); err != nil {
		return "", err
	}
	head, _ := r.ResolveCommit("HEAD") // none on an unborn branch
	staged, err := r.Staged(head)
	if err != nil {
		return "", err
	}
	wanted := setOf(PendingPaths(req.Work))
	heldBack := slices.DeleteFunc(slices.Clone(staged), func(c Change) bool { return wanted[c.Path] })
	if len(heldBack) == len(staged) {
		return "", nil
	}
	// Hooks may need the network, as may a filter. Upkeep is left out: once killed, its lock stops all later upkeep without a word.
	commit := command{online: true, env: req.Env, args: []string{
		"-c", "maintenance.auto=false", "commit", "--quiet", "--cleanup=whitespace", "--message", req.Message}}
	if len(heldBack) > 0 {
		index, err := r.indexWithout(heldBack)
		defer os.Remove(index)
		if err != nil {
			return "", err
		}
		commit.env = append(slices.Clone(req.Env), "GIT_INDEX_FILE="+index)
	}
	if _, err := r.run(commit); err != nil {
		return "", err
	}
	return r.ResolveCommit("HEAD")
}

// indexWithout copies the index and undoes staged changes in the copy.
// "git commit --only" would not do: it brings back a file that "git rm --cached" took out.
func (r *Repo) indexWithout(changes []Change) (string, error) {
	content, err := os.ReadFile(filepath.Join(r.GitDir, "index"))
	if err != nil {
		return "", err
	}
	index, err := os.CreateTemp(r.GitDir, "gm-index-")
	if err != nil {
		return "", err
	}
	if _, err := index.Write(content); errors.Join(err, index.Close()) != nil {
		return index.Name(), fmt.Errorf("cannot copy the index to %s", index.Name())
	}
	var entries []byte
	for _, change := range changes {
		// Mode 0 removes the path, whatever the id.
		entries = fmt.Appendf(entries, "%o %s\t%s\x00", change.Old.Mode, cmp.Or(change.Old.ID, r.emptyTree()), change.Path)
	}
	return index.Name(), r.putInIndex([]string{"GIT_INDEX_FILE=" + index.Name()}, entries)
}

// putInIndex sets entries, each "MODE ID\tPATH\x00", in the index that env names.
func (r *Repo) putInIndex(env []string, entries []byte) error {
	_, err := r.run(command{env: env, stdin: entries, args: []string{"update-index", "-z", "--index-info"}})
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
			_, err = r.run(command{env: env, stdin: paths, finishes: env == nil, args: slices.Concat([]string{"update-index"}, flags, []string{"-z", "--stdin"})})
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
	id, err := r.git("rev-parse", "--verify", string(r.orEmptyTree(commit))+"^{tree}")
	return OID(id), err
}

// Trailer returns the value of a trailer in a commit's message, or "".
func (r *Repo) Trailer(commit OID, key string) (string, error) {
	out, err := r.git("rev-list", "--max-count=1", "--no-commit-header", "--format=%(trailers:key="+key+",valueonly)", string(commit), "--")
	return strings.TrimSpace(out), err
}
