package breaks

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gitops"
)

// trace says whose code a fault is in, and what the other side did to it. It reports false for a fault
// that is not between these two sets of changes, as when a side has only inherited its cause.
func (c *comparison) trace(t *target, fault checker.Fault, merged *checker.Tree) (Break, bool) {
	found := Break{Kind: fault.Kind, Symbol: fault.Symbol}
	at := Place{Path: t.path, Line: fault.Line}
	ours, isOurs := c.locate(c.Ours, t, at, merged)
	theirs, isTheirs := c.locate(c.Theirs, t, at, merged)
	found.Ours = ours
	found.Theirs = theirs
	isTraced := false
	switch {
	case fault.Kind == checker.Doubled || fault.Kind == checker.Taken:
		isTraced = c.traceTwins(&found, t, fault, merged)
	case isOurs && isTheirs && c.bothChange(t):
		// The line is old, or both have added it, and so the two changes fail only together.
		isTraced = c.traceUse(&found, t, fault, We) || c.traceUse(&found, t, fault, They)
		if !isTraced || found.Change.Action == Edited {
			found = Break{Kind: fault.Kind, Symbol: fault.Symbol, Ours: ours, Theirs: theirs}
			isTraced = true
		}
	case isOurs && changes(c.Ours, ours.Path):
		isTraced = c.traceUse(&found, t, fault, We)
	case isTheirs && changes(c.Theirs, theirs.Path):
		isTraced = c.traceUse(&found, t, fault, They)
	}
	return found, isTraced && (c.Judged == nil || c.Judged(found.Ours.Path))
}

func changes(side *Side, path string) bool {
	_, isChanged := gitops.ChangeAt(side.changes, path)
	return isChanged
}

func (c *comparison) bothChange(t *target) bool {
	return changes(c.Ours, t.pathIn(c.Ours)) && changes(c.Theirs, t.pathIn(c.Theirs))
}

type hunksKey struct{ from *checker.File }

// locate finds a line of the merge in a side's own file. If the side lacks the line, it gives the place where it would stand.
func (c *comparison) locate(side *Side, t *target, at Place, merged *checker.Tree) (place Place, hasLine bool) {
	place = Place{Path: at.Path}
	if at.Path == t.path {
		place.Path = t.pathIn(side)
	}
	own := c.treeOf(side).File(place.Path)
	inMerge := merged.File(at.Path)
	if own == nil || inMerge == nil {
		return place, false
	}
	place.Line = at.Line
	hunks := checker.Derive(own, hunksKey{inMerge}, func() []gitops.Hunk { return gitops.Hunks([]byte(inMerge.Text), []byte(own.Text)) })
	for _, hunk := range hunks {
		if at.Line < hunk.OldStart {
			break
		}
		if at.Line < hunk.OldStart+hunk.OldLines {
			place.Line = hunk.NewStart
			return place, false
		}
		place.Line += hunk.NewLines - hunk.OldLines
	}
	if c.MergedIn && side == c.Ours {
		return at, true
	}
	return place, true
}

// traceTwins gives each side one of two declarations.
func (c *comparison) traceTwins(found *Break, t *target, fault checker.Fault, merged *checker.Tree) bool {
	places := [2]Place{{Path: t.path, Line: fault.Line}, fault.Twin}
	for i := range places {
		ours, isOurs := c.locate(c.Ours, t, places[i], merged)
		theirs, isTheirs := c.locate(c.Theirs, t, places[1-i], merged)
		if isOurs && isTheirs && changes(c.Ours, ours.Path) && changes(c.Theirs, theirs.Path) {
			found.Ours = ours
			found.Theirs = theirs
			found.OurHolder = fault.Holders[i]
			found.TheirHolder = fault.Holders[1-i]
			return true
		}
	}
	// Like lines can mislead a diff as to whose each is.
	found.OurHolder = fault.Holders[0]
	found.TheirHolder = fault.Holders[1]
	return fault.Twin.Path == t.path && c.bothChange(t)
}

// traceUse looks among the other side's changes for what breaks a user's line.
func (c *comparison) traceUse(found *Break, t *target, fault checker.Fault, user User) bool {
	changer := c.Theirs
	place := &found.Theirs
	if user == They {
		changer = c.Ours
		place = &found.Ours
	}
	found.User = user
	nearby := t.pathIn(changer)
	cause, isFound := c.causeAmongNames(changer, fault, nearby)
	if !isFound {
		cause, isFound = c.causeAmongTypes(changer, fault, nearby)
	}
	if !isFound {
		cause, isFound = c.causeAmongFiles(changer, slices.DeleteFunc(slices.Clone(fault.Files), func(path string) bool { return path == nearby }))
	}
	if isFound {
		found.Change = cause.Change
		*place = cause.place
		return true
	}
	found.Change = Change{Action: Edited, Symbol: nearby}
	return changes(changer, nearby)
}
