package breaks

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/once"
	"gitgm/gitops"
)

// Side is one set of changes: a lane's, or what the base has gained. It remembers what was
// read of it, so use one Side for all comparisons. It is safe for concurrent use.
type Side struct {
	name    string
	changes []gitops.Change
	files   func() (gitops.Files, error)
	owns    func(gitops.Change) bool
	read    *once.Values
}

// NewSide reads nothing yet. The name must stay the same while the side grows, so that only what is new to it is read again.
// Files gives its files with the changes made. Owns reports whether a fault in a changed file is its to mend, as one in generated code is not.
func NewSide(name string, changes []gitops.Change, files func() (gitops.Files, error), owns func(gitops.Change) bool) *Side {
	return &Side{name: name, changes: changes, files: sync.OnceValues(files), owns: owns, read: new(once.Values)}
}

// WithFiles is the same changes, made to other files.
func (s *Side) WithFiles(files func() (gitops.Files, error)) *Side {
	other := *s
	other.files = sync.OnceValues(files)
	return &other
}

type (
	changesKey struct{ checker *checker.Checker }
	perFileKey struct {
		checker *checker.Checker
		kind    string
	}
)

// changesFor lists the changes to a checker's files.
func (s *Side) changesFor(c *checker.Checker) []gitops.Change {
	return once.Value(s.read, changesKey{c}, func() (changes []gitops.Change) {
		for _, change := range s.changes {
			isLostAsset := c.Assets != nil && !change.New.Exists() && c.Assets(change.Path)
			if isLostAsset || c.Reads(change.Path) {
				changes = append(changes, change)
			}
		}
		return changes
	})
}

// fileFacts is what was worked out of one changed file.
type fileFacts[T any] struct {
	Path     string
	Old, New gitops.OID
	Facts    T
}

// perFile works something out of each of a side's changes to a checker's files. What the side's
// last run knew of the same change is taken over. With an error, it returns the files that it could read.
func perFile[T any](f *Finder, s *Side, c *checker.Checker, kind string, compute func(gitops.Change) (T, error)) ([]fileFacts[T], error) {
	return once.Get(s.read, perFileKey{c, kind}, func() ([]fileFacts[T], error) {
		changes := s.changesFor(c)
		if len(changes) == 0 {
			return nil, nil
		}
		entry := f.Library.Repo.Store.Cache(kind, s.name, versionOf(c))
		var known, all []fileFacts[T]
		entry.Load(&known)
		hasGrown := false
		var failures []error
		for _, change := range changes {
			i, isKnown := slices.BinarySearchFunc(known, change.Path, comparePath)
			if isKnown && known[i].Old == change.Old.ID && known[i].New == change.New.ID {
				all = append(all, known[i])
				continue
			}
			facts, err := compute(change)
			if err != nil {
				failures = append(failures, &Unread{Side: s, Path: change.Path, Cause: err})
				continue
			}
			hasGrown = true
			all = append(all, fileFacts[T]{change.Path, change.Old.ID, change.New.ID, facts})
		}
		if hasGrown {
			entry.Store(all)
		}
		return all, errors.Join(failures...)
	})
}

func comparePath[T any](file fileFacts[T], path string) int { return strings.Compare(file.Path, path) }

// version is part of the caches' keys: raise it when this package would answer differently.
const version = 3

func versionOf(c *checker.Checker) string {
	return fmt.Sprint(version, c.Name, c.Version, language.Digest(), source.Version)
}

// Unread is a changed file that could not be read. The breaks in the other files are still found.
type Unread struct {
	Side  *Side
	Path  string
	Cause error
}

func (u *Unread) Error() string { return fmt.Sprintf("cannot read %s: %v", u.Path, u.Cause) }
func (u *Unread) Unwrap() error { return u.Cause }
