package speckit

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/prose"
)

// task is an item, and the entries that give it. The first of them has its place in the order.
type task struct {
	*parsed.Item
	entries []*entry
}

func (t *task) isParallel() bool {
	return slices.ContainsFunc(t.entries, func(e *entry) bool { return e.parallel })
}

// ownLines returns all that the file says of the task alone.
func (t *task) ownLines() []string {
	var lines []string
	for _, e := range t.entries {
		lines = append(lines, e.body...)
	}
	return lines
}

func read(r *format.Reader, name format.Name) (*parsed.Plan, error) {
	plan := &parsed.Plan{}
	file, found, err := r.Read(name.File)
	if err != nil || !found {
		return plan, err
	}
	if err := format.RefuseConflictMarkers(name.File, file.Body); err != nil {
		return nil, err
	}
	plan.Sources = []string{name.File}
	o := readOutline(file.Body)
	tasks := gather(o.entries)
	if len(tasks) == 0 && !doc.OnlyComments(file.Body) {
		cause := `it has no task of spec-kit's form, "- [ ] T001 text"`
		plan.Problems = append(plan.Problems, prd.Problem{Kind: prd.Prose, File: name.File, Line: 1, Cause: cause})
	}
	intros := map[*doc.Section]string{}
	for _, t := range tasks {
		t.fill(name.File)
		t.addPhase(o, intros)
		plan.Items = append(plan.Items, t.Item)
	}
	plan.Problems = append(plan.Problems, nameRepeats(tasks)...)
	parsed.NameItems(plan.Items)
	plan.Steps = stepsOf(tasks)
	addDependencies(tasks, o)
	return plan, nil
}

// fill reads what the task's own entries say.
func (t *task) fill(source string) {
	first := t.entries[0]
	t.ID = first.id
	t.Subject = first.subject
	t.Source = source
	t.Line = first.section.Line
	t.Text = dedent(t.ownLines())
	t.readStatus()
	if t.Subject == "" {
		t.Subject = t.ID
	}
	t.TakePathsFrom(t.Subject + "\n" + t.Text)
}

// addPhase tells an agent that gets one task what the task is a part of. intros remembers the text of each heading.
func (t *task) addPhase(o *outline, intros map[*doc.Section]string) {
	const longest = 2000
	parts := []string{t.Text}
	for _, heading := range o.headingsAbove(t.entries[0]) {
		if _, known := intros[heading]; !known {
			lines := slices.DeleteFunc(slices.Clone(o.introOf(heading)), isBlank)
			intro := strings.Join(append([]string{"Part of: " + heading.Title}, lines...), "\n")
			intros[heading] = fmt.Sprintf("%.*s", longest, intro)
		}
		parts = append(parts, intros[heading])
		t.Heading = prose.OneLine(heading.Title)
	}
	parts = append(parts, "The feature's spec and design are in "+path.Dir(t.Source)+"/.")
	t.Text = strings.TrimSpace(strings.Join(parts, "\n\n"))
}

// dedent joins lines without the indent of the first.
func dedent(lines []string) string {
	var text strings.Builder
	indent := -1
	for _, line := range lines {
		if indent < 0 && !isBlank(line) {
			indent = indentOf(line)
		}
		if indent >= 0 {
			text.WriteString(strings.TrimPrefix(line, line[:min(indent, indentOf(line))]) + "\n")
		}
	}
	return strings.TrimSpace(text.String())
}
