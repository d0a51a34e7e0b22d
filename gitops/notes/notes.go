// Package notes keeps lines of text in a notes ref, so that two copies merge as a union.
package notes

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// Notes is a notes ref that holds a set of lines.
//
// Each write adds one note that hangs on its own blob. So the ref keeps what
// its notes hang on reachable, no published note is ever rewritten, and two copies merge by union.
type Notes struct {
	repo *gitops.Repo
	name string
}

// Open returns refs/notes/<name>.
func Open(r *gitops.Repo, name string) Notes { return Notes{r, name} }

// Ref is the ref's full name.
func (n Notes) Ref() string { return "refs/notes/" + n.name }

// Seen returns the ref's commit as of the Repo's listing of refs, or "" if there was none.
func (n Notes) Seen() (gitops.OID, error) { return n.repo.ListedRef(n.Ref()) }

// Head returns the ref's commit as it is now, or "" if there is none.
func (n Notes) Head() (gitops.OID, error) { return n.repo.ReadRef(n.Ref()) }

// Append adds the lines that decide returns, as one step: no other writer comes
// between the head that decide is given and the write. It may be called again,
// if a program that takes no lock moved the ref. Append returns the new head.
func (n Notes) Append(decide func(head gitops.OID) ([][]byte, error)) (gitops.OID, error) {
	return n.update(func(head gitops.OID) (gitops.OID, error) {
		lines, err := decide(head)
		if err != nil || len(lines) == 0 {
			return head, err
		}
		return n.commit(n.repo.Objects.NewBatch(), nil, lines, head)
	})
}

// update moves the ref under the lock, and with compare-and-swap.
func (n Notes) update(next func(head gitops.OID) (gitops.OID, error)) (gitops.OID, error) {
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
		if err := n.repo.SwapOwnRef(n.Ref(), head, moved); !errors.Is(err, gitops.ErrRefMoved) {
			return moved, err
		}
	}
	return "", fmt.Errorf("cannot write %s: %w", n.Ref(), gitops.ErrRefMoved)
}

// commit stores the first parent's tree with these changes and a note of these lines.
func (n Notes) commit(batch *gitops.ObjectBatch, changes []gitops.Change, added [][]byte, parents ...gitops.OID) (gitops.OID, error) {
	if len(added) > 0 {
		note, err := ownNote(batch, append(bytes.Join(added, []byte("\n")), '\n'))
		if err != nil {
			return "", err
		}
		changes = append(changes, note)
	}
	tree, err := n.repo.Objects.EditTree(parents[0], changes, batch.Add)
	if err != nil {
		return "", err
	}
	text := fmt.Appendf(nil, "tree %s\n", n.repo.Objects.OrEmptyTree(tree))
	for _, parent := range parents {
		if parent != "" {
			text = fmt.Appendf(text, "parent %s\n", parent)
		}
	}
	id, err := batch.Add("commit", fmt.Appendf(text, "author %s\ncommitter %[1]s\n\nNotes added by git gm\n", signature(n.repo)))
	if err != nil {
		return "", err
	}
	return id, batch.Write()
}

// ownNote stores a text, and returns the change that hangs it on its own blob.
func ownNote(batch *gitops.ObjectBatch, text []byte) (gitops.Change, error) {
	id, err := batch.Add("blob", text)
	if err != nil {
		return gitops.Change{}, err
	}
	// Two levels of folders keep the trees that a write replaces small.
	return gitops.Change{Path: fmt.Sprintf("%s/%s/%s", id[:2], id[2:4], id[4:]), New: gitops.Blob{ID: id, Mode: gitops.ModeFile}}, nil
}

// signature names the user to git, or git gm itself where git knows nobody.
func signature(r *gitops.Repo) string {
	config := r.Config()
	plain := strings.NewReplacer("<", "", ">", "", "\n", " ").Replace
	name := cmp.Or(strings.TrimSpace(plain(config.Get("user.name"))), "git gm")
	return fmt.Sprintf("%s <%s> %d +0000", name, plain(cmp.Or(config.Get("user.email"), "git-gm@localhost")), time.Now().Unix())
}
