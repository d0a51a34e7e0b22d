package speckit

import (
	"slices"
	"strings"

	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/wording"
	"gitgm/prd/lazy"
	"gitgm/prd/prose"
)

// stepsOf makes a step of each run of [P] tasks under one heading, and of each other task.
// A run's wave is named after its first task.
func stepsOf(tasks []*task) [][]*parsed.Item {
	var steps [][]*parsed.Item
	for i, t := range tasks {
		if t.isParallel() {
			t.Wave = t.ID
		}
		if i > 0 && runTogether(tasks[i-1], t) {
			t.Wave = tasks[i-1].Wave
		} else {
			steps = append(steps, nil)
		}
		steps[len(steps)-1] = append(steps[len(steps)-1], t.Item)
	}
	return steps
}

// runTogether ends a run at any heading, since "Tests" come before "Implementation" within a phase.
func runTogether(above, below *task) bool {
	return above.isParallel() && below.isParallel() && above.entries[0].section.Parent == below.entries[0].section.Parent
}

var (
	// idOrRange matches T012, T012-T015 and T012-015.
	idOrRange = lazy.Pattern(`\b(` + idForm + `)(?:\s*(?:[-–~〜]|\.\.+|through|to)\s*(T-?\d+[a-z]?)|[-–~](\d{2,}))?\b`)
	// leadingList matches ids with no other words among them.
	leadingList = lazy.Pattern(`^(?:(?i:tasks?|completion of|and|through|to)\b|` + idForm + `\b|[\s\d,&+/~–.\[\]-])+`)
	// changeOfTopic ends the tasks that are waited for: "None (blocks T005)", "T003, parallel with T004".
	changeOfTopic = lazy.Pattern(`(?i)\b(?:none|no|not|parallel|independent|independently|blocks?|before|alongside)\b`)
)

// directory finds tasks by the ids that the file gives them.
type directory struct {
	tasks     []*task
	positions map[string][]int
}

// addDependencies reads what tasks say that they wait for, and what the file's other lines say of them.
// Only the ids of tasks count: "requires Node 20" is about the software.
func addDependencies(tasks []*task, o *outline) {
	d := directory{tasks: tasks, positions: map[string][]int{}}
	for position, t := range tasks {
		id := key(t.entries[0].id)
		d.positions[id] = append(d.positions[id], position)
	}
	for position, t := range tasks {
		for _, e := range t.entries {
			for _, ref := range e.references() {
				d.addReference(position, ref)
			}
		}
	}
	for _, section := range o.sections {
		if section.Kind != doc.Heading || o.starts[section.Line] {
			continue
		}
		for _, line := range section.Lines {
			d.addStatements(line.Text)
		}
	}
}

func (e *entry) references() []wording.Reference {
	var references []wording.Reference
	for _, line := range append([]string{e.subject}, e.body...) {
		if idOrRange().MatchString(line) {
			references = append(references, wording.ReferencesIn(line)...)
		}
	}
	return references
}

// addReference takes a later task only on sure words: a mere mention must not undo the file's order.
func (d directory) addReference(position int, ref wording.Reference) {
	t := d.tasks[position]
	for _, other := range d.namedBy(ref, position) {
		isSure := ref.Kind == wording.Sure && ref.Certainty != wording.InPassing || ref.Certainty == wording.Stated
		switch {
		case ref.IsReverse():
			d.orderInRun(position, other)
		case other < position || other > position && isSure:
			t.BlockedBy = append(t.BlockedBy, d.tasks[other].ID)
		}
	}
}

// addStatements reads a line such as "T008 requires T006".
func (d directory) addStatements(line string) {
	if !idOrRange().MatchString(line) {
		return
	}
	for _, statement := range wording.StatementsIn(line) {
		who := prose.Bracketed().ReplaceAllString(statement.Who, "")
		if changeOfTopic().MatchString(who) || strings.TrimSpace(leadingList().FindString(who)) == "" {
			continue
		}
		named := d.namedBy(statement.Reference, len(d.tasks))
		for _, position := range d.named(leadingList().FindString(who), len(d.tasks)) {
			for _, other := range named {
				if statement.IsReverse() {
					d.orderInRun(position, other)
				} else {
					d.orderInRun(other, position)
				}
			}
		}
	}
}

// orderInRun makes a task wait for one above it in the same run. Those of other runs are in order as it is.
func (d directory) orderInRun(first, then int) {
	above := d.tasks[first]
	below := d.tasks[then]
	if first < then && above.Wave != "" && above.Wave == below.Wave {
		below.BlockedBy = append(below.BlockedBy, above.ID)
	}
}

// namedBy returns the tasks that a reference is to. In the middle of a sentence, they must follow its keyword at once.
func (d directory) namedBy(ref wording.Reference, from int) []int {
	text := ref.Text
	if ref.Certainty != wording.Stated {
		text = leadingList().FindString(prose.Bracketed().ReplaceAllString(prose.Unsquared.Replace(text), ""))
	}
	return d.named(changeOfTopic().Split(text, 2)[0], from)
}

// named returns the positions of the tasks whose ids are in a text.
func (d directory) named(text string, from int) []int {
	const longestRange = 64
	var positions []int
	for _, match := range idOrRange().FindAllStringSubmatch(text, -1) {
		first, found := d.nearest(match[1], from)
		if !found {
			continue
		}
		end := match[2]
		if match[3] != "" {
			end = "T" + match[3]
		}
		last := first
		if position, found := d.nearest(end, from); found && end != "" {
			last = max(first, position)
		}
		// The end of a long range stands for all of it, as it waits for the rest.
		for position := max(first, last-longestRange); position <= last; position++ {
			positions = append(positions, position)
		}
	}
	return positions
}

// nearest returns the last task with an id before a position, or else the first.
func (d directory) nearest(id string, from int) (position int, found bool) {
	positions := d.positions[key(id)]
	if len(positions) == 0 {
		return 0, false
	}
	before, _ := slices.BinarySearch(positions, from)
	return positions[max(before-1, 0)], true
}
