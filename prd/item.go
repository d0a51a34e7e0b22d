// Package prd reads the plan that a project already has, and works out which of
// its items can run at once. It knows nothing of git.
//
// [Load] reads a plan, [Plan.With] lays progress over it, [Plan.Waves] schedules
// what is left, and [Editor] changes its files.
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
	// as blocking, and for the opening plans of a GSD phase, the phase before.
	BlockedBy []string
	// Files and Reads hold paths, folders and globs, from the repository's root.
	Files      []string
	Reads      []string
	Resources  []string
	Acceptance []string
	// Verify is a shell command that proves the item done.
	Verify   string
	Category string
	// Text is the item's description, or the body of a GSD plan.
	Text string
	// Decisions are what the user has settled: the item's and the file's
	// decisions keys, or the decisions in a GSD phase's CONTEXT.md.
	Decisions []string

	// Phase is a GSD plan's phase, such as "02".
	Phase string
	// Wave is the wave that the plan itself gives the item, or empty. It is
	// text, since 0 is a wave.
	Wave string
	// Summary is the path that a GSD plan's summary has, or will have.
	Summary string

	// Source and Line say where the item is written.
	Source string
	Line   int
	// Place tells the item from like lines, and Formerly holds subjects that it had before.
	Place    Place
	Formerly []string

	// Changed holds the paths that the item's lane has changed; see [Plan.With].
	Changed []string

	// said, links and blockers are the steps from the file's text to BlockedBy and Held. Only reading and editing use them.
	said     *said
	links    []link
	blockers []string // the ids of the items that name it as blocking

	// deletesFinished is set where gm's own rule holds: a finished item is deleted, and references to its id stay.
	deletesFinished bool
	unnamed         bool            // its id is made from its words
	heading         string          // the one above it in a checklist
	mustHaves       string          // YAML, parsed on demand as it is most of a plan's front matter
	folders         map[string]bool // the plan's plain paths that are folders today
}

// Done reports whether the item is completed.
func (it Item) Done() bool { return it.Status == Completed }

// Declares reports whether the item's Files cover path.
func (it Item) Declares(path string) bool { return matchAny(it.Files, path) }

// ReadsPath reports whether the item's Reads cover path.
func (it Item) ReadsPath(path string) bool { return matchAny(it.Reads, path) }

func matchAny(patterns []string, path string) bool {
	return slices.ContainsFunc(patterns, func(text string) bool {
		pattern, err := glob.Compile(text)
		return err == nil && pattern.Match(path)
	})
}
