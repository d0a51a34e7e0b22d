// Package gsd keeps the books of a GSD project: a plan's summary, STATE.md and ROADMAP.md.
package gsd

import (
	"fmt"
	"io/fs"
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

// Work is what was done for a plan.
type Work struct {
	Item prd.Item
	// Report is the agent's account. Commits and Files are git's.
	Report         string
	Commits, Files []string
	Date           time.Time
}

// Books returns the files to write once the work is in these files. It is empty when they do not track the plan.
func Books(files fs.FS, work Work) (map[string][]byte, error) {
	if _, err := fs.Stat(files, work.Item.Source); work.Item.Summary == "" || err != nil {
		return nil, nil //nolint:nilerr // a plan that is kept out of git has its books there too
	}
	plan, err := prd.Load(files, prd.LoadOptions{})
	if err != nil {
		return nil, err
	}
	books := map[string][]byte{}
	if written, _ := plan.Item(work.Item.ID); !written.Done() {
		books[work.Item.Summary] = []byte(summary(work))
	}
	now := progressOf(plan, work)
	for name, update := range map[string]func([]string){stateFile: now.updateState, roadmapFile: now.updateRoadmap} {
		before, err := fs.ReadFile(files, name)
		if err != nil {
			continue
		}
		if after := editLines(string(before), update); after != string(before) {
			books[name] = []byte(after)
		}
	}
	return books, nil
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

func summary(work Work) string {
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

// tally counts plans or phases.
type tally struct{ done, total int }

func (t *tally) add(done bool) {
	if t.total++; done {
		t.done++
	}
}

func (t tally) complete() bool { return t.done == t.total }

// progress is where the project stands once the work is in.
type progress struct {
	Work
	plans, phases, phase tally
}

func progressOf(plan *prd.Plan, work Work) progress {
	now, byPhase := progress{Work: work}, map[string]tally{}
	for _, item := range plan.Items {
		if item.Summary != "" {
			done, phase := item.Done() || item.ID == work.Item.ID, byPhase[item.Phase]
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
