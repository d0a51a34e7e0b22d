package prd

import (
	"fmt"
)

// ProblemKind classifies a [Problem].
type ProblemKind string

// The kinds of problem.
const (
	// Invalid is a repeated id, a bad glob, or a dependency on a number that no item has.
	Invalid ProblemKind = "invalid"
	// Cycle is a ring of items that wait for each other.
	Cycle ProblemKind = "cycle"
	// Loose is a file that is not well formed, but whose items were recovered.
	Loose ProblemKind = "loose"
	// Prose is a plan file that has text and no items.
	Prose ProblemKind = "prose"
	// Outside is a path that is absolute, or leads out of the repository.
	Outside ProblemKind = "outside"
	// Deleted is a dependency on an id that a gm plan no longer has. gm deletes
	// finished items, so it counts as done.
	Deleted ProblemKind = "deleted"
	// Unresolved is a dependency in words that mean no item. Its item waits.
	Unresolved ProblemKind = "unresolved"
	// Remark is text that may be meant as a dependency or a replacement, and is not taken for one.
	Remark ProblemKind = "remark"
	// OddStatus is a status word that is not known. Its item is held.
	OddStatus ProblemKind = "status"
	// Repeated is an id that a file gives twice. The second item goes by another.
	Repeated ProblemKind = "repeated"
	// Reopened is an item that was finished under a subject which may have named other work.
	Reopened ProblemKind = "reopened"
)

// Problem is a fault in a plan that could still be read.
type Problem struct {
	Kind  ProblemKind
	File  string
	Line  int
	Item  string // empty when it concerns the whole file
	Cause string
	// Ring holds the ids in a Cycle.
	Ring []string
	// Formerly is the subject under which a Reopened item was finished.
	Formerly string
}

// Error says why a plan file cannot be read or edited.
type Error struct {
	File  string
	Line  int // 0 when it concerns the whole file
	Cause string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %s", e.File, e.Cause)
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Cause)
}

// Problem returns a problem with the item, at the place where it is written.
func (it Item) Problem(kind ProblemKind, format string, args ...any) Problem {
	return Problem{Kind: kind, File: it.Source, Line: it.Line, Item: it.ID, Cause: fmt.Sprintf(format, args...)}
}
