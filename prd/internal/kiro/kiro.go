// Package kiro reads the tasks.md of a Kiro spec, with the marks that cc-sdd adds to it.
// Kiro runs the tasks that have no children, so those are the items.
package kiro

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/tasklist"
	"gitgm/prd/lazy"
	"gitgm/prd/prose"
)

const specsFolder = ".kiro/specs"

// Tool is Kiro. The rest of .kiro holds steering files and hooks, which a task may be about.
var Tool = &format.Tool{
	Name:       "Kiro",
	Folders:    []string{specsFolder},
	IsPlanFile: isPlanFile,
	Find:       func(r *format.Reader) ([]string, error) { return tasklist.Find(r, specsFolder, 2) },
	Read:       read,
}

func isPlanFile(file string) bool {
	return strings.HasPrefix(file, specsFolder+"/") && path.Base(file) == tasklist.FileName
}

// leaf is a task that is an item.
type leaf struct {
	*tasklist.Task
	// parallel is set by cc-sdd's "(P)".
	parallel bool
	// standsIn is set for an optional task that is run for the sake of its parent's work.
	standsIn bool
}

func read(r *format.Reader, name format.Name) (*parsed.Plan, error) {
	file, err := tasklist.Read(r, name.File, func(box doc.ListBox) bool { return !box.Fenced })
	if err != nil {
		return nil, err
	}
	carried := carriedWork(file.Tasks)
	note := "The spec's requirements and design are in the folder " + path.Dir(name.File) + "."
	var leaves []*leaf
	for _, t := range file.Tasks {
		if len(t.Children) > 0 && len(carried[t]) == 0 {
			continue
		}
		l := &leaf{Task: t, parallel: parallelMark().MatchString(t.Title)}
		t.Title = strings.TrimSpace(parallelMark().ReplaceAllString(t.Title, ""))
		file.Add(t).Resources = boundaryOf(t)
		l.readStatus(carried[t])
		l.describe(carried[t], note)
		leaves = append(leaves, l)
	}
	parsed.NameItems(file.Plan.Items)
	file.Plan.Steps = stepsOf(file, leaves)
	return file.Plan, nil
}

var parallelMark = lazy.Pattern(`^\(P\)|\(P\)$`)

// boundaryOf reads cc-sdd's "_Boundary: Mailer, Queue_": the components that a task keeps to itself.
func boundaryOf(t *tasklist.Task) []string {
	var components []string
	for _, line := range t.Section.Lines {
		if names, found := strings.CutPrefix(prose.Plain(line.Text), "Boundary:"); found {
			components = append(components, doc.SplitCommas(names)...)
		}
	}
	return components
}

// readStatus reads the mark and the star. parents are those whose work the task carries.
func (l *leaf) readStatus(parents []*tasklist.Task) {
	switch l.Mark {
	case "", "x", "X", "~": // ~ is queued
	case "-":
		l.Item.Status = prd.InProgress
	default:
		l.HoldForMark()
	}
	star := l.Star()
	if star == nil {
		return
	}
	wanted := slices.IndexFunc(parents, func(parent *tasklist.Task) bool { return parent.Star() == nil })
	if wanted >= 0 {
		// The subject is the same whatever is ticked, since the ledger knows an item by it.
		l.Item.Subject = prose.OneLine(parents[wanted].Title + "; optional: " + l.Item.Subject)
		l.standsIn = isOpen(parents[wanted])
	}
	switch {
	case !l.standsIn && l.Mark != "-":
		l.Item.Inherit(prd.Hold{Reason: prd.Deferred, Word: "[" + cmp.Or(star.Mark, " ") + "]*", Line: star.Line})
	case l.standsIn && l.Ticked():
		l.Item.Status = prd.Pending
	}
}

var checkpoint = lazy.Pattern(`(?i)^(?:(?:final|最终|phase \d+) ?)*(?:checkpoint|检查点)(?: final| \w{1,2})?\s*(?:[-–—:：(]|$)`)

func (l *leaf) isCheckpoint() bool { return checkpoint().MatchString(prose.Plain(l.Title)) }

func (l *leaf) describe(parents []*tasklist.Task, note string) {
	if l.isCheckpoint() {
		note = "This is a checkpoint: run its checks on the work so far, and mend what fails. If all pass, it needs no change.\n" + note
	}
	isDoneOrOwn := func(parent *tasklist.Task) bool { return parent.Ticked() || parent == l.Task }
	l.Describe(note, slices.DeleteFunc(parents, isDoneOrOwn)...)
	if l.isCheckpoint() {
		l.Item.Files = nil // it names what to check, and may have to mend anything
	}
}
