// Package openspec reads the tasks.md of an OpenSpec change. It counts as OpenSpec does: every box
// of a list is a task, whether it has children or stands in a code block, and only an x is done.
package openspec

import (
	"path"
	"slices"
	"strings"

	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/tasklist"
)

const (
	toolFolder    = "openspec"
	changesFolder = toolFolder + "/changes"
)

// Tool is OpenSpec.
var Tool = &format.Tool{
	Name:       "OpenSpec",
	Folders:    []string{toolFolder},
	IsPlanFile: isPlanFile,
	Find:       func(r *format.Reader) ([]string, error) { return tasklist.Find(r, changesFolder, 1) },
	Read:       read,
}

// otherArtifacts are the files of a change that hold no tasks.
var otherArtifacts = []string{"proposal.md", "design.md", "spec.md", "README.md"}

// isPlanFile takes more than tasks.md, since a project's own schema may track a file of any name.
func isPlanFile(file string) bool {
	inChanges, found := strings.CutPrefix(file, changesFolder+"/")
	return found && strings.Contains(inChanges, "/") && path.Ext(file) == ".md" && !slices.Contains(otherArtifacts, path.Base(file))
}

func read(r *format.Reader, name format.Name) (*parsed.Plan, error) {
	file, err := tasklist.Read(r, name.File, func(doc.ListBox) bool { return true })
	if err != nil {
		return nil, err
	}
	note := "The change's proposal, design and specs are in the folder " + path.Dir(name.File) + "."
	for _, t := range file.Tasks {
		file.Add(t)
		if t.Mark != "" && !t.Ticked() {
			t.HoldForMark()
		}
		if len(t.Children) > 0 {
			t.Describe("Its subtasks are items of their own, and come first. Do what they have left; that may need no change.\n" + note)
		} else {
			t.Describe(note)
		}
	}
	parsed.NameItems(file.Plan.Items)
	for _, t := range file.Tasks {
		if t.Parent == nil {
			addSteps(file.Plan, t)
		}
	}
	return file.Plan, nil
}

// addSteps puts a parent behind its children. It also names them, so that it follows one that a dependency moves.
func addSteps(plan *parsed.Plan, t *tasklist.Task) {
	for _, child := range t.Children {
		addSteps(plan, child)
		if !child.IsDropped() {
			t.Item.BlockedBy = append(t.Item.BlockedBy, child.Item.ID)
		}
	}
	plan.Steps = append(plan.Steps, []*parsed.Item{t.Item})
}
