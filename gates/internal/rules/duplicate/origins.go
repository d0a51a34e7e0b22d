package duplicate

import (
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
	"gitgm/gitops"
)

// origin is a file from which a function may have been ported.
type origin struct {
	path string
	lane *gitops.Lane
	// through is the twin in that file, or one that was itself ported from there.
	through *match
}

func (o origin) isDirect() bool { return o.path == o.through.Path }

// originsOf lists where a function may have come from. A mere likeness does not explain a copy.
// The functions of one layer resemble each other, so a rewrite of one that this lane has ported belongs to the layer too.
func (q *search) originsOf(r *repeat) []origin {
	var origins []origin
	for _, m := range r.matches {
		if m.isCopy() || !r.original.isCopy() {
			origins = append(origins, origin{m.Path, m.Lane, m})
		}
	}
	if r.original.isCopy() {
		return origins
	}
	for _, m := range r.matches {
		if m.likeness == rewrite && q.isNewInLane(m) {
			origins = append(origins, q.originsThrough(m)...)
		}
	}
	return origins
}

// newTwinsOf lists the files of the gravest twins, or nothing if one of those is older than the lane.
// The waiver of a new twin must not excuse a copy of old code.
func (q *search) newTwinsOf(r *repeat) []string {
	var files []string
	for _, m := range r.matches {
		isGravest := m.likeness > runnerUp && m.level == r.original.level && m.isCopy() == r.original.isCopy()
		if !isGravest {
			continue
		}
		if !q.isNewInLane(m) {
			return nil
		}
		files = append(files, m.Path)
	}
	return files
}

// isNewInLane reports whether the lane has added a twin, in the change that is judged or an earlier one.
func (q *search) isNewInLane(m *match) bool {
	change, isChanged := q.Lane.Change(m.Path)
	if m.Lane != nil || !isChanged {
		return false
	}
	before, err := q.Parse(m.Path, change.Old)
	if before == nil {
		return err == nil
	}
	symbols, _ := gate.Shared(q.Inputs, symbolsKey{before}, func() (map[string]bool, error) { // it cannot fail
		symbols := map[string]bool{}
		for i := range before.Functions {
			symbols[before.Functions[i].Symbol()] = true
		}
		return symbols, nil
	})
	return !symbols[m.Symbol()]
}

type symbolsKey struct{ file *source.File }

type twinsKey struct {
	search *search
	place
}

func (q *search) originsThrough(m *match) []origin {
	// If the search fails, the function is only reported by itself.
	twins, _ := gate.Shared(q.Inputs, twinsKey{q, placeIn(&m.Function)}, func() ([]twin, error) { return q.twinsOf(added(m.code)) })
	var origins []origin
	for _, t := range twins {
		if t.likeness > runnerUp && t.Path != m.Path {
			origins = append(origins, origin{t.Path, t.Lane, m})
		}
	}
	return origins
}
