// Package journal keeps what git gm notes about itself in gm/state: a structured log, the hooks' counts
// and latencies, and the agents at work. All of it is local and bounded, and may be lost at no cost.
package journal

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"time"

	"gitgm/gitops/store"
)

// Journal is the records under one state folder. Any number of processes may use it at once.
type Journal struct{ dir string }

// At returns the journal in a repository's state folder. It touches nothing.
func At(stateDir string) Journal { return Journal{stateDir} }

// lockWait is how long a writer waits for another. Holders only read and write one small file.
const lockWait = 2 * time.Second

func (j Journal) locked(name string, work func() error) error {
	unlock, err := store.LockFile(filepath.Join(j.dir, name+".lock")).Wait(context.Background(), lockWait)
	if err != nil {
		return err
	}
	defer unlock()
	return work()
}

// stored is the envelope of every record.
type stored[T any] struct {
	Version int `json:"version"`
	Value   T   `json:"value"`
}

const version = 1

// Load returns the record of this name. One that is missing, damaged or of another version reads as zero.
func Load[T any](j Journal, name string) T {
	var record stored[T]
	content, err := os.ReadFile(filepath.Join(j.dir, name+".json"))
	if err != nil || json.Unmarshal(content, &record) != nil || record.Version != version {
		return *new(T)
	}
	return record.Value
}

// Update changes the record of this name under a lock. Readers see the old one or the new.
func Update[T any](j Journal, name string, change func(*T)) error {
	return j.locked(name, func() error {
		value := Load[T](j, name)
		change(&value)
		content, err := json.Marshal(stored[T]{version, value})
		if err != nil {
			return err
		}
		// Tool output may hold secrets, so only the user can read it.
		return store.File{Path: filepath.Join(j.dir, name+".json"), Mode: 0o600, Locked: true}.Write(content)
	})
}
