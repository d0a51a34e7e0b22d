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

	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/similar"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
	disk "gitgm/gitops/store"
)

const (
	// formatVersion changes with the layout of a segment, and with what goes into one.
	formatVersion = 4

	treePrefix = "tree-" // a commit, and which of how many shards: its files, with their paths
	partPrefix = "part-" // and a hash: blobs that no tree had
	// patience is how long to wait for another process's first index before making one too.
	patience = time.Minute
)

// store is the folder of segments. There is no list of them to keep true: each is
// written under another name and renamed, and any may vanish at any time.
type store struct {
	scene *gate.Inputs
	files disk.CacheFolder

	mu       sync.Mutex // held while a view is made
	segments []*segment // newest first
}

type storeKey struct{}

func storeOf(scene *gate.Inputs) *store {
	s, _ := gate.Shared(scene, storeKey{}, func() (*store, error) {
		version := fmt.Sprintf("%d.%d.%d.%d", formatVersion, source.Version, similar.Version, shape.Version)
		s := &store{scene: scene, files: scene.Repo.Store.CacheFolder("index", version)}
		s.load()
		return s, nil
	})
	return s
}

// load takes in the segments on disk that are new to this process.
func (s *store) load() {
	listed, _ := os.ReadDir(string(s.files))
	written := map[*segment]time.Time{}
	var found []*segment
	for _, file := range listed {
		name := file.Name()
		info, err := file.Info()
		if err != nil || !info.Mode().IsRegular() || !isTree(name) && !strings.HasPrefix(name, partPrefix) || s.find(name) != nil {
			continue
		}
		if segment := mapSegment(s.files.Path(name), name); segment != nil {
			found = append(found, segment)
			written[segment] = info.ModTime()
		} else {
			s.scene.Repo.Store.Logger("index").Warn("dropped a segment that cannot be read", "name", name)
			s.files.Remove(name)
		}
	}
	slices.SortStableFunc(found, func(a, b *segment) int { return written[b].Compare(written[a]) })
	s.segments = append(found, s.segments...)
}

func isTree(name string) bool { return strings.HasPrefix(name, treePrefix) }

func (s *store) named(prefix string) []*segment {
	return slices.DeleteFunc(slices.Clone(s.segments), func(seg *segment) bool { return !strings.HasPrefix(seg.name, prefix) })
}

func (s *store) find(name string) *segment {
	if i := slices.IndexFunc(s.segments, func(known *segment) bool { return known.name == name }); i >= 0 {
		return s.segments[i]
	}
	return nil
}

// add keeps a segment, on disk if the disk will have it. A full shard is then read from there, to free its memory.
func (s *store) add(seg *segment) *segment {
	err := s.files.Write(seg.name, seg.data)
	s.scene.Repo.Store.Logger("index").Debug("added a segment", "name", seg.name, "functions", seg.functions, "bytes", len(seg.data), "problem", err)
	if err == nil && seg.blobs > shardBlobs {
		seg = cmp.Or(mapSegment(s.files.Path(seg.name), seg.name), seg)
	}
	s.segments = slices.Insert(s.segments, 0, seg)
	return seg
}

func (s *store) drop(segments ...*segment) {
	for _, seg := range segments {
		s.segments = slices.DeleteFunc(s.segments, func(known *segment) bool { return known == seg })
		s.files.Remove(seg.name)
	}
}

// takeTurn keeps several processes from indexing one tree at once. Nothing but time depends on it.
func (s *store) takeTurn() (done func()) {
	unlock, err := s.files.Lock().Wait(context.Background(), patience)
	if err != nil {
		return func() {}
	}
	return unlock
}

// attempt runs work that reads segments, and returns those that it found damaged.
// A file that is cut short under its mapping does not say which it is, so all are suspect.
func attempt(inUse func() []*segment, work func()) (damaged []*segment) {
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
