// Package tasklist reads a tasks.md whose tasks are numbered boxes, as OpenSpec's and Kiro's are.
// Which boxes are items, what their marks mean and how they are ordered is left to each format.
package tasklist

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/wording"
	"gitgm/prd/prose"
)

// File is the tasks of one file.
type File struct {
	// Plan has the file's problems. The format adds the items, with [File.Add], and the steps.
	Plan *parsed.Plan
	// Tasks are in the order of the file, so a parent comes before its children.
	Tasks  []*Task
	Blocks []doc.CodeBlock

	name     string
	numbered map[string]bool
	// groups holds the position in Plan.Groups of each heading and parent.
	groups map[*doc.Section]int
}

// Task is a box, and its place in the outline.
type Task struct {
	doc.ListBox
	// Number is the 1.2 of "1.2 Add the form", or empty, and Title the rest.
	Number, Title string
	// Details are the lines under the box, as they are written.
	Details string
	// Starred is set for "- [ ]* 1.2" and "- [ ] 1.2*".
	Starred  bool
	Parent   *Task
	Children []*Task
	// Item is nil until the task is added to the plan.
	Item *parsed.Item

	// holds are those of its own text, and of all that is above it.
	holds []prd.Hold
	// references is nil until they are read.
	references []wording.Reference
}

// Ticked reports whether the box is ticked.
func (t *Task) Ticked() bool { return strings.EqualFold(t.Mark, "x") }

// deepest bounds the levels of tasks, since each task repeats the text of those above it.
const deepest = 12

// Read returns the tasks of a file, and none if it is missing. keep picks the boxes that are tasks.
func Read(r *format.Reader, name string, keep func(doc.ListBox) bool) (*File, error) {
	f := &File{Plan: &parsed.Plan{}, name: name, numbered: map[string]bool{}, groups: map[*doc.Section]int{}}
	text, found, err := r.ReadData(name)
	if err != nil || !found {
		return f, err
	}
	list := doc.ReadTaskList(text)
	if len(list.Boxes) > parsed.MaxItems {
		return nil, parsed.TooMany(name, list.Boxes[parsed.MaxItems].Line)
	}
	f.Plan.Sources = []string{name}
	f.Blocks = list.Blocks
	var previous *Task
	for _, box := range list.Boxes {
		if !keep(box) {
			continue
		}
		t := &Task{ListBox: box, Details: prose.Dedent(box.Section.Body)}
		t.readTitle()
		f.Tasks = append(f.Tasks, t)
		f.numbered[t.Number] = true
		if box.Fenced {
			continue
		}
		t.findParent(previous)
		if len(t.Ancestors()) >= deepest {
			return nil, &prd.Error{File: name, Line: t.Line, Cause: fmt.Sprintf("tasks are nested more than %d deep", deepest)}
		}
		previous = t
	}
	f.findHolds()
	f.reportUnread(text, list.Strays)
	return f, nil
}

// findParent goes by the indent, and by the number, since children are often flush with their parent.
func (t *Task) findParent(previous *Task) {
	for above := previous; above != nil; above = above.Parent {
		isNumberedUnder := above.Number != "" && strings.HasPrefix(t.Number, above.Number+".")
		if isNumberedUnder || t.Section.Within(above.Section) {
			t.Parent = above
			above.Children = append(above.Children, t)
			return
		}
	}
}

// Ancestors returns the tasks above this one, the nearest first.
func (t *Task) Ancestors() []*Task {
	var ancestors []*Task
	for above := t.Parent; above != nil; above = above.Parent {
		ancestors = append(ancestors, above)
	}
	return ancestors
}

// Star returns the nearest task at or above this one that is starred, or nil.
func (t *Task) Star() *Task {
	for t != nil && !t.Starred {
		t = t.Parent
	}
	return t
}

// reportUnread tells of the open boxes that are no tasks, and of a file that has none.
func (f *File) reportUnread(text string, strays []doc.Box) {
	open := slices.DeleteFunc(strays, func(box doc.Box) bool { return strings.EqualFold(box.Mark, "x") })
	problem := prd.Problem{Kind: prd.Prose, File: f.name}
	switch {
	case len(open) > 0:
		problem.Line = open[0].Line
		problem.Cause = fmt.Sprintf("the line of %.60q does not start with a list's box, so it is no task", open[0].Text)
		if len(open) > 1 {
			problem.Cause += fmt.Sprintf("; nor are %d more below", len(open)-1)
		}
	case len(f.Tasks) == 0 && !doc.OnlyComments(text):
		problem.Line = 1
		problem.Cause = `it has no task of the form "- [ ] 1.1 text"`
	default:
		return
	}
	f.Plan.Problems = append(f.Plan.Problems, problem)
}
