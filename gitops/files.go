package gitops

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"strings"
)

// Files is the read-only view of the files of a commit, a lane or a merged tree.
//
// Blob, Read and List go by what git records, and follow no link. Files is also an
// [fs.FS], which follows a link to a file as long as it stays inside.
type Files struct {
	objects *Objects
	root    OID      // a commit or a tree; empty for no files
	changes []Change // laid over root, sorted by path
}

// FilesAt shows a commit or a tree, which may lie in the scratch store. The empty OID shows no files.
func (r *Repo) FilesAt(commitOrTree OID) Files {
	return Files{objects: r.Objects, root: commitOrTree}
}

// FilesOf shows a lane as it is now, with its uncommitted changes.
func (r *Repo) FilesOf(lane *Lane) Files {
	return Files{objects: r.Objects, root: lane.Head, changes: lane.SinceHead()}
}

// With shows the files as they would be after these changes, which are sorted by path.
func (f Files) With(changes []Change) Files {
	untouched := slices.DeleteFunc(slices.Clone(f.changes), func(earlier Change) bool {
		_, again := ChangeAt(changes, earlier.Path)
		return again
	})
	f.changes = SortChanges(append(untouched, changes...))
	return f
}

// Blob returns what stands at a path. A folder counts as nothing.
func (f Files) Blob(path string) (Blob, error) {
	if change, ok := ChangeAt(f.changes, path); ok {
		return change.New, nil
	}
	entry, err := f.objects.entryAt(f.root, path)
	if entry.Mode == ModeTree {
		return Blob{}, err
	}
	return entry, err
}

// Entry is like Blob, but finds folders too. A folder's ID takes no account of uncommitted changes.
func (f Files) Entry(path string) (Blob, error) {
	if path == "." {
		return Blob{ID: f.root, Mode: ModeTree}, nil
	}
	change, changed := ChangeAt(f.changes, path)
	if change.New.Exists() {
		return change.New, nil
	}
	entry, err := f.objects.entryAt(f.root, path)
	if changed {
		entry = Blob{}
	}
	addsInside := func(c Change) bool { return c.New.Exists() && strings.HasPrefix(c.Path, path+"/") }
	if entry.Mode != ModeTree && slices.ContainsFunc(f.changes, addsInside) {
		entry = Blob{Mode: ModeTree}
	}
	return entry, err
}

// Read returns the content of a regular file, or [fs.ErrNotExist]. The caller must not change it.
func (f Files) Read(path string) ([]byte, error) {
	blob, err := f.Blob(path)
	if err != nil {
		return nil, err
	}
	if !blob.IsFile() {
		return nil, &fs.PathError{Op: "read", Path: path, Err: fs.ErrNotExist}
	}
	return f.objects.ReadBlob(blob.ID)
}

// List returns every file, link and submodule, sorted by path.
func (f Files) List() ([]File, error) {
	files, err := f.objects.listTree(f.root)
	if err != nil || len(f.changes) == 0 {
		return files, err
	}
	files = slices.DeleteFunc(files, func(file File) bool {
		_, changed := ChangeAt(f.changes, file.Path)
		return changed
	})
	for _, change := range f.changes {
		if change.New.Exists() {
			files = append(files, File{Path: change.Path, Blob: change.New})
		}
	}
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	return files, nil
}

// Attributes answers from the .gitattributes among the files. Keep the result: it remembers what it has parsed.
func (f Files) Attributes() *Attributes { return &Attributes{read: f.Read} }

// ContentID names what some files and folders of a commit hold, for a cache's key. It is empty if there are none.
func (f Files) ContentID(paths ...string) (string, error) {
	var id strings.Builder
	for _, name := range paths {
		info, err := f.stat(name)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return "", err
		}
		id.WriteString(name + " " + string(info.ID) + "\n")
	}
	return id.String(), nil
}

// Propose returns the changes that writing these contents would make. A nil content deletes the file.
func (f Files) Propose(contents map[string][]byte) ([]Change, error) {
	var changes []Change
	for path, content := range contents {
		old, err := f.Blob(path)
		if err != nil {
			return nil, err
		}
		change := Change{Path: path, Old: old}
		if content != nil {
			change.New = f.replacement(old, content)
		}
		if change.New != old {
			changes = append(changes, change)
		}
	}
	return SortChanges(changes), nil
}

// replacement returns the blob that git would store for content that is written over old.
func (f Files) replacement(old Blob, content []byte) Blob {
	if !old.IsFile() {
		return Blob{ID: f.objects.Hold(content), Mode: ModeFile}
	}
	// Where git holds LF, it will turn the CRLF of a checkout back into LF.
	stored, _ := f.objects.ReadBlob(old.ID) // a blob that this clone lacks counts as LF
	if !bytes.Contains(stored, []byte("\r\n")) {
		content = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
	}
	return Blob{ID: f.objects.Hold(content), Mode: old.Mode}
}
