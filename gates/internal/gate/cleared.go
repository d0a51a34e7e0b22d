package gate

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"sync"

	"gitgm/gitops"
	"gitgm/gitops/store"
)

// ManyFiles is the size from which a lane's changes are no longer read anew, or named one by one, at each hook.
const ManyFiles = 200

// Cleared remembers which of a large lane's changes a search has found nothing in, so that
// the next one reads only the others. It is safe for concurrent use. For few changes it is nil, which remembers nothing.
type Cleared struct {
	entry store.CacheEntry
	// known is sorted.
	known []uint64
	// asked is how many changes this search has.
	asked int

	mu    sync.Mutex
	added []uint64
}

// ClearedIn opens the record of one kind of search. Its answer must depend on a change's path and contents alone.
func (s *Inputs) ClearedIn(lane *gitops.Lane, search string, changes int) *Cleared {
	if changes < ManyFiles {
		return nil
	}
	c := &Cleared{entry: s.Repo.Store.Cache("cleared", store.Program(), search, lane.Name), asked: changes}
	if !c.entry.Load(&c.known) {
		c.known = nil
	}
	return c
}

func keyOf(change gitops.Change) uint64 {
	sum := sha256.Sum256(change.AppendKey(make([]byte, 0, 256)))
	return binary.BigEndian.Uint64(sum[:])
}

// Has reports whether an earlier search cleared the change.
func (c *Cleared) Has(change gitops.Change) bool {
	if c == nil {
		return false
	}
	_, isKnown := slices.BinarySearch(c.known, keyOf(change))
	return isKnown
}

// Unclear picks the changes that are still to be searched.
func (c *Cleared) Unclear(changes []gitops.Change) []gitops.Change {
	var unclear []gitops.Change
	for _, change := range changes {
		if !c.Has(change) {
			unclear = append(unclear, change)
		}
	}
	return unclear
}

// Add clears a change for the searches after Save.
func (c *Cleared) Add(change gitops.Change) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.added = append(c.added, keyOf(change))
}

// Save ends the search. A record that is mostly of changes that the lane no longer has starts anew.
func (c *Cleared) Save() {
	const mostPerChange = 4
	if c == nil || len(c.added) == 0 {
		return
	}
	if len(c.known) > mostPerChange*c.asked {
		c.known = nil
	}
	all := slices.Concat(c.known, c.added)
	slices.Sort(all)
	c.entry.Store(all)
}
