// Package merge is the one merge: a request in, a tree and typed conflicts out.
//
// [Merge] and [Batch] do the work, with git's own machinery and no worktree. All else is built on them:
// [Commit] and [Join] make a commit of the result, [Try] merges lanes as they are now,
// [Chains] merges commits one after another, and [IntoWorktree] merges into a checkout.
package merge

import (
	"gitgm/gitops"
)

// Store says where a merge writes its objects.
type Store int

const (
	// Scratch is the Repo's temporary object folder, which goes at Close. The merge
	// leaves nothing behind, never reaches a remote, and may take scratch commits as sides.
	Scratch Store = iota
	// Repository keeps the result, so that it can be committed. A partial clone may fetch what the merge needs.
	Repository
)

// Request is one merge.
type Request struct {
	// Ours and Theirs are the commits to merge.
	Ours, Theirs gitops.OID
	Store        Store
	// Resolvers are offered each conflict in turn, after git's merge drivers have had theirs.
	Resolvers []Resolver
	// Pinned paths keep our version whatever their side did to them, also with no conflict.
	Pinned []string
}

// Result is a merge that git could try.
type Result struct {
	// Tree is the merged tree, which [gitops.Repo.FilesAt] shows. A file in conflict holds markers there.
	Tree gitops.OID
	// Conflicts are those that no resolver took.
	Conflicts []Conflict
	// Resolved are those that one did.
	Resolved []Conflict
}

// Clean reports whether no conflict is left.
func (r Result) Clean() bool { return len(r.Conflicts) == 0 }

// Merge merges two commits, and changes no ref, index or worktree.
// A conflict is a result. An error is a merge that git could not try, as of unrelated histories.
func Merge(r *gitops.Repo, req Request) (Result, error) {
	results, errs := Batch(r, []Request{req})
	return results[0], errs[0]
}

// Batch is [Merge] for many requests, with one git process for all those of one store.
// It returns a result and an error for each, and one that fails spoils no other.
func Batch(r *gitops.Repo, requests []Request) ([]Result, []error) {
	results := make([]Result, len(requests))
	errs := make([]error, len(requests))
	// run merges the requests at these positions.
	var run func(store Store, positions []int)
	run = func(store Store, positions []int) {
		batch := make([]Request, len(positions))
		for n, i := range positions {
			batch[n] = requests[i]
		}
		merged, err := mergeTree(r, store, store.conflictStyle(), batch)
		switch {
		case err == nil:
			sides := sidesOf(r, batch, merged)
			for n, i := range positions {
				results[i], errs[i] = resolve(r, requests[i], sides[n], merged[n])
			}
		case len(positions) == 1 || r.Git.Context.Err() != nil:
			for _, i := range positions {
				errs[i] = err
			}
		default:
			// One merge that git cannot try ends its process, so look for that one by halves.
			half := len(positions) / 2
			run(store, positions[:half])
			run(store, positions[half:])
		}
	}
	byStore := map[Store][]int{}
	for i, req := range requests {
		byStore[req.Store] = append(byStore[req.Store], i)
	}
	for store, positions := range byStore {
		run(store, positions)
	}
	return results, errs
}
