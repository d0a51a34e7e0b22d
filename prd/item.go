// Package prd holds the items of a plan, and works out which of them can run at once.
// It knows nothing of git, nor of the files that a plan is written in: package formats reads and edits those.
//
// [Plan.With] lays progress over a plan, [Plan.Waves] schedules what is left, and [Merge] joins two copies.
package prd

import (
	"slices"

	"gitgm/prd/internal/glob"
)

// Status is how far an item has come.
type Status string

// The statuses.
const (
	Pending    Status = "pending"
	InProgress Status = "in_progress"
	Completed  Status = "completed"
)

// Observability is the category of the items that are scheduled first.
const Observability = "observability"

// Item is one task of the plan.
type Item struct {
	ID      string
	Subject string
	Status  Status
	// Held is what the file says against starting the item; ask [Item.IsHeld].
	Held Hold
	// BlockedBy holds the ids that the item waits for, with those that name it
	// as blocking, and those that its format puts before it.
	BlockedBy []string
	// Files and Reads hold paths, folders and globs, from the repository's root.
	Files      []string
	Reads      []string
	Resources  []string
	Acceptance []string
	// Verify is a shell command that proves the item done.
	Verify   string
	Category string
	// Priority orders the items that are ready, the lowest first. It is 0 in a format that has none.
	Priority int
	// Text is the item's description, or the body of an item that is a whole file.
	Text string
	// Decisions are what the user has settled, for this item or for its file or phase.
	Decisions []string
	// Background holds the paths of what the plan's tool wrote to prepare the item, such as its research.
	Background []string
	// Promises is nil for an item with no must-haves; ask [Item.MustHaves].
	Promises Promises

	// Phase is the number of the item's phase, such as "02", if its format has phases.
	Phase string
	// Wave is the wave that the plan itself gives the item, or empty. It is
	// text, since 0 is a wave.
	Wave string
	// Summary is the path that the item's summary has, or will have. It is empty if its format has no summaries.
	Summary string

	// Source and Line say where the item is written.
	Source string
	Line   int
	// Heading is the one above the item in a checklist.
	Heading string
	// Place tells the item from like lines, and Formerly holds subjects that it had before.
	Place    Place
	Formerly []string

	// FormerID is the id that an earlier release gave the item, if that was another.
	FormerID string
	// ToolNames are what the commits of the plan's tool call the item, besides its id. Other items may have them too.
	ToolNames []string

	// Changed holds the paths that the item's lane has changed; see [Plan.With].
	Changed []string

	// WholeFile is set for an item that is a file of its own. Its Text is long, and its Subject a sentence from that.
	WholeFile bool
	// Inactive is set for an item outside the part of the plan that its tool is at work on, such as GSD's active workstream.
	Inactive bool
	// ReadOnly is set for an item that no edit can change: its format is only read, or it is a bare string with no keys.
	ReadOnly bool
	// OfTool is set for an item of another tool's plan. Its id is only a number in a list, which the tool may write anew.
	OfTool bool
	// FilesFromText is set when Files are only the paths that the item's text names, so that they may be too few or too many.
	FilesFromText bool
	// Unnamed is set for an item whose id is made from its words.
	Unnamed bool
	// DeletesFinished is set where gm's own rule holds: a finished item is deleted, and references to its id stay.
	DeletesFinished bool

	folders map[string]bool // the plan's plain paths that are folders today
}

// Outranks reports whether the item, and not an earlier one with the same id, answers to that id. The first that is still open does.
func (it Item) Outranks(earlier Item) bool { return earlier.Done() && !it.Done() }

// Done reports whether the item is completed.
func (it Item) Done() bool { return it.Status == Completed }

// Declares reports whether the item's [Item.Declared] files cover path.
func (it Item) Declares(path string) bool { return matchAny(it.Declared(), path) }

// ReadsPath reports whether the item declares that it reads path.
func (it Item) ReadsPath(path string) bool { return !it.FilesFromText && matchAny(it.Reads, path) }

func matchAny(patterns []string, path string) bool {
	return slices.ContainsFunc(patterns, func(text string) bool {
		pattern, err := glob.Compile(text)
		return err == nil && pattern.Match(path)
	})
}

// tidyLists makes each empty list nil, so that items which say the same are equal however they were read.
// It also leaves no room to append in place, as items may share a list.
func (it *Item) tidyLists() {
	for _, list := range []*[]string{
		&it.BlockedBy, &it.Files, &it.Reads, &it.Resources, &it.Acceptance, &it.Decisions, &it.Background, &it.Formerly, &it.ToolNames,
	} {
		*list = slices.Clip(*list)
		if len(*list) == 0 {
			*list = nil
		}
	}
}
