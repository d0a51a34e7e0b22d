package gsd

import (
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// updateState rewrites the values that say where the project stands, and leaves all else as its author wrote it.
func (p progress) updateState(lines []string) {
	percent := 100 * p.plans.done / max(p.plans.total, 1)
	activity := fmt.Sprintf("%s -- Completed %s", p.Date.Format(time.DateOnly), path.Base(p.Item.Source))
	status := p.status()
	if p.phase.complete() {
		status = "Phase " + p.phaseNumber() + " complete"
	}
	// Each is set where it first stands: later sections use the same words for other things.
	prose := map[string]string{
		"plan":          fmt.Sprintf("%d of %d in current phase", p.phase.done, p.phase.total),
		"status":        status,
		"last activity": activity,
		"stopped at":    "Completed " + path.Base(p.Item.Source),
		"progress":      fmt.Sprintf("[%s%s] %d%%", strings.Repeat("█", percent/10), strings.Repeat("░", 10-percent/10), percent),
	}
	front := map[string]string{
		"stopped_at": strconv.Quote(prose["stopped at"]), "last_activity": strconv.Quote(activity),
		"last_updated": strconv.Quote(p.Date.UTC().Format(time.RFC3339)), "percent": fmt.Sprint(percent),
		"completed_plans": fmt.Sprint(p.plans.done), "total_plans": fmt.Sprint(p.plans.total), "completed_phases": fmt.Sprint(p.phases.done),
	}
	field := regexp.MustCompile(`^(\s*\**([A-Za-z_ ]+?)\**:\**[ \t]+)(\S.*)$`)
	values := prose
	phaseSeen := false
	for i, line := range lines {
		if line == "---" {
			values = prose
			if i == 0 {
				values = front
			}
		}
		parts := field.FindStringSubmatch(line)
		if parts == nil {
			continue
		}
		key := strings.ToLower(parts[2])
		if value, ok := values[key]; ok {
			lines[i] = parts[1] + value
			delete(values, key)
		} else if parts[2] == "Phase" && !phaseSeen {
			lines[i] = parts[1] + p.position(parts[3])
			phaseSeen = true
		}
	}
}

// position updates "1 of 6 (Foundation)". The total counts phases that have no plans yet, so it stays.
func (p progress) position(was string) string {
	parts := regexp.MustCompile(`^0*([0-9][0-9.]*)( of [0-9]+)?`).FindStringSubmatch(was)
	if parts != nil && parts[1] == p.phaseNumber() {
		return was
	}
	now := p.phaseNumber()
	if parts != nil {
		now += parts[2]
	}
	if _, title, ok := strings.Cut(path.Base(path.Dir(p.Item.Source)), "-"); ok {
		now += " (" + strings.ReplaceAll(title, "-", " ") + ")"
	}
	return now
}
