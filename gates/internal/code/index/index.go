// Package index keeps every function of a repository searchable, in gm/cache.
//
// It stores what each blob yields, once for all worktrees, in segments that never change:
// those of a whole commit near the base, and a few small ones for the blobs that it lacks.
// A lane's [Index] is a view of them, so a search reads only what has changed and what it asks for.
package index

import (
	"errors"
	"sync"

	"gitgm/gates/internal/code/similar"
	"gitgm/gates/internal/gate"
	"gitgm/gitops"
)

// Index is the functions that a subject can see: those of its lane's content, and the
// new ones of the base's tip and of the other lanes. It is safe for concurrent use.
type Index struct {
	subject *gate.Subject
	store   *store

	mu      sync.Mutex
	view    *view
	failure error
}

// Function is a function and its place.
type Function struct {
	Path        string
	Line        int
	Name, Owner string
	Blob        gitops.OID
	Profile     *similar.Profile
	// Lane is nil for the subject's own content. For the base's tip it is a lane that has only a name and a head.
	Lane *gitops.Lane
}

// Symbol is the function's name as a reader would search for it.
func (f *Function) Symbol() string {
	if f.Owner == "" {
		return f.Name
	}
	return f.Owner + "." + f.Name
}

type subjectKey struct{ subject *gate.Subject }

// For returns a subject's index. Nothing is read until the first search; ask Err after the last.
func For(s *gate.Subject) *Index {
	x, _ := gate.Shared(s.Inputs, subjectKey{s}, func() (*Index, error) { return &Index{subject: s}, nil })
	return x
}

// Err says why the searches so far may have missed something.
func (x *Index) Err() error {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.failure == nil && x.view != nil {
		return x.view.lacking
	}
	return x.failure
}

// Functions implements similar.Stats.
func (x *Index) Functions() int { return ask(x, func(v *view) int { return v.functions }) }

// Frequency implements similar.Stats.
func (x *Index) Frequency(term string) int {
	return ask(x, func(v *view) int { return v.frequency(term) })
}

// ask puts a question to the view. Damaged segments are replaced, and it is put again.
func ask[T any](x *Index, question func(*view) T) (answer T) {
	var damaged []*segment
	for {
		v := x.current(damaged)
		if v == nil {
			return answer
		}
		damaged = attempt(func() []*segment { return v.segments }, func() { answer = question(v) })
		if damaged == nil {
			return answer
		}
	}
}

// current returns a view without the damaged segments, or nil after a failure.
func (x *Index) current(damaged []*segment) *view {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.failure != nil || x.view != nil && damaged == nil {
		return x.view
	}
	x.view = nil
	x.store = storeOf(x.subject.Inputs)
	rivals, err := x.rivals()
	x.failure = err
	if err != nil {
		return nil
	}
	x.store.mu.Lock()
	defer x.store.mu.Unlock()
	// Each round drops a file, and what replaces it is served from memory.
	for range 1 + len(x.store.segments) + maxParts {
		x.store.drop(damaged...)
		damaged = attempt(func() []*segment { return x.store.segments }, func() { x.view, x.failure = x.store.view(x.subject.Lane, rivals) })
		if damaged == nil {
			return x.view
		}
	}
	x.failure = errors.New("the index of functions stays damaged")
	return nil
}
