package gitops

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"gitgm/gitops/internal/git"
)

var errRefMoved = errors.New("another program keeps moving it")

// Notes is a notes ref that holds a set of lines.
//
// Each write adds one note that hangs on its own blob. So the ref keeps what
// its notes hang on reachable, no published note is ever rewritten, and two copies merge by union.
type Notes struct {
	repo *Repo
	name string
}

// Notes returns refs/notes/<name>.
func (r *Repo) Notes(name string) Notes { return Notes{r, name} }

// Ref is the ref's full name.
func (n Notes) Ref() string { return "refs/notes/" + n.name }

// Seen returns the ref's commit as of the Repo's look at the refs, or "" if there was none.
func (n Notes) Seen() (OID, error) { return n.repo.seenRef(n.Ref()) }

// Head returns the ref's commit as it is now, or "" if there is none.
func (n Notes) Head() (OID, error) { return n.repo.readRef(n.Ref()) }

func (r *Repo) seenRef(name string) (OID, error) {
	refs, err := r.Refs()
	for _, ref := range refs {
		if ref.Name == name {
			return ref.ID, err
		}
	}
	if err == nil && r.hasRefFile(name) {
		return r.readRef(name)
	}
	return "", err
}

// hasRefFile finds a damaged ref, which git passes over as if there were none.
func (r *Repo) hasRefFile(name string) bool {
	info, err := os.Lstat(filepath.Join(r.CommonDir, filepath.FromSlash(name)))
	return err == nil && !info.IsDir()
}

func (r *Repo) readRef(name string) (OID, error) {
	existed := r.hasRefFile(name)
	// Git replaces such a file in one step, and it goes before a packed ref. Any other content is for git to read.
	if id := firstLine(filepath.Join(r.CommonDir, filepath.FromSlash(name))); r.Objects.isObjectName(id) && strings.Trim(id, "0") != "" {
		return OID(id), nil
	}
	id, err := r.Git.Output("rev-parse", "--verify", "--quiet", name)
	switch {
	case git.ExitedWith(err, 1) && existed:
		return "", fmt.Errorf("the file %s in git's folder names no commit", name)
	case git.ExitedWith(err, 1):
		return "", nil
	}
	return OID(id), err
}

// Append adds the lines that decide returns, as one step: no other writer comes
// between the head that decide is given and the write. It may be called again,
// if a program that takes no lock moved the ref. Append returns the new head.
func (n Notes) Append(decide func(head OID) ([][]byte, error)) (OID, error) {
	return n.update(func(head OID) (OID, error) {
		lines, err := decide(head)
		if err != nil || len(lines) == 0 {
			return head, err
		}
		return n.commit(n.repo.Objects.newBatch(), nil, lines, head)
	})
}

// update moves the ref under the lock, and with compare-and-swap.
func (n Notes) update(next func(head OID) (OID, error)) (OID, error) {
	unlock, err := n.repo.Store.Lock("notes-" + n.name)
	if err != nil {
		return "", err
	}
	defer unlock()
	for range git.MaxTries {
		head, err := n.Head()
		if err != nil {
			return "", err
		}
		moved, err := next(head)
		if err != nil || moved == head {
			return head, err
		}
		if err := n.repo.swapOwnRef(n.Ref(), head, moved); !errors.Is(err, errRefMoved) {
			return moved, err
		}
	}
	return "", fmt.Errorf("cannot write %s: %w", n.Ref(), errRefMoved)
}

// swapOwnRef moves a ref that only git gm writes, and whose lock the caller holds.
func (r *Repo) swapOwnRef(name string, from, to OID) error {
	var err error
	for range 3 {
		r.clearAbandonedLock(name)
		err = r.Git.Write("update-ref", name, string(to), string(from))
		if err == nil {
			return nil
		}
		if now, unread := r.readRef(name); unread == nil && now != from {
			return errRefMoved
		}
	}
	return err
}

// clearAbandonedLock waits for a live git to let go of a ref, and removes the lock file of a killed one.
func (r *Repo) clearAbandonedLock(name string) {
	file := filepath.Join(r.CommonDir, filepath.FromSlash(name)+".lock")
	for began := time.Now(); ; time.Sleep(10 * git.Pause) {
		info, err := os.Lstat(file)
		if err != nil {
			return
		}
		if max(time.Since(info.ModTime()), time.Since(began)) > git.AbandonedAfter {
			_ = os.Remove(file)
			return
		}
	}
}

// commit stores the first parent's tree with these changes and a note of these lines.
func (n Notes) commit(batch *objectBatch, changes []Change, added [][]byte, parents ...OID) (OID, error) {
	if len(added) > 0 {
		note, err := ownNote(batch, append(bytes.Join(added, []byte("\n")), '\n'))
		if err != nil {
			return "", err
		}
		changes = append(changes, note)
	}
	tree, err := n.repo.Objects.editTree(parents[0], changes, batch.add)
	if err != nil {
		return "", err
	}
	text := fmt.Appendf(nil, "tree %s\n", n.repo.Objects.orEmptyTree(tree))
	for _, parent := range parents {
		if parent != "" {
			text = fmt.Appendf(text, "parent %s\n", parent)
		}
	}
	id, err := batch.add("commit", fmt.Appendf(text, "author %s\ncommitter %[1]s\n\nNotes added by git gm\n", n.repo.signature()))
	if err != nil {
		return "", err
	}
	return id, batch.write()
}

// ownNote stores a text, and returns the change that hangs it on its own blob.
func ownNote(batch *objectBatch, text []byte) (Change, error) {
	id, err := batch.add("blob", text)
	if err != nil {
		return Change{}, err
	}
	// Two levels of folders keep the trees that a write replaces small.
	return Change{Path: fmt.Sprintf("%s/%s/%s", id[:2], id[2:4], id[4:]), New: Blob{id, ModeFile}}, nil
}

// signature names the user to git, or git gm itself where git knows nobody.
func (r *Repo) signature() string {
	config, _ := r.Config()
	plain := strings.NewReplacer("<", "", ">", "", "\n", " ").Replace
	name := cmp.Or(strings.TrimSpace(plain(config.Get("user.name"))), "git gm")
	return fmt.Sprintf("%s <%s> %d +0000", name, plain(cmp.Or(config.Get("user.email"), "git-gm@localhost")), time.Now().Unix())
}
