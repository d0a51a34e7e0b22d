package gitops

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// WorktreeFS is the files of a worktree on disk. It follows a link only to another of them:
// never out of the worktree, nor into git's own folder, whose config may hold a password.
type WorktreeFS struct{ root *os.Root }

// OpenWorktreeFS opens the worktree whose root is dir. The caller closes it.
func OpenWorktreeFS(dir string) (*WorktreeFS, error) {
	resolved, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(resolved)
	return &WorktreeFS{root}, err
}

// OpenInWorktree opens one file of a [WorktreeFS].
func OpenInWorktree(dir, name string) (fs.File, error) {
	files, err := OpenWorktreeFS(dir)
	if err != nil {
		return nil, err
	}
	defer files.Close()
	return files.Open(name)
}

var errIntoGitFolder = errors.New("a link leads into git's own folder")

// Open opens a file or a folder for reading.
func (w *WorktreeFS) Open(name string) (fs.File, error) {
	file, err := w.root.FS().Open(name)
	if err != nil {
		return nil, err
	}
	resolved, err := filepath.EvalSymlinks(filepath.Join(w.root.Name(), filepath.FromSlash(name)))
	if err == nil && inGitFolder(filepath.ToSlash(strings.TrimPrefix(resolved, w.root.Name()))) {
		err = &fs.PathError{Op: "open", Path: name, Err: errIntoGitFolder}
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// Stat reads no content.
func (w *WorktreeFS) Stat(name string) (fs.FileInfo, error) { return fs.Stat(w.root.FS(), name) }

// Close lets go of the worktree. Files that are open stay so.
func (w *WorktreeFS) Close() error { return w.root.Close() }

func inGitFolder(path string) bool {
	return slices.ContainsFunc(strings.Split(path, "/"), func(name string) bool { return strings.EqualFold(name, ".git") })
}
