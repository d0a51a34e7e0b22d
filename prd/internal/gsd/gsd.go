// Package gsd is the format of GSD's .planning folder. Each item is a file, which GSD calls a plan, in the
// folder of its phase or its quick task. It is done once its summary stands beside it.
package gsd

import (
	"gitgm/prd/internal/format"
)

// Format is GSD's plan. Of a plan and its summary, an edit changes only the front matter.
var Format = &format.Format{
	Name:        "GSD",
	Folders:     []string{root.path(phasesDir), root.path(quickDir), root.path(milestonesDir), workstreamsDir, activeFile},
	IsPlanFile:  isPlanFile,
	ToolFolder:  toolFolder,
	SharedFiles: inEachStream("REQUIREMENTS.md"),
	Read:        read,
	Edit:        edit,
	Summaries:   &format.Summaries{IsSummary: isSummary, NameFor: summaryName, Hold: summaryHold, Write: writeSummary},
	StatusFiles: []format.StatusFile{
		{Patterns: inEachStream("STATE.md"), Update: updating(progress.updateState)},
		{Patterns: inEachStream("ROADMAP.md"), Update: updating(progress.updateRoadmap)},
	},
}
