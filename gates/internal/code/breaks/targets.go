package breaks

import (
	"cmp"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gitops"
)

// target is a suspect as it stands in the merge.
type target struct {
	path  string
	focus checker.Focus
	// oldPaths has the file's path on a side, if the other side has moved it.
	oldPaths map[*Side]string
}

func (t *target) pathIn(side *Side) string { return cmp.Or(t.oldPaths[side], t.path) }

// targets finds each suspect in the merge, and the lines to look at.
func (c *comparison) targets(merged *checker.Tree) []*target {
	byPath := map[string]*target{}
	var targets []*target
	for _, s := range c.suspected {
		if !s.side.owns(s.change) {
			continue
		}
		newLines := c.newLines(s.change)
		file := merged.File(s.change.Path)
		if file == nil {
			file = c.movedFile(merged, s, newLines)
		}
		if file == nil {
			continue
		}
		t := byPath[file.Path]
		if t == nil {
			t = &target{path: file.Path, oldPaths: map[*Side]string{}}
			byPath[file.Path] = t
			targets = append(targets, t)
		}
		if file.Path != s.change.Path {
			t.oldPaths[s.side] = s.change.Path
		}
		t.focus.Lines = append(t.focus.Lines, s.linesIn(file.Text, newLines)...)
		slices.Sort(t.focus.Lines)
	}
	return targets
}

// newLines is the set of the lines that a change adds, less those with no word, which stand everywhere.
func (c *comparison) newLines(change gitops.Change) map[string]bool {
	var texts [2]string
	for i, blob := range []gitops.Blob{change.Old, change.New} {
		file, err := c.finder.Library.File(change.Path, blob)
		c.note(err)
		if file != nil {
			texts[i] = file.Text
		}
	}
	added, _ := changedLines(texts[0], texts[1])
	lines := map[string]bool{}
	for _, line := range added {
		if len(appendWords(nil, line)) > 0 {
			lines[line] = true
		}
	}
	return lines
}

// linesIn finds the suspected lines in the merged text.
func (s suspect) linesIn(merged string, newLines map[string]bool) []int {
	var numbers []int
	for i, line := range strings.Split(merged, "\n") {
		isNew := newLines[strings.TrimSpace(line)]
		if isNew && (s.allNew || slices.ContainsFunc(appendWords(nil, line), s.words.has)) {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// movedFile finds the other side's new file into which git has merged a suspect's lines, or returns nil.
func (c *comparison) movedFile(merged *checker.Tree, s suspect, newLines map[string]bool) *checker.File {
	var best *checker.File
	most := 0
	for _, added := range c.other(s.side).changesFor(c.checker) {
		if added.Old.Exists() || merged.Blob(added.Path) == added.New {
			continue
		}
		file := merged.File(added.Path)
		if file == nil {
			continue
		}
		count := len(suspect{allNew: true}.linesIn(file.Text, newLines))
		if count > most {
			best = file
			most = count
		}
	}
	return best
}
