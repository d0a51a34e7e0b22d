package duplicate

import (
	"fmt"
	"slices"
	"sync"

	"gitgm/gates/internal/code/apart"
	"gitgm/gates/internal/code/index"
	"gitgm/gates/internal/gate"
	"gitgm/gitops"
	"gitgm/gitops/store"
)

// memory keeps a lane's twins from one check to the next. How rare a word is goes into every
// search, so all of them are made again once any source file that the lane can see has changed.
type memory struct {
	entry store.CacheEntry
	lanes []*gitops.Lane

	mu       sync.Mutex
	searches searches
	// numbers finds the Functions that this process has added.
	numbers  map[storedFunction]int
	hasGrown bool
}

// searches is what is stored. A lane has one entry, which the next state replaces.
type searches struct {
	State string
	Twins map[body][]storedTwin
	// Functions has each one that is a twin, once.
	Functions []storedFunction
}

// body tells a function of the lane from all others, as its place does not: one line may hold two of one name.
type body struct {
	Path  string
	Start int
}

func (fn added) body() body { return body{fn.Path, fn.BodyStart} }

// storedFunction names its lane by its place in the index's list.
type storedFunction struct {
	Place place
	Owner string
	Blob  gitops.OID
	Lane  int
}

type storedTwin struct {
	Function, Edits int
	Evidence        string
	Likeness        likeness
	Reason          apart.Reason
}

// openMemory returns nil for an edit, which is not proposed twice.
func openMemory(s *gate.Subject, functions []added) *memory {
	if s.View == gate.Edit {
		return nil
	}
	key := append(s.Index().Key(), store.Program(), fmt.Sprintf("%q", s.Config.Ignore), fmt.Sprint(s.Policy.Untrusted, s.On(Copy), s.On(Concern)))
	for _, fn := range functions {
		key = append(key, fmt.Sprint(fn.body()))
	}
	state := s.Repo.Store.Cache(cacheKind, key...).ID()
	m := &memory{entry: s.Repo.Store.Cache(cacheKind, s.Lane.Name, fmt.Sprint(s.View)), lanes: s.Index().Lanes(), numbers: map[storedFunction]int{}}
	if !m.entry.Load(&m.searches) || m.searches.State != state {
		m.searches = searches{State: state, Twins: map[body][]storedTwin{}}
	}
	return m
}

const cacheKind = "twins"

// twinsOf lists each function that fn repeats, the surest first. It lists none if all are only runners-up.
func (q *search) twinsOf(fn added) ([]twin, error) {
	if q.memory == nil {
		return q.searchTwins(fn)
	}
	if twins, known := q.memory.get(fn.body()); known {
		return twins, nil
	}
	twins, err := q.searchTwins(fn)
	if err == nil {
		q.memory.put(fn.body(), twins)
	}
	return twins, err
}

func (m *memory) get(of body) (twins []twin, known bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	stored, known := m.searches.Twins[of]
	twins = make([]twin, len(stored))
	for i, t := range stored {
		at := m.searches.Functions[t.Function]
		f := index.Function{Path: at.Place.Path, Line: at.Place.Line, Name: at.Place.Name, Owner: at.Owner, Blob: at.Blob, Lane: m.lanes[at.Lane]}
		twins[i] = twin{Function: f, likeness: t.Likeness, edits: t.Edits, evidence: t.Evidence, reason: t.Reason}
	}
	return twins, known
}

func (m *memory) put(of body, twins []twin) {
	m.mu.Lock()
	defer m.mu.Unlock()
	stored := make([]storedTwin, len(twins))
	for i, t := range twins {
		stored[i] = storedTwin{Function: m.numberOf(&t.Function), Likeness: t.likeness, Edits: t.edits, Evidence: t.evidence, Reason: t.reason}
	}
	m.searches.Twins[of] = stored
	m.hasGrown = true
}

func (m *memory) numberOf(f *index.Function) int {
	stored := storedFunction{Place: placeIn(f), Owner: f.Owner, Blob: f.Blob, Lane: slices.Index(m.lanes, f.Lane)}
	if _, known := m.numbers[stored]; !known {
		m.numbers[stored] = len(m.searches.Functions)
		m.searches.Functions = append(m.searches.Functions, stored)
	}
	return m.numbers[stored]
}

// save is for after the last search, if the index has missed nothing.
func (m *memory) save() {
	if m != nil && m.hasGrown {
		m.entry.Store(m.searches)
	}
}
