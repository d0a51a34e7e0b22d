package report

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
)

// maxInGroup is how many findings of one kind are spelled out before the rest are counted.
const maxInGroup = 5

// indent lines a finding's message up under its rule.
const indent = "       "

// ANSI styles.
const (
	bold   = "1"
	faint  = "2"
	red    = "1;31"
	yellow = "1;33"
)

var levelLabels = map[gates.Level]struct{ word, style string }{
	gates.Error:   {"error", red},
	gates.Warning: {"warn ", yellow},
	gates.Note:    {"note ", faint},
}

func (o Options) styled(style, text string) string {
	if !o.Color {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// otherLane is the lane, other than its own, that a finding is about.
func otherLane(finding gates.Finding) string {
	if len(finding.Related) == 0 || finding.Related[0].Lane == finding.Lane {
		return ""
	}
	return finding.Related[0].Lane
}

// grouped gathers the findings that differ only in their place, in the order of each group's first.
func grouped(findings []gates.Finding) [][]gates.Finding {
	type kind struct {
		level             gates.Level
		rule, lane, other string
	}
	var groups [][]gates.Finding
	position := map[kind]int{}
	for _, finding := range findings {
		key := kind{finding.Level, finding.Rule, finding.Lane, otherLane(finding)}
		if _, seen := position[key]; !seen {
			position[key] = len(groups)
			groups = append(groups, nil)
		}
		groups[position[key]] = append(groups[position[key]], finding)
	}
	slices.SortStableFunc(groups, func(a, b []gates.Finding) int {
		if a[0].Level != b[0].Level {
			return b[0].Level.Weight() - a[0].Level.Weight()
		}
		return strings.Compare(a[0].Lane+"\x00"+otherLane(a[0]), b[0].Lane+"\x00"+otherLane(b[0]))
	})
	return groups
}

func (o Options) findingsText(findings []gates.Finding) string {
	var crowds []crowd
	if !o.Verbose && !o.Unfolded {
		crowds, findings = takeCrowds(findings)
	}
	text := ""
	for _, level := range []gates.Level{gates.Error, gates.Warning, gates.Note} {
		ofLevel := slices.DeleteFunc(slices.Clone(findings), func(f gates.Finding) bool { return f.Level != level })
		text += o.crowdsText(crowds, level) + o.groupsText(ofLevel)
	}
	return text
}

func (o Options) groupsText(findings []gates.Finding) string {
	var text strings.Builder
	var notes []gates.Finding
	for _, group := range grouped(findings) {
		if group[0].Level == gates.Note && !o.Verbose {
			notes = append(notes, group...)
			continue
		}
		shown := group
		if !o.Verbose && !o.Unfolded && len(group) > maxInGroup+1 {
			shown = group[:maxInGroup]
		}
		for _, finding := range shown {
			text.WriteString(o.findingText(finding))
		}
		if left := len(group) - len(shown); left > 0 {
			text.WriteString(o.wrapped(fmt.Sprintf("and %d more of %s (%s)", left, group[0].Rule, o.wayToRest(group[0].Rule)), indent))
		}
	}
	if len(notes) > 0 {
		text.WriteString(o.wrapped(o.styled(faint, o.foldedNotes(notes)), ""))
	}
	return text.String()
}

func (o Options) findingText(finding gates.Finding) string {
	label := levelLabels[finding.Level]
	head := []string{o.styled(label.style, label.word), o.styled(bold, finding.Rule)}
	if finding.Path != "" {
		head = append(head, Plain(place(finding.Path, finding.Line)))
	}
	if finding.Lane != "" {
		head = append(head, o.styled(faint, Plain(finding.Lane)))
	}
	text := o.flowed("", head, "  ", indent) + o.wrapped(Plain(finding.Message), indent)
	for _, line := range logLines(finding) {
		text += indent + line + "\n"
	}
	if o.Verbose {
		for _, line := range twinLines(finding) {
			text += o.wrapped(Plain(line), indent+"  ")
		}
	}
	if !finding.Next.IsZero() {
		// A command is never wrapped, so that it can be pasted.
		text += indent + o.styled(bold, "next:") + " " + Plain(finding.Next.String()) + "\n"
	}
	return text
}

// twinLines lists all of a duplicate's twins, of which its message has room for a few.
func twinLines(finding gates.Finding) []string {
	if len(finding.Related) < 2 {
		return nil
	}
	var lines []string
	for _, twin := range finding.Related {
		if twin.Likeness == "" {
			continue
		}
		line := fmt.Sprintf("%s: %s (%s)", twin.Likeness, twin.Symbol, place(twin.Path, twin.Line))
		if twin.Lane != finding.Lane {
			line += " in " + twin.Lane
		}
		if by := twin.RepeatedBy; by.Path != "" {
			line += fmt.Sprintf(", by %s (%s)", by.Name, place(by.Path, by.Line))
		}
		lines = append(lines, line)
	}
	return lines
}

func (o Options) foldedNotes(notes []gates.Finding) string {
	var rules []string
	for _, note := range notes {
		rules = append(rules, note.Rule)
	}
	slices.Sort(rules)
	way := "--verbose shows all"
	if o.Rest != ByFlag {
		way = o.wayToRest(rules[0])
	}
	return fmt.Sprintf("%s: %s (%s)", phrase.Count(len(notes), "note"), strings.Join(slices.Compact(rules), ", "), way)
}

// wayToRest tells how to see those of a rule's findings that are only counted.
func (o Options) wayToRest(rule string) string {
	switch {
	case o.Rest == ByFlag:
		return "--verbose shows them"
	case o.Rest == ByRetry:
		return "deal with the above first"
	// A plain check takes the work to be under way, and does not ask whether it is saved.
	case strings.HasPrefix(rule, "completion/"):
		return step.GM("check", "--gate", "completion", "--verbose").String() + " shows all"
	}
	return step.GM("check", "--verbose").String() + " shows all"
}
