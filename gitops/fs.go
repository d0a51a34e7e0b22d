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

// FS shows a commit, with changes laid over it, as a read-only file system. A
// link to a file is followed while it stays inside.
func (o *Objects) FS(commit OID, changes []Change) fs.FS { return treeFS{o, commit, changes} }

type treeFS struct {
	objects *Objects
	commit  OID
	changes []Change // by path
}

func (t treeFS) Open(name string) (fs.File, error) {
	info, err := t.stat(name)
	if err != nil {
		return nil, err
	}
	file := &treeFile{info: info}
	if info.IsDir() {
		file.entries, err = t.list(name)
	} else {
		var content []byte
		content, err = t.objects.ReadBlob(info.ID)
		file.Reset(content)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return file, nil
}

// Stat reads no content.
func (t treeFS) Stat(name string) (fs.FileInfo, error) { return t.stat(name) }

// Lstat follows no link.
func (t treeFS) Lstat(name string) (fs.FileInfo, error) {
	blob, err := t.find(name)
	if err == nil && !blob.Exists() {
		err = fs.ErrNotExist
	}
	if err != nil {
		return nil, &fs.PathError{Op: "lstat", Path: name, Err: err}
	}
	return treeInfo{t.objects, TreeEntry{path.Base(name), blob}}, nil
}

// ReadLink returns the target of a link.
func (t treeFS) ReadLink(name string) (string, error) {
	blob, err := t.find(name)
	if err != nil || blob.Mode != ModeSymlink {
		return "", &fs.PathError{Op: "readlink", Path: name, Err: cmp.Or(err, fs.ErrInvalid)}
	}
	target, err := t.objects.ReadBlob(blob.ID)
	return string(target), err
}

func (t treeFS) stat(name string) (treeInfo, error) {
	const mostLinks = 8
	at := name
	for links := 0; links < mostLinks && fs.ValidPath(at); links++ {
		blob, err := t.find(at)
		if err == nil && blob.Mode == ModeSymlink {
			var target []byte
			target, err = t.objects.ReadBlob(blob.ID)
			if err == nil && !path.IsAbs(string(target)) {
				at = path.Join(path.Dir(at), string(target))
				continue
			}
		}
		if err != nil {
			return treeInfo{}, &fs.PathError{Op: "stat", Path: name, Err: err}
		}
		if blob.IsFile() || blob.Mode == ModeTree && links == 0 {
			return treeInfo{t.objects, TreeEntry{path.Base(name), blob}}, nil
		}
		break
	}
	return treeInfo{}, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrNotExist}
}

func (t treeFS) find(name string) (Blob, error) {
	if name == "." {
		return Blob{ID: t.commit, Mode: ModeTree}, nil
	}
	change, changed := ChangeAt(t.changes, name)
	if change.New.Exists() {
		return change.New, nil
	}
	blob, err := t.objects.EntryAt(t.commit, name)
	if changed {
		blob = Blob{}
	}
	if blob.Mode != ModeTree && slices.ContainsFunc(t.changes, func(c Change) bool { return c.New.Exists() && strings.HasPrefix(c.Path, name+"/") }) {
		blob = Blob{Mode: ModeTree}
	}
	return blob, err
}

func (t treeFS) list(dir string) ([]fs.DirEntry, error) {
	folder, err := t.find(dir)
	if err != nil {
		return nil, err
	}
	committed, err := t.objects.readTree(folder.ID)
	blobs := map[string]Blob{}
	for _, entry := range committed {
		blobs[entry.Name] = entry.Blob
	}
	for _, change := range t.changes {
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
			entries = append(entries, fs.FileInfoToDirEntry(treeInfo{t.objects, TreeEntry{name, blob}}))
		}
	}
	return entries, err
}

type treeInfo struct {
	objects *Objects
	TreeEntry
}

func (i treeInfo) Name() string       { return i.TreeEntry.Name }
func (i treeInfo) IsDir() bool        { return i.TreeEntry.Mode == ModeTree }
func (i treeInfo) ModTime() time.Time { return time.Time{} }
func (i treeInfo) Sys() any           { return nil }

func (i treeInfo) Size() (size int64) {
	if !i.IsDir() {
		size, _ = i.objects.BlobSize(i.ID) // reading the file reports the same failure
	}
	return size
}

func (i treeInfo) Mode() fs.FileMode {
	return map[Mode]fs.FileMode{ModeTree: fs.ModeDir | 0o111, ModeSymlink: fs.ModeSymlink}[i.TreeEntry.Mode] | 0o444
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
