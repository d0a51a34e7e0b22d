// Package gsd is the format of GSD's .planning folder. Each item is a file, which GSD calls a plan, in the
// folder of its phase. It is done once its summary stands beside it.
package gsd

import (
	"gitgm/prd/internal/format"
)

const (
	toolFolder    = ".planning"
	phasesDir     = toolFolder + "/phases"
	milestonesDir = toolFolder + "/milestones"
)

// Format is GSD's plan. Of a plan and its summary, an edit changes only the front matter.
var Format = &format.Format{
	Name:        "GSD",
	Folders:     []string{phasesDir, milestonesDir},
	IsPlanFile:  isPlanFile,
	ToolFolder:  toolFolder,
	SharedFiles: []string{toolFolder + "/REQUIREMENTS.md"},
	Read:        read,
	Edit:        edit,
	Summaries:   &format.Summaries{IsSummary: isSummary, NameFor: summaryName, Hold: summaryHold, Write: writeSummary},
	StatusFiles: []format.StatusFile{
		{Path: toolFolder + "/STATE.md", Update: updating(progress.updateState)},
		{Path: toolFolder + "/ROADMAP.md", Update: updating(progress.updateRoadmap)},
	},
}
