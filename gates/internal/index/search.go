package index

import (
	"cmp"
	"slices"
	"strings"

	"gitgm/gates/internal/shape"
	"gitgm/gates/internal/similar"
	"gitgm/gates/internal/source"
)

// Match is a function that similar.Rank has judged.
type Match struct {
	Function
	Score     float64
	Duplicate bool
	Plausible bool
	Evidence  string
}

// Rank orders the functions nearest to one that stands, or would stand, at a path of the
// subject's lane. The function itself is left out, and so are those that skip names.
func (x *Index) Rank(path string, file *source.File, fn *source.Function, skip func(*Function) bool) []Match {
	query := similar.DescribeQuery(file, fn)
	found := x.Nearest(similar.Probes(&query, x), similar.Shortlist, func(f *Function) bool {
		return f.Lane == nil && f.Path == path && f.Name == fn.Name && f.Owner == fn.Owner || skip != nil && skip(f)
	})
	candidates := make([]similar.Function, len(found))
	for i, f := range found {
		candidates[i] = similar.Function{Path: f.Path, Profile: f.Profile}
	}
	var matches []Match
	for _, m := range similar.Rank(similar.Function{Path: path, Profile: &query}, candidates, x) {
		matches = append(matches, Match{found[m.Candidate], m.Score, m.Duplicate, m.Plausible, m.Evidence})
	}
	return matches
}

// Nearest returns the best functions for the probes, best first. Skip may be nil.
func (x *Index) Nearest(probes []similar.Probe, limit int, skip func(*Function) bool) []Function {
	return ask(x, func(v *view) []Function {
		var found []scored
		for seg, l := range v.layers {
			scores := make([]float32, seg.functions)
			for _, probe := range probes {
				seg.postingsOf(hashOf(probe.Term)).each(func(function int, weight uint8) {
					scores[function] += probe.Factor * float32(weight)
				})
			}
			found = l.collect(found, seg, scores)
		}
		return x.best(v, found, limit, skip)
	})
}

// Lookalikes returns the functions that have most of a sketch's tokens in the same order, the likest first.
func (x *Index) Lookalikes(sketch shape.Sketch, limit int, skip func(*Function) bool) []Function {
	const enoughMarks = wholeSketch / 4
	grams := sketch.Grams()
	return ask(x, func(v *view) []Function {
		screen := sketch.Screen()
		var found []scored
		for seg, l := range v.layers {
			marks := make([]uint16, seg.functions)
			for _, gram := range grams {
				seg.postingsOf(markTerm(gram)).each(func(function int, weight uint8) { marks[function] += uint16(weight) })
			}
			for function, share := range marks {
				if share < enoughMarks || !l.live[function] {
					continue
				}
				if likeness := screen(seg.recordOf(function).field(sketchField)); likeness > 0 {
					found = append(found, scored{ref{seg, function}, float32(likeness)})
				}
			}
		}
		return x.best(v, found, limit, skip)
	})
}

type scored struct {
	ref
	score float32
}

func (l *layer) collect(found []scored, seg *segment, scores []float32) []scored {
	for function, score := range scores {
		if score > 0 && l.live[function] {
			found = append(found, scored{ref{seg, function}, score})
		}
	}
	return found
}

// best reads the functions with the highest scores. Ties go by place, never by the order in a segment.
func (x *Index) best(v *view, found []scored, limit int, skip func(*Function) bool) []Function {
	var functions []Function
	for len(found) > 0 && len(functions) < limit {
		var top []scored
		top, found = split(found, 2*limit)
		for len(top) > 0 && len(functions) < limit {
			var tied []placed
			for score := top[0].score; len(top) > 0 && top[0].score == score; top = top[1:] {
				tied = append(tied, v.places(top[0].ref)...)
			}
			slices.SortFunc(tied, byPlace)
			for i := 0; i < len(tied) && len(functions) < limit; i++ {
				if f := &tied[i].Function; x.shows(f) && (skip == nil || !skip(f)) {
					f.Profile = tied[i].segment.recordOf(tied[i].function).profile()
					functions = append(functions, *f)
				}
			}
		}
	}
	return functions
}

// split takes out the n highest scores and their ties, in falling order, without sorting the rest.
func split(found []scored, n int) (top, rest []scored) {
	highest := make([]float32, 0, n+1) // rising
	for _, f := range found {
		if len(highest) < n || f.score > highest[0] {
			at, _ := slices.BinarySearch(highest, f.score)
			if highest = slices.Insert(highest, at, f.score); len(highest) > n {
				highest = slices.Delete(highest, 0, 1)
			}
		}
	}
	rest = slices.DeleteFunc(found, func(f scored) bool {
		if f.score >= highest[0] {
			top = append(top, f)
		}
		return f.score >= highest[0]
	})
	slices.SortFunc(top, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	return top, rest
}

type placed struct {
	Function
	ref
}

// places gives a function once for each place at which the lane sees it, with no profile yet.
func (v *view) places(at ref) []placed {
	blob := location{at.segment, at.segment.blobOf(at.function)}
	r := at.segment.recordOf(at.function)
	f := Function{Line: r.line(), Name: string(r.field(nameField)), Owner: string(r.field(ownerField))}
	f.Blob, _ = at.segment.filesOf(blob.blob)
	var found []placed
	for _, f.Path = range append(v.treePaths(blob), v.own[blob]...) {
		found = append(found, placed{f, at})
	}
	for _, g := range v.guests[at] {
		f.Path, f.Lane = g.path, g.lane
		found = append(found, placed{f, at})
	}
	return found
}

func byPlace(a, b placed) int {
	lane := func(p placed) string {
		if p.Lane == nil {
			return ""
		}
		return p.Lane.Name
	}
	return cmp.Or(strings.Compare(lane(a), lane(b)), strings.Compare(a.Path, b.Path), a.Line-b.Line, a.function-b.function)
}

// shows leaves out what only a path can tell: ignored, foreign and test cases.
func (x *Index) shows(f *Function) bool {
	s := x.subject
	return !s.Config.Ignores(f.Path) && !s.IsForeign(cmp.Or(f.Lane, s.Lane), f.Path) &&
		!(namesTestCase(f.Name) && source.IsTest(f.Path))
}
