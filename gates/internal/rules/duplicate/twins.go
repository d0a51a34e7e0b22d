package duplicate

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"sync"

	"gitgm/gates/internal/code/apart"
	"gitgm/gates/internal/code/index"
	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/similar"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// likeness is how surely a new function repeats another.
type likeness int

const (
	runnerUp likeness = iota // worth showing beside a finding, and makes none
	rewrite                  // the same job in other words
	nearCopy                 // mostly the same tokens, as a sibling might have too
	sureCopy
)

// twin is a function that a new one repeats.
type twin struct {
	index.Function
	likeness likeness
	edits    int    // of a copy
	evidence string // what a rewrite shares with it
	reason   apart.Reason
}

const (
	// lookalikes is how many of the likest candidates are read again for one function.
	lookalikes = 8
	// As many exported ones are read again from further down, so that private copies do not hide the one to use.
	furthest = 64
)

// searchTwins is twinsOf with no memory.
func (q *search) searchTwins(fn added) ([]twin, error) {
	var copies, rewrites []twin
	var errCopies, errRewrites error
	// The two run side by side, since an edit has one function and its agent waits.
	var running sync.WaitGroup
	running.Go(func() { copies, errCopies = q.guarded(Copy, fn, q.copiesOf) })
	running.Go(func() { rewrites, errRewrites = q.guarded(Concern, fn, q.rewritesOf) })
	running.Wait()
	twins := copies
	for _, t := range rewrites {
		if !slices.ContainsFunc(copies, t.isSame) {
			twins = append(twins, t)
		}
	}
	slices.SortStableFunc(twins, func(a, b twin) int { return cmp.Compare(b.likeness, a.likeness) })
	if len(twins) == 0 || twins[0].likeness == runnerUp {
		return nil, cmp.Or(errCopies, errRewrites)
	}
	return twins, cmp.Or(errCopies, errRewrites, q.addReasons(fn, twins))
}

// addReasons says of each twin why it may have to stay one.
func (q *search) addReasons(fn added, twins []twin) (failure error) {
	for i := range twins {
		if t := &twins[i]; t.isWorthReading(fn) {
			code, err := q.reread(&t.Function)
			failure = cmp.Or(failure, err)
			t.reason = q.apart.Why(shape.Function(fn), code)
		}
	}
	return failure
}

// isWorthReading reports whether a twin could be the one to use.
func (t twin) isWorthReading(fn added) bool {
	return t.likeness > runnerUp || haveOneName(fn.Name, t.Name)
}

func (t twin) isSame(other twin) bool {
	return t.Lane == other.Lane && t.Path == other.Path && t.Line == other.Line
}

// guarded runs the search for one rule, if that is on. The gate's caller cannot catch a panic in this goroutine.
func (q *search) guarded(rule *gate.Rule, fn added, find func(added) ([]twin, error)) (twins []twin, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("a fault in git gm at %s:%d: %v", fn.Path, fn.Line, fault)
		}
	}()
	if !q.On(rule) {
		return nil, nil
	}
	return find(fn)
}

func (q *search) copiesOf(fn added) ([]twin, error) {
	ours := shape.Function(fn)
	if !shape.Judged(ours) {
		return nil, nil
	}
	profile := similar.Describe(fn.File, fn.Function)
	query := similar.Function{Path: fn.Path, Profile: &profile, Sketch: shape.SketchOf(fn.Function)}
	later := q.notBefore(fn)
	candidates := q.index.Lookalikes(query.Sketch, furthest, func(f *index.Function) bool {
		return later(f) || source.IsTestFile(f.Path, nil) || standApart(fn.Path, f.Path)
	})
	excuseOf := similar.Excuses(query)
	var twins []twin
	for _, candidate := range worthReading(candidates) {
		excuse := excuseOf(candidate.Compared())
		if excuse == similar.Excused {
			continue
		}
		theirs, err := q.reread(&candidate)
		if err != nil {
			return twins, err
		}
		grade, edits := shape.Compare(ours, theirs)
		if grade == shape.NoCopy || source.IsTestFile(theirs.Path, theirs.File) {
			continue
		}
		found := twin{Function: candidate, likeness: nearCopy, edits: edits}
		if grade == shape.Sure && excuse == similar.NoExcuse {
			found.likeness = sureCopy
		}
		twins = append(twins, found)
	}
	return twins, nil
}

func worthReading(candidates []index.Function) []index.Function {
	likest := candidates[:min(len(candidates), lookalikes)]
	exported := slices.DeleteFunc(slices.Clone(candidates[len(likest):]), func(f index.Function) bool { return !f.Profile.Exported() })
	return slices.Concat(likest, exported[:min(len(exported), lookalikes)])
}

func (q *search) rewritesOf(fn added) ([]twin, error) {
	profile := similar.Describe(fn.File, fn.Function)
	if !similar.Judged(similar.Function{Path: fn.Path, Profile: &profile}) {
		return nil, nil
	}
	var twins []twin
	for _, m := range q.index.Rank(fn.Path, fn.File, fn.Function, q.notBefore(fn)) {
		switch {
		case m.Duplicate:
			twins = append(twins, twin{Function: m.Function, likeness: rewrite, evidence: m.Evidence})
		case m.Plausible:
			twins = append(twins, twin{Function: m.Function, likeness: runnerUp, evidence: m.Evidence})
		}
	}
	return twins, nil
}

// notBefore picks fn itself and the new functions after it, so that of two new twins only the second is named.
func (q *search) notBefore(fn added) func(*index.Function) bool {
	own := q.turn[fn.place()]
	return func(f *index.Function) bool {
		turn, isNew := q.turn[placeIn(f)]
		return f.Lane == nil && isNew && turn >= own
	}
}

// standApart reports whether either file must hold its own code, though another has the same.
func standApart(a, b string) bool {
	return a != b && (source.IsShowcase(a) || source.IsShowcase(b))
}

func (q *search) reread(f *index.Function) (shape.Function, error) {
	file, err := q.Parse(f.Path, gitops.Blob{ID: f.Blob, Mode: gitops.ModeFile})
	if err != nil {
		return shape.Function{}, err
	}
	i := -1
	if file != nil {
		// Functions are nearly always in the order of their lines.
		i = sort.Search(len(file.Functions), func(at int) bool { return file.Functions[at].Line >= f.Line })
		isIt := func(fn source.Function) bool { return fn.Line == f.Line && fn.Name == f.Name }
		if i == len(file.Functions) || !isIt(file.Functions[i]) {
			i = slices.IndexFunc(file.Functions, isIt)
		}
	}
	if i < 0 {
		return shape.Function{}, &gate.Obstacle{
			Cause: fmt.Errorf("the index has %s, and the file does not", where(f)), Next: step.Say("delete gm/cache in git's folder"),
		}
	}
	return shape.Function{Path: f.Path, File: file, Function: &file.Functions[i]}, nil
}
