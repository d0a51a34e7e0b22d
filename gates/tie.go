package gates

import "gitgm/gates/plansource"

// Tie makes a worktree part of a run.
type Tie = plansource.Tie

// ReadTie returns the tie of the worktree with this git folder, if it has one.
func ReadTie(gitDir string) (tie Tie, tied bool) { return plansource.ReadTie(gitDir) }
