package index

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/similar"
	"gitgm/gates/internal/code/source"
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
// lane. The function itself is left out, and so are those that skip names.
func (x *Index) Rank(path string, file *source.File, fn *source.Function, skip func(*Function) bool) []Match {
	query := similar.DescribeQuery(file, fn)
	found := x.Nearest(similar.Probes(&query, x), similar.Shortlist, func(f *Function) bool {
		inFile := f.Lane == nil && f.Path == path
		isItself := inFile && f.Name == fn.Name && f.Owner == fn.Owner
		return isItself || skip != nil && skip(f)
	})
	candidates := make([]similar.Function, len(found))
	for i, f := range found {
		candidates[i] = f.Compared()
	}
	var matches []Match
	for _, m := range similar.Rank(similar.Function{Path: path, Profile: &query, Sketch: shape.SketchOf(fn)}, candidates, x.corpus) {
		matches = append(matches, Match{found[m.Candidate], m.Score, m.Duplicate, m.Plausible, m.Evidence})
	}
	return matches
}

// Nearest returns the best functions for the probes, best first. Skip may be nil.
func (x *Index) Nearest(probes []similar.Probe, limit int, skip func(*Function) bool) []Function {
	return x.search(limit, skip, func(_ *view, seg *segment, scores []float32) {
		for _, probe := range probes {
			seg.postingsOf(hashOf(probe.Term)).addTo(scores, probe.Factor)
		}
	})
}

// Lookalikes returns the functions that have most of a sketch's tokens in the same order, the likest first.
func (x *Index) Lookalikes(sketch shape.Sketch, limit int, skip func(*Function) bool) []Function {
	const enoughMarks = wholeSketch / 4
	grams := sketch.Grams()
	screen := sketch.Screen()
	return x.search(limit, skip, func(_ *view, seg *segment, scores []float32) {
		for _, gram := range grams {
			seg.postingsOf(markTerm(gram)).addTo(scores, 1)
		}
		for function, marks := range scores {
			scores[function] = 0
			if marks >= enoughMarks && sketch.Fits(seg.sketchSize(function)) {
				scores[function] = float32(screen(seg.recordOf(function).field(sketchField)))
			}
		}
	})
}

// scoreBuffers are reused, since one holds a score for every function.
var scoreBuffers = sync.Pool{New: func() any { return new([]float32) }}

// search reads the functions to which score gives the most. Ties go by place, never by the order in a segment.
func (x *Index) search(limit int, skip func(*Function) bool, score func(*view, *segment, []float32)) []Function {
	return ask(x, func(v *view) []Function {
		scores := map[*segment][]float32{}
		for _, seg := range v.segments {
			buffer := scoreBuffers.Get().(*[]float32)
			defer scoreBuffers.Put(buffer)
			*buffer = append((*buffer)[:0], make([]float32, seg.functions)...)
			scores[seg] = *buffer
			score(v, seg, *buffer)
		}
		var functions []Function
		for top := v.highest(scores, 2*limit); len(top) > 0; top = v.highest(scores, 8*limit) {
			for len(top) > 0 {
				var tied []*placed
				for score := top[0].score; len(top) > 0 && top[0].score == score; top = top[1:] {
					tied = append(tied, x.shownPlaces(v, top[0].ref)...)
					scores[top[0].segment][top[0].function] = 0
				}
				slices.SortFunc(tied, byPlace)
				for _, p := range tied {
					if skip != nil && skip(&p.Function) {
						continue
					}
					functions = append(functions, p.inFull())
					if len(functions) == limit {
						return functions
					}
				}
			}
		}
		return functions
	})
}

type scored struct {
	ref
	score float32
}

// highest gives the functions in view with the n highest scores and their ties, in falling order.
func (v *view) highest(scores map[*segment][]float32, n int) []scored {
	var top []scored
	var floor float32 = math.SmallestNonzeroFloat32
	trim := func() {
		slices.SortFunc(top, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
		if len(top) > n {
			floor = top[n-1].score
			top = slices.DeleteFunc(top, func(s scored) bool { return s.score < floor })
		}
	}
	full := 2 * n
	for seg, buffer := range scores {
		live := v.layers[seg].live
		for function, score := range buffer {
			if score < floor || !live[function] {
				continue
			}
			top = append(top, scored{ref{seg, function}, score})
			if len(top) > full {
				trim()
				full = 2 * max(n, len(top))
			}
		}
	}
	trim()
	return top
}

type placed struct {
	Function // with no profile or sketch
	ref
	full atomic.Pointer[Function]
}

// inFull reads the profile and the sketch, and keeps them.
func (p *placed) inFull() Function {
	if p.full.Load() == nil {
		r := p.segment.recordOf(p.function)
		full := p.Function
		full.Profile = r.profile()
		full.Sketch = slices.Clone(r.field(sketchField))
		p.full.CompareAndSwap(nil, &full)
	}
	return *p.full.Load()
}

// shownPlaces is remembered, since searches for many functions meet the same ones.
func (x *Index) shownPlaces(v *view, at ref) []*placed {
	if places, known := v.shown.Load(at); known {
		return places.([]*placed)
	}
	places := slices.DeleteFunc(v.places(at), func(p *placed) bool { return !x.shows(v, &p.Function) })
	v.shown.Store(at, places)
	return places
}

// places gives a function once for each place at which the lane sees it, with no profile yet.
func (v *view) places(at ref) []*placed {
	blob := location{at.segment, at.segment.blobOf(at.function)}
	r := at.segment.recordOf(at.function)
	f := Function{Line: r.line(), Name: string(r.field(nameField)), Owner: string(r.field(ownerField))}
	f.Blob, _ = at.segment.filesOf(blob.blob)
	var found []*placed
	for _, f.Path = range append(v.treePaths(blob), v.own[blob]...) {
		found = append(found, &placed{Function: f, ref: at})
	}
	for _, g := range v.elsewhere[at] {
		f.Path = g.path
		f.Lane = g.lane
		found = append(found, &placed{Function: f, ref: at})
	}
	return found
}

func byPlace(a, b *placed) int {
	lane := func(p *placed) string {
		if p.Lane == nil {
			return ""
		}
		return p.Lane.Name
	}
	if order := strings.Compare(lane(a), lane(b)); order != 0 {
		return order
	}
	return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, a.function-b.function)
}

// shows leaves out what only a path can tell: ignored files, those with an attribute of another origin, and test cases.
func (x *Index) shows(v *view, f *Function) bool {
	if x.filter.Ignores(f.Path) || namesTestCase(f.Name) && source.IsTest(f.Path) {
		return false
	}
	marked := f.Lane != nil || slices.ContainsFunc(v.marked, func(folder string) bool { return strings.HasPrefix(f.Path, folder) })
	if !marked {
		return true
	}
	return !x.filter.IsGeneratedOrVendored(cmp.Or(f.Lane, x.lane), f.Path)
}
