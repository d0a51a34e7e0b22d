package gsd

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"gitgm/prd/internal/label"
)

// stateValues are the new values of STATE.md's fields, by their names in lower case.
type stateValues struct{ front, prose map[string]string }

// updateState rewrites the values that say where the stream stands, and leaves all else as its author wrote it.
func (p progress) updateState(lines []string) {
	all := p.activity()
	if p.in.isQuick() {
		p.listQuickTask(lines)
	} else {
		p.addPosition(all)
	}
	field := regexp.MustCompile(`^(\s*\**([A-Za-z_ ]+?)\**:\**[ \t]+)(\S.*)$`)
	values := all.prose
	movesPhase := !p.in.isQuick()
	for i, line := range lines {
		if line == "---" {
			values = all.prose
			if i == 0 {
				values = all.front
			}
		}
		parts := field.FindStringSubmatch(line)
		if parts == nil {
			continue
		}
		// Each is set where it first stands: later sections use the same words for other things.
		key := strings.ToLower(parts[2])
		if value, ok := values[key]; ok {
			lines[i] = parts[1] + value
			delete(values, key)
		} else if parts[2] == "Phase" && movesPhase {
			lines[i] = parts[1] + p.position(parts[3])
			movesPhase = false
		}
	}
}

// activity is what every finished plan changes.
func (p progress) activity() stateValues {
	what := p.completed()
	activity := p.Date.Format(time.DateOnly) + " -- " + what
	return stateValues{
		front: map[string]string{
			"last_activity": strconv.Quote(activity), "last_activity_desc": strconv.Quote(what),
			"last_updated": strconv.Quote(p.Date.UTC().Format(time.RFC3339)),
		},
		prose: map[string]string{"last activity": activity, "last activity description": what},
	}
}

func (p progress) completed() string {
	if p.in.isQuick() {
		return "Completed quick task " + p.in.number
	}
	return "Completed " + path.Base(p.Item.Source)
}

// addPosition adds what only a phase's plan changes.
func (p progress) addPosition(to stateValues) {
	percent := 100 * p.plans.done / max(p.plans.total, 1)
	status := p.status()
	to.front["status"] = "executing"
	if p.phase.complete() {
		status = "Phase complete — ready for verification" // GSD takes "Phase 2 complete" for verified
		to.front["status"] = "verifying"
	}
	maps.Copy(to.prose, map[string]string{
		"plan":                 fmt.Sprintf("%d of %d in current phase", p.phase.done, p.phase.total),
		"current plan":         fmt.Sprintf("%d of %d", p.phase.done, p.phase.total),
		"total plans in phase": fmt.Sprint(p.phase.total),
		"current phase":        p.in.number,
		"current phase name":   p.in.words(),
		"status":               status,
		"stopped at":           p.completed(),
		"progress":             fmt.Sprintf("[%s%s] %d%%", strings.Repeat("█", percent/10), strings.Repeat("░", 10-percent/10), percent),
	})
	maps.Copy(to.front, map[string]string{
		"current_phase": strconv.Quote(p.in.number), "current_phase_name": strconv.Quote(p.in.words()),
		"current_plan": fmt.Sprint(p.phase.done), "stopped_at": strconv.Quote(p.completed()), "percent": fmt.Sprint(percent),
		"completed_plans": fmt.Sprint(p.plans.done), "total_plans": fmt.Sprint(p.plans.total), "completed_phases": fmt.Sprint(p.phases.done),
	})
}

// position updates "1 of 6 (Foundation)". The total counts phases that have no plans yet, so it stays.
func (p progress) position(was string) string {
	parts := regexp.MustCompile(`^` + anyCode + `([0-9][0-9A-Z.]*(?:-[0-9]+)*)( of [0-9]+)?`).FindStringSubmatch(was)
	if parts != nil && label.Unpadded(parts[1]) == label.Unpadded(p.in.number) {
		return was
	}
	now := p.phaseNumber()
	if parts != nil {
		now += parts[2]
	}
	if p.in.title != "" {
		now += " (" + p.in.words() + ")"
	}
	return now
}

// listQuickTask adds a row to the table of quick tasks, if there is one and it lacks this task.
func (p progress) listQuickTask(lines []string) {
	heading := slices.IndexFunc(lines, func(line string) bool { return strings.HasSuffix(line, "# Quick Tasks Completed") })
	if heading < 0 {
		return
	}
	var table []int
	for i := heading + 1; i < len(lines) && !strings.HasPrefix(lines[i], "#"); i++ {
		if strings.Contains(lines[i], p.in.name+"/") {
			return
		}
		if strings.HasPrefix(lines[i], "|") {
			table = append(table, i)
		}
	}
	if len(table) < 2 {
		return
	}
	cells := map[string]string{
		"#": p.in.number, "description": strings.ReplaceAll(p.Item.Subject, "|", `\|`), "date": p.Date.Format(time.DateOnly),
		"directory": fmt.Sprintf("[%s](./%s/%[1]s/)", p.in.name, quickDir),
	}
	row := "\n|"
	for column := range strings.SplitSeq(strings.Trim(lines[table[0]], "| "), "|") {
		row += " " + cmp.Or(cells[strings.ToLower(strings.TrimSpace(column))], "—") + " |"
	}
	lines[table[len(table)-1]] += row
}
