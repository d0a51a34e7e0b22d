package gsd

import (
	"slices"
	"strings"

	"gitgm/prd/prose"
)

// decisionsIn returns what a CONTEXT.md settles and what it puts off. One with no tags goes by its headings.
func decisionsIn(body string) []string {
	decided := element(body, "decisions")
	deferred := element(body, "deferred")
	if decided == "" && deferred == "" {
		sections := strings.Split("\n"+body, "\n## ")[1:]
		sections = slices.DeleteFunc(sections, func(section string) bool {
			heading, _, _ := strings.Cut(strings.ToLower(section), "\n")
			return !slices.ContainsFunc([]string{"decision", "discretion", "deferred"}, func(word string) bool { return strings.Contains(heading, word) })
		})
		for i := range sections {
			sections[i] = "## " + strings.TrimSpace(sections[i])
		}
		return sections
	}
	if deferred != "" {
		deferred = "## Deferred\n" + deferred
	}
	return slices.DeleteFunc([]string{decided, deferred}, func(text string) bool { return text == "" })
}

// subjectOf is the first sentence of a plan's objective, or else its title.
func subjectOf(body string) string {
	if objective := element(body, "objective"); objective != "" {
		paragraph, _, _ := strings.Cut(objective, "\n\n")
		sentence, _, _ := strings.Cut(prose.OneLine(paragraph), ". ")
		return strings.Trim(sentence, "#.: ")
	}
	for line := range strings.Lines(body) {
		if title, ok := strings.CutPrefix(line, "# "); ok {
			return strings.TrimSpace(title)
		}
	}
	return ""
}

// element returns the text between <name> and </name>.
func element(text, name string) string {
	_, rest, _ := strings.Cut(text, "<"+name+">")
	inside, _, _ := strings.Cut(rest, "</"+name+">")
	return strings.TrimSpace(inside)
}
