package statcache

import (
	"hash/fnv"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"gitgm/gitops"
)

// stamp is a digest of a path's stat data.
type stamp uint64

const (
	unsettled stamp = 0 // changed too lately to be trusted, so it matches nothing
	absent    stamp = 1
)

// watched is a file or folder whose change could change a worktree's status.
type watched struct {
	path  string // "." for the worktree itself
	stamp stamp
	// names is a digest of a folder's listing, which an editor's save-by-rename leaves the same. A file has 0.
	names stamp
}

// ruleFiles decide what git makes of the rest of their folder, even when they are ignored themselves.
var ruleFiles = []string{".gitignore", gitops.AttributesFile, ".gitmodules"}

// watcher compares a worktree with its stat data.
type watcher struct {
	stamper
	root      string
	worktrees gitops.Worktrees
}

// pathsPerWorker keeps a small worktree on one thread.
const pathsPerWorker = 4000

// changes returns what differs from the entries, and whether it renewed any folder's stamp in them.
func (w watcher) changes(entries []watched) (changed scope, renewed bool) {
	changed = scope{}
	var mu sync.Mutex
	var workers sync.WaitGroup
	for part := range slices.Chunk(entries, max(pathsPerWorker, len(entries)/runtime.NumCPU()+1)) {
		workers.Go(func() {
			for i := range part {
				entry := &part[i]
				now, isFolder := w.stamp(entry.path)
				if now == entry.stamp && now != unsettled {
					continue
				}
				sameNames := isFolder && entry.stamp != unsettled && entry.names == digestOf(w.list(entry.path))
				mu.Lock()
				switch {
				case sameNames && now != unsettled:
					entry.stamp = now
					renewed = true
				case sameNames:
				case slices.Contains(ruleFiles, path.Base(entry.path)):
					changed[path.Dir(entry.path)] = true
				default:
					changed[entry.path] = true
				}
				mu.Unlock()
			}
		})
	}
	workers.Wait()
	return changed, renewed
}

func (w watcher) list(folder string) []string {
	dir, err := os.Open(filepath.Join(w.root, folder))
	if err != nil {
		return nil
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(0) // git cannot list it either
	slices.Sort(names)
	return names
}

func digestOf(names []string) stamp {
	sum := fnv.New64a()
	sum.Write([]byte("/" + strings.Join(names, "/")))
	return stamp(sum.Sum64())
}

// walk appends a path and all that git does not ignore below it.
func (w watcher) walk(entries []watched, at string, ignored scope) []watched {
	if ignored[at] && !slices.Contains(ruleFiles, path.Base(at)) {
		return entries
	}
	mark, isFolder := w.stamp(at)
	if !isFolder {
		return append(entries, watched{path: at, stamp: mark})
	}
	names := w.list(at)
	// A stamp taken after the listing shows any change since git was asked.
	mark, _ = w.stamp(at)
	if at != "." && slices.Contains(names, ".git") {
		// Only git can tell what happens in a submodule. Another worktree is not this one's work.
		if !w.worktrees.Has(filepath.Join(w.root, at)) {
			mark = unsettled
		}
		return append(entries, watched{at, mark, digestOf(names)})
	}
	entries = append(entries, watched{at, mark, digestOf(names)})
	for _, name := range names {
		if name != ".git" {
			entries = w.walk(entries, path.Join(at, name), ignored)
		}
	}
	return entries
}

// rewalk replaces the entries within a scope by what is there now.
func (w watcher) rewalk(entries []watched, changed, ignored scope) []watched {
	entries = slices.DeleteFunc(entries, func(entry watched) bool { return changed.covers(entry.path) })
	for _, name := range changed.outermost() {
		entries = w.walk(entries, name, ignored)
	}
	return entries
}
