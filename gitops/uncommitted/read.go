package uncommitted

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// Uncommitted files are read once, so that every gate sees the same content
// while an agent goes on writing. Past these limits a file gets a stand-in
// name, and is read only if something needs it.
const (
	maxHeldFile  = 4 << 20
	maxHeldBytes = 64 << 20
	maxHeldFiles = 5000
)

// reader reads the uncommitted files of one worktree.
type reader struct {
	repo      *gitops.Repo
	worktree  gitops.Worktree
	heldBytes int64
	heldFiles int
	known     readings
	// converts says of each folder whether its attributes may have git convert a file.
	converts map[string]bool
}

// Read returns how the files of a Status differ from the worktree's HEAD. The Repo's Objects can then read their content.
func Read(r *gitops.Repo, w gitops.Worktree, files []gitops.Uncommitted) ([]gitops.Change, error) {
	reader := reader{repo: r, worktree: w, known: loadReadings(r, w, files)}
	changes := make([]gitops.Change, len(files))
	var toConvert []*gitops.Change
	for i, file := range files {
		blob, read, err := reader.blobOf(i, file)
		if err != nil {
			return nil, err
		}
		changes[i] = gitops.Change{Path: file.Path, Old: file.Head, New: blob}
		if read.ID != "" && !read.IsStandIn && reader.mayBeConverted(changes[i], read.HasCRLF) {
			toConvert = append(toConvert, &changes[i])
		}
	}
	reader.known.save()
	if err := reader.convert(toConvert); err != nil {
		return nil, err
	}
	return gitops.Compose(nil, changes), nil
}

// ReadIgnored is Status and Read for files that an ignore rule hides.
func ReadIgnored(r *gitops.Repo, w gitops.Worktree, paths []string) ([]gitops.Uncommitted, []gitops.Change, error) {
	var files []gitops.Uncommitted
	for _, path := range slices.Sorted(slices.Values(paths)) {
		files = append(files, gitops.UntrackedFile(path))
	}
	changes, err := Read(r, w, files)
	return files, changes, err
}

func (r *reader) location(path string) string { return filepath.Join(r.worktree.Path, path) }

// blobOf returns what the worktree has for the i-th file of its status. The reading is zero unless that is a regular file on disk.
func (r *reader) blobOf(i int, file gitops.Uncommitted) (gitops.Blob, reading, error) {
	switch {
	case file.InIndex:
		return file.Index, reading{}, nil
	case file.DiskMode == 0:
		return gitops.Blob{}, reading{}, nil
	case file.DiskMode == gitops.ModeSubmodule:
		head, err := r.repo.Git.Output(git.Command{Dir: r.location(file.Path), Args: []string{"rev-parse", "HEAD"}})
		return gitops.Blob{ID: gitops.OID(head), Mode: gitops.ModeSubmodule}, reading{}, err
	}
	if last, isKnown := r.known.find(i, file.Path); isKnown && last.IsStandIn != r.hasRoomFor(last.Size) {
		r.holdAgain(last)
		return r.take(i, file, last), last, nil
	}
	blob, read, err := r.blobOnDisk(i, file)
	if errors.Is(err, fs.ErrNotExist) {
		return gitops.Blob{}, reading{}, nil // deleted since git listed it
	}
	return blob, read, err
}

func (r *reader) hasRoomFor(size int64) bool {
	return size <= maxHeldFile && r.heldBytes < maxHeldBytes && r.heldFiles < maxHeldFiles
}

func (r *reader) holdAgain(last reading) {
	if last.IsStandIn {
		r.repo.Objects.HoldOnDiskAs(last.ID, r.worktree.Path, last.Path, last.Size)
	} else {
		r.repo.Objects.HoldLater(last.ID, r.worktree.Path, last.Path, last.Size)
	}
}

// take counts a reading against the limits, remembers it, and makes a blob of it.
func (r *reader) take(i int, file gitops.Uncommitted, read reading) gitops.Blob {
	if !read.IsStandIn {
		r.heldBytes += read.Size
		r.heldFiles++
	}
	r.known.keep(i, read)
	if file.State == gitops.Untracked && read.IsExecutable && r.repo.Config().Bool("core.filemode") {
		return gitops.Blob{ID: read.ID, Mode: gitops.ModeExecutable}
	}
	return gitops.Blob{ID: read.ID, Mode: file.DiskMode}
}

func (r *reader) blobOnDisk(i int, file gitops.Uncommitted) (gitops.Blob, reading, error) {
	location := r.location(file.Path)
	info, err := os.Lstat(location)
	if err != nil {
		return gitops.Blob{}, reading{}, err
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		target, err := os.Readlink(location)
		return gitops.Blob{ID: r.repo.Objects.Hold([]byte(filepath.ToSlash(target))), Mode: gitops.ModeSymlink}, reading{}, err
	}
	if !info.Mode().IsRegular() {
		return gitops.Blob{}, reading{}, nil
	}
	read, err := r.readFile(file.Path, info)
	if err != nil {
		return gitops.Blob{}, reading{}, err
	}
	return r.take(i, file, read), read, nil
}

func (r *reader) readFile(path string, info fs.FileInfo) (reading, error) {
	read := reading{Path: path, Size: info.Size(), IsExecutable: isExecutable(info)}
	if r.hasRoomFor(read.Size) {
		content, err := os.ReadFile(r.location(path))
		// A file that we may not read still counts as changed.
		if !errors.Is(err, fs.ErrPermission) {
			read.ID = r.repo.Objects.Hold(content)
			read.HasCRLF = hasCRLF(content)
			return read, err
		}
	}
	read.ID = r.repo.Objects.HoldOnDisk(r.worktree.Path, path, info)
	read.IsStandIn = true
	return read, nil
}

func hasCRLF(content []byte) bool { return bytes.Contains(content, []byte("\r\n")) }

func isExecutable(info fs.FileInfo) bool { return info.Mode()&0o100 != 0 }

// convertingAttributes make git store other bytes than those on disk.
var convertingAttributes = []string{"filter=", "ident", "working-tree-encoding"}

// mayBeConverted reports whether "git add" might store other bytes than those on disk.
func (r *reader) mayBeConverted(change gitops.Change, withCRLF bool) bool {
	if r.hasConvertingAttributes(change.Path) {
		return true
	}
	if !withCRLF {
		return false
	}
	if !change.Old.IsFile() {
		return true
	}
	// Git leaves CRLF alone in a file that was committed with it.
	old, err := r.repo.Objects.ReadBlob(change.Old.ID)
	return err != nil || !hasCRLF(old)
}

func (r *reader) hasConvertingAttributes(file string) bool {
	folder, _ := path.Split(file)
	converts, isKnown := r.converts[folder]
	if isKnown {
		return converts
	}
	attributes := r.repo.AttributeFiles(r.worktree.Path, file)
	converts = slices.ContainsFunc(convertingAttributes, func(name string) bool { return strings.Contains(attributes, name) })
	if r.converts == nil {
		r.converts = map[string]bool{}
	}
	r.converts[folder] = converts
	return converts
}

// convert replaces each change's new content by what git would store: after autocrlf, LFS and the like.
func (r *reader) convert(changes []*gitops.Change) error {
	if len(changes) == 0 {
		return nil
	}
	paths := make([]string, len(changes))
	for i, change := range changes {
		paths[i] = change.Path
	}
	ids, err := r.repo.Objects.StoreFromDisk(r.worktree.Path, paths)
	if err != nil {
		return err
	}
	for i, id := range ids {
		// Held content can be written to the repository later, which that in the scratch store cannot.
		if content, err := r.repo.Objects.ReadBlob(id); err == nil {
			r.repo.Objects.Hold(content)
		}
		changes[i].New.ID = id
	}
	return nil
}

// isStillUnstaged reports whether git would repeat what it last said of a file with unstaged edits. In any doubt it is false.
func (r *reader) isStillUnstaged(last gitops.Uncommitted) bool {
	if last.State != gitops.Unstaged || last.DiskMode != gitops.ModeFile || last.Index.Mode != gitops.ModeFile {
		return false
	}
	location := r.location(last.Path)
	if resolved, err := filepath.EvalSymlinks(location); err != nil || resolved != location {
		return false
	}
	info, err := os.Lstat(location)
	if err != nil {
		return false
	}
	if !info.Mode().IsRegular() || isExecutable(info) || info.Size() > maxHeldFile {
		return false
	}
	content, err := os.ReadFile(location)
	if err != nil {
		return false
	}
	now := gitops.Blob{ID: r.repo.Objects.Hold(content), Mode: gitops.ModeFile}
	return now != last.Index && !r.mayBeConverted(gitops.Change{Path: last.Path, New: now}, hasCRLF(content))
}
