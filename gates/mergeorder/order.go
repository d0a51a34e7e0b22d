// Package mergeorder finds an order in which lanes merge into their base, and says why each of the rest does not.
// It changes nothing in the repository.
package mergeorder

import (
	"cmp"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/merge"
	"gitgm/prd"
)

// Request holds all that an order depends on.
type Request struct {
	Repo *gitops.Repo
	Base gitops.Base
	// Candidates are the lanes to put in order. Only their commits count, and not their uncommitted work.
	Candidates []*gitops.Lane
	// All is every lane. A candidate may wait for one that is no candidate.
	All []*gitops.Lane
	// Plan says which items wait for which. It may be nil.
	Plan *prd.Plan
	// Holders maps the id of an item to the name of the lane that holds its work.
	Holders map[string]string
	// GoesFirst ranks two lanes that conflict, as the overlap gate does. Only Most asks it.
	GoesFirst func(lane, other *gitops.Lane) bool
	// FailsWithLater maps the name of a lane to those that go after it, and with which it has failed the test. Only Most asks it.
	FailsWithLater map[string][]string
	// Refused gives, by name, the lanes that may not merge with the base or with another of those given. It may be nil.
	Refused func(lanes []*gitops.Lane) map[string]Reason
	// Resolvers take the conflicts that whoever lands the lanes will resolve. The zero value is plain git's merge.
	Resolvers merge.NamedResolvers
}

// Order is a way to land lanes in which each merges. It says nothing of their tests.
type Order struct {
	// Lanes merge into the base in this order with no conflict.
	Lanes []string
	// Left maps the name of each other candidate to why it is left out.
	Left map[string]Reason
}

// Most orders as many lanes as can land together, the oldest first, each after the lanes that it builds on
// and those whose items it waits for. The lane that goes first wins a tie.
func Most(req Request) (*Order, error) {
	req.Candidates = slices.SortedStableFunc(slices.Values(req.Candidates), func(a, b *gitops.Lane) int {
		return cmp.Or(a.Pull.Number-b.Pull.Number, cmp.Compare(started(a), started(b)), strings.Compare(a.Name, b.Name))
	})
	req.Candidates = aheadOfLater(req.Candidates, req.FailsWithLater)
	g, err := newGraph(req)
	if err != nil {
		return nil, err
	}
	return g.mergeInTurn(choose(g.nodes, g.goesFirst(req)))
}

// InTurn orders lanes after those that they need. Of two that conflict, the
// one that is given first lands, even if more lanes could land without it.
func InTurn(req Request) (*Order, error) {
	g, err := newGraph(req)
	if err != nil {
		return nil, err
	}
	return g.mergeInTurn(make([]bool, len(g.nodes)))
}

// aheadOfLater moves each lane ahead of those that it names. Of lanes that fail together, a landing leaves the last.
func aheadOfLater(lanes []*gitops.Lane, later map[string][]string) []*gitops.Lane {
	var moved []*gitops.Lane
	for _, lane := range lanes {
		at := slices.IndexFunc(moved, func(other *gitops.Lane) bool { return slices.Contains(later[lane.Name], other.Name) })
		if at < 0 {
			at = len(moved)
		}
		moved = slices.Insert(moved, at, lane)
	}
	return moved
}

// started is when a lane's first commit was written.
func started(lane *gitops.Lane) int64 {
	if len(lane.Commits) == 0 {
		return 0
	}
	return lane.Commits[len(lane.Commits)-1].Authored.Unix()
}
