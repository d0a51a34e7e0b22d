package workflow

import (
	"path/filepath"

	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/cmd/git-gm/internal/runner/attempts"
	"gitgm/gitops"
	"gitgm/gitops/binding"
	"gitgm/gitops/store"
)

// Occupants tells who may still be at work in each worktree.
type Occupants struct {
	stateDir string
	byFolder map[string]string
}

// FindOccupants reads what agents' hooks and runs have recorded.
func FindOccupants(repo *gitops.Repo) Occupants {
	o := Occupants{stateDir: repo.Store.StateDir(), byFolder: map[string]string{}}
	for _, agent := range journal.At(o.stateDir).Agents() {
		if agent.Live() {
			o.byFolder[agent.Worktree] = "an agent"
		}
	}
	for _, attempt := range attempts.In(o.stateDir).List() {
		if attempt.Running() {
			o.byFolder[attempt.Worktree] = "a run"
		}
	}
	return o
}

// Of returns "an agent" or "a run", or "" if nobody is known to be at work in the worktree.
func (o Occupants) Of(w gitops.Worktree) string {
	if w.Path == "" {
		return ""
	}
	if who := o.byFolder[w.Path]; who != "" {
		return who
	}
	// A run also needs its lane between two commands.
	bound, isBound := binding.OfWorktree(w.GitDir)
	if isBound && store.LockFile(filepath.Join(o.stateDir, attempts.ItemFolder(bound.Label), "runner.lock")).IsHeld() {
		return "a run"
	}
	return ""
}
