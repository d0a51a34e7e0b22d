package prd

import (
	"slices"
	"strings"

	"gitgm/prd/prose"
)

// WithProofOf returns the item with all that another copy of it asks for as proof, besides its own.
func (it Item) WithProofOf(other Item) Item {
	switch {
	case it.Verify == "":
		it.Verify = other.Verify
	case other.Verify != "" && other.Verify != it.Verify:
		it.Verify = bothCommands(other.Verify, it.Verify)
	}
	it.Acceptance = prose.Unique(slices.Concat(other.Acceptance, it.Acceptance))
	if other.Promises != nil {
		it.Promises = other.Promises
	}
	return it
}

// bothCommands gives each command a shell of its own, so that a cd or an exit in one does not reach the other.
func bothCommands(first, second string) string {
	apart := func(command string) string {
		// A comment or a here-document would swallow a bracket on its line.
		if strings.ContainsAny(command, "#\n") {
			return "(\n" + command + "\n)"
		}
		return "( " + command + " )"
	}
	return apart(first) + " && " + apart(second)
}
