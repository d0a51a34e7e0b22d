package python

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

// widened adds the uses of the aliases and the global variables that are in focus. They may fail, and hold no changed name.
func widened(focus checker.Focus, m *module) checker.Focus {
	if focus.Whole {
		return focus
	}
	names := map[string]bool{}
	syntax.Walk(m.syntax().Body, func(s *syntax.Stmt) {
		if !focus.Touches(s.Line, s.EndLine) {
			return
		}
		for _, alias := range s.Names {
			if alias.As != "" {
				names[alias.As] = true
			}
		}
		for _, target := range s.Targets {
			if target.Is(syntax.Name) && (s.Value.Is(syntax.Call) || s.Value.Dotted() != "") {
				names[target.Text] = true
			}
		}
	})
	if len(names) == 0 {
		return focus
	}
	lines := slices.Concat(focus.Lines, linesWith(m.text(), names).Lines)
	slices.Sort(lines)
	return checker.Focus{Lines: lines}
}

// linesWith is the lines of a text that hold one of some names.
func linesWith(text string, names map[string]bool) checker.Focus {
	var focus checker.Focus
	for i, line := range strings.Split(text, "\n") {
		if slices.ContainsFunc(wordsOf(line), func(word string) bool { return names[word] }) {
			focus.Lines = append(focus.Lines, i+1)
		}
	}
	return focus
}
