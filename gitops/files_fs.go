package gitops

import (
	"bytes"
	"cmp"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"
)

// Open opens a file or a folder, as [fs.FS] asks.
func (f Files) Open(name string) (fs.File, error) {
	info, err := f.stat(name)
	if err != nil {
		return nil, err
	}
	file := &treeFile{info: info}
	if info.IsDir() {
		file.entries, err = f.readDir(name)
	} else {
		var content []byte
		content, err = f.objects.ReadBlob(info.ID)
		file.Reset(content)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return file, nil
}

// Stat reads no content.
func (f Files) Stat(name string) (fs.FileInfo, error) { return f.stat(name) }

// Lstat follows no link.
func (f Files) Lstat(name string) (fs.FileInfo, error) {
	blob, err := f.Entry(name)
	if err == nil && !blob.Exists() {
		err = fs.ErrNotExist
	}
	if err != nil {
		return nil, &fs.PathError{Op: "lstat", Path: name, Err: err}
	}
	return treeInfo{f.objects, treeEntry{path.Base(name), blob}}, nil
}

// ReadLink returns the target of a link.
func (f Files) ReadLink(name string) (string, error) {
	blob, err := f.Entry(name)
	if err != nil || blob.Mode != ModeSymlink {
		return "", &fs.PathError{Op: "readlink", Path: name, Err: cmp.Or(err, fs.ErrInvalid)}
	}
	target, err := f.objects.ReadBlob(blob.ID)
	return string(target), err
}

func (f Files) stat(name string) (treeInfo, error) {
	const mostLinks = 8
	at := name
	for links := 0; links < mostLinks && fs.ValidPath(at); links++ {
		blob, err := f.Entry(at)
		if err == nil && blob.Mode == ModeSymlink {
			var target []byte
			target, err = f.objects.ReadBlob(blob.ID)
			if err == nil && !path.IsAbs(string(target)) {
				at = path.Join(path.Dir(at), string(target))
				continue
			}
		}
		if err != nil {
			return treeInfo{}, &fs.PathError{Op: "stat", Path: name, Err: err}
		}
		isFolder := blob.Mode == ModeTree && links == 0 // a link to a folder is not followed
		if blob.IsFile() || isFolder {
			return treeInfo{f.objects, treeEntry{path.Base(name), blob}}, nil
		}
		break
	}
	return treeInfo{}, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrNotExist}
}

func (f Files) readDir(dir string) ([]fs.DirEntry, error) {
	folder, err := f.Entry(dir)
	if err != nil {
		return nil, err
	}
	committed, err := f.objects.readTree(folder.ID)
	blobs := map[string]Blob{}
	for _, entry := range committed {
		blobs[entry.Name] = entry.Blob
	}
	for _, change := range f.changes {
		rest, inside := strings.CutPrefix(change.Path, strings.TrimPrefix(dir+"/", "./"))
		if name, _, deeper := strings.Cut(rest, "/"); inside && !deeper {
			blobs[name] = change.New
		} else if inside && change.New.Exists() {
			blobs[name] = Blob{Mode: ModeTree}
		}
	}
	var entries []fs.DirEntry
	for _, name := range slices.Sorted(maps.Keys(blobs)) {
		if blob := blobs[name]; blob.Exists() && blob.Mode != ModeSubmodule {
			entries = append(entries, fs.FileInfoToDirEntry(treeInfo{f.objects, treeEntry{name, blob}}))
		}
	}
	return entries, err
}

type treeInfo struct {
	objects *Objects
	treeEntry
}

func (i treeInfo) Name() string       { return i.treeEntry.Name }
func (i treeInfo) IsDir() bool        { return i.treeEntry.Mode == ModeTree }
func (i treeInfo) ModTime() time.Time { return time.Time{} }
func (i treeInfo) Sys() any           { return nil }

func (i treeInfo) Size() (size int64) {
	if !i.IsDir() {
		size, _ = i.objects.BlobSize(i.ID) // reading the file reports the same failure
	}
	return size
}

func (i treeInfo) Mode() fs.FileMode {
	return map[Mode]fs.FileMode{ModeTree: fs.ModeDir | 0o111, ModeSymlink: fs.ModeSymlink}[i.treeEntry.Mode] | 0o444
}

type treeFile struct {
	bytes.Reader
	info    treeInfo
	entries []fs.DirEntry
}

func (f *treeFile) Stat() (fs.FileInfo, error) { return f.info, nil }
func (f *treeFile) Close() error               { return nil }

func (f *treeFile) ReadDir(n int) ([]fs.DirEntry, error) {
	if n > 0 && len(f.entries) == 0 {
		return nil, io.EOF
	}
	if n <= 0 || n > len(f.entries) {
		n = len(f.entries)
	}
	entries := f.entries[:n]
	f.entries = f.entries[n:]
	return entries, nil
}
