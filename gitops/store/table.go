package store

import (
	"maps"
	"sync"
)

// spareRows is how many rows that this process has not asked for a Table may keep.
const spareRows = 2000

// Table keeps many small answers in one CacheEntry, where a file for each would cost more than the answer.
// It is safe for concurrent use. Of two processes that save one at the same time, one loses its new rows.
type Table[V any] struct {
	entry    CacheEntry
	mu       sync.Mutex
	rows     map[string]V
	used     map[string]bool
	hasGrown bool
}

// OpenTable reads a table. Its key and a row's key together must hold everything that the row depends on.
func OpenTable[V any](s Store, kind string, key ...string) *Table[V] {
	t := &Table[V]{entry: s.Cache(kind, append([]string{"table"}, key...)...), used: map[string]bool{}}
	if !t.entry.Load(&t.rows) || t.rows == nil {
		t.rows = map[string]V{}
	}
	return t
}

// RowKey makes a short key of some parts.
func RowKey(parts ...string) string { return hashOfKey("", parts) }

// Get returns a row, which the caller must not change.
func (t *Table[V]) Get(key string) (V, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	row, isKnown := t.rows[key]
	if isKnown {
		t.used[key] = true
	}
	return row, isKnown
}

// Put adds a row. Other processes see it after Save.
func (t *Table[V]) Put(key string, row V) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.rows[key] = row
	t.used[key] = true
	t.hasGrown = true
}

// Save writes the table, if it has new rows.
func (t *Table[V]) Save() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.hasGrown {
		return
	}
	if len(t.rows)-len(t.used) > spareRows {
		maps.DeleteFunc(t.rows, func(key string, _ V) bool { return !t.used[key] })
	}
	t.entry.Store(t.rows)
	t.hasGrown = false
}
