// Package checker is what a language gives to package breaks: what a file declares, and what is wrong with it in one tree.
//
// A checker never compares trees. Package breaks runs it on a merge and on both sides, and keeps only the faults
// that the merge alone has. So a false fault is harmless if the sides show it too. One that comes and goes with a
// sound change is a false alarm: where a checker cannot see all that a name may mean, it says nothing.
package checker

import (
	"fmt"
	"slices"
)

// Checker reads one language or format.
type Checker struct {
	Name string
	// Version is part of the caches' keys: raise it when the checker would answer differently.
	Version int
	// Reads picks the files that Declarations and Check are given, by path alone. That includes a manifest
	// on which the meaning of an import depends.
	Reads func(path string) bool
	// OnlySource is set if a file that Reads picks may turn out to be no source code, and then has no faults.
	OnlySource bool
	// Assets picks the files that code can import, and that matter only if they are deleted. It may be nil.
	Assets func(path string) bool
	// Declarations lists what a file defines and imports, outside any function's body. It may be nil.
	// It only decides which files are checked, and how a break is worded.
	Declarations func(file *File) []Declaration
	// Check returns a file's faults in a tree. It must judge the imports, and each function or
	// other top-level statement that the focus touches. It may skip the rest, to save time.
	Check func(tree *Tree, file *File, focus Focus) []Fault
	// StaysNear is set if a fault in a file follows from the files of its folder and those that Check reads,
	// and never from one that only [Tree.ChangedWith] leads to.
	StaysNear bool
}

// Declaration is a name that a file defines or imports.
type Declaration struct {
	// Name is as a user of it writes it. Owner is the type around a member.
	Name, Owner string
	Kind        DeclarationKind
	// Line and EndLine span all of it, with any body. An EndLine of 0 means Line.
	Line, EndLine int
	// Form is all that its users rely on, such as a signature, a type or an import's source, whatever the layout.
	// A type's members are declarations of their own, and no part of its Form.
	Form string
	// Body is equal for two declarations of which one is the other renamed. It is 0 if that cannot be told.
	Body uint64
	// Scope is equal for declarations in different files that cannot share a name, as in one Go package. Else it is empty.
	Scope string
	// Avoids is a Scope in which no other file may declare this name, though other files may avoid it too, as with Go's imports.
	Avoids string
	// Hidden is set when it is not exported. An import is, unless other files can take the name from this one.
	Hidden bool
	// TypeOnly is set for an import that is not there when the code runs.
	TypeOnly bool
	// Required marks a member that each literal, implementation or exhaustive match of its owner must have.
	Required bool
	// Derived marks a trait that its owner derives. Code can rely on it, and name neither of the two.
	Derived bool
}

// DeclarationKind says what a declaration is.
type DeclarationKind int

// The kinds of declaration.
const (
	Value         DeclarationKind = iota // a type, a field, a variant, a constant or a variable
	Function                             // or a method
	Import                               // of a library
	ProjectImport                        // of what may be the project's own module, and so may close a cycle
	Module                               // a name for a module, as in go.mod or Rust's "mod a;"
)

// IsImport reports whether the name comes from elsewhere.
func (d Declaration) IsImport() bool { return d.Kind == Import || d.Kind == ProjectImport }

// Symbol is the name with its owner.
func (d Declaration) Symbol() string { return Symbol(d.Owner, d.Name) }

// Symbol joins a name to its owner, which may be empty.
func Symbol(owner, name string) string {
	if owner == "" {
		return name
	}
	return owner + "." + name
}

// Fault is something in a file that would fail to build or to run.
type Fault struct {
	Kind FaultKind
	// Line is where the use, the literal or the second declaration stands.
	Line int
	// Symbol names what is at fault for the reader: "Store.Load", an import's path, a key.
	// Two faults of one file are the same if Kind and Symbol are, so it holds no line number.
	Symbol string
	// IsPath is set when Symbol is an import's path, which is not the name that may be spelled like it.
	IsPath bool
	// Causes are the Names of the declarations that decide it, the most telling first: the missing
	// member, say, and then its type, and the function that gave the value that type.
	Causes []string
	// Files are the files and folders that decide it: where the Causes are or would be declared,
	// those that an import may mean, or those that a cycle runs through.
	Files []string
	// Twin is the other declaration, for Doubled and Taken.
	Twin Place
	// Holders are what takes a place at Line and at Twin, for Taken.
	Holders [2]string
	// Unsure marks what may be a fault. It is never reported, but on a side it cancels the same fault in the merge.
	// So only a use that is surely sound on its side, and surely not in the merge, is a break.
	Unsure bool
}

// FaultKind says what is wrong.
type FaultKind int

// The kinds of fault.
const (
	Unresolved FaultKind = iota // the name, member or module is not there, or not exported
	Mismatch                    // a use does not suit the signature or the type
	Incomplete                  // a literal, an implementation or a match lacks the member that Symbol names
	Doubled                     // a name, key, case or entry stands twice
	Unused                      // an import or a variable has no use left, where the compiler refuses that
	Cycle                       // an import leads back to the importer, where that fails
	Taken                       // a place in a series, such as a field's number, has two holders
)

// Place is a line of a file. Line 0 is the whole file.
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

// Focus is the lines of a file that may be at fault.
type Focus struct {
	// Whole stands for every line.
	Whole bool
	// Lines are sorted.
	Lines []int
}

// Touches reports whether one of the lines lies between first and last, both included.
func (f Focus) Touches(first, last int) bool {
	i, _ := slices.BinarySearch(f.Lines, first)
	return f.Whole || i < len(f.Lines) && f.Lines[i] <= last
}
