// Package breaks finds where two sets of changes, each sound alone, break each other once they are merged.
//
// A break is a fault that a [checker.Checker] finds in the merge and in neither side. Nothing is run. [Finder.Find] works in three steps:
//
//  1. Outlines of the two sides, which are small and cached, pick the suspects: the files in which the sides' names meet.
//     Most pairs of sides have none, and end here.
//  2. The sides are merged, and the suspects are checked there. Only a file with a fault is checked on the sides too.
//  3. Each fault is traced to the change behind it.
package breaks

import "gitgm/gates/internal/code/breaks/checker"

// Break is one way in which the merged code would fail.
type Break struct {
	Kind checker.FaultKind
	// Symbol names what is at fault.
	Symbol string
	User   User
	// Ours and Theirs are each side's part in it, in that side's own files: the use, or the change that breaks it.
	Ours, Theirs Place
	// Change is what the side that is not the User did. It is zero if User is Both.
	Change Change
	// OurHolder and TheirHolder take one place in a series, for [checker.Taken].
	OurHolder, TheirHolder string
}

// Place is a line of a file.
type Place = checker.Place

// User says whose code fails.
type User int

// The users.
const (
	Both User = iota // the two have a like part, as when both add one name
	We
	They
)

// Change is what a side did to a declaration or a file.
type Change struct {
	Action Action
	// Symbol is the declaration, or the file.
	Symbol string
	// To is the new name after Renamed, and the new file after Moved.
	To string
}

// Action is one thing that may be done to a declaration.
type Action int

// The actions.
const (
	Edited Action = iota // nothing more exact is known
	Removed
	Renamed
	Moved
	Unexported
	ImportDropped
	ImportChanged
	ImportedForTypes // it is no longer imported when the code runs
	SignatureChanged
	TypeChanged
	Added
)
