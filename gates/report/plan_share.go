package report

import (
	"fmt"

	"gitgm/gates/phrase"
	"gitgm/gates/planning"
)

// sharing advises the shared setting that would shorten a schedule.
func (o Options) sharing(schedule *planning.Schedule) string {
	advice := schedule.Share
	edit := "put this in .gm.yml"
	if advice.Replaces {
		edit = "replace shared in .gm.yml by this"
	}
	lead := fmt.Sprintf("items wait only because they change %s: shared, that makes %s, not %d. If each item only adds to it, %s:",
		phrase.Some(advice.Files), phrase.Count(advice.Waves, "wave"), len(schedule.Waves), edit)
	return o.Prose(lead) + Lines(advice.Lines...)
}
