package tested

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"gitgm/gitops"
	"gitgm/gitops/store"
)

const fileName = "tested.json"

func pathIn(r *gitops.Repo) string { return filepath.Join(r.Store.StateDir(), fileName) }

// Stamp changes whenever the record in a state folder does, and is empty when there is none. It starts no git.
func Stamp(stateDir string) string {
	info, err := os.Stat(filepath.Join(stateDir, fileName))
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.ModTime().UnixNano(), info.Size())
}

// Read returns the record. One that is missing or damaged is empty.
func Read(r *gitops.Repo) Results {
	data, err := os.ReadFile(pathIn(r))
	if err != nil {
		return Results{}
	}
	var results Results
	if err := json.Unmarshal(data, &results); err != nil {
		return Results{}
	}
	return results
}

// write replaces the record. The caller holds its lock.
func write(r *gitops.Repo, results Results) error {
	data, err := json.Marshal(results)
	if err != nil {
		return err
	}
	return store.File{Path: pathIn(r), Locked: true}.Write(data)
}
