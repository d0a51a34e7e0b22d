package index

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"gitgm/gates/internal/source"
	"gitgm/gitops"
)

const (
	// A tree's segment serves a commit that differs from it in this many files, or in an eighth of them.
	minDrift = 200
	maxTrees = 3
	maxParts = 8
	// Reading fewer files is over before anyone looks.
	noticeable = 500
)

// treeNear returns a segment with all files of this commit, or of one that differs little.
func (s *store) treeNear(commit gitops.OID) (*segment, error) {
	if tree := s.storedTreeNear(commit); tree != nil {
		return tree, nil
	}
	defer s.takeTurn()()
	s.load()
	if tree := s.storedTreeNear(commit); tree != nil {
		return tree, nil
	}
	started := time.Now()
	files, err := s.scene.Repo.ListFiles(commit)
	if err != nil {
		return nil, err
	}
	attributes := slices.DeleteFunc(slices.Clone(files), func(f gitops.File) bool { return !isAttributes(f) })
	entries, lacking, err := s.gather(slices.DeleteFunc(files, func(f gitops.File) bool { return !indexed(f) }))
	if err != nil {
		return nil, err
	}
	// The entry of key 0 lists the attributes files, and those that a partial clone lacks: each view tries them again.
	tree := encode(treePrefix+string(commit), append(entries, &entry{paths: spellFiles(append(lacking, attributes...))}))
	s.add(tree)
	s.scene.Repo.Logger("index").Info("indexed a tree", "commit", commit.Short(), "files", len(entries), "lacking", len(lacking), "functions", tree.functions, "took", time.Since(started))
	trees := s.named(treePrefix)
	s.drop(trees[min(len(trees), maxTrees):]...)
	s.sweep()
	return tree, nil
}

func spellFiles(files []gitops.File) []string {
	var spelled []string
	for _, file := range files {
		spelled = append(spelled, string(file.ID)+" "+file.Path)
	}
	return spelled
}

// unread lists a tree's attributes files, and the source files that could not be read when it was indexed.
func (s *segment) unread() []gitops.File {
	var files []gitops.File
	_, spelled := s.filesOf(0)
	for _, text := range spelled {
		id, path, _ := strings.Cut(text, " ")
		files = append(files, gitops.File{Path: path, Blob: gitops.Blob{ID: gitops.OID(id), Mode: gitops.ModeFile}})
	}
	return files
}

func (s *segment) commit() gitops.OID { return gitops.OID(strings.TrimPrefix(s.name, treePrefix)) }

func (s *store) storedTreeNear(commit gitops.OID) *segment {
	for _, tree := range s.named(treePrefix) {
		// A commit that git has since pruned gives an error, and is of no more use.
		if drift, err := s.scene.Repo.Diff(tree.commit(), commit); err == nil && len(drift) <= max(minDrift, tree.blobs/8) {
			return tree
		}
	}
	return nil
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

// gather makes an entry for each distinct blob: from a segment that has it, or else from git.
func (s *store) gather(files []gitops.File) (entries []*entry, lacking []gitops.File, err error) {
	byKey := map[key]*entry{}
	var unread []*entry
	for _, file := range files {
		k := keyOf(file)
		if byKey[k] == nil {
			byKey[k] = &entry{key: k, id: file.ID}
			if at, found := locate(s.segments, k); found {
				byKey[k].functions = at.segment.carry(at.blob)
				entries = append(entries, byKey[k])
			} else {
				unread = append(unread, byKey[k])
			}
		}
		byKey[k].paths = append(byKey[k].paths, file.Path)
	}
	present, err := s.readAll(unread)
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
func (s *store) readAll(entries []*entry) (present []bool, err error) {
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
				j.functions = read(j.paths[0], j.content)
			}
		})
	}
	progress := func(done int) {
		if s.scene.Progress != nil && len(entries) >= noticeable {
			s.scene.Progress("indexing functions", done, len(entries))
		}
	}
	present = make([]bool, len(entries))
	done := 0
	err = s.scene.Repo.EachBlob(ids, source.MaxSize, func(i int, content []byte) {
		if done%100 == 0 {
			progress(done)
		}
		present[i], done = true, done+1
		jobs <- job{entries[i], content}
	})
	close(jobs)
	workers.Wait()
	progress(len(entries))
	return present, err
}

// provide sees to it that the tree or some part holds each file, and returns those that git lacks.
func (s *store) provide(tree *segment, files []gitops.File) (lacking []gitops.File, err error) {
	known := append([]*segment{tree}, s.named(partPrefix)...)
	wanted := map[key]bool{}
	var fresh []gitops.File
	for _, file := range files {
		k := keyOf(file)
		if at, found := locate(known, k); !found {
			fresh = append(fresh, file)
		} else if at.segment != tree {
			wanted[k] = true
		}
	}
	if len(fresh) == 0 {
		return nil, nil
	}
	entries, lacking, err := s.gather(fresh)
	if err != nil || len(entries) == 0 {
		return lacking, err
	}
	var merged []*segment
	if len(known) > maxParts {
		merged = toMerge(known[1:], wanted)
		entries = append(entries, survivors(merged, wanted)...)
		s.sweep()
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
			merged, size = append(merged, part), size+len(part.data)
		}
	}
	return merged
}

// survivors carries the wanted blobs out of parts, each once.
func survivors(parts []*segment, wanted map[key]bool) []*entry {
	var entries []*entry
	for _, part := range parts {
		for blob := range part.blobs {
			if k := part.keyOf(blob); wanted[k] {
				id, _ := part.filesOf(blob)
				entries = append(entries, &entry{key: k, id: id, functions: part.carry(blob)})
				delete(wanted, k)
			}
		}
	}
	return entries
}
