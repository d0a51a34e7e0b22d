package plan

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/gates/internal/gate"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
	"gitgm/prd"
)

// isMarked reports whether a batch is a group of parallel tasks in another tool's plan. That is no schedule, and may be of any size.
func isMarked(batch prd.Batch) bool { return batch.Items[0].OfTool }

// falseMarks reports the tasks that another tool's plan marks as parallel, and that are not. Their paths
// come from prose, so it goes only by a file that two of them name, and by a dependency that is stated.
func falseMarks(batch prd.Batch, opts prd.WaveOptions) []gate.Finding {
	var findings []gate.Finding
	for _, shared := range batch.NamedTwice(opts) {
		var ids []string
		for _, item := range shared.Items {
			ids = append(ids, item.ID)
		}
		finding := falseMark(shared.Items)
		finding.Message = fmt.Sprintf("%s are marked as parallel, yet each changes %s", strings.Join(ids, ", "), shared.Path)
		finding.About = shared.Path
		finding.Related = append(finding.Related, gate.Related{Item: ids[0], Path: shared.Path})
		findings = append(findings, finding)
	}
	for _, item := range batch.Items {
		for _, other := range batch.Items {
			if slices.Contains(item.BlockedBy, other.ID) {
				finding := falseMark([]prd.Item{other, item})
				finding.Message = fmt.Sprintf("%s and %s are marked as parallel, yet %s waits for %s", other.ID, item.ID, item.ID, other.ID)
				findings = append(findings, finding)
			}
		}
	}
	return findings
}

// falseMark is a finding at the second of some tasks, which is the first that has to wait.
func falseMark(items []prd.Item) gate.Finding {
	finding := gate.Finding{Rule: FalseParallel.ID, Path: items[1].Source, Line: items[1].Line}
	var later []string
	for i, item := range items {
		finding.Related = append(finding.Related, placeOf(item))
		if i > 0 {
			later = append(later, item.ID)
		}
	}
	finding.Next = step.Say("in the file, take %s out of the parallel group; git gm keeps them apart already", phrase.Some(later)).Run(step.GM("plan", "waves"))
	switch countOpen(items...) {
	case 0:
		finding.Level = gate.Warning
		finding.Next = step.Say("they are done: make sure that none undid another's work")
	case 1:
		finding.Level = gate.Warning
		finding.Next = step.Say("one is left: start it from work that includes the rest")
	}
	return finding
}
