package agent

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/gates"
	"gitgm/gitops"
)

// maxTouches bounds the record of one worktree. The oldest go first.
const maxTouches = 5000

// touch says that an agent changed a file.
type touch struct {
	Agent string `json:"agent"`
	Path  string `json:"path"`
	// Before is the file's stamp ahead of an edit that may yet be declined. The touch counts once that has changed.
	Before string `json:"before,omitempty"`
	// Saved is set once the file has been seen with nothing uncommitted.
	Saved bool `json:"saved,omitempty"`
}

// traces is what all the agents of one worktree have done there.
type traces struct {
	Touches []touch `json:"touches"`
	// Head and Stamps, of the uncommitted files, are as last seen.
	Head   gitops.OID        `json:"head"`
	Stamps map[string]string `json:"stamps"`
}

func (h *hook) updateTraces(root string, change func(*traces)) error {
	return journal.Update(h.journal, journal.WorktreeRecord(root), func(t *traces) {
		if t.Stamps == nil {
			t.Stamps = map[string]string{}
		}
		change(t)
		t.Touches = t.Touches[max(0, len(t.Touches)-maxTouches):]
	})
}

// stamp changes whenever a file does.
func stamp(root, path string) (string, time.Time) {
	info, err := os.Lstat(filepath.Join(root, path))
	if err != nil {
		return "gone", time.Time{}
	}
	return fmt.Sprint(info.ModTime().UnixNano(), info.Size(), info.Mode()), info.ModTime()
}

// add records touches in place of the agent's earlier ones, but an intention never replaces a deed.
func (t *traces) add(touches ...touch) {
	at := map[[2]string]int{}
	for i, old := range t.Touches {
		at[[2]string{old.Agent, old.Path}] = i
	}
	for _, added := range touches {
		if i, known := at[[2]string{added.Agent, added.Path}]; !known {
			t.Touches = append(t.Touches, added)
		} else if added.Before == "" || t.Touches[i].Saved {
			t.Touches[i] = added
		}
	}
}

// settle marks as saved the touches of files with nothing uncommitted.
func (t *traces) settle(root string, dirty []string) {
	for i, each := range t.Touches {
		if _, isDirty := slices.BinarySearch(dirty, each.Path); !isDirty && !each.Saved && each.happened(root) {
			t.Touches[i].Saved, t.Touches[i].Before = true, ""
		}
	}
}

func (t touch) happened(root string) bool {
	if t.Before == "" {
		return true
	}
	now, _ := stamp(root, t.Path)
	return now != t.Before
}

// authors lists, by path, the agents whose changes are in it: the uncommitted ones, if it has any.
func (t traces) authors(root string, dirty []string) map[string][]string {
	authors := map[string][]string{}
	for _, each := range t.Touches {
		if _, isDirty := slices.BinarySearch(dirty, each.Path); (!isDirty || !each.Saved) && each.happened(root) {
			authors[each.Path] = append(authors[each.Path], each.Agent)
		}
	}
	return authors
}

// touched lists the paths in which agents may have uncommitted changes.
func (h *hook) touched(root string) []string {
	paths := []string{}
	for _, each := range journal.Load[traces](h.journal, journal.WorktreeRecord(root)).Touches {
		if !each.Saved {
			paths = append(paths, each.Path)
		}
	}
	return paths
}

// neighbours names the other live agents that have uncommitted changes in some paths.
func (h *hook) neighbours(lane *gitops.Lane, paths []string) map[string]string {
	root, dirty := lane.Worktree.Path, gitops.PendingPaths(lane.Uncommitted)
	authors := journal.Load[traces](h.journal, journal.WorktreeRecord(root)).authors(root, dirty)
	held := map[string]string{}
	for _, path := range paths {
		for _, key := range authors[path] {
			if other := h.journal.Agent(key); key != h.key && other.Live() && slices.Contains(dirty, path) {
				held[path] = label(other)
			}
		}
	}
	return held
}

// baseline is a worktree as an agent found it.
type baseline struct {
	Root    string                `json:"root"`
	Head    gitops.OID            `json:"head"`
	Dirty   map[string]gitops.OID `json:"dirty"`
	Time    time.Time             `json:"time"`
	Stashes []gitops.OID          `json:"stashes"`
}

func baselineRecord(key string) string { return journal.AgentRecord(key, "baseline") }

// takeBaseline keeps the first one: a session that resumes still answers for what it did before.
func (h *hook) takeBaseline(repo *gitops.Repo, lane *gitops.Lane) error {
	dirty := gitops.PendingPaths(lane.Uncommitted)
	err := journal.Update(h.journal, baselineRecord(h.key), func(b *baseline) {
		if b.Root != "" {
			return
		}
		*b = baseline{Root: repo.Root, Head: lane.Head, Dirty: map[string]gitops.OID{}, Time: time.Now()}
		for _, path := range dirty {
			blob, _ := repo.BlobIn(lane, path)
			b.Dirty[path] = blob.ID
		}
		stashes, _ := repo.Stashes(lane) // the completion gate reports a failure
		for _, stash := range stashes {
			b.Stashes = append(b.Stashes, stash.ID)
		}
	})
	if err != nil {
		return err
	}
	return h.updateTraces(repo.Root, func(t *traces) {
		t.settle(repo.Root, dirty)
		t.Head, t.Stamps = lane.Worktree.Head, map[string]string{}
		for _, path := range dirty {
			t.Stamps[path], _ = stamp(repo.Root, path)
		}
	})
}

// differs reports whether a path has changed since the baseline.
func (b baseline) differs(repo *gitops.Repo, lane *gitops.Lane, path string) bool {
	was, wasDirty := b.Dirty[path]
	if !wasDirty {
		committed, _ := repo.BlobAt(b.Head, path)
		was = committed.ID
	}
	now, err := repo.BlobIn(lane, path)
	return err != nil || now.ID != was
}

// stashedSince lists the paths of the stashes made since the baseline. Those files look as they did before.
func (b baseline) stashedSince(repo *gitops.Repo, lane *gitops.Lane) (paths []string) {
	stashes, _ := repo.Stashes(lane) // the completion gate reports a failure
	for _, stash := range stashes {
		if !slices.Contains(b.Stashes, stash.ID) {
			paths = append(paths, stash.Paths...)
		}
	}
	return paths
}

// ownership tells the agent's paths from those of others. A path is its own if its tools changed it,
// or if it changed since the agent began and nobody else is known to have done that.
func (h *hook) ownership(project *gates.Project, lane *gitops.Lane) (func(path string) bool, error) {
	repo, dirty := project.Repo(), gitops.PendingPaths(lane.Uncommitted)
	var authors map[string][]string
	err := h.updateTraces(repo.Root, func(t *traces) {
		t.settle(repo.Root, dirty)
		if h.event.Kind == client.Stop {
			// An edit that has not happened by now was declined.
			t.Touches = slices.DeleteFunc(t.Touches, func(each touch) bool { return each.Agent == h.key && !each.happened(repo.Root) })
		}
		authors = t.authors(repo.Root, dirty)
	})
	began := journal.Load[baseline](h.journal, baselineRecord(h.key))
	if began.Root == "" && h.parent() != "" {
		began = journal.Load[baseline](h.journal, baselineRecord(h.parent()))
	}
	// Where it only edited from outside, or can write nothing, it answers for its tools alone.
	guest := repo.Root != h.place.Root || h.readOnly()
	mine, othersSince := h.family(repo.Root)
	var stashed []string
	if h.event.Kind == client.Stop && began.Root == repo.Root {
		stashed = slices.DeleteFunc(began.stashedSince(repo, lane), func(path string) bool { return slices.Contains(dirty, path) })
	}
	return func(path string) bool {
		if len(authors[path]) > 0 || guest {
			return slices.ContainsFunc(authors[path], func(key string) bool { return mine[key] })
		}
		switch _, written := stamp(repo.Root, path); {
		case !othersSince.IsZero() && !written.Before(othersSince):
			return false
		case began.Root != "" && began.Root != repo.Root:
			// It has moved here since it began, so only a file's time tells.
			return written.After(began.Time.Add(-clockSlack))
		}
		return began.Root == "" || slices.Contains(stashed, path) || began.differs(repo, lane, path)
	}, err
}

// clockSlack allows for file times that are coarser than the clock.
const clockSlack = 20 * time.Millisecond

// family returns the keys that the agent answers for: its own, and those of its subagents that have
// stopped. It also returns since when another agent's command has been running in a worktree, if one is.
func (h *hook) family(root string) (mine map[string]bool, othersSince time.Time) {
	mine = map[string]bool{h.key: true}
	for _, other := range h.journal.Agents() {
		if other.Key == h.key {
			continue
		}
		theirs := journal.Load[session](h.journal, sessionRecord(other.Key))
		if mine[other.Key] = theirs.Parent == h.key && (h.event.Alone || !other.Live()); mine[other.Key] {
			continue
		}
		if since := theirs.Running.Since; other.Live() && theirs.Running.writesIn(root) && (othersSince.IsZero() || since.Before(othersSince)) {
			othersSince = since.Add(-clockSlack)
		}
	}
	return mine, othersSince
}

// claimCommand gives the agent what its shell command changed, and returns the paths that are uncommitted.
func (h *hook) claimCommand(repo *gitops.Repo, lane *gitops.Lane, since time.Time) (changed []string, err error) {
	root, dirty := repo.Root, gitops.PendingPaths(lane.Uncommitted)
	var touches []touch
	err = h.updateTraces(root, func(t *traces) {
		// Another agent's edit may be on disk before its hook has run.
		intended := map[string]bool{}
		for _, each := range t.Touches {
			intended[each.Path] = intended[each.Path] || each.Before != "" && each.Agent != h.key
		}
		// A deletion has no time, so in another's worktree it counts only against an earlier look.
		seen, takesDeletions := maps.Clone(t.Stamps), root == h.place.Root || t.Head != ""
		clear(t.Stamps)
		for _, path := range dirty {
			now, written := stamp(root, path)
			if t.Stamps[path] = now; now != seen[path] && !intended[path] && (written.IsZero() && takesDeletions || !written.Before(since.Add(-clockSlack))) {
				changed, touches = append(changed, path), append(touches, touch{Agent: h.key, Path: path})
			}
		}
		touches = append(touches, h.committedUnseen(repo, lane, t, seen)...)
		t.add(touches...)
		t.settle(root, dirty)
		t.Head = lane.Worktree.Head
	})
	if err == nil && len(touches) > 0 {
		err = h.worksIn(root)
	}
	return changed, err
}

// committedUnseen finds the files that one command both changed and committed.
func (h *hook) committedUnseen(repo *gitops.Repo, lane *gitops.Lane, t *traces, wereDirty map[string]string) []touch {
	if t.Head == "" || lane.Worktree.Head == "" || t.Head == lane.Worktree.Head {
		return nil
	}
	changes, _ := repo.Diff(t.Head, lane.Worktree.Head) // the old commit may be gone
	var touches []touch
	for _, change := range changes {
		if _, own := lane.Change(change.Path); own && wereDirty[change.Path] == "" && t.Stamps[change.Path] == "" {
			touches = append(touches, touch{Agent: h.key, Path: change.Path, Saved: true})
		}
	}
	return touches
}
