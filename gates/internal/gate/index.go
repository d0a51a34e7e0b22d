package gate

import (
	"gitgm/gates/internal/code/index"
	"gitgm/gitops"
)

type indexStoreKey struct{}

// IndexStore returns the stored index of functions, which all subjects share.
func (s *Inputs) IndexStore() *index.Store {
	store, _ := Shared(s, indexStoreKey{}, func() (*index.Store, error) { return index.Open(s.Repo, s.Progress), nil }) // it cannot fail
	return store
}

type indexKey struct{ subject *Subject }

// Index returns the functions that the subject can see. Nothing is indexed until the first search.
func (s *Subject) Index() *index.Index {
	x, _ := Shared(s.Inputs, indexKey{s}, func() (*index.Index, error) { // it cannot fail
		var atWork, bare []*gitops.Lane
		for _, other := range s.Others {
			if s.IsBare(other) {
				bare = append(bare, other)
			} else {
				atWork = append(atWork, other)
			}
		}
		return s.IndexStore().For(s.Lane, append(atWork, bare...), indexFilter{s.Inputs}), nil
	})
	return x
}

// indexFilter is an index.Filter that goes by the settings and by each file's origin.
type indexFilter struct{ inputs *Inputs }

func (f indexFilter) Ignores(path string) bool { return f.inputs.Config.Ignores(path) }

func (f indexFilter) IsManaged(lane *gitops.Lane, change gitops.Change) bool {
	return f.inputs.IsManaged(lane, change)
}

func (f indexFilter) IsGeneratedOrVendored(lane *gitops.Lane, path string) bool {
	origin, _ := f.inputs.DeclaredOrigin(lane, path)
	return origin != Handwritten
}
