package notes

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// maxSalvaged bounds how many earlier states of a damaged ref are searched for lines.
const maxSalvaged = 100

// Salvage starts a damaged ref afresh, with every line that can still be read from it or from its reflog.
func (n Notes) Salvage() error {
	unlock, err := n.repo.Store.Lock("notes-" + n.name)
	if err != nil {
		return err
	}
	defer unlock()
	var head gitops.OID
	if lines := n.readableLines(); len(lines) > 0 {
		head, err = n.commit(n.repo.Objects.NewBatch(), nil, lines, "")
		if err != nil {
			return err
		}
	}
	// Git will not touch a ref whose file it cannot parse.
	if _, err := n.Head(); err != nil {
		_ = os.Remove(filepath.Join(n.repo.CommonDir, filepath.FromSlash(n.Ref()))) // if it stays, git says so below
	}
	n.repo.ClearAbandonedLock(n.Ref())
	if head == "" {
		return n.repo.Git.Write(git.Args("update-ref", "-d", n.Ref()))
	}
	return n.repo.Git.Write(git.Args("update-ref", n.Ref(), string(head)))
}

// readableLines gathers the lines of ever earlier states of the ref, up to the first that is whole.
func (n Notes) readableLines() [][]byte {
	var lines [][]byte
	tried := map[gitops.OID]bool{}
	for _, state := range n.earlierStates() {
		notes, err := n.repo.DiffOnce("", state)
		whole := err == nil
		for _, note := range notes {
			if !tried[note.New.ID] {
				text, err := n.repo.Objects.ReadBlob(note.New.ID)
				tried[note.New.ID] = true
				whole = whole && err == nil
				lines = append(lines, splitLines(text)...)
			}
		}
		if whole {
			break
		}
	}
	return lines
}

// earlierStates lists what the ref has pointed at, newest first. Git reads no reflog of a broken ref.
func (n Notes) earlierStates() []gitops.OID {
	var states []gitops.OID
	if head, err := n.Head(); err == nil && head != "" {
		states = append(states, head)
	}
	log, _ := os.ReadFile(filepath.Join(n.repo.CommonDir, "logs", filepath.FromSlash(n.Ref()))) // there may be none
	for _, entry := range slices.Backward(git.Records(log, "\n")) {
		if fields := strings.Fields(entry); len(fields) > 1 && git.IsHex(fields[1]) && len(states) < maxSalvaged {
			states = append(states, gitops.OID(fields[1]))
		}
	}
	return states
}
