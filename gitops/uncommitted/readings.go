package uncommitted

import (
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/statcache"
	"gitgm/gitops/store"
)

// manyFiles is the number of files to read from which it costs less to remember what they held.
const manyFiles = 200

// reading is what a regular file held while it had some stat data.
type reading struct {
	Path  string
	Stamp uint64
	Size  int64
	// ID is git's name for the bytes on disk, or a stand-in if they were not read.
	ID        gitops.OID
	IsStandIn bool

	IsExecutable bool
	HasCRLF      bool
}

// readings spares a worktree with many uncommitted files from reading those that have not changed. The zero value remembers nothing.
type readings struct {
	entry store.CacheEntry
	// stamps has one for each file of the status.
	stamps []uint64
	// last and now are sorted by path.
	last, now []reading
	hasNews   bool
}

func loadReadings(r *gitops.Repo, w gitops.Worktree, files []gitops.Uncommitted) readings {
	onDisk := 0
	for _, file := range files {
		if !file.InIndex {
			onDisk++
		}
	}
	if onDisk < manyFiles {
		return readings{}
	}
	known := readings{entry: r.Store.Cache("readings", w.Path), now: make([]reading, 0, onDisk)}
	known.stamps = statcache.Stamps(r, w, gitops.UncommittedPaths(files))
	if r.Objects.ReadsAtOnce() || !known.entry.Load(&known.last) {
		known.last = nil
	}
	return known
}

// find returns the last reading of the status's i-th file, if that still holds.
func (k *readings) find(i int, path string) (reading, bool) {
	at, isKnown := slices.BinarySearchFunc(k.last, path, func(r reading, path string) int { return strings.Compare(r.Path, path) })
	if !isKnown || k.last[at].Stamp != k.stamps[i] {
		return reading{}, false
	}
	return k.last[at], true
}

// keep notes what the i-th file holds. Its stamp is from before the reading, so a change in between shows next time.
func (k *readings) keep(i int, file reading) {
	if k.stamps == nil || k.stamps[i] == 0 {
		return
	}
	k.hasNews = k.hasNews || file.Stamp == 0
	file.Stamp = k.stamps[i]
	k.now = append(k.now, file)
}

func (k *readings) save() {
	if k.hasNews {
		k.entry.Store(k.now)
	}
}
