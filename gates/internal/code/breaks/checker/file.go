package checker

import (
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/once"
	"gitgm/gitops"
)

// Library reads files for all trees, each version once. It is safe for concurrent use.
type Library struct {
	Repo *gitops.Repo
	// Parse is shared with the other gates. It returns nil for what is no source code.
	Parse func(path string, blob gitops.Blob) (*source.File, error)

	files once.Values
}

// File is one version of a file.
type File struct {
	Path string
	Blob gitops.Blob
	// Text is UTF-8 with LF at the ends of lines. It is empty if the file is TooLarge.
	Text string
	// TooLarge is set for a file over [source.MaxSize], which may declare anything.
	TooLarge bool

	library *Library
	derived once.Values
}

// File reads a version of a file. It returns nil for what is no regular file.
func (l *Library) File(path string, blob gitops.Blob) (*File, error) {
	if !blob.IsFile() {
		return nil, nil
	}
	return once.Get(&l.files, gitops.File{Path: path, Blob: blob}, func() (*File, error) { return l.ReadOnce(path, blob) })
}

// ReadOnce is File for a regular file that need not be kept in memory.
func (l *Library) ReadOnce(path string, blob gitops.Blob) (*File, error) {
	size, err := l.Repo.Objects.BlobSize(blob.ID)
	if err != nil {
		return nil, err
	}
	file := &File{Path: path, Blob: blob, TooLarge: size > source.MaxSize, library: l}
	if file.TooLarge {
		return file, nil
	}
	content, err := l.Repo.Objects.ReadBlob(blob.ID)
	if err != nil {
		return nil, err
	}
	file.Text = source.Decode(content)
	return file, nil
}

// Source returns the file's tokens and functions, or nil if it is no source code or cannot be read in full.
func (f *File) Source() *source.File {
	parsed, err := f.library.Parse(f.Path, f.Blob)
	if err != nil || parsed == nil || parsed.Problem != nil {
		return nil
	}
	return parsed
}

// Derive works something out of a file once, for all the trees that hold this version of it.
// As with a context, the key should be of a type that is private to the caller.
// The result is shared between goroutines, so nothing may change it afterwards.
func Derive[T any](file *File, key any, compute func() T) T {
	return once.Value(&file.derived, key, compute)
}
