package checker

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"

	"gitgm/gitops"
	"gitgm/gitops/store"
)

// Tree is all the files of one side, or of a merge. One goroutine uses it.
//
// Its methods return no errors. What cannot be read counts as absent, and Err then tells
// package breaks that no fault in this tree can be trusted.
type Tree struct {
	// LinesWith is [Tree.ChangedWith] by the changed lines alone, so that it tells a new member
	// from the old ones beside it. With "" it lists each changed file.
	LinesWith func(word string) []string
	// Asked, when not nil, gathers each file and folder that the checker asks about.
	Asked map[string]bool

	library    *Library
	files      gitops.Files
	changed    func(word string) []string
	remembered map[any]any
	err        error
}

// NewTree shows files to a checker. The function answers [Tree.ChangedWith].
func NewTree(library *Library, files gitops.Files, changed func(word string) []string) *Tree {
	return &Tree{LinesWith: changed, library: library, files: files, changed: changed, remembered: map[any]any{}}
}

// Err returns the first failure to read.
func (t *Tree) Err() error { return t.err }

func (t *Tree) note(name string, err error) {
	if t.Asked != nil {
		t.Asked[name] = true
	}
	if err != nil {
		t.err = cmp.Or(t.err, fmt.Errorf("cannot read %s: %w", name, err))
	}
}

// Blob returns what stands at a path, and reads no content. A folder counts as nothing.
func (t *Tree) Blob(name string) gitops.Blob {
	blob, err := t.files.Blob(name)
	t.note(name, err)
	return blob
}

// File returns the regular file at a path, or nil.
func (t *Tree) File(name string) *File {
	file, err := t.library.File(name, t.Blob(name))
	t.note(name, err)
	return file
}

// Text returns the content of the regular file at a path, or "".
func (t *Tree) Text(name string) string {
	file := t.File(name)
	if file == nil {
		return ""
	}
	return file.Text
}

// Mode says what stands at a path: a file, a folder, a link, a submodule, or with 0 nothing.
// A link or a submodule may hold anything.
func (t *Tree) Mode(name string) gitops.Mode {
	entry, err := t.files.Entry(name)
	t.note(name, err)
	return entry.Mode
}

type listKey string

// List returns the paths of the files and of the folders in a folder, sorted. The root is ".".
func (t *Tree) List(folder string) (files, folders []string) {
	listed := Remember(t, listKey(folder), func() (listed [2][]string) {
		if t.Mode(folder) != gitops.ModeTree {
			return listed
		}
		entries, err := fs.ReadDir(t.files, folder)
		if !errors.Is(err, fs.ErrNotExist) {
			t.note(folder, err)
		}
		for _, entry := range entries {
			if entry.IsDir() {
				listed[1] = append(listed[1], path.Join(folder, entry.Name()))
			} else {
				listed[0] = append(listed[0], path.Join(folder, entry.Name()))
			}
		}
		return listed
	})
	return listed[0], listed[1]
}

// Nearest returns the file of this name in a folder or in the closest one above it, or nil.
func (t *Tree) Nearest(folder, name string) *File {
	for {
		file := t.File(path.Join(folder, name))
		if file != nil || folder == "." {
			return file
		}
		folder = path.Dir(folder)
	}
}

// ChangedWith lists the checker's files in which either side has changed a line that holds a word, or,
// unless that side is very large, a declaration with that Name or Owner.
// It is for declarations that no import leads to. The list is the same for the merge and both
// sides, so a path in it may be absent from this tree.
func (t *Tree) ChangedWith(word string) []string { return t.changed(word) }

// Remember works something out of a tree once. As with a context, the key should be of a type that is private to the caller.
func Remember[T any](t *Tree, key any, compute func() T) T {
	if value, known := t.remembered[key]; known {
		return value.(T)
	}
	value := compute()
	t.remembered[key] = value
	return value
}

// Cached keeps an answer on disk between runs. The key must hold all that the answer depends on, such as
// the checker's version and the ids of blobs. Only exported fields are kept.
func Cached[T any](t *Tree, kind string, key []string, compute func() T) T {
	value, _ := store.Cached(t.library.Repo.Store, kind, key, func() (T, error) {
		value := compute()
		return value, t.err // which keeps an answer from a failed read out of the cache, and stays in the tree
	})
	return value
}
