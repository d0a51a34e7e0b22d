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
	"gitgm/prd/internal/statusword"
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
		if !hasWordsOf(t.entries[0], e) {
			lines = append(lines, e.subject)
		}
		lines = append(lines, e.body...)
	}
	return lines
}

func read(r *format.Reader, name format.Name) (*parsed.Plan, error) {
	plan := &parsed.Plan{}
	text, found, err := r.ReadData(name.File)
	if err != nil || !found {
		return plan, err
	}
	plan.Sources = []string{name.File}
	o := readOutline(text)
	tasks := gather(o.entries)
	if len(tasks) == 0 && !doc.OnlyComments(text) {
		cause := `it has no task of spec-kit's form, "- [ ] T001 text"`
		plan.Problems = append(plan.Problems, prd.Problem{Kind: prd.Prose, File: name.File, Line: 1, Cause: cause})
	}
	phases := map[*doc.Section]phase{}
	for _, t := range tasks {
		t.fill(name.File)
		for _, heading := range o.headingsAbove(t.entries[0]) {
			if _, known := phases[heading]; !known {
				phases[heading] = readPhase(o, heading)
			}
			t.join(phases[heading])
		}
		t.addText("The feature's spec and design are in " + path.Dir(name.File) + "/.")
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
	t.Text = prose.Dedent(t.ownLines())
	t.readStatus()
	if t.Subject == "" {
		t.Subject = t.ID
	}
	t.TakePathsFrom(t.Subject + "\n" + t.Text)
}

func (t *task) addText(paragraph string) { t.Text = strings.TrimSpace(t.Text + "\n\n" + paragraph) }

// phase is what a heading says of all tasks under it.
type phase struct {
	title string
	// text tells an agent that gets one task what it is a part of: the goal, the independent test.
	text  string
	holds []prd.Hold
}

func readPhase(o *outline, heading *doc.Section) phase {
	const longest = 2000
	p := phase{title: prose.OneLine(heading.Title)}
	lines := slices.DeleteFunc(slices.Clone(o.introOf(heading)), isBlank)
	p.text = fmt.Sprintf("Part of: %.*s", longest, strings.Join(append([]string{p.title}, lines...), "\n"))
	// The name of a story may well be "Paused", so only a remark counts.
	for _, remark := range prose.Bracketed().FindAllString(heading.Title, -1) {
		if hold, held := statusword.HoldInTitle(remark, heading.Line); held {
			p.holds = append(p.holds, hold)
		}
	}
	return p
}

// join is called for each heading above the task, the outermost first.
func (t *task) join(p phase) {
	t.Heading = p.title
	t.addText(p.text)
	for _, hold := range p.holds {
		t.Inherit(hold)
	}
}
