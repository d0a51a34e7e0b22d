package gsd

import (
	"cmp"
	"path"
	"strings"
	"time"

	"gitgm/prd"
)

// updating makes the Update of a status file from a function that edits its lines. Only the item's own stream's file changes.
func updating(update func(progress, []string)) func(string, string, *prd.Plan, prd.Item, time.Time) string {
	return func(file, text string, plan *prd.Plan, done prd.Item, date time.Time) string {
		now := progressOf(plan, done, date)
		if file != now.in.stream.path(path.Base(file)) {
			return text
		}
		return editLines(text, func(lines []string) { update(now, lines) })
	}
}

// editLines shows a text's lines without their ends, and gives each its own back. A line that is added to another gets that one's.
func editLines(text string, edit func(lines []string)) string {
	whole := strings.SplitAfter(text, "\n")
	lines := make([]string, len(whole))
	for i, line := range whole {
		lines[i] = strings.TrimRight(line, "\r\n")
		whole[i] = line[len(lines[i]):]
	}
	edit(lines)
	for i := range whole {
		whole[i] = strings.ReplaceAll(lines[i], "\n", cmp.Or(whole[i], "\n")) + whole[i]
	}
	return strings.Join(whole, "")
}

// tally counts plans or phases.
type tally struct{ done, total int }

func (t *tally) add(done bool) {
	t.total++
	if done {
		t.done++
	}
}

func (t tally) complete() bool { return t.done == t.total }

// progress is where a stream stands once Item is done, on Date. Quick tasks are in no count.
type progress struct {
	Item                 prd.Item
	Date                 time.Time
	in                   numbering
	plans, phases, phase tally
}

func progressOf(plan *prd.Plan, finished prd.Item, date time.Time) progress {
	now := progress{Item: finished, Date: date, in: numberingOfItem(finished)}
	byPhase := map[string]tally{}
	for _, item := range plan.Items {
		at, _ := locate(item.Source)
		if at.kind == phasesDir && at.stream == now.in.stream && !item.IsSetAside() {
			done := item.Done() || item.ID == finished.ID
			phase := byPhase[item.Phase]
			now.plans.add(done)
			phase.add(done)
			byPhase[item.Phase] = phase
		}
	}
	for _, phase := range byPhase {
		now.phases.add(phase.complete())
	}
	now.phase = byPhase[finished.Phase]
	return now
}

func (p progress) status() string {
	if p.phase.complete() {
		return "Complete"
	}
	return "In progress"
}

// phaseNumber is the phase as prose writes it: 2.1 for 02.1, and 1-02 for 01-02.
func (p progress) phaseNumber() string {
	number := strings.TrimLeft(p.in.number, "0")
	if number == "" || number[0] < '0' {
		return "0" + number
	}
	return number
}
