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
	var saved [][]byte
	tried := map[gitops.OID]bool{}
	for _, state := range n.earlierStates() {
		notes, err := n.changes("", state)
		whole := err == nil
		for _, note := range notes {
			if !tried[note.New.ID] {
				text, err := n.repo.Objects.ReadBlob(note.New.ID)
				tried[note.New.ID] = true
				whole = whole && err == nil
				saved = append(saved, splitLines(text)...)
			}
		}
		if whole {
			break
		}
	}
	var head gitops.OID
	if len(saved) > 0 {
		if head, err = n.commit(n.repo.Objects.NewBatch(), nil, saved, ""); err != nil {
			return err
		}
	}
	// Git will not touch a ref whose file it cannot parse.
	if _, err := n.Head(); err != nil {
		_ = os.Remove(filepath.Join(n.repo.CommonDir, filepath.FromSlash(n.Ref())))
	}
	n.repo.ClearAbandonedLock(n.Ref())
	if head == "" {
		err = n.repo.Git.Write(git.Args("update-ref", "-d", n.Ref()))
	} else {
		err = n.repo.Git.Write(git.Args("update-ref", n.Ref(), string(head)))
	}
	return err
}

// earlierStates lists what the ref has pointed at, newest first. Git reads no reflog of a broken ref.
func (n Notes) earlierStates() []gitops.OID {
	var states []gitops.OID
	if head, _ := n.Head(); head != "" {
		states = append(states, head)
	}
	log, _ := os.ReadFile(filepath.Join(n.repo.CommonDir, "logs", filepath.FromSlash(n.Ref())))
	for _, entry := range slices.Backward(git.Records(log, "\n")) {
		if fields := strings.Fields(entry); len(fields) > 1 && strings.Trim(fields[1], "0123456789abcdef") == "" && len(states) < maxSalvaged {
			states = append(states, gitops.OID(fields[1]))
		}
	}
	return states
}
