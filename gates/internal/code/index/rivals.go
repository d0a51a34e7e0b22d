package index

import (
	"slices"

	"gitgm/gitops"
)

// rival is another lane, or the base's tip, and how it has changed.
type rival struct {
	lane    *gitops.Lane
	changes []gitops.Change
}

// invite shows the functions that rivals have added. One that the lane holds itself, or that came through another rival, is the same function.
func (v *view) invite(rivals []rival) {
	type placed struct {
		path         string
		symbol, body uint32
	}
	seen := map[placed]bool{}
	// The lane's own version of a function stands for every other, and so does its having removed one.
	for _, file := range versions(v.lane.SinceFork()) {
		v.each(file, func(_ ref, id identity) { seen[placed{file.Path, id.symbol, 0}] = true })
	}
	for _, r := range rivals {
		for _, added := range v.newCode(r.changes) {
			if place := (placed{added.path, added.symbol, added.body}); !seen[place] && !seen[placed{added.path, added.symbol, 0}] {
				seen[place] = true
				v.guests[added.ref] = append(v.guests[added.ref], guest{added.path, r.lane})
				v.layers[added.segment].live[added.function] = true
			}
		}
	}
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

// rivals lists the base's tip, then the lanes at work, then the bare branches.
func (x *Index) rivals() ([]rival, error) {
	s := x.subject
	var rivals []rival
	if base := s.Lane.Base; s.Lane.Fork != "" && base.ID != s.Lane.Fork {
		changes, err := s.Repo.Diff(s.Lane.Fork, base.ID)
		if err != nil {
			return nil, err
		}
		tip := &gitops.Lane{Name: base.Name, Ref: base.Name, Head: base.ID}
		rivals = append(rivals, rival{tip, unmanaged(s.Inputs, tip, changes)})
	}
	for _, bare := range []bool{false, true} {
		for _, other := range s.Others {
			if s.IsBare(other) == bare && !other.Unrelated && len(other.Changes) > 0 {
				rivals = append(rivals, rival{other, unmanaged(s.Inputs, other, other.Changes)})
			}
		}
	}
	return rivals, nil
}

// Rival returns the other lane that holds the function, or nil when the subject's lane or the base does.
func (x *Index) Rival(f *Function) *gitops.Lane {
	if slices.Contains(x.subject.Others, f.Lane) {
		return f.Lane
	}
	return nil
}
