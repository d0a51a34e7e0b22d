package page

import (
	"slices"

	"gitgm/gates"
	"gitgm/gates/ledger"
)

const (
	maxEvents     = 2000
	maxEventBytes = 2 << 20
)

// timeline is what the page shows of the ledger.
type timeline struct {
	// Events are the newest, newest first.
	Events []ledger.Line `json:"events"`
	More   int           `json:"more"`
	Error  string        `json:"error"`
}

func timelineOf(project *gates.Project) timeline {
	lines, err := project.Ledger().Lines()
	if err != nil {
		return timeline{Error: err.Error()}
	}
	var shown timeline
	room := maxEventBytes
	for _, line := range slices.Backward(lines) {
		room -= len(line.JSON)
		if room < 0 || len(shown.Events) == maxEvents {
			break
		}
		shown.Events = append(shown.Events, line)
	}
	shown.More = len(lines) - len(shown.Events)
	return shown
}
