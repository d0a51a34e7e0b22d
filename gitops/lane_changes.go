package gitops

import (
	"slices"
	"strings"
)

// LaneChanges are the parts that a lane's Changes are made of.
type LaneChanges struct {
	// Committed are the changes in the lane's own commits.
	Committed []Change
	// Uncommitted lead from the lane's Head to its present content.
	Uncommitted []Change
	// Incoming are those that a half-done merge brings, and that are not the lane's own.
	Incoming []Change
}

// SetChanges works out the lane's Changes from their parts.
func (l *Lane) SetChanges(parts LaneChanges) {
	l.parts = parts
	l.Changes = Compose(parts.Committed, parts.Uncommitted)
	if len(parts.Incoming) == 0 {
		return
	}
	// Where a merge brings a file, the lane's own change is what differs from the incoming side.
	var own []Change
	for _, change := range l.Changes {
		if brought, ok := ChangeAt(parts.Incoming, change.Path); ok {
			change.Old = brought.New
		}
		if change.Old != change.New {
			own = append(own, change)
		}
	}
	l.Changes = own
}

// Change returns the lane's own change to a path.
func (l *Lane) Change(path string) (Change, bool) { return ChangeAt(l.Changes, path) }

// SinceHead returns the lane's uncommitted changes: how its present content differs from its last commit.
func (l *Lane) SinceHead() []Change { return l.parts.Uncommitted }

// SinceFork returns how the lane's present content differs from Fork, with what it inherited.
func (l *Lane) SinceFork() []Change { return Compose(l.History.Changes, l.SinceHead()) }

// HasUncommitted reports whether the lane has an uncommitted change to a file, or in a folder.
func (l *Lane) HasUncommitted(path string) bool {
	return slices.ContainsFunc(l.SinceHead(), func(c Change) bool { return c.Path == path || strings.HasPrefix(c.Path, path+"/") })
}

// With returns the lane as it would be with these changes to Head in place of
// its uncommitted ones: the index, say, or nothing.
func (l *Lane) With(changes []Change) *Lane {
	parts := l.parts
	parts.Uncommitted = SortChanges(slices.Clone(changes))
	other := *l
	other.SetChanges(parts)
	return &other
}

// WithEdits returns the lane as it would be after these further changes.
func (l *Lane) WithEdits(edits []Change) *Lane {
	return l.With(Compose(l.SinceHead(), SortChanges(slices.Clone(edits))))
}
