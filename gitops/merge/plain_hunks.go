package merge

import (
	"sync"

	"gitgm/gitops"
	"gitgm/gitops/store"
)

type hunksKey struct{}

// knownHunks has a table for each path. Its lock keeps two lanes from asking git for the same diffs at once.
type knownHunks struct {
	sync.Mutex
	byPath map[string]*store.Table[[]gitops.Hunk]
}

// fillHunks gives each side of each file its hunks, with at most one git process. One that git cannot compare gets none.
func fillHunks(r *gitops.Repo, files [][]plainFile) {
	known := gitops.Remember(r, hunksKey{}, func() *knownHunks {
		return &knownHunks{byPath: map[string]*store.Table[[]gitops.Hunk]{}}
	})
	known.Lock()
	defer known.Unlock()
	type version struct {
		path string
		gitops.BlobPair
	}
	var missing []version
	var pairs []gitops.BlobPair
	waiting := map[version][]*plainSide{}
	for _, ofTrial := range files {
		for i := range ofTrial {
			file := &ofTrial[i]
			for _, side := range []*plainSide{&file.ours, &file.theirs} {
				v := version{file.path, gitops.BlobPair{Old: file.base.ID, New: side.id}}
				hunks, isKnown := known.table(r, v.path).Get(string(v.Old + v.New))
				if isKnown {
					side.hunks = hunks
					continue
				}
				if waiting[v] == nil {
					missing = append(missing, v)
					pairs = append(pairs, v.BlobPair)
				}
				waiting[v] = append(waiting[v], side)
			}
		}
	}
	if len(pairs) == 0 {
		return
	}
	found, _ := r.Objects.MergeHunks(pairs) // with a failure it finds nothing
	for i, hunks := range found {
		v := missing[i]
		known.table(r, v.path).Put(string(v.Old+v.New), hunks)
		for _, side := range waiting[v] {
			side.hunks = hunks
		}
	}
	for _, table := range known.byPath {
		table.Save()
	}
}

func (k *knownHunks) table(r *gitops.Repo, path string) *store.Table[[]gitops.Hunk] {
	if k.byPath[path] == nil {
		k.byPath[path] = store.OpenTable[[]gitops.Hunk](r.Store, "hunks", path)
	}
	return k.byPath[path]
}
