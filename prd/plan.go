package prd

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Plan is the items of all of a project's plan files. Treat it as read-only.
type Plan struct {
	Items []Item
	// Problems are the faults that did not stop the plan from being read.
	Problems []Problem
	// Sources are the files that were read. With none, there is no plan.
	Sources []string

	index map[string]int
}

// ProblemKind classifies a [Problem].
type ProblemKind string

// The kinds of problem.
const (
	// Invalid is a repeated id, a bad glob, or a dependency on a number that no item has.
	Invalid ProblemKind = "invalid"
	// Cycle is a ring of items that wait for each other.
	Cycle ProblemKind = "cycle"
	// Loose is a file that is not well formed, but whose items were recovered.
	Loose ProblemKind = "loose"
	// Prose is a plan file that has text and no items.
	Prose ProblemKind = "prose"
	// Outside is a path that is absolute, or leads out of the repository.
	Outside ProblemKind = "outside"
	// Deleted is a dependency on an id that a gm plan no longer has. gm deletes
	// finished items, so it counts as done.
	Deleted ProblemKind = "deleted"
	// Unresolved is a dependency in words that mean no item. Its item waits.
	Unresolved ProblemKind = "unresolved"
	// Remark is text that may be meant as a dependency or a replacement, and is not taken for one.
	Remark ProblemKind = "remark"
	// OddStatus is a status word that is not known. Its item is held.
	OddStatus ProblemKind = "status"
	// Reopened is an item that was finished under a subject which may have named other work.
	Reopened ProblemKind = "reopened"
)

// Problem is a fault in a plan that could still be read.
type Problem struct {
	Kind  ProblemKind
	File  string
	Line  int
	Item  string // empty when it concerns the whole file
	Cause string
	// Ring holds the ids in a Cycle.
	Ring []string
	// Formerly is the subject under which a Reopened item was finished.
	Formerly string
}

// Error says why a plan file cannot be read or edited.
type Error struct {
	File  string
	Line  int // 0 when it concerns the whole file
	Cause string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %s", e.File, e.Cause)
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Cause)
}

// Item returns the item with this id.
func (p *Plan) Item(id string) (Item, bool) {
	if i, ok := p.index[id]; ok {
		return p.Items[i], true
	}
	return Item{}, false
}

// Progress is what is known of items from outside the plan's files, by id.
type Progress struct {
	// Status replaces the status in the file, unless that is completed.
	Status map[string]Status
	// Changed holds the paths in the diff of each item's lane.
	Changed map[string][]string
}

// With returns a copy of the plan with progress laid over it. Calls add up.
func (p *Plan) With(progress Progress) *Plan {
	next := *p
	next.Items = slices.Clone(p.Items)
	for i := range next.Items {
		item := &next.Items[i]
		if status, ok := progress.Status[item.ID]; ok && !item.Done() {
			item.Status = status
		}
		if changed, ok := progress.Changed[item.ID]; ok {
			item.Changed = changed
		}
	}
	return &next
}

// Including returns a copy of the plan with items of another that it lacks.
func (p *Plan) Including(items ...Item) *Plan {
	next := *p
	next.Items = slices.Concat(p.Items, items)
	next.reindex()
	return &next
}

// Reporting returns a copy of the plan with one more problem.
func (p *Plan) Reporting(problem Problem) *Plan {
	next := *p
	next.Problems = append(slices.Clone(p.Problems), problem)
	return &next
}

// Waiting returns the ids that an item still waits for. A dependency that names nothing is among
// them, unless gm may have deleted it as finished. A superseded item is not: what replaces it is.
func (p *Plan) Waiting(id string) []string {
	item, _ := p.Item(id)
	var waiting []string
	for _, before := range item.BlockedBy {
		other, known := p.Item(before)
		open := known && !other.Done() && !other.isSuperseded()
		if open || !known && !item.takesForDone(before) {
			waiting = append(waiting, before)
		}
	}
	return waiting
}

// takesForDone reports whether a dependency that names nothing may be the id of an item that gm deleted.
func (it Item) takesForDone(name string) bool {
	// A subject of one word shows by a capital or another script, which the plan's ids lack.
	isOfProse := func(r rune) bool { return unicode.IsUpper(r) || r > unicode.MaxASCII }
	isSubject := strings.ContainsFunc(name, unicode.IsSpace) || strings.ContainsFunc(name, isOfProse) && !strings.ContainsFunc(it.ID, isOfProse)
	return it.deletesFinished && !isSubject
}

func (it Item) isGSD() bool { return it.Summary != "" }

func (p *Plan) report(kind ProblemKind, item Item, format string, args ...any) {
	p.Problems = append(p.Problems, Problem{Kind: kind, File: item.Source, Line: item.Line, Item: item.ID, Cause: fmt.Sprintf(format, args...)})
}
