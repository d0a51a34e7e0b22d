package breaks

import (
	"fmt"
	"slices"
	"sync"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
	"gitgm/gitops"
	"gitgm/gitops/store"
)

// Side is one set of changes: a lane's, or what the base has gained. It remembers what was
// read of it, so use one Side for all comparisons. It is safe for concurrent use.
type Side struct {
	Changes []gitops.Change
	// Files are the side's files, with the changes made.
	Files  gitops.Files
	Reader Reader

	// Store keeps the outline of the changes between processes.
	Store store.Store
	// CacheKey stands for all, besides Changes, that Reader.Handwritten depends on.
	CacheKey string

	outline lazy[outline]
	slots   lazy[[]takenSlot]
}

// Reader reads the versions of a side's files.
type Reader interface {
	// Text returns a blob's text, or "" for what is no file.
	Text(blob gitops.Blob) (string, error)
	// Parse returns nil for what is no source code.
	Parse(path string, blob gitops.Blob) (*source.File, error)
	// Handwritten parses the changes whose names count: not those of generated or vendored
	// files. With an error it returns the ones that it could read.
	Handwritten(changes []gitops.Change) ([]Edit, error)
}

// Edit is a source file before and after a change. Before is nil for a new file, and After for a deleted one.
type Edit struct {
	Path          string
	Before, After *source.File
}

// lazy is a value that is worked out once, on first use.
type lazy[T any] struct {
	once  sync.Once
	value T
	err   error
}

func (l *lazy[T]) get(compute func() (T, error)) (T, error) {
	l.once.Do(func() { l.value, l.err = compute() })
	return l.value, l.err
}

// readOutline loads the outline of the side's changes, or makes it. With an error it covers the files that could be read.
func (s *Side) readOutline() (outline, error) {
	changes := slices.DeleteFunc(slices.Clone(s.Changes), func(change gitops.Change) bool { return !source.MayHoldCode(change.Path) })
	if len(changes) == 0 {
		return outline{}, nil
	}
	key := []string{outlineVersion, language.Digest(), fmt.Sprint(source.Version, changes), s.CacheKey}
	return store.Cached(s.Store, "outline", key, func() (outline, error) {
		edits, err := s.Reader.Handwritten(changes)
		return newOutline(edits), err
	})
}
