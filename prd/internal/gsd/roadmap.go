package gsd

import (
	"fmt"
	"path"
	"regexp"
	"strings"
	"time"

	"gitgm/prd/internal/label"
)

// updateRoadmap ticks the plan's box, and its phase's when that is complete, and updates the phase's row in the table of progress.
func (p progress) updateRoadmap(lines []string) {
	if p.in.isQuick() {
		return
	}
	const box = `^\s*[-*] \[ \] [*\[` + "`" + `]*`
	// A dash and a digit would make it another phase or plan: 1-02, 01-02-03.
	const end = `(?:[^0-9A-Za-z.-]|-[^0-9]|\.md|$)`
	number := anyCode + anyPadding(p.in.number)
	id := anyCode + anyPadding(p.in.key(p.in.stream.local(p.Item.ID)))
	plan := regexp.MustCompile(box + `(?:Plan )?` + id + end)
	// Other phases may have a PLAN.md too, so a file's name counts only under its phase's heading.
	file := regexp.MustCompile(box + `(?:` + nestedDir + `/)?` + regexp.QuoteMeta(path.Base(p.Item.Source)))
	heading := regexp.MustCompile(`^#+ .*Phase ` + number + end)
	phase := regexp.MustCompile(box + `Phase ` + number + end)
	row := regexp.MustCompile(`^\|\s*\**(?:Phase )?` + number + `(?:\.?[\s|]|:|\*)`)
	inPhase := false
	for i, line := range lines {
		if strings.HasPrefix(line, "#") && strings.Contains(line, "Phase ") {
			inPhase = heading.MatchString(line)
		}
		isPlans := plan.MatchString(line) || inPhase && file.MatchString(line)
		switch {
		case isPlans, p.phase.complete() && phase.MatchString(line):
			lines[i] = strings.Replace(line, "[ ]", "[x]", 1)
		case row.MatchString(line):
			lines[i] = p.progressRow(line)
		}
	}
}

// anyCode matches the project's code before a number, if there is one.
const anyCode = `(?:[A-Z][A-Z0-9_]*-)?`

// anyPadding matches 1-02b however its numbers are padded, and in either case.
func anyPadding(number string) string {
	return `(?i:0*` + strings.NewReplacer("-", "-0*", ".", ".0*").Replace(regexp.QuoteMeta(label.Unpadded(number))) + `)`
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
