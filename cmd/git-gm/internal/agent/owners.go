package agent

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/gates"
	"gitgm/gitops"
)

// maxSavedTouches bounds the record of one worktree. A touch of a file that is not saved is never dropped.
const maxSavedTouches = 5000

// touch says that an agent changed a file.
type touch struct {
	Agent string `json:"agent"`
	Path  string `json:"path"`
	// Before is the file's stamp ahead of an edit that may yet be declined. The touch counts once that has changed.
	Before string `json:"before,omitempty"`
	// After is the file as the agent left it.
	After fileState `json:"after,omitzero"`
	// Saved is set once the file has been seen with nothing uncommitted, and Committed if that was by the agent's own commit.
	Saved     bool `json:"saved,omitempty"`
	Committed bool `json:"committed,omitempty"`
}

// traces is what all the agents of one worktree have done there.
type traces struct {
	Touches []touch `json:"touches"`
}

func (h *hook) updateTraces(root string, change func(*traces)) error {
	return journal.Update(h.journal, journal.WorktreeRecord(root), func(t *traces) {
		change(t)
		excess := len(t.Touches) - maxSavedTouches
		t.Touches = slices.DeleteFunc(t.Touches, func(each touch) bool {
			if !each.Saved {
				return false
			}
			excess--
			return excess >= 0
		})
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
			at[[2]string{added.Agent, added.Path}] = len(t.Touches)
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
			t.Touches[i].Saved = true
			t.Touches[i].Before = ""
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

// isCurrent reports whether the file is as the agent left it.
func (t touch) isCurrent(root string) bool {
	now, _ := stamp(root, t.Path)
	return now == t.After.Stamp || t.After.Digest != "" && t.After.Digest == digest(filepath.Join(root, t.Path))
}

// revive takes a change for unsaved again once it is back among the uncommitted files, as after a stash and a pop.
func (t *traces) revive(files map[string]fileState) {
	for i, each := range t.Touches {
		if each.After.Digest != "" && each.After.Digest == files[each.Path].Digest {
			t.Touches[i].Saved = false
		}
	}
}

// explainedByOthers picks the files that are as another agent left them, or that it is editing:
// its edit may be on disk before its hook has run.
func (t traces) explainedByOthers(key, root string) map[string]bool {
	explained := map[string]bool{}
	for _, each := range t.Touches {
		if each.Agent == key || each.Saved {
			continue
		}
		if each.Before != "" || each.isCurrent(root) {
			explained[each.Path] = true
		}
	}
	return explained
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
	root := lane.Worktree.Path
	dirty := gitops.UncommittedPaths(lane.Uncommitted)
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

// ownership tells the agent's paths from those of others. A path is its own if its tools changed it,
// or if it changed since the agent began and nobody else is known to have done that.
func (h *hook) ownership(project *gates.Project, lane *gitops.Lane) (func(path string) bool, error) {
	repo := project.Repo()
	dirty := gitops.UncommittedPaths(lane.Uncommitted)
	// Where it only edited from outside, or can write nothing, it answers for its tools alone.
	guest := repo.Root != h.place.Root || h.readOnly()
	var authors map[string][]string
	err := h.updateTraces(repo.Root, func(t *traces) {
		t.settle(repo.Root, dirty)
		if h.event.Kind == client.Stop {
			// An edit that has not happened by now was declined.
			t.Touches = slices.DeleteFunc(t.Touches, func(each touch) bool { return each.Agent == h.key && !each.happened(repo.Root) })
		}
		// The commits that it made are followed by their ids, so a later one to the same file is not taken for its own.
		counted := slices.DeleteFunc(slices.Clone(t.Touches), func(each touch) bool { return guest && each.Committed })
		authors = traces{Touches: counted}.authors(repo.Root, dirty)
	})
	began := h.baseline()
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
			return written.After(cmp.Or(h.session.Arrived[repo.Root], began.Time).Add(-clockSlack))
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
		mine[other.Key] = theirs.Parent == h.key && (h.event.Alone || !other.Live())
		if mine[other.Key] {
			continue
		}
		if since := theirs.Running.Since; other.Live() && theirs.Running.runsIn(root) && theirs.Running.Places[root].isWhole() && (othersSince.IsZero() || since.Before(othersSince)) {
			othersSince = since.Add(-clockSlack)
		}
	}
	return mine, othersSince
}
