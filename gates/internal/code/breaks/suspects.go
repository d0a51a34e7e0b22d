package breaks

import (
	"slices"

	"gitgm/gitops"
)

// manyFiles is the most that a side may change in one language and still be outlined. A base far
// ahead touches so many names that most new code meets one, so it is cheaper to suspect all of that.
const manyFiles = 200

// suspect is a changed file in which a break may lie.
type suspect struct {
	side   *Side
	change gitops.Change
	// words are those of its new lines that the other side has touched.
	words hashSet
	// allNew is set when any of its new lines may be at fault.
	allNew bool
}

// suspects compares the outlines of the two sides.
func (c *comparison) suspects() []suspect {
	ours := c.Ours.changesFor(c.checker)
	if c.Judged != nil {
		ours = slices.DeleteFunc(slices.Clone(ours), func(change gitops.Change) bool { return !c.Judged(change.Path) })
	}
	if len(ours) == 0 {
		return nil
	}
	theirs := c.Theirs.changesFor(c.checker)
	if len(theirs) == 0 {
		return nil
	}
	if c.checker.Declarations == nil {
		return changedByBoth(c.Ours, ours, theirs)
	}
	if len(ours) > max(manyFiles, len(theirs)) {
		return append(everyFile(c.Theirs, theirs), c.usersIn(c.Ours, ours, nil, c.outlinesAt(c.Theirs, theirs))...)
	}
	if len(theirs) <= manyFiles && c.areApart() {
		return nil
	}
	ourOutline := c.outlinesAt(c.Ours, ours)
	if len(theirs) > manyFiles {
		return append(everyFile(c.Ours, ours), c.usersIn(c.Theirs, theirs, nil, ourOutline)...)
	}
	theirOutline := c.outlinesAt(c.Theirs, theirs)
	return slices.Concat(
		c.usersIn(c.Ours, ours, ourOutline, theirOutline),
		c.usersIn(c.Theirs, theirs, theirOutline, ourOutline),
		takers(c.Ours, ours, ourOutline, theirOutline),
		takers(c.Theirs, theirs, theirOutline, ourOutline),
		editedAndMoved(c.Ours, ours, theirs),
		editedAndMoved(c.Theirs, theirs, ours),
	)
}

// outlinesAt returns the outlines of some of a side's changes.
func (c *comparison) outlinesAt(side *Side, changes []gitops.Change) []fileFacts[outline] {
	all, err := c.finder.outlinesOf(side, c.checker)
	c.note(err)
	return slices.DeleteFunc(slices.Clone(all), func(file fileFacts[outline]) bool {
		_, isWanted := gitops.ChangeAt(changes, file.Path)
		return !isWanted
	})
}

func joined(outlines []fileFacts[outline], part func(outline) hashSet) hashSet {
	if len(outlines) == 1 {
		return part(outlines[0].Facts)
	}
	var hashes []uint32
	for _, file := range outlines {
		hashes = append(hashes, part(file.Facts).list()...)
	}
	return newHashSet(hashes)
}

// usersIn finds the changes whose new lines hold a word that the other side has touched, or an alias for one.
// A side that has too many files to outline has no own outlines, and so no aliases.
func (c *comparison) usersIn(side *Side, changes []gitops.Change, own, other []fileFacts[outline]) []suspect {
	touched := joined(other, func(o outline) hashSet { return o.Touched })
	if touched == "" {
		return nil
	}
	all, err := c.finder.mentionsOf(side, c.checker)
	c.note(err)
	var suspects []suspect
	for _, file := range all {
		words := file.Facts.Added.common(touched)
		if i, isOutlined := slices.BinarySearchFunc(own, file.Path, comparePath); isOutlined {
			words = append(words, own[i].Facts.aliasesFor(touched)...)
		}
		hasLostImport := touched.has(scopeKey(file.Path))
		if len(words) == 0 && !hasLostImport {
			continue
		}
		if change, isWanted := gitops.ChangeAt(changes, file.Path); isWanted {
			suspects = append(suspects, suspect{side: side, change: change, words: newHashSet(words), allNew: hasLostImport})
		}
	}
	return suspects
}

// takers finds the changes that take or avoid a key which the other side takes.
func takers(side *Side, changes []gitops.Change, own, other []fileFacts[outline]) []suspect {
	taken := joined(other, func(o outline) hashSet { return o.Taken })
	var suspects []suspect
	for _, file := range own {
		keys := append(file.Facts.Taken.common(taken), file.Facts.Avoided.common(taken)...)
		if len(keys) == 0 {
			continue
		}
		change, _ := gitops.ChangeAt(changes, file.Path)
		// A checker judges the imports whatever its focus.
		onlyImports := len(keys) == 1 && keys[0] == importKey
		suspects = append(suspects, suspect{side: side, change: change, allNew: !onlyImports})
	}
	return suspects
}

// editedAndMoved finds the edits to files that the other side deletes. If it has moved one, the edit goes with it.
func editedAndMoved(side *Side, changes, others []gitops.Change) []suspect {
	return slices.DeleteFunc(everyFile(side, changes), func(s suspect) bool {
		other, isChanged := gitops.ChangeAt(others, s.change.Path)
		return !isChanged || other.New.Exists()
	})
}

func changedByBoth(side *Side, changes, others []gitops.Change) []suspect {
	return slices.DeleteFunc(everyFile(side, changes), func(s suspect) bool {
		other, isChanged := gitops.ChangeAt(others, s.change.Path)
		return !isChanged || other.New == s.change.New
	})
}

func everyFile(side *Side, changes []gitops.Change) []suspect {
	var suspects []suspect
	for _, change := range changes {
		if change.New.IsFile() {
			suspects = append(suspects, suspect{side: side, change: change, allNew: true})
		}
	}
	return suspects
}
