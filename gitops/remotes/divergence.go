package remotes

import (
	"gitgm/gitops"
	"gitgm/gitops/reflog"
)

// Divergence says how a lane stands to what its destination holds.
type Divergence int

// The ways in which they can stand.
const (
	FastForward Divergence = iota // a plain push will do
	Rewritten                     // the remote has only what the branch held before a rebase or an amend
	Overtaken                     // the remote has commits that the branch never held
)

// DivergenceOf compares a lane with its destination.
func DivergenceOf(r *gitops.Repo, lane *gitops.Lane, d Destination) Divergence {
	if d.ID == "" {
		return FastForward
	}
	isAhead, err := r.IsAncestor(d.ID, lane.Head)
	if err != nil {
		return Overtaken // this clone lacks the remote's commit
	}
	if isAhead {
		return FastForward
	}
	var held []gitops.OID
	for _, entry := range reflog.OfBranch(r, d.Branch) {
		held = append(held, entry.ID)
	}
	if unseen, err := r.Commits([]gitops.OID{d.ID}, held); err == nil && len(unseen) == 0 {
		return Rewritten
	}
	return Overtaken
}
