package uncommitted

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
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
	repo                 *gitops.Repo
	worktree             gitops.Worktree
	heldBytes, heldFiles int
}

// Read returns how the files of a Status differ from the worktree's HEAD. The Repo's Objects can then read their content.
func Read(r *gitops.Repo, w gitops.Worktree, files []gitops.Uncommitted) ([]gitops.Change, error) {
	reader := reader{repo: r, worktree: w}
	changes := make([]gitops.Change, len(files))
	var toConvert []*gitops.Change
	for i, file := range files {
		blob, err := reader.blobOf(file)
		if err != nil {
			return nil, err
		}
		changes[i] = gitops.Change{Path: file.Path, Old: file.Head, New: blob}
		if !file.InIndex && blob.IsFile() && reader.mayBeConverted(changes[i]) {
			toConvert = append(toConvert, &changes[i])
		}
	}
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

func (r *reader) blobOf(file gitops.Uncommitted) (gitops.Blob, error) {
	switch {
	case file.InIndex:
		return file.Index, nil
	case file.DiskMode == 0:
		return gitops.Blob{}, nil
	case file.DiskMode == gitops.ModeSubmodule:
		head, err := r.repo.Git.Output(git.Command{Dir: r.location(file.Path), Args: []string{"rev-parse", "HEAD"}})
		return gitops.Blob{ID: gitops.OID(head), Mode: gitops.ModeSubmodule}, err
	}
	blob, err := r.blobOnDisk(file)
	if errors.Is(err, fs.ErrNotExist) {
		return gitops.Blob{}, nil // deleted since git listed it
	}
	return blob, err
}

func (r *reader) blobOnDisk(file gitops.Uncommitted) (gitops.Blob, error) {
	objects := r.repo.Objects
	location := r.location(file.Path)
	info, err := os.Lstat(location)
	if err != nil {
		return gitops.Blob{}, err
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		target, err := os.Readlink(location)
		return gitops.Blob{ID: objects.Hold([]byte(filepath.ToSlash(target))), Mode: gitops.ModeSymlink}, err
	}
	if !info.Mode().IsRegular() {
		return gitops.Blob{}, nil
	}
	mode := file.DiskMode
	if file.State == gitops.Untracked && isExecutable(info) && r.repo.Config().Bool("core.filemode") {
		mode = gitops.ModeExecutable
	}
	if info.Size() <= maxHeldFile && r.heldBytes < maxHeldBytes && r.heldFiles < maxHeldFiles {
		content, err := os.ReadFile(location)
		// A file that we may not read still counts as changed.
		if !errors.Is(err, fs.ErrPermission) {
			r.heldBytes += len(content)
			r.heldFiles++
			return gitops.Blob{ID: objects.Hold(content), Mode: mode}, err
		}
	}
	return gitops.Blob{ID: objects.HoldOnDisk(r.worktree.Path, file.Path, info), Mode: mode}, nil
}

func isExecutable(info fs.FileInfo) bool { return info.Mode()&0o100 != 0 }

// convertingAttributes make git store other bytes than those on disk.
var convertingAttributes = []string{"filter=", "ident", "working-tree-encoding"}

// mayBeConverted reports whether "git add" might store other bytes than those on disk.
func (r *reader) mayBeConverted(change gitops.Change) bool {
	content, held := r.repo.Objects.Held(change.New.ID)
	if !held {
		return false
	}
	attributes := r.repo.AttributeFiles(r.worktree.Path, change.Path)
	if slices.ContainsFunc(convertingAttributes, func(name string) bool { return strings.Contains(attributes, name) }) {
		return true
	}
	if !bytes.Contains(content, []byte("\r\n")) {
		return false
	}
	if !change.Old.IsFile() {
		return true
	}
	// Git leaves CRLF alone in a file that was committed with it.
	old, err := r.repo.Objects.ReadBlob(change.Old.ID)
	return err != nil || !bytes.Contains(old, []byte("\r\n"))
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
	return now != last.Index && !r.mayBeConverted(gitops.Change{Path: last.Path, New: now})
}
