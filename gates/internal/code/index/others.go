package index

import (
	"slices"

	"gitgm/gitops"
)

// otherLane is another lane, or the base's tip, and how it has changed.
type otherLane struct {
	lane    *gitops.Lane
	changes []gitops.Change
}

// showOthers shows the functions that the other lanes have added. One that the lane holds itself, or that came through an earlier lane, is the same function.
func (v *view) showOthers(others []otherLane, shared []gitops.File) {
	type placed struct {
		path         string
		symbol, body uint32
	}
	seen := map[placed]bool{}
	// The lane's own version of a function stands for every other, and so does its having removed one.
	for _, file := range shared {
		v.each(file, func(_ ref, id identity) { seen[placed{file.Path, id.symbol, 0}] = true })
	}
	for _, r := range others {
		for _, added := range v.newCode(r.changes) {
			if place := (placed{added.path, added.symbol, added.body}); !seen[place] && !seen[placed{added.path, added.symbol, 0}] {
				seen[place] = true
				v.elsewhere[added.ref] = append(v.elsewhere[added.ref], otherPlace{added.path, r.lane})
				v.layers[added.segment].live[added.function] = true
			}
		}
	}
}

// changedToo picks the changes to files that one of the others changes too.
func changedToo(changes []gitops.Change, others []otherLane) []gitops.Change {
	var shared []gitops.Change
	for _, other := range others {
		for _, theirs := range other.changes {
			if ours, isChanged := gitops.ChangeAt(changes, theirs.Path); isChanged {
				shared = append(shared, ours)
			}
		}
	}
	return slices.Compact(gitops.SortChanges(shared))
}

func (v *view) each(file gitops.File, visit func(ref, identity)) {
	if !indexed(file) {
		return
	}
	if at, found := locate(v.segments, keyOf(file)); found {
		for all := at.segment.functionsOf(at.blob); all.from < all.to; all.from++ {
			visit(ref{at.segment, all.from}, at.segment.identityOf(all.from))
		}
	}
}

type addition struct {
	ref
	identity
	path string
}

// newCode lists the functions that changes add: not those that they keep, edit or move.
func (v *view) newCode(changes []gitops.Change) []addition {
	var added []addition
	gone := map[[2]uint32]bool{}
	old := map[uint32]identity{}
	kept := map[uint32]bool{}
	for _, change := range changes {
		clear(old)
		clear(kept)
		v.each(gitops.File{Path: change.Path, Blob: change.Old}, func(_ ref, id identity) { old[id.symbol] = id })
		v.each(gitops.File{Path: change.Path, Blob: change.New}, func(at ref, id identity) {
			_, kept[id.symbol] = old[id.symbol]
			if !kept[id.symbol] {
				added = append(added, addition{at, id, change.Path})
			}
		})
		for symbol, id := range old {
			if !kept[symbol] {
				gone[[2]uint32{id.name, id.body}] = true
			}
		}
	}
	return slices.DeleteFunc(added, func(a addition) bool { return gone[[2]uint32{a.name, a.body}] })
}

// otherLanes lists the base's tip, and then the other lanes.
func (x *Index) otherLanes() ([]otherLane, error) {
	var others []otherLane
	if base := x.lane.Base; x.lane.Fork != "" && base.ID != x.lane.Fork {
		changes, err := x.store.repo.Diff(x.lane.Fork, base.ID)
		if err != nil {
			return nil, err
		}
		others = append(others, otherLane{x.tip, x.unmanaged(x.tip, changes)})
	}
	for _, other := range x.others {
		if !other.Unrelated && len(other.Changes) > 0 {
			others = append(others, otherLane{other, x.unmanaged(other, other.Changes)})
		}
	}
	return others, nil
}
