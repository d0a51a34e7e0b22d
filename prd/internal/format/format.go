// Package format says what a plan format is. Each has a package of its own, and a place in the list in prd/formats.
package format

import (
	"io/fs"
	"slices"
	"time"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/parsed"
)

// Format is one way to write a plan down. One that is only read needs no more than Name, Files and Read.
// All paths go from the project's root, with forward slashes.
type Format struct {
	// Name is what messages call it.
	Name string

	// Files are the plan files with fixed names, each of which lists many items. Any lane may change them.
	Files []string
	// Folders are where Read looks for other files, the main one first. Read depends on nothing
	// outside Files and Folders: two commits that agree on those are taken to hold the same plan.
	Folders []string
	// IsPlanFile picks the files in Folders that hold items. It is nil with no Folders.
	IsPlanFile func(file string) bool
	// ToolFolder is a folder in the root that belongs to the format's tool, or "". Nothing in it counts as an item's work.
	ToolFolder string
	// SharedFiles are the files that any lane may change, besides Files and StatusFiles. They are patterns for [path.Match].
	SharedFiles []string

	// Read returns what the format's files say, and an empty plan if the project has none.
	// An item with no id gets one that is made from its subject, and one with no status is pending.
	Read func(*Reader) (*parsed.Plan, error)

	// Add, Edit and Remove work out how files must change; the caller checks the result and writes them.
	// Each is nil if the format does not allow it. With no Edit, the format is never written to.
	Add    func(e *Editing, item prd.Item) ([]Rewrite, error)
	Edit   func(e *Editing, item *parsed.Item, change prd.Change) ([]Rewrite, error)
	Remove func(e *Editing, item *parsed.Item) ([]Rewrite, error)
	// WriteIDs writes ids, given by the present ones, into a file's items that have none of their own. It may be nil.
	WriteIDs func(e *Editing, file string, ids map[string]string) ([]Rewrite, error)

	// Summaries is nil unless a finished item gets a file of its own, whose path Read puts in the item's Summary.
	Summaries *Summaries
	// StatusFiles say where the whole project stands. A run keeps them current.
	StatusFiles []StatusFile
}

// Summaries are the files that each tell how an item was done.
type Summaries struct {
	// IsSummary picks them by their paths.
	IsSummary func(file string) bool
	// NameFor returns the usual name of the summary for an id, by which an item of another format may have one too.
	NameFor func(id string) string
	// Hold returns what a summary says against its item being done. Its Reason is empty if the item is.
	Hold func(file, text string) prd.Hold
	// Write returns a summary that says that the item is done. files may hold one to start from.
	Write func(files fs.FS, done prd.Completion) []byte
}

// StatusFile is a file that a format's tool updates as items get done.
type StatusFile struct {
	// Patterns say where it may stand, for [path.Match]. A project may have several.
	Patterns []string
	// Update returns the text of one such file once an item of the plan is done, which may be none of its concern.
	Update func(file, text string, plan *prd.Plan, done prd.Item, date time.Time) string
}

// HoldsItems reports whether Read takes items from a file.
func (f *Format) HoldsItems(file string) bool {
	return slices.Contains(f.Files, file) || f.IsPlanFile != nil && f.IsPlanFile(file)
}

// Editing is a project whose plan is locked for an edit.
type Editing struct {
	*Reader
	// Plan is the linked plan of all formats, as it is before the edit.
	Plan *parsed.Plan
	// PlanWith reads and links the plan as it would be with some files rewritten.
	PlanWith func(...Rewrite) (*parsed.Plan, error)
}

// Rewrite is a file as it was read, and its new body.
type Rewrite struct {
	Name string
	File doc.File
	Body string
}

// Bytes returns the new content, in the encoding and with the line ends of the old.
func (r Rewrite) Bytes() []byte { return r.File.Encode(r.Body) }
