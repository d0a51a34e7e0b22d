// Package index keeps every function of a repository searchable, in gm/cache.
//
// It stores what each blob yields, once for all worktrees, in segments that never change:
// those of a whole commit near the base, and a few small ones for the blobs that it lacks.
// A lane's [Index] is a view of them, so a search reads only what has changed and what it asks for.
package index

import (
	"errors"
	"fmt"
	"sync"

	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/similar"
	"gitgm/gitops"
)

// Index is the functions that a lane can see: those of its own files, and the
// new ones of the base's tip and of the other lanes. It is safe for concurrent use.
type Index struct {
	store  *Store
	lane   *gitops.Lane
	others []*gitops.Lane
	// tip stands for the base's tip.
	tip    *gitops.Lane
	filter Filter
	corpus *similar.Corpus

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
	Sketch      shape.Sketch
	// Lane is nil for the index's own lane. For the base's tip it is a lane that has only a name and a head.
	Lane *gitops.Lane
}

// Compared is the function as package similar takes it.
func (f *Function) Compared() similar.Function {
	return similar.Function{Path: f.Path, Profile: f.Profile, Sketch: f.Sketch}
}

// Symbol is the function's name as a reader would search for it.
func (f *Function) Symbol() string {
	if f.Owner == "" {
		return f.Name
	}
	return f.Owner + "." + f.Name
}

// Filter says which files a lane's searches leave out.
type Filter interface {
	// Ignores reports whether the settings set a path aside.
	Ignores(path string) bool
	// IsManaged reports whether a package manager or a build tool keeps a file that a lane changes.
	IsManaged(lane *gitops.Lane, change gitops.Change) bool
	// IsGeneratedOrVendored reports whether a lane's attributes say so of a path.
	IsGeneratedOrVendored(lane *gitops.Lane, path string) bool
}

// For returns a lane's index. A function that several of the others have is shown in the first of them.
// Nothing is indexed until the first search; ask Err after the last.
func (s *Store) For(lane *gitops.Lane, others []*gitops.Lane, filter Filter) *Index {
	x := &Index{store: s, lane: lane, others: others, filter: filter}
	x.tip = &gitops.Lane{Name: lane.Base.Name, Ref: lane.Base.Name, Head: lane.Base.ID}
	x.corpus = similar.NewCorpus(x)
	return x
}

// MissingFiles is the error for source files that a partial clone lacks, and that were therefore not searched.
type MissingFiles struct {
	Paths []string // sorted, and never empty
	// AnyOwn is set when the index's own lane holds one of them.
	AnyOwn bool
}

func (m *MissingFiles) Error() string {
	count := fmt.Sprint(len(m.Paths), " source files")
	if len(m.Paths) == 1 {
		count = "1 source file"
	}
	return fmt.Sprintf("could not search %s that this clone lacks, such as %s", count, m.Paths[0])
}

// Err says why the searches so far may have missed something. It may be a *MissingFiles.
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
		damaged = catchDamage(func() []*segment { return v.segments }, func() { answer = question(v) })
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
	others, err := x.otherLanes()
	x.failure = err
	if err != nil {
		return nil
	}
	x.store.mu.Lock()
	defer x.store.mu.Unlock()
	// Each round drops a file, and what replaces it is served from memory.
	for range 1 + len(x.store.segments) + maxParts {
		x.store.drop(damaged...)
		damaged = catchDamage(func() []*segment { return x.store.segments }, func() { x.view, x.failure = x.newView(others) })
		if damaged == nil {
			return x.view
		}
	}
	x.failure = errors.New("the index of functions stays damaged")
	return nil
}
