package report

import (
	"fmt"

	"gitgm/gates/phrase"
	"gitgm/gates/planning"
)

// Sharing advises the shared setting where that would shorten a schedule. It is "" where it would not.
func Sharing(schedule *planning.Schedule, opts Options) string {
	advice := schedule.Share
	if advice == nil {
		return ""
	}
	edit := "put this in .gm.yml"
	if advice.Replaces {
		edit = "replace shared in .gm.yml by this"
	}
	lead := fmt.Sprintf("items wait only because they change %s: shared, that makes %s, not %d. If each item only adds to it, %s:",
		phrase.Some(advice.Files), phrase.Count(advice.Waves, "wave"), len(schedule.Waves), edit)
	return "\n" + opts.Prose(lead) + Lines(advice.Lines...)
}
