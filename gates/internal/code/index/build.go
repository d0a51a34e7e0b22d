package index

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"gitgm/gates/internal/code/source"
	"gitgm/gitops"
)

const (
	maxParts = 8
	// Reading fewer files is over before anyone looks.
	noticeable = 500
)

// progressMeter tells the user how many of some files have been indexed.
type progressMeter struct {
	report      func(task string, done, total int) // may be nil
	done, total int
}

func (m *progressMeter) reach(done int) {
	m.done = done
	isRound := done%100 == 0 || done == m.total
	if m.report != nil && m.total >= noticeable && isRound {
		m.report("indexing functions", done, m.total)
	}
}

// location is a blob in a segment.
type location struct {
	segment *segment
	blob    int
}

func locate(segments []*segment, k key) (location, bool) {
	for _, seg := range segments {
		if blob, found := seg.find(k); found {
			return location{seg, blob}, true
		}
	}
	return location{}, false
}

// entriesFor makes an entry for each distinct blob: from a segment that has it, or else from git.
func (s *Store) entriesFor(files []gitops.File, progress *progressMeter) (entries []*entry, lacking []gitops.File, err error) {
	defer progress.reach(progress.done + len(files))
	byKey := map[key]*entry{}
	var unread []*entry
	for _, file := range files {
		k := keyOf(file)
		if byKey[k] == nil {
			byKey[k] = &entry{key: k, id: file.ID}
			if at, found := locate(s.segments, k); found {
				byKey[k].functions = at.segment.storedFunctions(at.blob)
				entries = append(entries, byKey[k])
			} else {
				unread = append(unread, byKey[k])
			}
		}
		byKey[k].paths = append(byKey[k].paths, file.Path)
	}
	present, err := s.readAll(unread, progress)
	for i, e := range unread {
		if present[i] {
			entries = append(entries, e)
			continue
		}
		for _, path := range e.paths {
			lacking = append(lacking, gitops.File{Path: path, Blob: gitops.Blob{ID: e.id, Mode: gitops.ModeFile}})
		}
	}
	return entries, lacking, err
}

// readAll parses the entries' blobs on every core, and tells which of them git had.
func (s *Store) readAll(entries []*entry, progress *progressMeter) (present []bool, err error) {
	ids := make([]gitops.OID, len(entries))
	for i, e := range entries {
		ids[i] = e.id
	}
	type job struct {
		*entry
		content []byte
	}
	jobs := make(chan job, 64)
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(entries)) {
		workers.Go(func() {
			for j := range jobs {
				var problem error
				j.functions, problem = read(j.paths[0], j.content)
				if problem != nil {
					s.repo.Store.Logger("index").Warn("a file was not read in full", "path", j.paths[0], "problem", problem)
				}
			}
		})
	}
	present = make([]bool, len(entries))
	err = s.repo.Objects.EachBlob(ids, source.MaxSize, func(i int, content []byte) {
		progress.reach(progress.done + 1)
		present[i] = true
		jobs <- job{entries[i], content}
	})
	close(jobs)
	workers.Wait()
	return present, err
}

// ensureIndexed sees to it that the tree or some part holds each file, and returns those that git lacks.
func (s *Store) ensureIndexed(tree tree, files []gitops.File) (lacking []gitops.File, err error) {
	parts := s.named(partPrefix)
	known := slices.Concat(tree, parts)
	wanted := map[key]bool{}
	var fresh []gitops.File
	for _, file := range files {
		k := keyOf(file)
		if at, found := locate(known, k); !found {
			fresh = append(fresh, file)
		} else if !isTree(at.segment.name) {
			wanted[k] = true
		}
	}
	if len(fresh) == 0 {
		return nil, nil
	}
	entries, lacking, err := s.entriesFor(fresh, &progressMeter{report: s.progress, total: len(fresh)})
	if err != nil || len(entries) == 0 {
		return lacking, err
	}
	var merged []*segment
	if len(parts) >= maxParts {
		merged = toMerge(parts, wanted)
		entries = append(entries, wantedEntries(merged, wanted)...)
		s.files.Sweep()
	}
	sum := sha256.New()
	for _, e := range entries {
		e.paths = nil
		fmt.Fprintln(sum, e.key)
	}
	s.drop(merged...)
	s.add(encode(fmt.Sprintf("%s%x", partPrefix, sum.Sum(nil)[:12]), entries))
	return lacking, nil
}

// toMerge spares the parts that are large and still in use, so that no blob is copied often.
func toMerge(parts []*segment, wanted map[key]bool) []*segment {
	parts = slices.SortedFunc(slices.Values(parts), func(a, b *segment) int { return cmp.Compare(len(a.data), len(b.data)) })
	var merged []*segment
	size := 0
	for i, part := range parts {
		used := 0
		for blob := range part.blobs {
			if wanted[part.keyOf(blob)] {
				used++
			}
		}
		if i <= len(parts)-maxParts/2 || len(part.data) <= size || used*4 < part.blobs {
			merged = append(merged, part)
			size += len(part.data)
		}
	}
	return merged
}

// wantedEntries carries the wanted blobs out of parts, each once.
func wantedEntries(parts []*segment, wanted map[key]bool) []*entry {
	var entries []*entry
	for _, part := range parts {
		for blob := range part.blobs {
			if k := part.keyOf(blob); wanted[k] {
				id, _ := part.filesOf(blob)
				entries = append(entries, &entry{key: k, id: id, functions: part.storedFunctions(blob)})
				delete(wanted, k)
			}
		}
	}
	return entries
}
