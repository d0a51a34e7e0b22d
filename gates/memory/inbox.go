package memory

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"gitgm/gitops"
	"gitgm/gitops/store"
)

const (
	noteVersion = 1
	noteSuffix  = ".json"
)

// note is a memory that was accepted, and may not be in the ledger yet.
type note struct {
	Version int       `json:"v"`
	Text    string    `json:"text"`
	Kind    string    `json:"kind,omitempty"`
	Time    time.Time `json:"time"`

	file string
}

func (n note) memory() Memory {
	return Memory{ID: keyOf(n.Text), Text: n.Text, Kind: cmp.Or(n.Kind, classify(n.Text)), Time: n.Time}
}

// inbox is a folder with a file for each note. It lies beside the cache and the state, since those may be deleted.
type inbox string

func inboxOf(repo *gitops.Repo) inbox { return inbox(filepath.Join(repo.CommonDir, "gm", "inbox")) }

func (in inbox) put(n note) error {
	if err := os.MkdirAll(string(in), 0o777); err != nil {
		return err
	}
	content, err := json.Marshal(n)
	if err != nil {
		return err
	}
	name := fmt.Sprintf("%d-%s%s", n.Time.UnixNano(), rand.Text(), noteSuffix)
	return store.File{Path: filepath.Join(string(in), name), Mode: 0o600, Sync: true}.Write(append(content, '\n'))
}

// list returns the notes, oldest first. A file that is no note of this version is left where it is.
func (in inbox) list() ([]note, error) {
	entries, err := os.ReadDir(string(in))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var notes []note
	for _, entry := range entries {
		n := note{file: filepath.Join(string(in), entry.Name())}
		if !strings.HasSuffix(n.file, noteSuffix) {
			continue
		}
		content, failure := os.ReadFile(n.file)
		if failure != nil && !errors.Is(failure, fs.ErrNotExist) {
			err = failure
		} else if json.Unmarshal(content, &n) == nil && n.Version == noteVersion && n.Text != "" {
			notes = append(notes, n)
		}
	}
	return notes, err
}

func (inbox) remove(notes []note) error {
	var failures []error
	for _, n := range notes {
		failures = append(failures, os.Remove(n.file))
	}
	return errors.Join(failures...)
}
