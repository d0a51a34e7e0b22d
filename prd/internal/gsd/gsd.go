// Package gsd keeps the books of a GSD project: a plan's summary, STATE.md and ROADMAP.md.
package gsd

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"strconv"
	"strings"
	"time"

	"gitgm/prd"
)

const (
	stateFile   = ".planning/STATE.md"
	roadmapFile = ".planning/ROADMAP.md"
)

// IsBook reports whether a path is one of the files that Books keeps current for all plans.
func IsBook(file string) bool { return file == stateFile || file == roadmapFile }

// Books returns the files to write once the work is in these files, which hold its plan.
func Books(files fs.FS, work prd.Completion) (map[string][]byte, error) {
	plan, err := prd.Load(files, prd.LoadOptions{})
	if err != nil {
		return nil, err
	}
	books := Standing(files, plan, []prd.Item{work.Item}, work.Date)
	if written, _ := plan.Item(work.Item.ID); !written.Done() {
		maps.Copy(books, Summary(files, work))
	}
	return books, nil
}

// Summary returns the work's summary by its path: the agent's own, if these files hold one.
// One that an earlier, stopped attempt left gets the status complete.
func Summary(files fs.FS, work prd.Completion) map[string][]byte {
	text, err := fs.ReadFile(files, work.Item.Summary)
	if err != nil {
		text = []byte(summary(work))
	}
	if prd.SummaryHold(work.Item.Summary, string(text)).Reason != "" {
		text = []byte(prd.CompleteSummary(string(text)) + resumed(work))
	}
	return map[string][]byte{work.Item.Summary: text}
}

// Standing returns the state and the roadmap as they are once these items are done, in this order. It leaves out one that is missing or unchanged.
func Standing(files fs.FS, plan *prd.Plan, done []prd.Item, date time.Time) map[string][]byte {
	books := map[string][]byte{}
	for name, update := range map[string]func(progress, []string){stateFile: progress.updateState, roadmapFile: progress.updateRoadmap} {
		before, err := fs.ReadFile(files, name)
		after := editLines(string(before), func(lines []string) {
			for _, item := range done {
				update(progressOf(plan, prd.Completion{Item: item, Date: date}), lines)
			}
		})
		if err == nil && after != string(before) {
			books[name] = []byte(after)
		}
	}
	return books
}

// editLines shows a text's lines without their ends, and gives each its own back.
func editLines(text string, edit func(lines []string)) string {
	text, hadMark := strings.CutPrefix(text, "\uFEFF")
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
	if hadMark {
		whole[0] = "\uFEFF" + whole[0]
	}
	return strings.Join(whole, "")
}

func summary(work prd.Completion) string {
	item := work.Item
	_, number, _ := strings.Cut(item.ID, "-")
	var text strings.Builder
	fmt.Fprintf(&text, "---\nphase: %s\nplan: %s\ncompleted: %s\nkey-files:\n  modified:", strconv.Quote(path.Base(path.Dir(item.Source))), strconv.Quote(number), work.Date.Format(time.DateOnly))
	for _, file := range work.Files {
		fmt.Fprintf(&text, "\n    - %s", strconv.Quote(file))
	}
	fmt.Fprintf(&text, "\n---\n\n# Plan %s: summary\n\n**%s**\n", item.ID, item.Subject)
	if work.Report != "" {
		fmt.Fprintf(&text, "\n## The agent's report\n\n%s\n", work.Report)
	}
	if len(work.Commits) > 0 {
		fmt.Fprintf(&text, "\n## Commits\n\n- %s\n", strings.Join(work.Commits, "\n- "))
	}
	return text.String()
}

// resumed is what follows the account of an attempt that was stopped.
func resumed(work prd.Completion) string {
	return fmt.Sprintf("\n## Resumed and completed on %s\n\n%s\n", work.Date.Format(time.DateOnly), work.Report)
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

// progress is where the project stands once the work is in.
type progress struct {
	prd.Completion
	plans, phases, phase tally
}

func progressOf(plan *prd.Plan, work prd.Completion) progress {
	now := progress{Completion: work}
	byPhase := map[string]tally{}
	for _, item := range plan.Items {
		if item.Summary != "" && !item.IsSetAside() {
			done := item.Done() || item.ID == work.Item.ID
			phase := byPhase[item.Phase]
			now.plans.add(done)
			phase.add(done)
			byPhase[item.Phase] = phase
		}
	}
	for _, phase := range byPhase {
		now.phases.add(phase.complete())
	}
	now.phase = byPhase[work.Item.Phase]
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
