package store

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// DraftSuffix ends the name of a draft: a file that is about to be renamed over another. One that a kill left is nobody's work.
const DraftSuffix = ".gm-new"

// File says where and how to write a file in one step: a reader sees all of the old content or all of the new.
type File struct {
	// Path names the file. Its folder must exist.
	Path string
	// Root, if set, is what Path is relative to. No link leads the write out of it.
	Root *os.Root
	// Mode is the file's permissions. Zero keeps those that it has, and leaves a new file's to the umask.
	Mode fs.FileMode
	// Sync waits for the disk. Set it for content that cannot be worked out again.
	Sync bool
	// Locked says that the caller holds a lock on the file. The draft then has
	// a fixed name, so the next write takes away one that a kill left.
	Locked bool
}

// Write replaces the file's content, or makes the file.
func (f File) Write(content []byte) error {
	return f.WriteFrom(bytes.NewReader(content))
}

// WriteFrom is Write for content that is streamed. If the stream fails, the file stays as it was.
func (f File) WriteFrom(content io.Reader) error {
	var files fileSystem = wholeDisk{}
	if f.Root != nil {
		files = f.Root
	}
	draft := filepath.Join(filepath.Dir(f.Path), "."+rand.Text()+DraftSuffix)
	if f.Locked {
		draft = f.Path + DraftSuffix
		_ = files.Remove(draft) // seldom there
	}
	err := f.writeDraft(files, draft, content)
	if err == nil {
		err = files.Rename(draft, f.Path)
	}
	if err != nil {
		_ = files.Remove(draft) // the first error is the one to tell
	}
	return err
}

func (f File) writeDraft(files fileSystem, name string, content io.Reader) error {
	mode := f.Mode
	if mode == 0 {
		if old, err := files.Stat(f.Path); err == nil {
			mode = old.Mode().Perm()
		}
	}
	draft, err := files.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, cmp.Or(mode, 0o666))
	if err != nil {
		return err
	}
	if mode != 0 {
		_ = draft.Chmod(mode) // undoes the umask; some file systems have no modes
	}
	_, err = io.Copy(draft, content)
	if err == nil && f.Sync {
		err = draft.Sync()
	}
	return errors.Join(err, draft.Close())
}

// fileSystem is what a write needs of an os.Root.
type fileSystem interface {
	OpenFile(name string, flag int, mode fs.FileMode) (*os.File, error)
	Stat(name string) (fs.FileInfo, error)
	Rename(from, to string) error
	Remove(name string) error
}

// wholeDisk is the fileSystem with no root.
type wholeDisk struct{}

func (wholeDisk) OpenFile(name string, flag int, mode fs.FileMode) (*os.File, error) {
	return os.OpenFile(name, flag, mode)
}
func (wholeDisk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }
func (wholeDisk) Rename(from, to string) error          { return os.Rename(from, to) }
func (wholeDisk) Remove(name string) error              { return os.Remove(name) }
