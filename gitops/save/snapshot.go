package save

import (
	"errors"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
	"gitgm/gitops/uncommitted"
)

// SnapshotPrefix is where work is kept that could not be committed or pushed.
const SnapshotPrefix = "refs/gm/snapshots/"

// SnapshotRequest says which uncommitted work of the Repo's own worktree to keep.
type SnapshotRequest struct {
	Head    gitops.OID
	Files   []gitops.Uncommitted
	Message string
	// Label starts the name of the ref.
	Label string
	// Staged keeps the work as the index has it.
	Staged bool
	// Temporary is for a snapshot that nobody has asked for. PruneTemporary deletes it in time.
	Temporary bool
}

// Snapshot keeps work under a ref of its own, as a commit on Head: Head itself
// when there is no work. It runs no commit hook, needs no identity, and changes
// no branch, index or file. The same content gets the same ref.
func Snapshot(r *gitops.Repo, req SnapshotRequest) (gitops.Ref, error) {
	content := req.Head
	tree := req.Head + "^{tree}"
	var err error
	if len(req.Files) > 0 {
		tree, err = r.WriteTree(req.Head, req.addTo)
		if err != nil {
			return gitops.Ref{}, err
		}
		content = r.Objects.HashObject("snapshot", []byte(req.Head+tree))
	}
	if content == "" {
		return gitops.Ref{}, errors.New("there is nothing to save")
	}
	if req.Temporary {
		return snapshotForNow(r, req, tree, content)
	}
	ref := gitops.Ref{Name: snapshotFolder(req.Label) + content.Short(), ID: req.Head}
	if len(req.Files) > 0 {
		ref.ID, err = commitTree(r, tree, req.Head, req.Message)
		if err != nil {
			return gitops.Ref{}, err
		}
	}
	return ref, writeSnapshot(r, ref)
}

func writeSnapshot(r *gitops.Repo, ref gitops.Ref) error {
	r.ClearAbandonedLock(ref.Name)
	return r.Git.Write(git.Args("update-ref", ref.Name, string(ref.ID)))
}

func (req SnapshotRequest) addTo(index gitops.Index) error {
	if !req.Staged {
		return index.Add(req.Files)
	}
	changes := make([]gitops.Change, len(req.Files))
	for i, file := range req.Files {
		changes[i] = gitops.Change{Path: file.Path, New: file.Index}
	}
	return index.Apply(changes)
}

// OnlyStaged picks the files whose change is in the index alone: each was deleted or put back after "git add".
func OnlyStaged(l *gitops.Lane, files []gitops.Uncommitted) []gitops.Uncommitted {
	return slices.DeleteFunc(slices.Clone(files), func(file gitops.Uncommitted) bool {
		change, changed := gitops.ChangeAt(l.SinceHead(), file.Path)
		hasStagedEdit := !file.InIndex && file.Index.IsFile() && file.Index.ID != file.Head.ID
		isEditedOnDisk := changed && change.New.Exists()
		return !hasStagedEdit || isEditedOnDisk
	})
}

// Snapshots picks all snapshots from a listing of refs.
func Snapshots(refs gitops.Refs) []gitops.Ref {
	return slices.DeleteFunc(slices.Clone(refs), func(ref gitops.Ref) bool { return ref.Broken || !strings.HasPrefix(ref.Name, SnapshotPrefix) })
}

// HasLabel reports whether a snapshot was taken with a label.
func HasLabel(snapshot gitops.Ref, label string) bool {
	return strings.HasPrefix(snapshot.Name, snapshotFolder(label))
}

// DropSnapshot deletes one snapshot.
func DropSnapshot(r *gitops.Repo, ref string) error {
	return r.Git.Write(git.Args("update-ref", "-d", ref))
}

// DropSnapshots deletes the snapshots of a label whose work a commit now holds.
func DropSnapshots(r *gitops.Repo, label string, head gitops.OID) error {
	refs, err := r.Refs()
	for _, ref := range refs {
		if HasLabel(ref, label) && holdsSnapshot(r, head, ref) {
			err = r.Git.Write(git.Args("update-ref", "-d", ref.Name, string(ref.ID)))
		}
	}
	return err
}

func holdsSnapshot(r *gitops.Repo, head gitops.OID, snapshot gitops.Ref) bool {
	changes, err := r.BroughtBy(head, snapshot.ID)
	return err == nil && !slices.ContainsFunc(changes, func(c gitops.Change) bool {
		held, err := r.FilesAt(head).Blob(c.Path)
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

func commitTree(r *gitops.Repo, tree, parent gitops.OID, message string, env ...string) (gitops.OID, error) {
	commit := git.Command{Env: env, Args: []string{"commit-tree", "--no-gpg-sign", "-m", message, string(tree)}}
	if parent != "" {
		commit.Args = append(commit.Args, "-p", string(parent))
	}
	id, err := r.Git.Output(commit)
	if err != nil {
		commit.Env = append(commit.Env, "GIT_AUTHOR_NAME=git gm", "GIT_AUTHOR_EMAIL=", "GIT_COMMITTER_NAME=git gm", "GIT_COMMITTER_EMAIL=")
		id, err = r.Git.Output(commit)
	}
	return gitops.OID(id), err
}

// SnapshotEntries keeps files of the Repo's own worktree under a ref. A second ref holds staged content that is not on disk.
func SnapshotEntries(r *gitops.Repo, label, message string, entries []uncommitted.Entry) ([]gitops.Ref, error) {
	return snapshotEntries(r, SnapshotRequest{Label: label, Message: message}, entries, isStagedOtherwise)
}

func isStagedOtherwise(file gitops.Uncommitted) bool { return !file.InIndex && file.Index.IsFile() }

// SnapshotWithIndex is SnapshotEntries whose second ref holds all that is staged, so that the index can be made again. The two may be the same.
func SnapshotWithIndex(r *gitops.Repo, label, message string, entries []uncommitted.Entry) ([]gitops.Ref, error) {
	return snapshotEntries(r, SnapshotRequest{Label: label, Message: message}, entries, func(gitops.Uncommitted) bool { return true })
}

func snapshotEntries(r *gitops.Repo, req SnapshotRequest, entries []uncommitted.Entry, wantsStaged func(gitops.Uncommitted) bool) ([]gitops.Ref, error) {
	var onDisk, staged []gitops.Uncommitted
	for _, entry := range entries {
		file := entry.Status
		onDisk = append(onDisk, file)
		if file.Index != file.Head && wantsStaged(file) {
			staged = append(staged, file)
		}
	}
	req.Head, _ = r.ResolveCommit("HEAD") // none on an unborn branch
	req.Files = onDisk
	ref, err := Snapshot(r, req)
	if err != nil || len(staged) == 0 {
		return []gitops.Ref{ref}, err
	}
	req.Files = staged
	req.Staged = true
	second, err := Snapshot(r, req)
	return []gitops.Ref{ref, second}, err
}
