package taskmaster

import (
	"slices"
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/planpath"
)

func read(r *format.Reader, name format.Name) (*parsed.Plan, error) {
	tags, found, err := readTags(r, name.File)
	if !found || err != nil {
		return &parsed.Plan{}, err
	}
	plan := &parsed.Plan{Sources: []string{name.File}}
	if len(tags) == 0 {
		return plan, nil
	}
	picked, err := tags.pick(name)
	if err != nil {
		return nil, format.InFile(name.File, err)
	}
	var f doc.Fields
	var tasks []*task
	for _, object := range f.Objects(picked.object, "tasks") {
		tasks = append(tasks, parseTask(&f, object))
	}
	if f.Err != nil {
		return nil, format.InFile(name.File, f.Err)
	}
	ids := newIndex(tasks)
	for _, t := range tasks {
		item := t.item(name.File)
		ids.addDependencies(item, t)
		plan.Items = append(plan.Items, item)
	}
	return plan, nil
}

func (t *task) item(file string) *parsed.Item {
	status, reason := t.state()
	item := &parsed.Item{DependsByID: true, Item: prd.Item{
		ID: t.id, Subject: t.title, Status: status, Priority: priorities[doc.Fold(t.priority)],
		Text: t.text(), Acceptance: t.acceptance(), Source: file, Line: t.line,
	}}
	if reason != "" {
		item.Holds = []parsed.Hold{{Hold: prd.Hold{Reason: reason, Word: t.status, Line: t.statusLine}}}
	}
	changes := t.changes
	references := t.references
	for _, sub := range t.subtasks {
		changes = slices.Concat(changes, sub.changes)
		references = slices.Concat(references, sub.references)
	}
	// What subtasks list may be only a part of the work.
	if len(t.changes) == 0 {
		item.TakePathsFrom(strings.Join(slices.Concat([]string{t.title, item.Text}, item.Acceptance), "\n"))
	}
	item.Reads = planpath.Clean(append(item.Reads, references...))
	item.Files = slices.DeleteFunc(item.Files, func(path string) bool { return slices.Contains(references, path) })
	item.Files = planpath.Clean(append(item.Files, changes...))
	return item
}
