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
	"gitgm/gitops/internal/git"
	"gitgm/gitops/store"
	"gitgm/gitops/submodules"
)

// Kind says why a worktree's last commit lacks something.
type Kind int

// The kinds.
const (
	ChangedFile      Kind = iota // a tracked or staged file, changed or deleted
	NewFile                      // a new file
	IgnoredFile                  // a file that an ignore rule hides
	OpaqueFolder                 // a repository of its own, a folder that cannot be read, or files in a submodule that is not checked out
	SubmoduleCommits             // a submodule's commits that none of its remotes has
)

// Entry is something in a worktree that its last commit lacks.
type Entry struct {
	Path string
	Kind Kind
	// Submodule is the one that it lies in, if any.
	Submodule string
	// IgnoredAs is the folder that an ignore rule matches, or the file itself.
	IgnoredAs string
	// Byproduct is set while it is as a setup or verify command left it.
	Byproduct bool

	Status gitops.Uncommitted
}

// FitsSnapshot reports whether a commit of the worktree's own repository can hold it.
func (l Entry) FitsSnapshot() bool {
	return l.Submodule == "" && l.Kind != OpaqueFolder && l.Kind != SubmoduleCommits
}

// SkipFunc picks the new files and whole folders that are of no interest.
type SkipFunc func(path string, ignored bool) bool

// FindAll lists all that would go with a worktree: unlike Status, also what git is set not to show.
func FindAll(r *gitops.Repo, w gitops.Worktree, skip SkipFunc) ([]Entry, error) {
	search := looseSearch{repo: r, root: w.Path, skip: skip, submodules: submodules.GitDirs(w.GitDir)}
	if err := search.checkout(""); err != nil {
		return nil, err
	}
	for gitDir, name := range search.submodules {
		if submodules.HasOwnCommits(r, gitDir) {
			search.found = append(search.found, Entry{Path: name, Kind: SubmoduleCommits})
		}
	}
	return search.result(w), nil
}

// FindIgnored is the part of Loose that the worktree's own ignore rules hide. It is for hooks,
// so it asks git only where Status would, and skip only about folders.
func FindIgnored(r *gitops.Repo, w gitops.Worktree, skip SkipFunc) ([]Entry, error) {
	entries, err := entriesWithIgnored(r, w)
	if err != nil {
		return nil, err
	}
	search := looseSearch{repo: r, root: w.Path, skip: skip, onlySkipsFolders: true}
	if err := search.ignored("", entries); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(search.result(w), func(l Entry) bool { return l.Kind != IgnoredFile }), nil
}

// entriesWithIgnored takes the stat cache's records where there is one: only those name ignored paths.
func entriesWithIgnored(r *gitops.Repo, w gitops.Worktree) ([]string, error) {
	config := r.Config()
	stamps, usable := newStamper(w.Path, time.Now())
	if usable {
		stamps.close()
	}
	if !usable || config.Bool("core.fsmonitor") || usesOtherIndex(r, w) {
		return runStatus(r, w, "--ignored=matching")
	}
	return statusEntries(r, w, nil)
}

type looseSearch struct {
	repo             *gitops.Repo
	root             string
	skip             SkipFunc
	onlySkipsFolders bool
	// submodules names each submodule by its git folder.
	submodules map[string]string
	found      []Entry
}

func (s *looseSearch) result(w gitops.Worktree) []Entry {
	marked := readByproducts(w)
	for i, loose := range s.found {
		was, isMarked := marked[loose.Path]
		canBe := loose.Status.State != gitops.Staged && loose.Kind != SubmoduleCommits
		s.found[i].Byproduct = isMarked && canBe && was == fingerprint(s.repo, w, loose.Path)
	}
	slices.SortStableFunc(s.found, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	return s.found
}

func (s *looseSearch) onDisk(name string) string {
	return filepath.Join(s.root, filepath.FromSlash(name))
}

// checkout searches the worktree itself, or a submodule of it.
func (s *looseSearch) checkout(submodule string) error {
	entries, err := runStatus(s.repo, gitops.Worktree{Path: s.onDisk(submodule)}, "--ignored=matching", "--ignore-submodules=all")
	if err != nil {
		return err
	}
	for _, p := range parseStatus(entries) {
		loose := Entry{Path: path.Join(submodule, p.Path), Submodule: submodule, Status: p}
		switch p.State {
		case gitops.Untracked:
			loose.Kind = NewFile
		case gitops.NestedRepository:
			loose.Kind = OpaqueFolder
		}
		isDraft := p.State == gitops.Untracked && strings.HasSuffix(p.Path, store.DraftSuffix)
		if loose.Kind == ChangedFile || !isDraft && !s.skip(loose.Path, false) {
			s.found = append(s.found, loose)
		}
	}
	if err := s.ignored(submodule, entries); err != nil {
		return err
	}
	return s.index(submodule)
}

// ignored lists the files below the ignored paths among the records of a status.
func (s *looseSearch) ignored(submodule string, entries []string) error {
	for name := range ignoredIn(entries, nil) {
		top := path.Join(submodule, name)
		err := filepath.WalkDir(s.onDisk(top), func(file string, entry fs.DirEntry, err error) error {
			if os.IsNotExist(err) {
				return nil // deleted since git looked
			}
			below := filepath.ToSlash(strings.TrimPrefix(file, s.onDisk(top)))
			loose := Entry{Path: top + below, Kind: IgnoredFile, Submodule: submodule, IgnoredAs: top}
			if os.IsPermission(err) { // such as a container's volume
				loose.Kind = OpaqueFolder
				s.found = append(s.found, loose)
				return nil
			}
			if err != nil {
				return err
			}
			return s.ignoredEntry(loose, entry)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *looseSearch) ignoredEntry(loose Entry, entry fs.DirEntry) error {
	skipped := (entry.IsDir() || !s.onlySkipsFolders) && s.skip(loose.Path, true)
	switch {
	case skipped && entry.IsDir():
		return fs.SkipDir
	case skipped:
	case !entry.IsDir():
		loose.Status = gitops.Uncommitted{Path: loose.Path, State: gitops.Untracked, DiskMode: gitops.ModeFile}
		s.found = append(s.found, loose)
	case hasGitEntry(s.onDisk(loose.Path)):
		// Git is not run in it: its config may be anybody's.
		loose.Kind = OpaqueFolder
		s.found = append(s.found, loose)
		return fs.SkipDir
	}
	return nil
}

func hasGitEntry(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, ".git"))
	return err == nil
}

// index finds what a status passes over: submodules, and files marked assume-unchanged or skip-worktree.
func (s *looseSearch) index(submodule string) error {
	out, err := s.repo.Git.Run(git.Command{Dir: s.onDisk(submodule), Args: []string{"ls-files", "-z", "-v", "--stage"}})
	if err != nil {
		return err
	}
	for _, record := range git.Records(out, "\x00") {
		facts, name, _ := strings.Cut(record, "\t")
		fields := strings.Fields(facts) // tag, mode, id, stage
		blob := gitops.ParseBlob(fields[1], fields[2])
		name = path.Join(submodule, name)
		isWatched := fields[0] == "H" || fields[0] == "M"
		switch {
		case blob.Mode == gitops.ModeSubmodule:
			if err := s.submodule(name); err != nil {
				return err
			}
		case !isWatched && s.differs(name, blob):
			changed := gitops.Uncommitted{Path: name, State: gitops.Unstaged, Head: blob, Index: blob, DiskMode: blob.Mode}
			s.found = append(s.found, Entry{Path: name, Kind: ChangedFile, Submodule: submodule, Status: changed})
		}
	}
	return nil
}

func (s *looseSearch) differs(name string, blob gitops.Blob) bool {
	if info, err := os.Lstat(s.onDisk(name)); err != nil || !info.Mode().IsRegular() {
		return false
	}
	content, err := os.ReadFile(s.onDisk(name))
	return err != nil || s.repo.Objects.HashObject("blob", content) != blob.ID
}

func (s *looseSearch) submodule(name string) error {
	if gitDir := gitops.GitDirOf(s.onDisk(name)); gitDir != "" {
		s.submodules[gitDir] = name
		return s.checkout(name)
	}
	// A new worktree has an empty folder here, and git shows nothing that is written to it.
	if entries, _ := os.ReadDir(s.onDisk(name)); len(entries) > 0 {
		s.found = append(s.found, Entry{Path: name, Kind: OpaqueFolder})
	}
	return nil
}

// Names names each for a message.
func Names(loose []Entry) []string {
	names := make([]string, len(loose))
	for i, l := range loose {
		names[i] = l.Path
		if l.Kind == SubmoduleCommits {
			names[i] = "commits in the submodule " + l.Path
		}
	}
	return names
}
