package reflog

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"gitgm/gitops"
)

// Stash is one entry of git's stash.
type Stash struct {
	Name    string // such as stash@{0}
	ID      gitops.OID
	Message string
	// On is the commit that it was made on, at Time.
	On   gitops.OID
	Time time.Time
	// Changes hold its untracked files too.
	Changes []gitops.Change
}

// Paths lists the files that the stash changes.
func (s Stash) Paths() []string { return gitops.Paths(s.Changes) }

// StashesOf lists those that were made in a lane. All worktrees share one stash,
// whose entries name only a branch, so the branch's reflog decides: a renamed
// branch keeps its stashes, and a new one of an old name has none.
func StashesOf(r *gitops.Repo, lane *gitops.Lane) ([]Stash, error) {
	all := AllStashes(r)
	if len(all) == 0 {
		return nil, nil
	}
	madeIn := madeInLane(r, lane)
	var stashes []Stash
	for _, stash := range all {
		branch, message := stash.subject()
		if !madeIn(branch, stash.entry) {
			continue
		}
		changes, err := stashedChanges(r, stash.entry)
		if err != nil {
			return nil, err
		}
		stashes = append(stashes, Stash{Name: stash.Name, ID: stash.ID, Message: message, On: stash.On, Time: stash.entry.Time, Changes: changes})
	}
	return stashes, nil
}

// AllStashes lists the stashes of all lanes, without their paths.
func AllStashes(r *gitops.Repo) []StashEntry {
	var stashes []StashEntry
	for i, entry := range Read(r, "refs/stash") {
		if len(entry.parents) >= 2 {
			stashes = append(stashes, StashEntry{Name: fmt.Sprintf("stash@{%d}", i), ID: entry.ID, On: gitops.OID(entry.parents[0]), entry: entry})
		}
	}
	return stashes
}

// StashEntry is a stash, and the commit that it was made on.
type StashEntry struct {
	Name   string
	ID, On gitops.OID
	entry  Entry
}

// subject returns the branch that the stash names, and its message. It reads the stash's commit,
// since the reflog names no branch for what a rebase or a merge could not put back.
func (s StashEntry) subject() (branch, message string) {
	place, message, _ := strings.Cut(strings.TrimPrefix(s.entry.subject, "WIP "), ": ")
	_, branch, _ = strings.Cut(place, " ")
	return branch, message
}

// MadeOn reports whether the stash names a branch, or for "" a detached HEAD. Some versions of git keep only the last part of a name.
func (s StashEntry) MadeOn(branch string) bool {
	named, _ := s.subject()
	if branch == "" {
		branch = "(no branch)"
	}
	return strings.HasSuffix("/"+branch, "/"+named)
}

// StashPaths lists the files that a stash changes.
func StashPaths(r *gitops.Repo, stash StashEntry) ([]string, error) {
	changes, err := stashedChanges(r, stash.entry)
	return gitops.Paths(changes), err
}

// madeInLane returns a test of whether a stash, which names a branch, was made in a lane.
func madeInLane(r *gitops.Repo, lane *gitops.Lane) func(branch string, stash Entry) bool {
	if lane.Branch == "" {
		return func(branch string, stash Entry) bool {
			on := gitops.OID(stash.parents[0])
			return branch == "(no branch)" && (on == lane.Head || slices.ContainsFunc(lane.Commits, func(c gitops.Commit) bool { return c.ID == on }))
		}
	}
	names := []string{lane.Branch}
	held := map[gitops.OID]bool{}
	var created time.Time
	for _, entry := range OfBranch(r, lane.Branch) {
		held[entry.ID] = true
		if renaming, ok := entry.after(renamedAction); ok {
			names = append(names, strings.Fields(renaming)[0])
		}
		if _, isCreation := entry.CreatedFrom(); isCreation {
			created = entry.Time
		}
	}
	return func(branch string, stash Entry) bool {
		// Some versions of git keep only the last part of a name with slashes.
		named := slices.ContainsFunc(names, func(name string) bool { return name == branch || strings.HasSuffix(name, "/"+branch) })
		fitsHistory := held[gitops.OID(stash.parents[0])] && !stash.Time.Before(created)
		return named && (created.IsZero() || fitsHistory)
	}
}

func stashedChanges(r *gitops.Repo, stash Entry) ([]gitops.Change, error) {
	changes, err := r.Diff(gitops.OID(stash.parents[0]), stash.ID)
	if err != nil || len(stash.parents) < 3 {
		return changes, err
	}
	untracked, err := r.Diff("", gitops.OID(stash.parents[2]))
	return append(changes, untracked...), err
}
