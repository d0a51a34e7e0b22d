// Package apart tells why a copy of a function may have to stay one.
//
// It reads only the two files: their paths, imports, code and comments.
package apart

import "gitgm/gates/internal/code/shape"

// Reason is why two functions cannot be made one. The zero value is none.
type Reason int

// The reasons.
const (
	None            Reason = iota
	Migration              // the new function is in a migration
	TwinInMigration        // the other one is
	Script                 // the new function is in a standalone script
	TwinInScript           // the other one is
	OnPurpose              // a comment says so
)

var clauses = [...]string{
	None:            "",
	Migration:       "a migration must hold its own code",
	TwinInMigration: "the other is in a migration, which must hold its own code",
	Script:          "a standalone script holds its own code",
	TwinInScript:    "the other is in a standalone script, which holds its own code",
	OnPurpose:       "a comment says that the copy is on purpose",
}

// String is a clause for a message.
func (r Reason) String() string { return clauses[r] }

// Why gives the reason why ours, a new function, cannot share code with theirs. A reason on its own side comes first.
func Why(ours, theirs shape.Function) Reason {
	if ours.File == nil || theirs.File == nil {
		return None
	}
	inTwoFiles := ours.Path != theirs.Path // even a script can call its own functions
	switch {
	case inTwoFiles && isMigration(ours.Path, ours.File):
		return Migration
	case inTwoFiles && isStandalone(ours, theirs):
		return Script
	case isOnPurpose(ours, theirs):
		return OnPurpose
	case inTwoFiles && isMigration(theirs.Path, theirs.File):
		return TwinInMigration
	case inTwoFiles && isStandalone(theirs, ours):
		return TwinInScript
	}
	return None
}
