package uncommitted

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gitgm/gitops"
	"gitgm/gitops/internal/gitdir"
	"gitgm/gitops/internal/statcache"
	"gitgm/gitops/submodules"
)

// SkipFunc picks the new files and whole folders that are of no interest.
type SkipFunc func(path string, ignored bool) bool

// FindAll lists all that would go with a worktree: unlike Status, also what git is set not to show.
func FindAll(r *gitops.Repo, w gitops.Worktree, skip SkipFunc) ([]Entry, error) {
	s := search{repo: r, root: w.Path, skip: skip, submodules: submodules.GitDirs(w.GitDir)}
	if err := s.checkout(""); err != nil {
		return nil, err
	}
	for gitDir, name := range s.submodules {
		if submodules.HasOwnCommits(r, gitDir) {
			s.found = append(s.found, Entry{Path: name, Kind: SubmoduleCommits})
		}
	}
	return s.result(w), nil
}

// FindIgnored is the part of FindAll that the worktree's own ignore rules hide. It is for hooks,
// so it asks git only where Status would, and skip only about folders. The focus is as for PartialStatus.
func FindIgnored(r *gitops.Repo, w gitops.Worktree, focus []string, skip SkipFunc) ([]Entry, error) {
	reader := reader{repo: r, worktree: w}
	status, err := statcache.Status(r, statcache.Request{Worktree: w, Now: time.Now, Ignored: true, Focus: focus, IsStillUnstaged: reader.isStillUnstaged})
	if err != nil {
		return nil, err
	}
	s := search{repo: r, root: w.Path, skip: skip, onlySkipsFolders: true}
	if err := s.ignored("", status.Ignored); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(s.result(w), func(l Entry) bool { return l.Kind != IgnoredFile }), nil
}

// search gathers the entries of one worktree.
type search struct {
	repo             *gitops.Repo
	root             string
	skip             SkipFunc
	onlySkipsFolders bool
	// submodules names each submodule by its git folder.
	submodules map[string]string
	found      []Entry
}

func (s *search) result(w gitops.Worktree) []Entry {
	marked := readByproducts(w)
	for i, entry := range s.found {
		was, isMarked := marked[entry.Path]
		mayBeByproduct := entry.Status.State != gitops.Staged && entry.Kind != SubmoduleCommits
		s.found[i].Byproduct = isMarked && mayBeByproduct && was == fingerprint(s.repo, w, entry.Path)
	}
	slices.SortStableFunc(s.found, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	return s.found
}

func (s *search) onDisk(name string) string {
	return filepath.Join(s.root, filepath.FromSlash(name))
}

// checkout searches the worktree itself, or a submodule of it.
func (s *search) checkout(submodule string) error {
	status, err := s.repo.Status(gitops.StatusRequest{Dir: s.onDisk(submodule), Ignored: true, NoSubmodules: true})
	if err != nil {
		return err
	}
	for _, file := range status.Uncommitted {
		entry := Entry{Path: path.Join(submodule, file.Path), Submodule: submodule, Status: file}
		switch file.State {
		case gitops.Untracked:
			entry.Kind = NewFile
		case gitops.NestedRepository:
			entry.Kind = OpaqueFolder
		}
		if entry.Kind == ChangedFile || !isDraft(file) && !s.skip(entry.Path, false) {
			s.found = append(s.found, entry)
		}
	}
	if err := s.ignored(submodule, status.Ignored); err != nil {
		return err
	}
	return s.index(submodule)
}

// ignored lists the files below the ignored paths of a status.
func (s *search) ignored(submodule string, paths []string) error {
	for _, name := range paths {
		top := path.Join(submodule, name)
		err := filepath.WalkDir(s.onDisk(top), func(file string, onDisk fs.DirEntry, err error) error {
			if os.IsNotExist(err) {
				return nil // deleted since git listed it
			}
			below := filepath.ToSlash(strings.TrimPrefix(file, s.onDisk(top)))
			entry := Entry{Path: top + below, Kind: IgnoredFile, Submodule: submodule, IgnoredAs: top}
			if os.IsPermission(err) { // such as a container's volume
				entry.Kind = OpaqueFolder
				s.found = append(s.found, entry)
				return nil
			}
			if err != nil {
				return err
			}
			return s.ignoredEntry(entry, onDisk)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *search) ignoredEntry(entry Entry, onDisk fs.DirEntry) error {
	skipped := (onDisk.IsDir() || !s.onlySkipsFolders) && s.skip(entry.Path, true)
	switch {
	case skipped && onDisk.IsDir():
		return fs.SkipDir
	case skipped:
	case !onDisk.IsDir():
		entry.Status = gitops.UntrackedFile(entry.Path)
		s.found = append(s.found, entry)
	case gitdir.Has(s.onDisk(entry.Path), ".git"):
		// Git is not run in it: its config may be anybody's.
		entry.Kind = OpaqueFolder
		s.found = append(s.found, entry)
		return fs.SkipDir
	}
	return nil
}

// index finds what a status passes over: submodules, and files marked assume-unchanged or skip-worktree.
func (s *search) index(submodule string) error {
	files, err := s.repo.TrackedFiles(s.onDisk(submodule))
	if err != nil {
		return err
	}
	for _, file := range files {
		name := path.Join(submodule, file.Path)
		blob := file.Blob
		switch {
		case blob.Mode == gitops.ModeSubmodule:
			if err := s.submodule(name); err != nil {
				return err
			}
		case file.Hidden && s.differs(name, blob):
			changed := gitops.Uncommitted{Path: name, State: gitops.Unstaged, Head: blob, Index: blob, DiskMode: blob.Mode}
			s.found = append(s.found, Entry{Path: name, Kind: ChangedFile, Submodule: submodule, Status: changed})
		}
	}
	return nil
}

func (s *search) differs(name string, blob gitops.Blob) bool {
	if info, err := os.Lstat(s.onDisk(name)); err != nil || !info.Mode().IsRegular() {
		return false
	}
	content, err := os.ReadFile(s.onDisk(name))
	return err != nil || s.repo.Objects.HashObject("blob", content) != blob.ID
}

func (s *search) submodule(name string) error {
	if gitDir := gitdir.Of(s.onDisk(name)); gitDir != "" {
		s.submodules[gitDir] = name
		return s.checkout(name)
	}
	// A new worktree has an empty folder here, and git shows nothing that is written to it.
	entries, _ := os.ReadDir(s.onDisk(name)) // the folder may be gone
	if len(entries) > 0 {
		s.found = append(s.found, Entry{Path: name, Kind: OpaqueFolder})
	}
	return nil
}
