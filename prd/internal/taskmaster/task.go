package taskmaster

import (
	"cmp"
	"fmt"
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/statusword"
	"gitgm/prd/prose"
)

// task is a task or a subtask.
type task struct {
	line, statusLine                     int
	id, title, status, priority          string
	description, details, approach, test string
	dependencies, criteria, constraints  []string
	changes, references                  []string
	subtasks                             []*task
}

var (
	statuses = map[string]prd.Status{"pending": prd.Pending, "inprogress": prd.InProgress, "done": prd.Completed, "completed": prd.Completed}
	// priorities leave 0 for medium, which is also what a task with none has.
	priorities = map[string]int{"critical": -2, "high": -1, "low": 1}
)

func parseTask(f *doc.Fields, object *doc.Node) *task {
	t := &task{
		line:         object.Line,
		statusLine:   cmp.Or(object.Get("status"), object).Line,
		id:           f.Text(object, "id"),
		title:        prose.OneLine(f.Text(object, "title")),
		status:       cmp.Or(f.Text(object, "status"), "pending"),
		priority:     object.Get("priority").String(),
		description:  object.Get("description").String(),
		details:      object.Get("details").String(),
		approach:     object.Get("implementationapproach").String(),
		test:         object.Get("teststrategy").String(),
		dependencies: f.Texts(object, "dependencies"),
		criteria:     object.Get("acceptancecriteria").Strings(),
		constraints:  object.Get("technicalconstraints").Strings(),
	}
	for _, file := range object.Get("relevantfiles").Elements() {
		path := cmp.Or(file.Get("path").String(), file.Text)
		if doc.Fold(file.Get("action").String()) == "reference" {
			t.references = append(t.references, path)
		} else {
			t.changes = append(t.changes, path)
		}
	}
	for _, entry := range object.Get("subtasks").Elements() {
		if entry.Kind == doc.Map {
			t.subtasks = append(t.subtasks, parseTask(f, entry))
		} else {
			t.subtasks = append(t.subtasks, &task{title: prose.OneLine(entry.String()), status: "pending"})
		}
	}
	return t
}

// state returns how far the task has come, and what holds it if anything does.
func (t *task) state() (prd.Status, prd.HoldReason) {
	if status, known := statuses[doc.Fold(t.status)]; known {
		return status, ""
	}
	return prd.Pending, statusword.HoldOfCustom(t.status)
}

func (t *task) isDone() bool { return statuses[doc.Fold(t.status)] == prd.Completed }

// isLeftToDo reports whether a subtask is neither done nor set aside.
func (t *task) isLeftToDo() bool {
	_, reason := t.state()
	return !t.isDone() && !reason.SetAside()
}

// subtaskID returns the full id, such as "3.2", of the subtask that has this one.
func (t *task) subtaskID(id string) string { return t.id + "." + strings.TrimPrefix(id, t.id+".") }

// text is what an agent is told of the task.
func (t *task) text() string {
	var subtasks []string
	for _, sub := range t.subtasks {
		entry := fmt.Sprintf("- %s (%s) %s", strings.TrimSuffix(t.subtaskID(sub.id), "."), sub.status, sub.title)
		if sub.isLeftToDo() {
			entry += "\n" + parsed.JoinSections(
				parsed.Section{Text: sub.text()},
				parsed.Section{Title: "Test", Text: strings.Join(sub.acceptance(), "\n")},
			)
		}
		subtasks = append(subtasks, strings.ReplaceAll(strings.TrimSpace(entry), "\n", "\n  "))
	}
	return parsed.JoinSections(
		parsed.Section{Text: t.description},
		parsed.Section{Text: t.details},
		parsed.Section{Title: "Approach", Text: t.approach},
		parsed.Section{Title: "Constraints", Text: strings.Join(t.constraints, "\n")},
		parsed.Section{Title: "Subtasks", Text: strings.Join(subtasks, "\n")},
	)
}

func (t *task) acceptance() []string {
	if t.test == "" {
		return t.criteria
	}
	return append([]string{t.test}, t.criteria...)
}
