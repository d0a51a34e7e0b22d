package gitops

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"gitgm/gitops/internal/git"
)

// reflogEntry is one value that a ref has had.
type reflogEntry struct {
	id      OID
	parents []string
	time    time.Time
	action  string
	// subject is that of the commit.
	subject string
}

// reflog lists a ref's values, newest first. A ref may have none on record.
func (r *Repo) reflog(ref string) []reflogEntry {
	out, _ := r.Git.Run(git.Command{Args: []string{
		"log", "--walk-reflogs", "--no-show-signature", "--date=unix", "--format=%H%x00%P%x00%gd%x00%gs%x00%s", ref, "--"}})
	var entries []reflogEntry
	for _, line := range git.Records(out, "\n") {
		if f := strings.SplitN(line, "\x00", 5); len(f) == 5 {
			seconds := strings.TrimSuffix(f[2][strings.LastIndex(f[2], "{")+1:], "}")
			entries = append(entries, reflogEntry{OID(f[0]), strings.Fields(f[1]), unixTime(seconds), f[3], f[4]})
		}
	}
	return entries
}

// Stash is one entry of git's stash.
type Stash struct {
	Name    string // such as stash@{0}
	ID      OID
	Message string
	// On is the commit that it was made on, at Time.
	On   OID
	Time time.Time
	// Changes hold its untracked files too.
	Changes []Change
	Paths   []string
}

// Stashes lists those that were made in a lane. All worktrees share one stash,
// whose entries name only a branch, so the branch's reflog decides: a renamed
// branch keeps its stashes, and a new one of an old name has none.
func (r *Repo) Stashes(lane *Lane) ([]Stash, error) {
	all := r.EveryStash()
	if len(all) == 0 {
		return nil, nil
	}
	madeIn := r.stashTest(lane)
	var stashes []Stash
	for _, stash := range all {
		branch, message := stash.subject()
		if !madeIn(branch, stash.entry) {
			continue
		}
		changes, err := r.stashedChanges(stash.entry)
		if err != nil {
			return nil, err
		}
		stashes = append(stashes, Stash{Name: stash.Name, ID: stash.ID, Message: message, On: stash.On, Time: stash.entry.time, Changes: changes, Paths: Paths(changes)})
	}
	return stashes, nil
}

// EveryStash lists the stashes of all lanes, without their paths.
func (r *Repo) EveryStash() []StashEntry {
	var stashes []StashEntry
	for i, entry := range r.reflog("refs/stash") {
		if len(entry.parents) >= 2 {
			stashes = append(stashes, StashEntry{Name: fmt.Sprintf("stash@{%d}", i), ID: entry.id, On: OID(entry.parents[0]), entry: entry})
		}
	}
	return stashes
}

// StashEntry is a stash, and the commit that it was made on.
type StashEntry struct {
	Name   string
	ID, On OID
	entry  reflogEntry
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
func (r *Repo) StashPaths(stash StashEntry) ([]string, error) {
	changes, err := r.stashedChanges(stash.entry)
	return Paths(changes), err
}

func (r *Repo) stashTest(lane *Lane) func(branch string, stash reflogEntry) bool {
	if lane.Branch == "" {
		return func(branch string, stash reflogEntry) bool {
			on := OID(stash.parents[0])
			return branch == "(no branch)" && (on == lane.Head || slices.ContainsFunc(lane.Commits, func(c Commit) bool { return c.ID == on }))
		}
	}
	names := []string{lane.Branch}
	held := map[OID]bool{}
	var created time.Time
	for _, entry := range r.reflog(localPrefix + lane.Branch) {
		held[entry.id] = true
		if renaming, ok := strings.CutPrefix(entry.action, "Branch: renamed "+localPrefix); ok {
			names = append(names, strings.Fields(renaming)[0])
		}
		if strings.HasPrefix(entry.action, "branch: Created") {
			created = entry.time
		}
	}
	return func(branch string, stash reflogEntry) bool {
		// Some versions of git keep only the last part of a name with slashes.
		named := slices.ContainsFunc(names, func(name string) bool { return name == branch || strings.HasSuffix(name, "/"+branch) })
		return named && (created.IsZero() || held[OID(stash.parents[0])] && !stash.time.Before(created))
	}
}

func (r *Repo) stashedChanges(stash reflogEntry) ([]Change, error) {
	changes, err := r.Diff(OID(stash.parents[0]), stash.id)
	if err != nil || len(stash.parents) < 3 {
		return changes, err
	}
	untracked, err := r.Diff("", OID(stash.parents[2]))
	return append(changes, untracked...), err
}
