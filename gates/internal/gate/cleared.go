package gate

import (
	"strconv"
	"strings"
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
	// stored has the keys of the last search, each with a closing NUL.
	stored string
	known  map[string]bool
	// asked is how many changes this search has.
	asked int

	mu    sync.Mutex
	added []byte
}

// ClearedIn opens the record of one kind of search. Its answer must depend on a change's path and contents alone.
func (s *Inputs) ClearedIn(lane *gitops.Lane, search string, changes int) *Cleared {
	if changes < ManyFiles {
		return nil
	}
	c := &Cleared{entry: s.Repo.Store.Cache("cleared", store.Program(), search, lane.Name), asked: changes}
	if !c.entry.Load(&c.stored) {
		c.stored = ""
	}
	c.known = make(map[string]bool, strings.Count(c.stored, "\x00"))
	for key := range strings.SplitAfterSeq(c.stored, "\x00") {
		c.known[key] = true
	}
	return c
}

func appendKey(key []byte, change gitops.Change) []byte {
	for _, blob := range [...]gitops.Blob{change.Old, change.New} {
		key = strconv.AppendBool(key, blob.IsFile())
		key = append(key, blob.ID...)
	}
	key = append(key, change.Path...)
	return append(key, 0)
}

// Has reports whether an earlier search cleared the change.
func (c *Cleared) Has(change gitops.Change) bool {
	if c == nil {
		return false
	}
	var key [256]byte
	return c.known[string(appendKey(key[:0], change))]
}

// Add clears a change for the searches after Save.
func (c *Cleared) Add(change gitops.Change) {
	if c == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.added = appendKey(c.added, change)
}

// Save ends the search. A record that is mostly of changes that the lane no longer has starts anew.
func (c *Cleared) Save() {
	const mostPerChange = 4
	if c == nil || len(c.added) == 0 {
		return
	}
	if len(c.known) > mostPerChange*c.asked {
		c.stored = ""
	}
	c.entry.Store(c.stored + string(c.added))
}
