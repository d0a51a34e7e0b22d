package authors

import (
	"path/filepath"
	"slices"

	"gitgm/cmd/git-gm/internal/journal"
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

// touches is what all the agents of one worktree have done there.
type touches struct {
	Touches []touch `json:"touches"`
}

func (t *Tracker) updateTouches(root string, change func(*touches)) error {
	return journal.Update(t.journal, journal.WorktreeRecord(root), func(all *touches) {
		change(all)
		excess := len(all.Touches) - maxSavedTouches
		all.Touches = slices.DeleteFunc(all.Touches, func(each touch) bool {
			if !each.Saved {
				return false
			}
			excess--
			return excess >= 0
		})
	})
}

// add records touches in place of the agent's earlier ones, but an edit that may yet be declined never replaces one that was made.
func (t *touches) add(touches ...touch) {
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

// markSaved marks as saved the touches of files with nothing uncommitted.
func (t *touches) markSaved(root string, uncommitted []string) {
	for i, each := range t.Touches {
		if _, isUncommitted := slices.BinarySearch(uncommitted, each.Path); !isUncommitted && !each.Saved && each.happened(root) {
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
func (t touches) authors(root string, uncommitted []string) map[string][]string {
	authors := map[string][]string{}
	for _, each := range t.Touches {
		if _, isUncommitted := slices.BinarySearch(uncommitted, each.Path); (!isUncommitted || !each.Saved) && each.happened(root) {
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

// markRestored takes a change for unsaved again once it is back among the uncommitted files, as after a stash and a pop.
func (t *touches) markRestored(files map[string]fileState) {
	for i, each := range t.Touches {
		if each.After.Digest != "" && each.After.Digest == files[each.Path].Digest {
			t.Touches[i].Saved = false
		}
	}
}

// explainedByOthers picks the files that are as another agent left them, or that it is editing:
// its edit may be on disk before its hook has run.
func (t touches) explainedByOthers(key, root string) map[string]bool {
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
