package uncommitted

import (
	"encoding/binary"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"gitgm/gitops"
)

const (
	// maxScope is how many changed paths are worth naming to git, rather than asking about everything.
	maxScope = 200
	// smallWorktree is a number of paths that costs too little to be worth leaving unchecked.
	smallWorktree = 2000
)

// seenStatus is git's last answer for a worktree, with the stat data that it
// holds for. Git is asked again only about the paths whose data has changed:
// stat calls alone cost a fraction of "git status", which also reads the index
// and every folder, and rereads all files of a worktree that is new.
type seenStatus struct {
	Guard   string   // all else that the answer depends on
	Entries []string // the records of "git status"
	// Paths and Stamps are the watched entries, packed so that they load at the speed of a copy.
	Paths  string
	Stamps []byte
}

func (s *seenStatus) unpack() []watched {
	entries := make([]watched, 0, len(s.Stamps)/16)
	paths := s.Paths
	for stamps := s.Stamps; len(stamps) >= 16; stamps = stamps[16:] {
		entry := watched{stamp: stamp(binary.LittleEndian.Uint64(stamps)), names: stamp(binary.LittleEndian.Uint64(stamps[8:]))}
		entry.path, paths, _ = strings.Cut(paths, "\x00")
		entries = append(entries, entry)
	}
	return entries
}

func (s *seenStatus) pack(entries []watched) {
	var paths strings.Builder
	s.Stamps = make([]byte, 0, 16*len(entries))
	for _, entry := range entries {
		paths.WriteString(entry.path + "\x00")
		s.Stamps = binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(s.Stamps, uint64(entry.stamp)), uint64(entry.names))
	}
	s.Paths = paths.String()
}

// statusEntries returns the records that "git status" would print now. With a
// focus, it vouches only for those paths, and gives the rest as last seen.
func statusEntries(r *gitops.Repo, w gitops.Worktree, focus []string) ([]string, error) {
	config := r.Config()
	worktrees, _ := r.Worktrees()
	stamps, usable := newStamper(w.Path, time.Now())
	if usable {
		defer stamps.close()
	}
	if !usable || config.Bool("core.fsmonitor") || usesOtherIndex(r, w) {
		return runStatus(r, w)
	}
	watch := watcher{stamps, w.Path, worktrees}
	entry := r.Store.Cache("status", w.Path)
	guard := statusGuard(r, w, stamps, config)
	seen := seenStatus{}
	if entries, ok := glance(r, w, stamps, guard, focus); ok {
		return entries, nil
	}
	if !entry.Load(&seen) {
		seen = seenStatus{}
	}
	entries := seen.unpack()
	trusted := guard != "" && guard == seen.Guard
	changed, renewed := watch.changes(entries)
	if trusted && len(changed) == 0 && !renewed {
		if focus != nil {
			keepForGlance(r, w, stamps, seen)
		}
		return seen.Entries, nil
	}

	// Where case is folded, a name on disk may not be the name that git knows.
	asked := changed
	if !trusted || len(changed) > maxScope || len(changed) > 0 && config.Bool("core.ignorecase") {
		asked = scope{".": true}
	}
	ignoredBefore := ignoredIn(seen.Entries, changed)
	var err error
	if seen.Entries, err = askAgain(r, w, seen.Entries, asked); err != nil {
		return nil, err
	}
	if len(entries) == 0 || !maps.Equal(ignoredBefore, ignoredIn(seen.Entries, changed)) {
		changed = scope{".": true}
	}
	seen.Guard = guard
	seen.pack(watch.rewalk(entries, changed, ignoredIn(seen.Entries, nil)))
	entry.Store(seen)
	keepForGlance(r, w, stamps, seen)
	return seen.Entries, nil
}

// usesOtherIndex reports whether a commit in progress has named a temporary index.
func usesOtherIndex(r *gitops.Repo, w gitops.Worktree) bool {
	return w.Path == r.Root && slices.ContainsFunc(r.Git.OwnEnv, func(setting string) bool {
		index, named := strings.CutPrefix(setting, "GIT_INDEX_FILE=")
		return named && index != filepath.Join(w.GitDir, "index")
	})
}

// statusGuard sums up what a status depends on outside the worktree, or is "" while any of that is unsettled.
func statusGuard(r *gitops.Repo, w gitops.Worktree, stamps stamper, config gitops.Config) string {
	guard := string(w.Head) + config.Digest("core", "status", "diff", "submodule", "filter", "index", "sparse")
	for _, file := range []string{
		filepath.Join(w.GitDir, "index"), filepath.Join(w.GitDir, "config.worktree"), filepath.Join(w.GitDir, "info", "sparse-checkout"),
		filepath.Join(r.CommonDir, "info", "exclude"), filepath.Join(r.CommonDir, "info", "attributes"),
		config.PersonalFile("core.excludesfile", "ignore"), config.PersonalFile("core.attributesfile", "attributes"),
	} {
		mark, _ := stamps.stamp(file)
		if target, err := filepath.EvalSymlinks(file); mark != absent && err == nil {
			mark, _ = stamps.stamp(target)
		}
		if mark == unsettled {
			return ""
		}
		guard += fmt.Sprint(" ", mark)
	}
	return guard
}

// askAgain replaces the records within a scope by git's present ones.
func askAgain(r *gitops.Repo, w gitops.Worktree, entries []string, asked scope) ([]string, error) {
	if len(asked) == 0 {
		return entries, nil
	}
	args := []string{"--ignored=matching", "--"}
	if !asked["."] {
		for _, name := range asked.outermost() {
			args = append(args, ":(literal)"+name)
		}
	}
	fresh, err := runStatus(r, w, args...)
	// Git may answer about a folder above a path that it was asked about.
	fresh = slices.DeleteFunc(fresh, func(entry string) bool { return !asked.covers(statusPath(entry)) })
	kept := slices.DeleteFunc(entries, func(entry string) bool { return asked.covers(statusPath(entry)) })
	return append(kept, fresh...), err
}

func statusPath(entry string) string {
	if ignored, ok := strings.CutPrefix(entry, "! "); ok {
		return strings.TrimSuffix(ignored, "/")
	}
	pending, _ := parseStatusEntry(entry)
	return pending.Path
}

// ignoredIn returns the ignored paths among the records, but for those within a scope.
func ignoredIn(entries []string, except scope) scope {
	ignored := scope{}
	for _, entry := range entries {
		if strings.HasPrefix(entry, "! ") && !except.covers(statusPath(entry)) {
			ignored[statusPath(entry)] = true
		}
	}
	return ignored
}

func (s scope) outermost() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s)), func(name string) bool { return name != "." && s.covers(path.Dir(name)) })
}

// rewalk replaces the entries within a scope by what is there now.
func (w watcher) rewalk(entries []watched, changed, ignored scope) []watched {
	entries = slices.DeleteFunc(entries, func(entry watched) bool { return changed.covers(entry.path) })
	for _, name := range changed.outermost() {
		entries = w.walk(entries, name, ignored)
	}
	return entries
}
