package merge

import (
	"slices"
	"strings"

	"gitgm/gitops"
)

// Kind is a sort of conflict.
type Kind string

// The kinds of conflict.
const (
	Content      Kind = "content"       // both change the same lines
	AddAdd       Kind = "add/add"       // both add a file at one path
	Binary       Kind = "binary"        // both change a file that has no lines
	ModifyDelete Kind = "modify/delete" // one changes a file that the other deletes
	RenameRename Kind = "rename/rename" // each gives a file another name
	RenameDelete Kind = "rename/delete" // one renames a file that the other deletes
	FileFolder   Kind = "file/folder"   // one has a file where the other has a folder
	FolderRename Kind = "folder rename" // one adds to a folder that the other renames
	Mode         Kind = "mode"          // they disagree on whether it is a file, a link or a submodule
	Submodule    Kind = "submodule"     // they move a submodule to commits that git cannot join
	Other        Kind = "other"
)

// Conflict is one reason why git cannot merge two sides. A path may have several.
type Conflict struct {
	Kind Kind
	// Path is where it is. [Try] gives the name by which the first lane knows the file.
	Path string
	// Paths are all that git names for it, such as a file's old and new names.
	Paths []string
	// Base, Ours and Theirs are the three versions, each at the path where git would stage it.
	// One that does not exist is the zero File. A version that only a scratch store had goes with that store.
	Base, Ours, Theirs gitops.File

	// Covers lists the trial's paths that it involves. Only [Try] sets it and the fields below.
	Covers []string
	// Regions are the places in a text file, from the top. A conflict that is not about lines has none.
	Regions []Region
	// Resolvable is set if one of the trial's resolvers would take it.
	Resolvable bool
	// HasAllOurs and HasAllTheirs are set if that side is known to change nothing else in the file.
	HasAllOurs, HasAllTheirs bool
}

func (c Conflict) versions() []gitops.File {
	all := []gitops.File{c.Base, c.Ours, c.Theirs}
	return slices.DeleteFunc(all, func(file gitops.File) bool { return !file.Exists() })
}

// Paths lists every path that the conflicts name, sorted.
func Paths(conflicts []Conflict) []string {
	var paths []string
	for _, conflict := range conflicts {
		paths = append(paths, conflict.Paths...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Unmerged lists the paths that a person would have to resolve, sorted: those that "git status" would show.
// For a conflict that leaves no file unmerged, such as a folder that was split, it gives the conflict's own path.
func Unmerged(conflicts ...Conflict) []string {
	var paths []string
	for _, conflict := range conflicts {
		versions := conflict.versions()
		for _, file := range versions {
			paths = append(paths, file.Path)
		}
		if len(versions) == 0 {
			paths = append(paths, conflict.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// ConflictError is a merge that had to be clean, and was not.
type ConflictError struct{ Conflicts []Conflict }

// Paths lists the unmerged paths.
func (e *ConflictError) Paths() []string { return Unmerged(e.Conflicts...) }

func (e *ConflictError) Error() string {
	return "the merge has a conflict in " + strings.Join(e.Paths(), ", ")
}
