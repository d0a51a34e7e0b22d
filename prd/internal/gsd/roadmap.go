package gsd

import (
	"fmt"
	"regexp"
	"strings"
	"time"
)

// updateRoadmap ticks the plan's box, and its phase's when that is complete, and updates the phase's row in the table of progress.
func (p progress) updateRoadmap(lines []string) {
	const box = `^\s*[-*] \[ \] [*\[` + "`" + `]*`
	number := `0*` + regexp.QuoteMeta(p.phaseNumber())
	plan := regexp.MustCompile(box + `(?:Plan )?` + regexp.QuoteMeta(p.Item.ID) + `(?:[^0-9A-Za-z.]|\.md|$)`)
	phase := regexp.MustCompile(box + `Phase ` + number + `(?:[^0-9A-Za-z.]|$)`)
	row := regexp.MustCompile(`^\|\s*\**(?:Phase )?` + number + `(?:\.?[\s|]|:|\*)`)
	for i, line := range lines {
		switch {
		case plan.MatchString(line), p.phase.complete() && phase.MatchString(line):
			lines[i] = strings.Replace(line, "[ ]", "[x]", 1)
		case row.MatchString(line):
			lines[i] = p.progressRow(line)
		}
	}
}

// progressRow finds the cell that counts plans. The status and the date follow it.
func (p progress) progressRow(line string) string {
	count := regexp.MustCompile(`^\s*[0-9]+/([0-9]+|TBD|\?)\s*$`)
	cells := strings.Split(line, "|")
	for i := 2; i < len(cells)-1; i++ {
		if !count.MatchString(cells[i]) {
			continue
		}
		values := []string{fmt.Sprintf("%d/%d", p.phase.done, p.phase.total), p.status()}
		if p.phase.complete() {
			values = append(values, p.Date.Format(time.DateOnly))
		}
		for j, value := range values[:min(len(values), len(cells)-1-i)] {
			cells[i+j] = " " + value + " "
		}
		break
	}
	return strings.Join(cells, "|")
}
