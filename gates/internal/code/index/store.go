package index

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/similar"
	"gitgm/gates/internal/code/source"
	"gitgm/gitops"
	"gitgm/gitops/store"
)

const (
	// formatVersion changes with the layout of a segment, and with what goes into one.
	formatVersion = 4

	treePrefix = "tree-" // a commit, and which of how many shards: its files, with their paths
	partPrefix = "part-" // and a hash: blobs that no tree had
	// lockTimeout is how long to wait for another process's first index before making one too.
	lockTimeout = time.Minute
)

// Store is the folder of segments. There is no list of them to keep true: each is
// written under another name and renamed, and any may vanish at any time.
type Store struct {
	repo     *gitops.Repo
	progress func(task string, done, total int)
	files    store.CacheFolder

	mu       sync.Mutex // held while a view is made
	segments []*segment // newest first
}

// Open loads the stored segments. Progress, when not nil, hears of indexing that takes long enough to notice.
func Open(repo *gitops.Repo, progress func(task string, done, total int)) *Store {
	version := fmt.Sprintf("%d.%d.%d.%d.%s", formatVersion, source.Version, similar.Version, shape.Version, language.Digest())
	s := &Store{repo: repo, progress: progress, files: repo.Store.CacheFolder("index", version)}
	s.load()
	return s
}

// load takes in the segments on disk that are new to this process.
func (s *Store) load() {
	listed, _ := os.ReadDir(string(s.files)) // with no folder there are no segments
	written := map[*segment]time.Time{}
	var found []*segment
	for _, file := range listed {
		name := file.Name()
		info, err := file.Info()
		hasPrefix := isTree(name) || strings.HasPrefix(name, partPrefix)
		isSegment := hasPrefix && err == nil && info.Mode().IsRegular()
		if !isSegment || s.find(name) != nil {
			continue
		}
		if segment := mapSegment(s.files.Path(name), name); segment != nil {
			found = append(found, segment)
			written[segment] = info.ModTime()
		} else {
			s.repo.Store.Logger("index").Warn("dropped a segment that cannot be read", "name", name)
			s.files.Remove(name)
		}
	}
	slices.SortStableFunc(found, func(a, b *segment) int { return written[b].Compare(written[a]) })
	s.segments = append(found, s.segments...)
}

func isTree(name string) bool { return strings.HasPrefix(name, treePrefix) }

func (s *Store) named(prefix string) []*segment {
	return slices.DeleteFunc(slices.Clone(s.segments), func(seg *segment) bool { return !strings.HasPrefix(seg.name, prefix) })
}

func (s *Store) find(name string) *segment {
	if i := slices.IndexFunc(s.segments, func(known *segment) bool { return known.name == name }); i >= 0 {
		return s.segments[i]
	}
	return nil
}

// add keeps a segment, on disk if the disk will have it. A full shard is then read from there, to free its memory.
func (s *Store) add(seg *segment) *segment {
	err := s.files.Write(seg.name, seg.data)
	s.repo.Store.Logger("index").Debug("added a segment", "name", seg.name, "functions", seg.functions, "bytes", len(seg.data), "problem", err)
	if err == nil && seg.blobs > shardBlobs {
		seg = cmp.Or(mapSegment(s.files.Path(seg.name), seg.name), seg)
	}
	s.segments = slices.Insert(s.segments, 0, seg)
	return seg
}

func (s *Store) drop(segments ...*segment) {
	for _, seg := range segments {
		s.segments = slices.DeleteFunc(s.segments, func(known *segment) bool { return known == seg })
		s.files.Remove(seg.name)
	}
}

// lockForIndexing keeps several processes from indexing one tree at once. Nothing but time depends on it.
func (s *Store) lockForIndexing() (done func()) {
	unlock, err := s.files.Lock().Wait(context.Background(), lockTimeout)
	if err != nil {
		return func() {}
	}
	return unlock
}

// catchDamage runs work that reads segments, and returns those that it found damaged.
// A file that is cut short under its mapping does not say which it is, so all are suspect.
func catchDamage(inUse func() []*segment, work func()) (damaged []*segment) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer runtime.KeepAlive(inUse)
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case damage:
			damaged = []*segment{fault.segment}
		case interface{ Addr() uintptr }:
			damaged = slices.Clone(inUse())
		default:
			panic(fault)
		}
	}()
	work()
	return nil
}
