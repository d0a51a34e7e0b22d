package plansource

import (
	"encoding/json"
	"os"
	"path/filepath"

	"gitgm/gitops/store"
)

// tieFile lies in a worktree's own git folder, and so goes when the worktree does.
const tieFile = "gm-tie.json"

// Tie makes a worktree part of a run. Every command and hook there then works to the run's
// settings and plan, which need not be committed, and which the work in that worktree cannot change.
type Tie struct {
	Version int `json:"version"`
	// Settings and Plan are the worktrees whose .gm.yml and plan count.
	Settings string `json:"settings"`
	Plan     string `json:"plan"`
	// Push replaces the setting of that name.
	Push bool `json:"push"`
	// Branch is the worktree's own, and Into the one that the run merges it into.
	Branch string `json:"branch"`
	Into   string `json:"into"`
	// Prepared is set once the setup command has passed there.
	Prepared bool `json:"prepared"`
}

// ReadTie returns the tie of the worktree with this git folder, if it has one.
func ReadTie(gitDir string) (tie Tie, tied bool) {
	if gitDir == "" {
		return tie, false
	}
	content, err := os.ReadFile(filepath.Join(gitDir, tieFile))
	if err != nil || json.Unmarshal(content, &tie) != nil || tie.Version != 1 {
		return Tie{}, false
	}
	return tie, true
}

// Write ties the worktree with this git folder.
func (t Tie) Write(gitDir string) error {
	t.Version = 1
	content, _ := json.Marshal(t) // strings and booleans cannot fail
	return store.File{Path: filepath.Join(gitDir, tieFile)}.Write(content)
}

// OrOwn is the tie's folder while that exists, and otherwise the worktree's own.
func OrOwn(tied, own string) string {
	if _, err := os.Stat(tied); err != nil {
		return own
	}
	return tied
}
