package workflow

import (
	"path/filepath"

	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/cmd/git-gm/internal/runner/attempts"
	"gitgm/gitops"
	"gitgm/gitops/binding"
	"gitgm/gitops/store"
)

// Occupant is who is at work in a worktree, in words that fit a message.
type Occupant string

// The occupants.
const (
	Nobody  Occupant = ""
	ByAgent Occupant = "an agent"
	ByRun   Occupant = "a run"
)

// Occupants tells who may still be at work in each worktree.
type Occupants struct {
	stateDir string
	byFolder map[string]Occupant
}

// FindOccupants reads what agents' hooks and runs have recorded.
func FindOccupants(repo *gitops.Repo) Occupants {
	o := Occupants{stateDir: repo.Store.StateDir(), byFolder: map[string]Occupant{}}
	for _, agent := range journal.At(o.stateDir).Agents() {
		if agent.Live() {
			o.byFolder[agent.Worktree] = ByAgent
		}
	}
	for _, attempt := range attempts.In(o.stateDir).List() {
		if attempt.Running() {
			o.byFolder[attempt.Worktree] = ByRun
		}
	}
	return o
}

// Of returns who is known to be at work in a worktree.
func (o Occupants) Of(w gitops.Worktree) Occupant {
	if w.Path == "" {
		return Nobody
	}
	if who := o.byFolder[w.Path]; who != Nobody {
		return who
	}
	// A run also needs its lane between two commands.
	bound, isBound := binding.OfWorktree(w.GitDir)
	if isBound && store.LockFile(filepath.Join(o.stateDir, attempts.ItemFolder(bound.Label), "runner.lock")).IsHeld() {
		return ByRun
	}
	return Nobody
}
