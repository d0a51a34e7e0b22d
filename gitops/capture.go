package gitops

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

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

// capture reads the uncommitted files of one worktree.
type capture struct {
	repo         *Repo
	worktree     Worktree
	bytes, files int
}

// ReadPending compares a worktree's pending paths with its HEAD.
func (r *Repo) ReadPending(w Worktree, pending []Pending) ([]Change, error) {
	c := capture{repo: r, worktree: w}
	changes := make([]Change, len(pending))
	var needGit []*Change
	for i, p := range pending {
		blob, err := c.read(p)
		if err != nil {
			return nil, err
		}
		changes[i] = Change{p.Path, p.head, blob}
		if !p.inIndex && blob.IsFile() && r.mayBeConverted(w.Path, changes[i]) {
			needGit = append(needGit, &changes[i])
		}
	}
	if err := r.convert(w.Path, needGit); err != nil {
		return nil, err
	}
	return compose(nil, changes), nil
}

func (c *capture) read(p Pending) (Blob, error) {
	switch {
	case p.inIndex:
		return p.index, nil
	case p.diskMode == 0:
		return Blob{}, nil
	case p.diskMode == ModeSubmodule:
		out, err := c.repo.Git.Run(git.Command{Dir: filepath.Join(c.worktree.Path, p.Path), Args: []string{"rev-parse", "HEAD"}})
		return Blob{OID(bytes.TrimSpace(out)), ModeSubmodule}, err
	}
	blob, err := c.readFile(p)
	if errors.Is(err, fs.ErrNotExist) {
		return Blob{}, nil // deleted since git looked
	}
	return blob, err
}

func (c *capture) readFile(p Pending) (Blob, error) {
	file := diskFile{worktree: c.worktree.Path, path: p.Path}
	info, err := os.Lstat(file.location())
	if err != nil {
		return Blob{}, err
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		target, err := os.Readlink(file.location())
		return Blob{c.repo.Objects.Hold([]byte(filepath.ToSlash(target))), ModeSymlink}, err
	}
	if !info.Mode().IsRegular() {
		return Blob{}, nil
	}
	mode := p.diskMode
	if p.State == Untracked && info.Mode()&0o100 != 0 {
		if config, _ := c.repo.Config(); config.Bool("core.filemode") {
			mode = ModeExecutable
		}
	}
	if info.Size() <= maxHeldFile && c.bytes < maxHeldBytes && c.files < maxHeldFiles {
		// A file that we may not read still counts as changed.
		if content, err := os.ReadFile(file.location()); !errors.Is(err, fs.ErrPermission) {
			c.bytes = c.bytes + len(content)
			c.files = c.files + 1
			return Blob{c.repo.Objects.Hold(content), mode}, err
		}
	}
	file.size = info.Size()
	standIn := c.repo.Objects.hashObject("unread", fmt.Append(nil, file, info.ModTime().UnixNano()))
	c.repo.Objects.HoldOnDisk(standIn, file)
	return Blob{standIn, mode}, nil
}

// mayBeConverted reports whether "git add" might store other bytes than those on disk.
func (r *Repo) mayBeConverted(worktree string, change Change) bool {
	content, held := r.Objects.Held(change.New.ID)
	if !held {
		return false
	}
	attributes := r.attributeFiles(worktree, change.Path)
	for _, conversion := range []string{"filter=", "ident", "working-tree-encoding"} {
		if strings.Contains(attributes, conversion) {
			return true
		}
	}
	if !bytes.Contains(content, []byte("\r\n")) {
		return false
	}
	// Git leaves CRLF alone in a file that was committed with it.
	if change.Old.IsFile() {
		old, _ := r.Objects.ReadBlob(change.Old.ID)
		return !bytes.Contains(old, []byte("\r\n"))
	}
	return true
}

// convert replaces each change's new content by what git would store: after autocrlf, LFS and the like.
func (r *Repo) convert(worktree string, changes []*Change) error {
	if len(changes) == 0 {
		return nil
	}
	paths := make([]string, len(changes))
	for i, change := range changes {
		paths[i] = change.Path
	}
	ids, err := r.Objects.storeFromDisk(worktree, paths)
	if err != nil {
		return err
	}
	for i, id := range ids {
		// Git writes nothing for content that the repository has already.
		if content, err := r.Objects.ReadScratch(id); err == nil {
			r.Objects.Hold(content)
		}
		changes[i].New.ID = id
	}
	return nil
}

// ReadIgnored makes uncommitted work of files that an ignore rule hides from Status.
func (r *Repo) ReadIgnored(w Worktree, paths []string) ([]Pending, []Change, error) {
	var pending []Pending
	for _, path := range slices.Sorted(slices.Values(paths)) {
		pending = append(pending, Pending{Path: path, State: Untracked, diskMode: ModeFile})
	}
	changes, err := r.ReadPending(w, pending)
	return pending, changes, err
}
