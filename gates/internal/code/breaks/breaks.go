// Package breaks finds where two sets of changes, each sound alone, break each other once they are merged.
//
// It runs nothing and knows no types: it compares what each [Side] does to names, and
// reads the files only where names meet. [Find] is the one way in.
package breaks

import "fmt"

// Kind says how two sides break each other.
type Kind int

// The kinds of break.
const (
	TheyUseOldForm Kind = iota // their new code uses a name as it was before we changed it
	WeUseOldForm               // our new code uses a name as it was before they changed it
	SameName                   // both add one name to one scope
	SameSlot                   // both take one place in a series
)

// Break is one way in which the merged code would fail.
//
// If both places of a SameName or a SameSlot are in one file, git may refuse the merge, or
// take the two additions for one. The caller, who can merge, must rule that out.
type Break struct {
	Kind         Kind
	Ours, Theirs Place
	// Symbol is the name, with its owner if it has one. A SameSlot has none.
	Symbol string
	// Change is set for TheyUseOldForm and WeUseOldForm.
	Change Change
	// Slot is set for SameSlot.
	Slot Slot
}

// Place is a line of a file.
type Place struct {
	Path string
	Line int
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.Path
	}
	return fmt.Sprintf("%s:%d", p.Path, p.Line)
}

// Change is what a side did to a name.
type Change struct {
	Action Action
	// To is the new name after Renamed, and the new file after Moved.
	To string
}

// Action is one thing that may be done to a name.
type Action int

// The actions.
const (
	Removed Action = iota
	Renamed
	Moved
	Unexported
	SignatureChanged
)

// Search picks what Find looks for. Several are joined with |.
type Search int

// The searches.
const (
	Names Search = 1 << iota // TheyUseOldForm, WeUseOldForm and SameName
	Slots                    // SameSlot
)

// Result is what Find found.
type Result struct {
	Breaks []Break
	// OursUnread and TheirsUnread say why some files of a side were left out. The breaks of the rest are still found.
	OursUnread, TheirsUnread error
}

// Find compares two sides. Where ours holds nothing that could break, theirs is not read.
func Find(ours, theirs *Side, search Search) Result {
	var result Result
	if search&Names != 0 {
		result.findNames(ours, theirs)
	}
	if search&Slots != 0 {
		result.findSlots(ours, theirs)
	}
	return result
}
