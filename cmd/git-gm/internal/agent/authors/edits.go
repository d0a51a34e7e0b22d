package authors

import (
	"errors"
	"slices"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/gitops"
)

// BeforeEdits notes which files of a worktree the agent is about to write. The client may yet decline.
func (t *Tracker) BeforeEdits(root string, lane *gitops.Lane, edits []client.Edit) error {
	if err := t.session.WorksIn(root); err != nil {
		return err
	}
	return t.updateTouches(root, func(all *touches) {
		all.markSaved(root, gitops.UncommittedPaths(lane.Uncommitted))
		for _, edit := range edits {
			before, _ := stamp(root, edit.Path)
			all.add(touch{Agent: t.session.Key, Path: edit.Path, Before: before})
		}
	})
}

// AfterEdits records the edits as made, or forgets them if the tool failed. It starts no git.
func (t *Tracker) AfterEdits(root string, edits []client.Edit) error {
	err := t.updateTouches(root, func(all *touches) {
		for _, edit := range edits {
			if t.event.Tool.Failed {
				all.Touches = slices.DeleteFunc(all.Touches, func(each touch) bool {
					return each.Agent == t.session.Key && each.Path == edit.Path && each.Before != ""
				})
				continue
			}
			all.add(touch{Agent: t.session.Key, Path: edit.Path, After: stateOfFile(root, edit.Path)})
		}
	})
	return errors.Join(err, t.session.WorksIn(root))
}
