// Package inspect reads the state of each subsystem, for "git gm debug" and the live page.
// It changes nothing.
package inspect

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"gitgm/gates"
	"gitgm/gates/report"
)

// State is one subsystem's state: a struct for report.Object, which also reads as text.
type State interface {
	Text(report.Options) string
}

// Subsystem is a part of git gm that can be inspected.
type Subsystem struct {
	Name, About string
	Read        func(*gates.Project) (State, error)
}

// Load reads the subsystem's state in the current repository, as it is now.
func (s Subsystem) Load(ctx context.Context) (State, error) {
	// "lanes" also shows the branches that are no lanes, and why.
	project, err := gates.Open(ctx, gates.Options{AllLanes: s.Name == "lanes"})
	if err != nil {
		return nil, err
	}
	defer project.Close()
	return s.Read(project)
}

// Contents is the answer when no subsystem is named.
type Contents struct {
	Subsystems []string `json:"subsystems"`
}

// Subsystems lists them all.
func Subsystems() []Subsystem {
	return []Subsystem{
		{"phase", "each lane's phase and unknowns", readPhases},
		{"plan", "the items, their progress, and what can start", readPlan},
		{"lanes", "each lane's base, fork, commits and changes", readLanes},
		{"tasks", "claims, live agents and runs, with their last output", readTasks},
		{"hooks", "the hooks' counts, latencies and last failures", readHooks},
		{"memory", "what is remembered, and what waits to be written", readMemory},
		{"ledger", "the events by type, and what is not synced", readLedger},
		{"index", "the size and freshness of the index of functions", readIndex},
	}
}

// Names lists the subsystems' names.
func Names() []string {
	var names []string
	for _, subsystem := range Subsystems() {
		names = append(names, subsystem.Name)
	}
	return names
}

// Find returns the subsystem of this name, or an error that lists them.
func Find(name string) (Subsystem, error) {
	for _, subsystem := range Subsystems() {
		if subsystem.Name == name {
			return subsystem, nil
		}
	}
	return Subsystem{}, fmt.Errorf("unknown subsystem %q: choose from %s", name, strings.Join(Names(), ", "))
}

// Count is how many there are of one kind.
type Count struct {
	Name  string `json:"name"`
	Count int    `json:"count"`
}

// countBy counts values by kind, in the order of each kind's first.
func countBy[T any](values []T, kindOf func(T) string) []Count {
	var counts []Count
	position := map[string]int{}
	for _, value := range values {
		kind := kindOf(value)
		if _, seen := position[kind]; !seen {
			position[kind] = len(counts)
			counts = append(counts, Count{Name: kind})
		}
		counts[position[kind]].Count++
	}
	return counts
}

func countsText(total int, counts []Count) string {
	if total == 0 {
		return "0"
	}
	var parts []string
	for _, count := range counts {
		parts = append(parts, fmt.Sprint(count.Count, " ", count.Name))
	}
	return fmt.Sprintf("%d: %s", total, strings.Join(parts, ", "))
}

func orDash(text string) string { return cmp.Or(text, "-") }

func listed(names []string) string { return orDash(strings.Join(names, ", ")) }

func when(then time.Time) string {
	if then.IsZero() {
		return "-"
	}
	return report.Age(then)
}

func errorText(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

// tableOr is a table whose first row names the columns, or the text for none.
func tableOr(opts report.Options, none string, rows [][]string) string {
	if len(rows) == 1 {
		return report.Lines(none)
	}
	return opts.Table(rows)
}
