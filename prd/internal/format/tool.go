package format

import "gitgm/prd/internal/parsed"

// Tool is the format of another tool, such as spec-kit. A project may hold many of its plans, of which
// one counts at a time. Its files are never written to: progress is kept in the ledger.
type Tool struct {
	// Name is what messages call it.
	Name string
	// Folders are the tool's own. Nothing in them counts as an item's work.
	Folders []string
	// ChangeWith says how an item is changed, where the tool would overwrite an edit of its file.
	ChangeWith string
	// IsPlanFile picks the files that hold the tool's plans, by their paths alone. It also takes
	// those that Find passes over, such as archived ones, since a user may name one.
	IsPlanFile func(file string) bool

	// Find lists the project's plan files, in order. It opens none of them.
	Find func(*Reader) ([]string, error)
	// Current returns the plan that the tool itself would work on here, or the zero Name if nothing marks one.
	// It is nil if the tool has no such mark.
	Current func(*Reader, Here) (Name, error)
	// FullName gives a plan one name, however it was asked for, since the ledger goes by that. It is nil if a file is one plan.
	FullName func(*Reader, Name) Name

	// Read returns one plan, or an empty one if its file is missing. It depends on nothing but that file.
	Read func(*Reader, Name) (*parsed.Plan, error)
}

// Name picks one plan of another tool.
type Name struct {
	File string
	// Part picks one of the plans in the file, such as a tag of Task Master. When it is empty, the file's main one is meant.
	Part string
}

// PartMark stands between a plan's file and its part, where users write a name.
const PartMark = "#"

// String is the name as users write it. It is empty for the zero Name.
func (n Name) String() string {
	if n.Part == "" {
		return n.File
	}
	return n.File + PartMark + n.Part
}

// Here is what tools go by, besides their own files, to tell which plan is current.
type Here struct {
	// Root is the worktree's absolute path, and Branch is empty if it is detached.
	Root, Branch string
	// Getenv is never nil.
	Getenv func(key string) string
}
