package gsd

import (
	"strings"
	"time"

	"gitgm/prd"
)

// updating makes the Update of a status file from a function that edits its lines.
func updating(update func(progress, []string)) func(string, *prd.Plan, prd.Item, time.Time) string {
	return func(text string, plan *prd.Plan, done prd.Item, date time.Time) string {
		now := progressOf(plan, done, date)
		return editLines(text, func(lines []string) { update(now, lines) })
	}
}

// editLines shows a text's lines without their ends, and gives each its own back.
func editLines(text string, edit func(lines []string)) string {
	whole := strings.SplitAfter(text, "\n")
	lines := make([]string, len(whole))
	for i, line := range whole {
		lines[i] = strings.TrimRight(line, "\r\n")
		whole[i] = line[len(lines[i]):]
	}
	edit(lines)
	for i := range whole {
		whole[i] = lines[i] + whole[i]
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

// progress is where the project stands once Item is done, on Date.
type progress struct {
	Item                 prd.Item
	Date                 time.Time
	plans, phases, phase tally
}

func progressOf(plan *prd.Plan, finished prd.Item, date time.Time) progress {
	now := progress{Item: finished, Date: date}
	byPhase := map[string]tally{}
	for _, item := range plan.Items {
		if isPlanFile(item.Source) && !item.IsSetAside() {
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

// phaseNumber is the phase as prose writes it: 2.1 for 02.1.
func (p progress) phaseNumber() string {
	number := strings.TrimLeft(p.Item.Phase, "0")
	if number == "" || number[0] == '.' {
		return "0" + number
	}
	return number
}
