// Package parsed holds a plan as its files state it. Every format reads into it. A dependency here may still
// be a label, a subject or a phase; [Plan.Link] turns those into ids, once all files are read.
package parsed

import (
	"fmt"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/wording"
)

// MaxItems is the most that a plan may have.
const MaxItems = 50_000

// TooMany refuses a plan, at the place of the first item over MaxItems.
func TooMany(file string, line int) error {
	return &prd.Error{File: file, Line: line, Cause: fmt.Sprintf("the plan has more than %d items", MaxItems)}
}

// Plan is what some plan files say.
type Plan struct {
	Items []*Item
	// Sources are the files that were read, with or without items.
	Sources []string
	// Problems are the faults that did not stop the reading.
	Problems []prd.Problem
	// Groups are the phases and headings that an item may wait for as a whole.
	Groups []Group
	// Statements are the lines that order items and belong to none.
	Statements []wording.Statement
	// Steps is set by a format whose tasks are done in order. The items of one step may run at once,
	// and wait for all earlier steps; see package steps. Each item is in one step.
	Steps [][]*Item

	index map[string]int
}

// Item is an item, and what its file says that only means something beside the other items.
// A simple format fills in no more than Subject, Source and Line.
type Item struct {
	prd.Item

	// Holds is all that the file says against starting the item. [Item.ChooseHold] picks one for Held.
	Holds []Hold
	// Waived are the reasons that the item turns down, with "backlog: false" and the like.
	Waived []prd.HoldReason
	// Blocking names the items that wait for this one.
	Blocking []string
	// ReplacedBy names the items that supersede this one, and Replaces those that it supersedes.
	ReplacedBy, Replaces []string
	// DependsByID is set when BlockedBy holds nothing but ids, so that one which is missing is not taken for a label or a subject.
	DependsByID bool
	// Implied holds further ids to wait for. One that names nothing, or would make a cycle, is left out.
	Implied []string
	// Aliases are other names by which the item may be waited for.
	Aliases []string

	// Keys is the JSON or YAML that the item was read from. For a box, it is its gm comment, or nil.
	Keys *doc.Node
	// InHeldList is set when the list or the heading that the item is under holds it.
	InHeldList bool
	// HasSummary is set when the file that Summary names exists, whatever it says.
	HasSummary bool

	// Section is a box's place in the outline of its checklist. It is nil for any other item.
	Section *doc.Section
	// ListNumber is the 3 of "3. [ ] text", and OutlineNumber the 1.2 of "[ ] 1.2 Text".
	ListNumber, OutlineNumber string
	// References are the dependencies that are stated in words.
	References []wording.Reference
	// Overridden is set when a box's comment gives its dependencies, in place of its text.
	Overridden bool

	// The rest is set by [Plan.Link], for edits.

	// Release is the field that takes back the hold in Held.
	Release doc.Field
	// CalledBySubject is set when something refers to the item by its subject, or by a label in that.
	CalledBySubject bool
	// BlocksInWords names the items that the text says wait for this one.
	BlocksInWords []string

	links    []link
	blockers []string // the ids of the items that name it as blocking
}

// Group is a phase, an epic or a heading. What waits for it waits for all of its members.
type Group struct {
	Names   []string
	Members []*Item
}

// Append adds what further files say.
func (p *Plan) Append(more *Plan) {
	p.Items = append(p.Items, more.Items...)
	p.Sources = append(p.Sources, more.Sources...)
	p.Problems = append(p.Problems, more.Problems...)
	p.Groups = append(p.Groups, more.Groups...)
	p.Statements = append(p.Statements, more.Statements...)
	p.Steps = append(p.Steps, more.Steps...)
}

// Item returns the item of a linked plan that answers to an id, or nil.
func (p *Plan) Item(id string) *Item {
	if position, known := p.index[id]; known {
		return p.Items[position]
	}
	return nil
}

func (p *Plan) reindex() {
	p.index = make(map[string]int, len(p.Items))
	for position, item := range p.Items {
		if earlier := p.Item(item.ID); earlier == nil || item.Outranks(earlier.Item) {
			p.index[item.ID] = position
		}
	}
}
