package gitops

import (
	"errors"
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
	if err := r.stage(slices.DeleteFunc(slices.Clone(req.Work), func(p Pending) bool { return p.inIndex }), nil); err != nil {
		return "", err
	}
	head, _ := r.ResolveCommit("HEAD") // none on an unborn branch
	staged, err := r.Staged(head)
	if err != nil {
		return "", err
	}
	wanted := setOf(PendingPaths(req.Work))
	chosen := slices.DeleteFunc(Paths(staged), func(path string) bool { return !wanted[path] })
	if len(chosen) == 0 {
		return "", nil
	}
	// Hooks may need the network, as may a filter.
	commit := command{online: true, env: req.Env, args: []string{"commit", "--quiet", "--cleanup=whitespace", "--message", req.Message}}
	if len(chosen) < len(staged) {
		for _, path := range chosen {
			commit.stdin = append(commit.stdin, ":(literal)"+path+"\x00"...)
		}
		commit.args = append(commit.args, "--only", "--pathspec-from-file=-", "--pathspec-file-nul")
	}
	if _, err := r.run(commit); err != nil {
		return "", err
	}
	return r.ResolveCommit("HEAD")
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
			_, err = r.run(command{env: env, stdin: paths, args: slices.Concat([]string{"update-index"}, flags, []string{"-z", "--stdin"})})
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
	dir, err := os.MkdirTemp("", "git-gm-index-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	env := []string{"GIT_INDEX_FILE=" + filepath.Join(dir, "index")}
	if _, err := r.run(command{env: env, args: []string{"read-tree", string(r.orEmptyTree(commit))}}); err != nil {
		return "", err
	}
	if err := r.stage(work, env); err != nil {
		return "", err
	}
	out, err := r.run(command{env: env, args: []string{"write-tree"}})
	return OID(strings.TrimSpace(string(out))), err
}

// TreeOf returns a commit's tree.
func (r *Repo) TreeOf(commit OID) (OID, error) {
	id, err := r.git("rev-parse", "--verify", string(r.orEmptyTree(commit))+"^{tree}")
	return OID(id), err
}

// SnapshotPrefix is where work is kept that could not be committed or pushed.
const SnapshotPrefix = "refs/gm/snapshots/"

// SnapshotRequest says which uncommitted work of the Repo's own worktree to keep.
type SnapshotRequest struct {
	Head    OID
	Work    []Pending
	Message string
	// Label starts the name of the ref.
	Label string
}

// Snapshot keeps work under a ref of its own, as a commit on Head: Head itself
// when there is no work. It runs no commit hook, needs no identity, and changes
// no branch, index or file. The same content gets the same ref.
func (r *Repo) Snapshot(req SnapshotRequest) (Ref, error) {
	ref := Ref{ID: req.Head}
	content := req.Head
	if len(req.Work) > 0 {
		tree, err := r.TreeWith(req.Head, req.Work)
		if err != nil {
			return Ref{}, err
		}
		if ref.ID, err = r.commitTree(tree, req.Head, req.Message); err != nil {
			return Ref{}, err
		}
		content = r.hashObject("snapshot", []byte(req.Head+tree))
	}
	if ref.ID == "" {
		return Ref{}, errors.New("there is nothing to save")
	}
	ref.Name = snapshotFolder(req.Label) + content.Short()
	_, err := r.git("update-ref", ref.Name, string(ref.ID))
	return ref, err
}

// DropSnapshots deletes the snapshots of a label whose work a commit now holds.
func (r *Repo) DropSnapshots(label string, head OID) error {
	refs, err := r.Refs()
	for _, ref := range refs {
		if strings.HasPrefix(ref.Name, snapshotFolder(label)) && r.holdsSnapshot(head, ref) {
			_, err = r.git("update-ref", "-d", ref.Name, string(ref.ID))
		}
	}
	return err
}

func (r *Repo) holdsSnapshot(head OID, snapshot Ref) bool {
	fork, err := r.MergeBase(head, snapshot.ID)
	if err != nil {
		return false
	}
	changes, err := r.Diff(fork, snapshot.ID)
	return err == nil && !slices.ContainsFunc(changes, func(c Change) bool {
		held, err := r.BlobAt(head, c.Path)
		return err != nil || held != c.New
	})
}

func snapshotFolder(label string) string { return SnapshotPrefix + strings.Map(refLetter, label) + "/" }

// refLetter keeps a label to one part of a ref's name, on any file system.
func refLetter(r rune) rune {
	if r <= ' ' || strings.ContainsRune(`~^:?*[\/.@{"<>|`+"\x7f", r) {
		return '-'
	}
	return r
}

func (r *Repo) commitTree(tree, parent OID, message string) (OID, error) {
	commit := command{args: []string{"commit-tree", "--no-gpg-sign", "-m", message, string(tree)}}
	if parent != "" {
		commit.args = append(commit.args, "-p", string(parent))
	}
	out, err := r.run(commit)
	if err != nil {
		commit.env = []string{"GIT_AUTHOR_NAME=git gm", "GIT_AUTHOR_EMAIL=", "GIT_COMMITTER_NAME=git gm", "GIT_COMMITTER_EMAIL="}
		out, err = r.run(commit)
	}
	return OID(strings.TrimSpace(string(out))), err
}

// Trailer returns the value of a trailer in a commit's message, or "".
func (r *Repo) Trailer(commit OID, key string) (string, error) {
	out, err := r.git("rev-list", "--max-count=1", "--no-commit-header", "--format=%(trailers:key="+key+",valueonly)", string(commit), "--")
	return strings.TrimSpace(out), err
}
