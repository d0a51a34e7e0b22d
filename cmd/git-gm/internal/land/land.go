// Package land puts work on a branch: it merges, tests the result, and only then moves the branch.
// All is built aside, so a kill leaves the work landed or not at all.
package land

import (
	"fmt"

	"gitgm/gitops"
	"gitgm/gitops/merge"
)

// Request is work to land on a local branch that is not checked out.
type Request struct {
	Branch string
	// Head is the commit to merge.
	Head gitops.OID
	// Message is that of the merge commit, and Why is what the branch's reflog says.
	Message, Why string
	// Resolvers and Pinned are as in a [merge.Request], where the branch is our side.
	Resolvers []merge.Resolver
	Pinned    []string
	// Test, when not nil, refuses a merge commit by returning an error.
	Test func(merged gitops.OID) error
	// AddRecords, when not nil, may put a commit on top of one that holds the work, and returns the new tip.
	// It is called too if the branch held the work already. What it adds is not tested.
	AddRecords func(tip gitops.OID) (gitops.OID, error)
}

// Land merges the work, tests the result and moves the branch to it. If the branch has moved
// meanwhile, it merges and tests again. Work that the branch holds already is neither merged nor tested.
// A conflict is a [*merge.ConflictError], and an error of Test comes back as it is.
func Land(repo *gitops.Repo, req Request) error {
	return MoveBranch(repo, req.Branch, func(tip gitops.OID) (Move, error) {
		if tip == "" {
			return Move{}, fmt.Errorf("the branch %s has been deleted", req.Branch)
		}
		next, err := mergeAndTest(repo, tip, req)
		if err == nil && req.AddRecords != nil {
			next, err = req.AddRecords(next)
		}
		return Move{To: next, Why: req.Why}, err
	})
}

func mergeAndTest(repo *gitops.Repo, tip gitops.OID, req Request) (gitops.OID, error) {
	isLanded, err := repo.IsAncestor(req.Head, tip)
	if err != nil || isLanded {
		return tip, err
	}
	sides := merge.Request{Ours: tip, Theirs: req.Head, Resolvers: req.Resolvers, Pinned: req.Pinned}
	merged, err := merge.Commit(repo, sides, req.Message)
	if err != nil || req.Test == nil {
		return merged, err
	}
	return merged, req.Test(merged)
}
