package uncommitted

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// capture reads the uncommitted files of one worktree.
type capture struct {
	repo         *gitops.Repo
	worktree     gitops.Worktree
	bytes, files int
}

// Read compares a worktree's pending paths with its HEAD.
func Read(r *gitops.Repo, w gitops.Worktree, pending []gitops.Uncommitted) ([]gitops.Change, error) {
	c := capture{repo: r, worktree: w}
	changes := make([]gitops.Change, len(pending))
	var needGit []*gitops.Change
	for i, p := range pending {
		blob, err := c.read(p)
		if err != nil {
			return nil, err
		}
		changes[i] = gitops.Change{p.Path, p.Head, blob}
		if !p.InIndex && blob.IsFile() && mayBeConverted(r, w.Path, changes[i]) {
			needGit = append(needGit, &changes[i])
		}
	}
	if err := convert(r, w.Path, needGit); err != nil {
		return nil, err
	}
	return gitops.Compose(nil, changes), nil
}

func (c *capture) read(p gitops.Uncommitted) (gitops.Blob, error) {
	switch {
	case p.InIndex:
		return p.Index, nil
	case p.DiskMode == 0:
		return gitops.Blob{}, nil
	case p.DiskMode == gitops.ModeSubmodule:
		out, err := c.repo.Git.Run(git.Command{Dir: filepath.Join(c.worktree.Path, p.Path), Args: []string{"rev-parse", "HEAD"}})
		return gitops.Blob{gitops.OID(bytes.TrimSpace(out)), gitops.ModeSubmodule}, err
	}
	blob, err := c.readFile(p)
	if errors.Is(err, fs.ErrNotExist) {
		return gitops.Blob{}, nil // deleted since git looked
	}
	return blob, err
}

func (c *capture) readFile(p gitops.Uncommitted) (gitops.Blob, error) {
	file := gitops.DiskFile{Worktree: c.worktree.Path, Path: p.Path}
	info, err := os.Lstat(file.Location())
	if err != nil {
		return gitops.Blob{}, err
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		target, err := os.Readlink(file.Location())
		return gitops.Blob{c.repo.Objects.Hold([]byte(filepath.ToSlash(target))), gitops.ModeSymlink}, err
	}
	if !info.Mode().IsRegular() {
		return gitops.Blob{}, nil
	}
	mode := p.DiskMode
	if p.State == gitops.Untracked && info.Mode()&0o100 != 0 {
		if config := c.repo.Config(); config.Bool("core.filemode") {
			mode = gitops.ModeExecutable
		}
	}
	if info.Size() <= gitops.MaxHeldFile && c.bytes < gitops.MaxHeldBytes && c.files < gitops.MaxHeldFiles {
		// A file that we may not read still counts as changed.
		if content, err := os.ReadFile(file.Location()); !errors.Is(err, fs.ErrPermission) {
			c.bytes = c.bytes + len(content)
			c.files = c.files + 1
			return gitops.Blob{c.repo.Objects.Hold(content), mode}, err
		}
	}
	file.Size = info.Size()
	standIn := c.repo.Objects.HashObject("unread", fmt.Append(nil, file, info.ModTime().UnixNano()))
	c.repo.Objects.HoldOnDisk(standIn, file)
	return gitops.Blob{standIn, mode}, nil
}

// mayBeConverted reports whether "git add" might store other bytes than those on disk.
func mayBeConverted(r *gitops.Repo, worktree string, change gitops.Change) bool {
	content, held := r.Objects.Held(change.New.ID)
	if !held {
		return false
	}
	attributes := r.AttributeFiles(worktree, change.Path)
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
func convert(r *gitops.Repo, worktree string, changes []*gitops.Change) error {
	if len(changes) == 0 {
		return nil
	}
	paths := make([]string, len(changes))
	for i, change := range changes {
		paths[i] = change.Path
	}
	ids, err := r.Objects.StoreFromDisk(worktree, paths)
	if err != nil {
		return err
	}
	for i, id := range ids {
		// Git writes nothing for content that the repository has already.
		if content, err := r.Objects.ReadBlob(id); err == nil {
			r.Objects.Hold(content)
		}
		changes[i].New.ID = id
	}
	return nil
}

// ReadIgnored makes uncommitted work of files that an ignore rule hides from Status.
func ReadIgnored(r *gitops.Repo, w gitops.Worktree, paths []string) ([]gitops.Uncommitted, []gitops.Change, error) {
	var pending []gitops.Uncommitted
	for _, path := range slices.Sorted(slices.Values(paths)) {
		pending = append(pending, gitops.Uncommitted{Path: path, State: gitops.Untracked, DiskMode: gitops.ModeFile})
	}
	changes, err := Read(r, w, pending)
	return pending, changes, err
}
