package breaks

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gitops"
)

// cause is a change behind a fault, and where it was made.
type cause struct {
	Change
	place Place
}

// causeAmongNames finds what a side did to the first of a fault's Causes that it did anything to.
// Of several declarations of that name, it takes the one that the fault's owner and files point to.
func (c *comparison) causeAmongNames(side *Side, fault checker.Fault, nearby string) (cause, bool) {
	for _, name := range fault.Causes {
		var best cause
		most := -1
		for _, e := range c.editsTo(side, name, append([]string{nearby}, fault.Files...)) {
			for _, d := range e.changedDeclarations(name, fault.Kind) {
				closeness := closenessOf(d, e.Path, fault, nearby)
				if closeness > most {
					best = c.describe(side, e, d, nearby)
					most = closeness
				}
			}
		}
		if most >= 0 {
			return best, true
		}
	}
	return cause{}, false
}

// causeAmongTypes finds a type that a side has changed, and that the declaration of one of a fault's Causes names.
func (c *comparison) causeAmongTypes(side *Side, fault checker.Fault, nearby string) (cause, bool) {
	for _, name := range c.namesBehind(side, fault, nearby) {
		for _, e := range c.editsTo(side, name, nil) {
			changed := e.changedDeclarations(name, checker.Mismatch)
			if len(changed) > 0 && slices.Contains(e.retyped(), name) {
				return c.describe(side, e, changed[0], nearby), true
			}
		}
	}
	return cause{}, false
}

// namesBehind lists the words in the forms of a fault's Causes, as a side has them.
func (c *comparison) namesBehind(side *Side, fault checker.Fault, nearby string) []string {
	var names []string
	for _, holder := range union(fault.Files, []string{nearby}) {
		file := c.treeOf(side).File(holder)
		if file == nil || !c.checker.Reads(holder) {
			continue
		}
		for _, d := range declarationsOf(c.checker, file) {
			if !d.IsImport() && slices.Contains(fault.Causes, d.Name) {
				names = slices.AppendSeq(names, wordsOf(d.Form))
			}
		}
	}
	return union(names)
}

// closenessOf ranks the declarations that may be behind a fault. It is negative for one that cannot be.
func closenessOf(d checker.Declaration, file string, fault checker.Fault, nearby string) int {
	isPointedTo := file == nearby || slices.ContainsFunc(fault.Files, func(named string) bool { return isWithin(file, named) })
	if d.IsImport() && d.Hidden && !isPointedTo {
		return -1
	}
	// A constructor may have its type's name. It is behind a call that does not fit, and not behind a type that is gone.
	isMember := d.Owner != "" && (d.Owner != d.Name || fault.Kind == checker.Mismatch)
	closeness := 0
	for _, sign := range []struct {
		holds  bool
		weight int
	}{
		{isMember && (slices.Contains(fault.Causes, d.Owner) || fault.Symbol == d.Symbol()), 16},
		{d.Owner == "" && !d.IsImport() && fault.Symbol == d.Name, 4},
		{isPointedTo, 8},
		{!d.IsImport(), 2},
		{path.Dir(file) == path.Dir(nearby), 1},
	} {
		if sign.holds {
			closeness += sign.weight
		}
	}
	return closeness
}

func isWithin(file, fileOrFolder string) bool {
	return file == fileOrFolder || path.Dir(file) == fileOrFolder || strings.HasPrefix(file, fileOrFolder+"/")
}

// editsTo reads a side's changes that may have changed a declaration of this name.
func (c *comparison) editsTo(side *Side, name string, likely []string) []edit {
	paths := slices.Concat(c.changedWith(side, name), c.touching(side, name), likely)
	var edits []edit
	for _, change := range side.changesFor(c.checker) {
		if !slices.Contains(paths, change.Path) {
			continue
		}
		e, err := c.finder.readEdit(c.checker, change)
		c.note(err)
		edits = append(edits, e)
	}
	return edits
}

// changedDeclarations lists those of a name that the edit took away or altered. For a fault that wants a member, they are the new ones.
func (e edit) changedDeclarations(name string, kind checker.FaultKind) []checker.Declaration {
	changed := slices.Clone(e.lost)
	if kind == checker.Incomplete {
		changed = slices.Concat(e.gained, changed)
	}
	return slices.DeleteFunc(changed, func(d checker.Declaration) bool { return d.Name != name })
}

// describe says what became of a declaration that changedDeclarations gave.
func (c *comparison) describe(side *Side, e edit, d checker.Declaration, nearby string) cause {
	found := cause{Change{Symbol: d.Symbol()}, Place{Path: e.Path, Line: d.Line}}
	isSame := func(other checker.Declaration) bool { return other.Symbol() == d.Symbol() }
	kept := slices.IndexFunc(e.after.declarations, isSame)
	switch {
	case !slices.ContainsFunc(e.before.declarations, isSame):
		found.Action = Added
	case kept >= 0:
		found.Action = alteration(d, e.after.declarations[kept])
		found.place.Line = e.after.declarations[kept].Line
	case d.IsImport() && !d.Hidden && e.Path != nearby:
		found.Action = Unexported
	case d.IsImport():
		found.Action = ImportDropped
	default:
		found = c.successor(side, e, d)
	}
	return found
}

func alteration(old, now checker.Declaration) Action {
	switch {
	case now.Hidden && !old.Hidden:
		return Unexported
	case now.TypeOnly && !old.TypeOnly:
		return ImportedForTypes
	case old.IsImport() && now.IsImport():
		return ImportChanged
	case old.Kind == checker.Function:
		return SignatureChanged
	}
	return TypeChanged
}

// successor finds where a declaration went: to another name, to another file, or nowhere.
func (c *comparison) successor(side *Side, e edit, old checker.Declaration) cause {
	found := cause{Change{Action: Removed, Symbol: old.Symbol()}, Place{Path: e.Path, Line: old.Line}}
	for _, added := range e.gained {
		if old.Body != 0 && added.Body == old.Body && added.Owner == old.Owner {
			found.Action = Renamed
			found.To = added.Name
			found.place.Line = added.Line
			return found
		}
	}
	for _, other := range c.editsTo(side, old.Name, nil) {
		for _, added := range other.gained {
			if added.Symbol() != old.Symbol() || added.IsImport() {
				continue
			}
			// Within one scope a move is no change, so it is the new form that does not fit.
			if old.Scope != "" && added.Scope == old.Scope {
				return cause{Change{Action: alteration(old, added), Symbol: old.Symbol()}, Place{Path: other.Path, Line: added.Line}}
			}
			found.Action = Moved
			found.To = other.Path
		}
	}
	return found
}

// causeAmongFiles finds what a side did to one of some files, or in one of some folders. A deletion counts first.
func (c *comparison) causeAmongFiles(side *Side, paths []string) (cause, bool) {
	var within []gitops.Change
	for _, named := range paths {
		for _, change := range side.changesFor(c.checker) {
			if isWithin(change.Path, named) {
				within = append(within, change)
			}
		}
		// An import may name a file of another language, such as a style sheet.
		if change, isChanged := gitops.ChangeAt(side.changes, named); isChanged {
			within = append(within, change)
		}
	}
	if len(within) == 0 {
		return cause{}, false
	}
	i := slices.IndexFunc(within, func(change gitops.Change) bool { return !change.New.Exists() })
	if i < 0 {
		return cause{Change{Action: Edited, Symbol: within[0].Path}, Place{Path: within[0].Path}}, true
	}
	deleted := within[i]
	found := cause{Change{Action: Removed, Symbol: deleted.Path}, Place{Path: deleted.Path}}
	for _, added := range side.changes {
		isLike := added.New == deleted.Old || found.To == "" && path.Base(added.Path) == path.Base(deleted.Path)
		if !added.Old.Exists() && isLike {
			found.Action = Moved
			found.To = added.Path
		}
	}
	return found, true
}
