package prd

import (
	"cmp"
	"slices"
	"strings"

	"gitgm/prd/internal/doc"
)

func (f *gmFile) readLists() error {
	if f.root.Kind == doc.Null {
		return nil
	}
	lists := itemLists(f.root)
	if f.root.Kind == doc.List || len(lists) == 0 && isMapOfItems(f.root) {
		return f.readList(f.root, &doc.Node{})
	}
	for _, i := range lists {
		if err := f.readList(f.root.Values[i], f.root.Keys[i]); err != nil {
			return err
		}
	}
	if len(lists) == 0 && (f.root.Kind != doc.Map || len(f.root.Keys) > 0) {
		return &doc.Error{Line: f.root.Line, Cause: `a plan is a list of items, or an object with the list under "items"`}
	}
	f.tickOff()
	f.holdListed()
	decisions := f.root.Get("decisions").Strings()
	for i := range f.entries {
		f.entries[i].Decisions = append(f.entries[i].Decisions, decisions...)
	}
	return nil
}

// holdsRecords tells YAML with items in it from prose that happens to parse.
func holdsRecords(root *doc.Node) bool {
	if root.Kind == doc.List {
		return len(root.Values) > 0 && isRecord(root.Values[0]) && len(root.Values[0].Keys) > 1
	}
	return isMapOfItems(root) || slices.ContainsFunc(itemLists(root), func(i int) bool { return slices.ContainsFunc(root.Values[i].Values, isRecord) })
}

func isRecord(n *doc.Node) bool {
	return n.Index(idKeys...) >= 0 || n.Index(subjectKeys...) >= 0 || membersOf(n) != nil
}

func isMapOfItems(n *doc.Node) bool {
	return len(n.Keys) > 0 && !slices.ContainsFunc(n.Values, func(value *doc.Node) bool { return value.Index(subjectKeys[:4]...) < 0 })
}

// membersOf returns the list of items in a record that may be a phase or an epic, or nil.
func membersOf(n *doc.Node) *doc.Node {
	if list := n.Get(memberKeys...); list != nil && list.Kind == doc.List && len(list.Values) > 0 && list.Values[0].Index(idKeys...) >= 0 {
		return list
	}
	return nil
}

// itemLists returns the positions of an object's lists of items: those under a
// usual name, or else any that start with a record that has an id.
func itemLists(root *doc.Node) []int {
	var named, shaped, held []int
	for i, key := range root.Keys {
		name := doc.Fold(key.Text)
		list := root.Values[i]
		isShaped := list.Kind == doc.List && len(list.Values) > 0 && (list.Values[0].Index(idKeys...) >= 0 || membersOf(list.Values[0]) != nil)
		switch {
		case slices.Contains(listKeys, name) && list.Kind != doc.Scalar,
			isShaped && slices.Contains(asideKeys, name) && list.Values[0].Index(subjectKeys...) >= 0:
			named = append(named, i)
		case holdOfName(name) != "" && len(list.Values) > 0 && !slices.ContainsFunc(list.Values, isNoItem):
			held = append(held, i)
		case isShaped:
			shaped = append(shaped, i)
		}
	}
	if slices.ContainsFunc(named, func(i int) bool { return !isCompletedWord(root.Keys[i].Text) }) {
		return slices.Concat(named, held)
	}
	return slices.Concat(named, shaped, held)
}

func isNoItem(n *doc.Node) bool { return n.Kind != doc.Scalar && !isRecord(n) }

// readList reads a list of items, or a map from ids to items. The list's key may give them a status, or hold them.
func (f *gmFile) readList(list, key *doc.Node) error {
	name := doc.Fold(key.Text)
	status := cmp.Or(meanings()[squeeze(name)].status, Pending)
	for i, n := range list.Values {
		if n.Kind == doc.Null {
			continue
		}
		e := entry{Item: recordOf(n).item(), node: n, list: list}
		if reason := holdOfName(name); reason != "" {
			e.heldList = true
			e.said.inherit(Hold{Reason: reason, Word: key.Text, Line: key.Line})
		}
		if n.Kind == doc.Scalar {
			e.said.bare = true
			e.Subject = oneLine(n.Text)
			if !strings.Contains(e.Subject, " ") && list.Kind == doc.List {
				e.ID = e.Subject
			}
		}
		if list.Kind == doc.Map && e.ID == "" {
			e.ID = list.Keys[i].Text
		}
		if status == Completed && len(e.said.holds) == 0 || status != Completed && e.Status == Pending {
			e.Status = status
		}
		if members := membersOf(n); members != nil && (e.ID == "" || slices.Contains(groupKeys, name)) {
			if err := f.readGroup(e.Item, members); err != nil {
				return err
			}
			continue
		}
		if e.ID == "" && e.Subject == "" {
			return &doc.Error{Line: n.Line, Cause: "an item needs an id or a subject"}
		}
		e.Source = f.name
		e.Line = n.Line
		f.entries = append(f.entries, e)
	}
	return nil
}

// readGroup reads the items of a phase or an epic. They wait for what it waits for, and are done or held if it is.
func (f *gmFile) readGroup(phase Item, members *doc.Node) error {
	first := len(f.entries)
	err := f.readList(members, &doc.Node{})
	whole := group{names: append(namesOfTitle(phase.Subject), phase.ID)}
	for i := first; i < len(f.entries); i++ {
		e := &f.entries[i]
		e.BlockedBy = append(e.BlockedBy, phase.BlockedBy...)
		e.said.blocking = append(e.said.blocking, phase.said.blocking...)
		if phase.Done() && len(e.said.holds) == 0 {
			e.Status = Completed
		}
		for _, mark := range phase.said.holds {
			e.said.inherit(mark.Hold)
		}
		if hold, held := holdInTitle(phase.Subject, members.Line); held {
			e.said.inherit(hold)
		}
		whole.members = append(whole.members, e.said)
	}
	f.groups = append(f.groups, whole)
	return err
}

// holdListed reads an id under "blocked" or "deferred" as a hold on the item with that id.
// Other bare words there are notes and no items, unless an item waits for them.
func (f *gmFile) holdListed() {
	isListing := func(e entry) bool {
		return e.heldList && (e.node.Kind == doc.Scalar || e.node.Index(subjectKeys...) < 0)
	}
	written := map[string]*said{}
	awaited := map[string]bool{}
	for _, e := range f.entries {
		if !isListing(e) && e.ID != "" {
			written[e.ID] = e.said
		}
		for _, name := range e.BlockedBy {
			awaited[name] = true
		}
	}
	var kept []entry
	for _, e := range f.entries {
		switch {
		case !isListing(e):
			kept = append(kept, e)
		case written[e.ID] != nil:
			for _, mark := range e.said.holds {
				written[e.ID].inherit(mark.Hold)
			}
		case awaited[e.ID] || awaited[e.Subject] || e.node.Kind != doc.Scalar:
			kept = append(kept, e)
		}
	}
	f.entries = kept
}

// tickOff reads a bare id under "completed" as the status of the item with that id, if the file still has it.
func (f *gmFile) tickOff() {
	isTick := func(e entry) bool { return e.node.Kind == doc.Scalar && e.Done() }
	ticked := map[string]bool{}
	written := map[string]bool{}
	for _, e := range f.entries {
		ticked[e.ID] = ticked[e.ID] || isTick(e)
		written[e.ID] = written[e.ID] || !isTick(e) && e.ID != ""
	}
	f.entries = slices.DeleteFunc(f.entries, func(e entry) bool { return isTick(e) && written[e.ID] })
	for i := range f.entries {
		if e := &f.entries[i]; ticked[e.ID] && e.ID != "" {
			e.Status = Completed
		}
	}
}
