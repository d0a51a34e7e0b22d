package brief

import (
	"slices"
	"strings"
)

// Decisions are what the user has said of an item, by how far it binds.
type Decisions struct {
	Locked     []string `json:"locked"`
	Discretion []string `json:"discretion"`
	Deferred   []string `json:"deferred"`
}

// sortDecisions reads an item's decisions. A heading, or a label before a colon, holds for the lines that follow it in the same text.
func sortDecisions(texts []string) Decisions {
	var sorted Decisions
	for _, text := range texts {
		into := &sorted.Locked
		depth := 0
		for line := range strings.Lines(text) {
			indented := strings.HasPrefix(line, "  ")
			line = strings.TrimSpace(line)
			if title := strings.TrimLeft(line, "#"); title != line {
				level := len(line) - len(title)
				if named := sorted.named(title); named != nil {
					into = named
					depth = level
				} else if level <= depth {
					into = &sorted.Locked
					depth = 0
				}
				continue
			}
			line = strings.TrimPrefix(strings.TrimPrefix(line, "- "), "* ")
			if label, rest, ok := strings.Cut(line, ":"); ok && slices.Contains(decisionLabels, strings.ToLower(strings.Trim(label, "* "))) {
				into = sorted.named(label)
				line = strings.Trim(rest, "* ")
			}
			switch {
			case line == "" || line == "---" || isNone(line):
			case indented && len(*into) > 0:
				(*into)[len(*into)-1] += "\n" + line
			default:
				*into = append(*into, line)
			}
		}
	}
	return sorted
}

var decisionLabels = []string{"locked", "discretion", "claude's discretion", "agent's discretion", "deferred", "deferred ideas"}

func (d *Decisions) named(title string) *[]string {
	title = strings.ToLower(title)
	switch {
	case strings.Contains(title, "discretion"):
		return &d.Discretion
	case strings.HasPrefix(strings.Trim(title, "* "), "deferred"):
		return &d.Deferred
	case strings.HasPrefix(strings.Trim(title, "* "), "locked"):
		return &d.Locked
	}
	return nil
}

// isNone knows the line that fills an empty section.
func isNone(line string) bool {
	rest, ok := strings.CutPrefix(strings.ToLower(line), "none")
	return ok && (rest == "" || strings.IndexAny(strings.TrimSpace(rest), ".-—–") == 0)
}

func (d Decisions) sections() []Section {
	return []Section{
		{"Locked decisions: follow these exactly", wholeList(d.Locked)},
		{"At your discretion", wholeList(d.Discretion)},
		{"Deferred: do not build these", wholeList(d.Deferred)},
	}
}
