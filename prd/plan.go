package prd

import (
	"io/fs"
	"path"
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

// NewPlan makes a plan of items whose dependencies are ids. It adds the problems that the items themselves
// show, such as a cycle. project is where it looks up which of their paths are folders.
func NewPlan(items []Item, sources []string, problems []Problem, project fs.FS) *Plan {
	p := &Plan{Items: items, Sources: sources, Problems: problems}
	for i := range items {
		items[i].tidyLists()
	}
	p.reindex()
	p.findFolders(project)
	p.findPlaces()
	p.validate()
	return p
}

func (p *Plan) reindex() {
	p.index = make(map[string]int, len(p.Items))
	for i := range p.Items {
		item := &p.Items[i]
		if first, repeated := p.index[item.ID]; !repeated || item.Outranks(p.Items[first]) {
			p.index[item.ID] = i
		}
	}
}

// findFolders notes the plain paths that name a folder without a final slash.
func (p *Plan) findFolders(project fs.FS) {
	folders := map[string]bool{}
	for i := range p.Items {
		item := &p.Items[i]
		item.folders = folders
		for _, name := range slices.Concat(item.Files, item.Reads) {
			_, seen := folders[name]
			hasExtension := strings.Contains(path.Base(name)[1:], ".")
			if seen || hasExtension || strings.ContainsAny(name, "*?{") {
				continue
			}
			info, err := fs.Stat(project, name)
			folders[name] = err == nil && info.IsDir()
		}
	}
}

// Item returns the item with this id.
func (p *Plan) Item(id string) (Item, bool) {
	if i, ok := p.index[id]; ok {
		return p.Items[i], true
	}
	return Item{}, false
}

// find spares a loop the copy that Item makes. An unknown id gives an empty item.
func (p *Plan) find(id string) *Item {
	if i, ok := p.index[id]; ok {
		return &p.Items[i]
	}
	return &Item{}
}

func (p *Plan) lacks(id string) bool {
	_, has := p.index[id]
	return !has
}

// WaitsAsPrevious reports whether the item at a place has the very list of dependencies of the one before it.
// The items of a phase often do, and then what follows from that list need only be worked out once.
func (p *Plan) WaitsAsPrevious(place int) bool {
	if place == 0 {
		return false
	}
	own := p.Items[place].BlockedBy
	previous := p.Items[place-1].BlockedBy
	return len(own) > 0 && len(own) == len(previous) && &own[0] == &previous[0]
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
	item := p.find(id)
	var waiting []string
	for _, before := range item.BlockedBy {
		i, known := p.index[before]
		open := known && p.Items[i].Status != Completed && p.Items[i].Held.Reason != Superseded
		if open || !known && !item.TakesForDone(before) {
			waiting = append(waiting, before)
		}
	}
	return waiting
}

// TakesForDone reports whether a dependency that names nothing may be the id of an item that gm deleted.
func (it Item) TakesForDone(name string) bool {
	// A subject of one word shows by a capital or another script, which the plan's ids lack.
	isOfProse := func(r rune) bool { return unicode.IsUpper(r) || r > unicode.MaxASCII }
	isSubject := strings.ContainsFunc(name, unicode.IsSpace) || strings.ContainsFunc(name, isOfProse) && !strings.ContainsFunc(it.ID, isOfProse)
	return it.DeletesFinished && !isSubject
}
