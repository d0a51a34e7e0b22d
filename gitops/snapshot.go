package gitops

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gitgm/gitops/internal/git"
)

// SnapshotPrefix is where work is kept that could not be committed or pushed.
const SnapshotPrefix = "refs/gm/snapshots/"

// SnapshotRequest says which uncommitted work of the Repo's own worktree to keep.
type SnapshotRequest struct {
	Head    OID
	Work    []Pending
	Message string
	// Label starts the name of the ref.
	Label string
	// Staged keeps the work as the index has it.
	Staged bool
}

// Snapshot keeps work under a ref of its own, as a commit on Head: Head itself
// when there is no work. It runs no commit hook, needs no identity, and changes
// no branch, index or file. The same content gets the same ref.
func (r *Repo) Snapshot(req SnapshotRequest) (Ref, error) {
	ref := Ref{ID: req.Head}
	content := req.Head
	if len(req.Work) > 0 {
		treeWith := r.TreeWith
		if req.Staged {
			treeWith = r.treeWithStaged
		}
		tree, err := treeWith(req.Head, req.Work)
		if err != nil {
			return Ref{}, err
		}
		if ref.ID, err = r.commitTree(tree, req.Head, req.Message); err != nil {
			return Ref{}, err
		}
		content = r.Objects.hashObject("snapshot", []byte(req.Head+tree))
	}
	if ref.ID == "" {
		return Ref{}, errors.New("there is nothing to save")
	}
	ref.Name = snapshotFolder(req.Label) + content.Short()
	r.clearAbandonedLock(ref.Name)
	return ref, r.Git.Write("update-ref", ref.Name, string(ref.ID))
}

func (r *Repo) treeWithStaged(commit OID, work []Pending) (OID, error) {
	var entries []byte
	for _, p := range work {
		entries = fmt.Appendf(entries, "%o %s\t%s\x00", p.index.Mode, p.index.ID, p.Path)
	}
	return r.treeViaIndex(commit, func(env []string) error { return r.putInIndex(env, entries) })
}

// OnlyStaged picks the work whose change is in the index alone: its file was deleted or put back after "git add".
func (l *Lane) OnlyStaged(work []Pending) []Pending {
	return slices.DeleteFunc(slices.Clone(work), func(p Pending) bool {
		change, changed := changeAt(l.overlay, p.Path)
		return p.inIndex || !p.index.IsFile() || p.index.ID == p.head.ID || changed && change.New.Exists()
	})
}

// DropSnapshot deletes one snapshot.
func (r *Repo) DropSnapshot(ref string) error { return r.Git.Write("update-ref", "-d", ref) }

// DropSnapshots deletes the snapshots of a label whose work a commit now holds.
func (r *Repo) DropSnapshots(label string, head OID) error {
	refs, err := r.Refs()
	for _, ref := range refs {
		if strings.HasPrefix(ref.Name, snapshotFolder(label)) && r.holdsSnapshot(head, ref) {
			err = r.Git.Write("update-ref", "-d", ref.Name, string(ref.ID))
		}
	}
	return err
}

func (r *Repo) holdsSnapshot(head OID, snapshot Ref) bool {
	changes, err := r.broughtBy(head, snapshot.ID)
	return err == nil && !slices.ContainsFunc(changes, func(c Change) bool {
		held, err := r.Objects.BlobAt(head, c.Path)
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
	commit := git.Command{Args: []string{"commit-tree", "--no-gpg-sign", "-m", message, string(tree)}}
	if parent != "" {
		commit.Args = append(commit.Args, "-p", string(parent))
	}
	out, err := r.Git.Run(commit)
	if err != nil {
		commit.Env = []string{"GIT_AUTHOR_NAME=git gm", "GIT_AUTHOR_EMAIL=", "GIT_COMMITTER_NAME=git gm", "GIT_COMMITTER_EMAIL="}
		out, err = r.Git.Run(commit)
	}
	return OID(strings.TrimSpace(string(out))), err
}
