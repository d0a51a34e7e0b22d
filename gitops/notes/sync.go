package notes

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
	"gitgm/gitops/internal/set"
	"gitgm/gitops/remotes"
)

// sideRef holds what a remote's notes were when last seen. It is not under refs/notes, which some people push whole.
func (n Notes) sideRef(remote string) string {
	if !slices.Contains(n.repo.Config().Remotes(), remote) {
		remote = fmt.Sprintf("url-%.6x", sha256.Sum256([]byte(remote)))
	}
	return "refs/gm/remotes/" + remote + "/notes-" + n.name
}

// Published returns what a remote's notes were when this clone last saw them, or "".
func (n Notes) Published(remote string) (gitops.OID, error) {
	return n.repo.ListedRef(n.sideRef(remote))
}

// fetch takes all content even in a partial clone, and lets no configured refspec overwrite the notes.
func (n Notes) fetch(peer remotes.Peer, refspec string) error {
	_, err := remotes.Contact(n.repo, peer, git.Args("fetch", "--quiet", "--refmap=", "--no-filter", "--no-tags", "--no-prune", "--no-write-fetch-head",
		"--no-auto-maintenance", "--no-recurse-submodules", "--", peer.Remote, refspec))
	return err
}

// Fetch brings a remote's notes to a side ref, and returns their commit, or "" if it has none.
// The caller keeps other fetches and pushes of the notes out.
func (n Notes) Fetch(peer remotes.Peer) (gitops.OID, error) {
	side := n.sideRef(peer.Remote)
	n.repo.ClearAbandonedLock(side)
	err := n.fetch(peer, "+"+n.Ref()+":"+side)
	if err != nil && strings.Contains(err.Error(), "couldn't find remote ref") {
		return "", n.repo.Git.Write(git.Args("update-ref", "-d", side))
	}
	if err != nil {
		return "", err
	}
	return n.repo.ReadRef(side)
}

// Peek is Fetch that changes no ref.
func (n Notes) Peek(peer remotes.Peer) (gitops.OID, error) {
	id, err := remotes.ReadRef(n.repo, peer, n.Ref())
	if err != nil || id == "" {
		return "", err
	}
	return id, n.fetch(peer, n.Ref())
}

// Push publishes a commit of the notes. It never forces. The pre-push hook is for code, and is not run.
func (n Notes) Push(peer remotes.Peer, head gitops.OID) error {
	args := []string{"push", "--quiet", "--no-verify", "--no-follow-tags", "--recurse-submodules=no", "--", peer.Remote, string(head) + ":" + n.Ref()}
	if n.repo.Config().Bool("remote." + peer.Remote + ".mirror") {
		args = append([]string{"-c", "remote." + peer.Remote + ".mirror=false"}, args...)
	}
	if _, err := remotes.Contact(n.repo, peer, git.Args(args...)); err != nil {
		return err
	}
	return n.repo.Git.Write(git.Args("update-ref", n.sideRef(peer.Remote), string(head)))
}

// Merge joins a remote's commit of the notes to the ref by union, and in the same step adds the lines that
// decide returns, as Append does. It returns the new head, a push of which sends no line that the filter refuses.
func (n Notes) Merge(theirs gitops.OID, filter LineFilter, decide func(ours gitops.OID) ([][]byte, error)) (gitops.OID, error) {
	return n.update(func(ours gitops.OID) (gitops.OID, error) {
		added, err := decide(ours)
		if err != nil {
			return "", err
		}
		head, err := n.merged(ours, theirs, added)
		if err != nil {
			return "", err
		}
		return n.filtered(head, theirs, filter)
	})
}

// merged returns a commit with the notes of both, and one more of the added lines.
func (n Notes) merged(ours, theirs gitops.OID, added [][]byte) (gitops.OID, error) {
	parents, err := n.repo.Independent(ours, theirs)
	if err != nil {
		return "", err
	}
	if len(parents) == 0 {
		parents = []gitops.OID{""}
	}
	if len(parents) == 1 && len(added) == 0 {
		return parents[0], nil
	}
	var changes []gitops.Change
	batch := n.repo.Objects.NewBatch()
	if len(parents) == 2 {
		changes, err = n.union(batch, ours, theirs)
		if err != nil {
			return "", err
		}
	}
	return n.commit(batch, changes, added, parents...)
}

// union returns the changes that give ours every line of theirs.
func (n Notes) union(batch *gitops.ObjectBatch, ours, theirs gitops.OID) ([]gitops.Change, error) {
	differences, err := n.repo.DiffOnce(ours, theirs)
	// The two may keep one object's note under different folders.
	object := func(path string) string { return strings.ReplaceAll(path, "/", "") }
	held := map[string]gitops.File{}
	for _, change := range differences {
		if change.Old.IsFile() {
			held[object(change.Path)] = gitops.File{Path: change.Path, Blob: change.Old}
		}
	}
	var changes []gitops.Change
	for _, change := range differences {
		own, both := held[object(change.Path)]
		switch {
		// A file with a folder's name would push that folder's notes out.
		case !change.New.IsFile(), len(path.Base(change.Path)) <= 2, own.ID == change.New.ID:
		case both:
			joined, err := n.joinNotes(batch, own.ID, change.New.ID)
			if err != nil {
				return nil, err
			}
			changes = append(changes, gitops.Change{Path: own.Path, New: gitops.Blob{ID: joined, Mode: gitops.ModeFile}})
		default:
			changes = append(changes, gitops.Change{Path: change.Path, New: change.New})
		}
	}
	return changes, err
}

// joinNotes keeps our note as it is, and adds the lines that only theirs has.
func (n Notes) joinNotes(batch *gitops.ObjectBatch, ours, theirs gitops.OID) (gitops.OID, error) {
	text, err := n.repo.Objects.ReadBlob(ours)
	if err != nil {
		return "", err
	}
	more, err := n.linesOf(theirs)
	if err != nil {
		return "", err
	}
	text = append(slices.Clone(bytes.TrimSuffix(text, []byte("\n"))), '\n')
	has := set.Of(strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n"))
	for _, line := range more {
		if !has[string(line)] {
			text = append(text, line...)
			text = append(text, '\n')
		}
	}
	return batch.Add("blob", text)
}
