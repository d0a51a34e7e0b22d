// Package itemlist reads and edits a plan that is a list of items in JSON or YAML.
package itemlist

import (
	"slices"
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/record"
	"gitgm/prd/internal/statusword"
	"gitgm/prd/internal/wording"
	"gitgm/prd/prose"
)

// File is a list of items, and the text that it was read from.
type File struct {
	parsed.Plan

	name, text string
	root       *doc.Node
	syntax     Syntax
	listOf     map[*parsed.Item]*doc.Node
}

// Read finds the items under root, which is text as syntax has parsed it.
func Read(name, text string, root *doc.Node, syntax Syntax) (*File, error) {
	f := &File{name: name, text: text, root: root, syntax: syntax, listOf: map[*parsed.Item]*doc.Node{}}
	return f, f.readLists()
}

func (f *File) readLists() error {
	if f.root.Kind == doc.Null {
		return nil
	}
	lists := itemLists(f.root)
	if f.root.Kind == doc.List || len(lists) == 0 && isMapOfItems(f.root) {
		return f.readList(f.root, &doc.Node{})
	}
	isEmptyObject := f.root.Kind == doc.Map && len(f.root.Keys) == 0
	if len(lists) == 0 && !isEmptyObject {
		return &doc.Error{Line: f.root.Line, Cause: `a plan is a list of items, or an object with the list under "items"`}
	}
	for _, i := range lists {
		if err := f.readList(f.root.Values[i], f.root.Keys[i]); err != nil {
			return err
		}
	}
	f.completeListedIDs()
	f.holdListedIDs()
	decisions := f.root.Get("decisions").Strings()
	for _, item := range f.Items {
		item.Decisions = append(item.Decisions, decisions...)
	}
	return nil
}

// readList reads a list of items, or a map from ids to items. The list's key may give them a status, or hold them.
func (f *File) readList(list, key *doc.Node) error {
	name := doc.Fold(key.Text)
	status, _ := statusword.Lookup(name)
	hold := prd.Hold{Reason: statusword.HoldOfName(name), Word: key.Text, Line: key.Line}
	for i, n := range list.Values {
		if n.Kind == doc.Null {
			continue
		}
		item := readMember(list, i)
		if hold.Reason != "" {
			item.InHeldList = true
			item.Inherit(hold)
		}
		takeListStatus(item, status)
		if members := membersOf(n); members != nil && (item.ID == "" || slices.Contains(groupKeys, name)) {
			if err := f.readGroup(item, members); err != nil {
				return err
			}
			continue
		}
		if item.ID == "" && item.Subject == "" {
			return &doc.Error{Line: n.Line, Cause: "an item needs an id or a subject"}
		}
		item.Source = f.name
		item.Line = n.Line
		f.Items = append(f.Items, item)
		f.listOf[item] = list
	}
	return nil
}

// readMember reads an item that is an object or a bare string. Its key in a map is its id.
func readMember(list *doc.Node, i int) *parsed.Item {
	n := list.Values[i]
	item := record.Item(n)
	if n.Kind == doc.Scalar {
		item.ReadOnly = true
		item.Subject = prose.OneLine(n.Text)
		if !strings.Contains(item.Subject, " ") && list.Kind == doc.List {
			item.ID = item.Subject
		}
	}
	if list.Kind == doc.Map && item.ID == "" {
		item.ID = list.Keys[i].Text
	}
	return item
}

// takeListStatus gives an item the status that its list is named for. A held item is not done, even in the list "done".
func takeListStatus(item *parsed.Item, status prd.Status) {
	switch {
	case status == prd.Completed && len(item.Holds) == 0:
		item.Status = prd.Completed
	case status == prd.InProgress && item.Status == prd.Pending:
		item.Status = prd.InProgress
	}
}

// readGroup reads the items of a phase or an epic. They wait for what it waits for, and are done or held if it is.
func (f *File) readGroup(phase *parsed.Item, members *doc.Node) error {
	first := len(f.Items)
	if err := f.readList(members, &doc.Node{}); err != nil {
		return err
	}
	group := parsed.Group{Names: append(wording.NamesOfTitle(phase.Subject), phase.ID), Members: slices.Clone(f.Items[first:])}
	titleHold, titleHolds := statusword.HoldInTitle(phase.Subject, members.Line)
	for _, item := range group.Members {
		item.BlockedBy = append(item.BlockedBy, phase.BlockedBy...)
		item.Blocking = append(item.Blocking, phase.Blocking...)
		if phase.Done() && len(item.Holds) == 0 {
			item.Status = prd.Completed
		}
		for _, hold := range phase.Holds {
			item.Inherit(hold.Hold)
		}
		if titleHolds {
			item.Inherit(titleHold)
		}
	}
	f.Groups = append(f.Groups, group)
	return nil
}

// holdListedIDs reads an id under "blocked" or "deferred" as a hold on the item with that id.
// Other bare words there are notes and no items, unless an item waits for them.
func (f *File) holdListedIDs() {
	isListing := func(item *parsed.Item) bool { return item.InHeldList && !hasSubject(item.Keys) }
	byID := map[string]*parsed.Item{}
	awaited := map[string]bool{}
	for _, item := range f.Items {
		if !isListing(item) && item.ID != "" {
			byID[item.ID] = item
		}
		for _, name := range item.BlockedBy {
			awaited[name] = true
		}
	}
	var kept []*parsed.Item
	for _, item := range f.Items {
		switch {
		case !isListing(item):
			kept = append(kept, item)
		case byID[item.ID] != nil:
			for _, hold := range item.Holds {
				byID[item.ID].Inherit(hold.Hold)
			}
		case awaited[item.ID] || awaited[item.Subject] || item.Keys.Kind != doc.Scalar:
			kept = append(kept, item)
		}
	}
	f.Items = kept
}

// completeListedIDs reads a bare id under "completed" as the status of the item with that id, if the file still has it.
func (f *File) completeListedIDs() {
	isListing := func(item *parsed.Item) bool { return item.Keys.Kind == doc.Scalar && item.Done() }
	listed := map[string]bool{}
	writtenOut := map[string]bool{}
	for _, item := range f.Items {
		switch {
		case item.ID == "":
		case isListing(item):
			listed[item.ID] = true
		default:
			writtenOut[item.ID] = true
		}
	}
	f.Items = slices.DeleteFunc(f.Items, func(item *parsed.Item) bool { return isListing(item) && writtenOut[item.ID] })
	for _, item := range f.Items {
		if listed[item.ID] {
			item.Status = prd.Completed
		}
	}
}
