package merge

import (
	"sync"

	"gitgm/gitops"
)

type (
	recentKey struct{}
	// mergeKey names a merge into the scratch store.
	mergeKey struct {
		ours, theirs gitops.OID
		style        string
	}
)

// mergeTree is runMergeTree, but makes no merge into the scratch store twice. One check asks
// about the same two sides for their conflicts, and again for what the merged files break.
func mergeTree(r *gitops.Repo, store Store, style string, requests []Request) ([]Result, error) {
	if store != Scratch {
		return runMergeTree(r, store, style, requests)
	}
	recent := gitops.Remember(r, recentKey{}, func() *sync.Map { return new(sync.Map) })
	results := make([]Result, len(requests))
	var positions []int
	var unknown []Request
	for i, req := range requests {
		if known, isKnown := recent.Load(mergeKey{req.Ours, req.Theirs, style}); isKnown {
			results[i] = known.(Result)
			continue
		}
		positions = append(positions, i)
		unknown = append(unknown, req)
	}
	if len(unknown) == 0 {
		return results, nil
	}
	merged, err := runMergeTree(r, store, style, unknown)
	for n, result := range merged {
		results[positions[n]] = result
		recent.Store(mergeKey{unknown[n].Ours, unknown[n].Theirs, style}, result)
	}
	return results, err
}
