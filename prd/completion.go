package prd

import "time"

// Completion is what was done for an item, as its summary tells it.
type Completion struct {
	Item Item
	// Report is the agent's own account.
	Report string
	// Commits holds a line for each commit, oldest first, and Files the paths that they change.
	Commits, Files []string
	Date           time.Time
}
