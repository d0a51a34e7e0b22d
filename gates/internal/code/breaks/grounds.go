package breaks

import (
	"maps"
	"path"
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gitops"
)

// Grounds lists the files and folders on which the judged changes of a side rest: those that a checker reads to judge their new lines.
// Another side can break with these changes only if it alters one of them. It reports false if the other's changes may matter anywhere,
// as when a change takes a name away, or is in a language that finds names without an import.
func (f *Finder) Grounds(ours *Side, isJudged func(path string) bool) ([]string, bool) {
	grounds := map[string]bool{}
	for _, c := range f.checkersFor(ours) {
		judged := slices.DeleteFunc(slices.Clone(ours.changesFor(c)), func(change gitops.Change) bool { return !isJudged(change.Path) })
		// With no declarations, a file is checked only if both sides change it.
		if len(judged) == 0 || c.Declarations == nil {
			continue
		}
		alone := &comparison{Request: Request{Ours: ours, Theirs: NewSide("", nil, nil, nil)}, finder: f, checker: c}
		if !c.StaysNear || !alone.onlyAdds(judged) || !alone.addGrounds(grounds, judged) {
			return nil, false
		}
	}
	return slices.Sorted(maps.Keys(grounds)), true
}

// OnlyAdds reports whether some of a side's changes leave each name with the meaning that it had, and import nothing more of the project.
func (f *Finder) OnlyAdds(side *Side, changes []gitops.Change) bool {
	for _, c := range f.checkersFor(side) {
		alone := &comparison{Request: Request{Ours: side}, finder: f, checker: c}
		isRead := slices.ContainsFunc(changes, func(change gitops.Change) bool { return c.Reads(change.Path) })
		if isRead && c.Declarations != nil && !alone.onlyAdds(changes) {
			return false
		}
	}
	return true
}

func (c *comparison) onlyAdds(changes []gitops.Change) bool {
	if len(c.Ours.changesFor(c.checker)) > manyFiles {
		return false
	}
	doesMore := func(file fileFacts[outline]) bool { return file.Facts.Touched != "" || file.Facts.Taken.has(importKey) }
	return !slices.ContainsFunc(c.outlinesAt(c.Ours, changes), doesMore) && len(c.failures) == 0
}

// addGrounds checks the new lines of some changes in our own files, and reports whether all could be read.
func (c *comparison) addGrounds(grounds map[string]bool, changes []gitops.Change) bool {
	c.trees = map[*Side]*checker.Tree{}
	tree := c.treeOf(c.Ours)
	if tree == nil {
		return false
	}
	tree.Asked = grounds
	for _, change := range changes {
		neighbours, _ := tree.List(path.Dir(change.Path))
		for _, name := range neighbours {
			grounds[name] = true
		}
		if file := tree.File(change.Path); file != nil {
			lines := suspect{allNew: true}.linesIn(file.Text, c.newLines(change))
			c.check(tree, change.Path, checker.Focus{Lines: lines})
		}
	}
	return tree.Err() == nil && len(c.failures) == 0
}
