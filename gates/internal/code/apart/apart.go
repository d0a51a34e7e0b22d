// Package apart tells why a copy of a function may have to stay one.
//
// It reads only the two files: their paths, imports, code and comments.
package apart

import (
	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/once"
)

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

// Reader remembers what it has found out about each file. Its zero value is ready, and it is safe for concurrent use.
type Reader struct{ known once.Values }

type (
	fileKey struct {
		path string
		file *source.File
	}
	migrationKey fileKey
	aloneKey     fileKey
	passagesKey  struct{ fn *source.Function }
	linterKey    passagesKey
)

func (r *Reader) isInMigration(fn shape.Function) bool {
	return once.Value(&r.known, migrationKey{fn.Path, fn.File}, func() bool { return isMigration(fn.Path, fn.File) })
}

func (r *Reader) runsAlone(fn shape.Function) bool {
	return once.Value(&r.known, aloneKey{fn.Path, fn.File}, func() bool { return runsAlone(fn.Path, fn.File) })
}

func (r *Reader) passagesOf(fn shape.Function) []passage {
	return once.Value(&r.known, passagesKey{fn.Function}, func() []passage { return passagesOf(fn) })
}

func (r *Reader) silencesLinter(fn shape.Function) bool {
	return once.Value(&r.known, linterKey{fn.Function}, func() bool { return silencesLinter(fn) })
}

// Why gives the reason why ours, a new function, cannot share code with theirs. A reason on its own side comes first.
func (r *Reader) Why(ours, theirs shape.Function) Reason {
	if ours.File == nil || theirs.File == nil {
		return None
	}
	inTwoFiles := ours.Path != theirs.Path // even a script can call its own functions
	switch {
	case inTwoFiles && r.isInMigration(ours):
		return Migration
	case inTwoFiles && r.isStandalone(ours, theirs):
		return Script
	case r.isOnPurpose(ours, theirs):
		return OnPurpose
	case inTwoFiles && r.isInMigration(theirs):
		return TwinInMigration
	case inTwoFiles && r.isStandalone(theirs, ours):
		return TwinInScript
	}
	return None
}
