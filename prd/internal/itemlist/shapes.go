package itemlist

import (
	"slices"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/record"
	"gitgm/prd/internal/statusword"
)

// The folded names of the lists that hold items.
var (
	// openKeys are those that a new item may go in.
	openKeys = []string{"items", "tasks", "todo", "todos", "pending"}
	listKeys = append(slices.Clone(openKeys), "inprogress", "completed", "done")
	// asideKeys name further lists of open items.
	asideKeys = []string{"doing", "active", "next"}
	// groupKeys name lists whose members each hold a list of items.
	groupKeys = []string{"phases", "waves", "epics", "milestones", "stages", "groups", "sections"}
)

// LooksLikeYAML tells a YAML list of items, valid or not, from Markdown.
func LooksLikeYAML(text string) bool {
	return doc.LooksLikeYAML(text, func(key string) bool {
		return key == "items" || slices.Contains(record.IDKeys, key) || slices.Contains(record.TitleKeys, key)
	})
}

// Recover reads the items of broken YAML line by line. It returns nil if it finds none.
func Recover(text string) *doc.Node {
	root := doc.LooseList(text, listKeys...)
	if len(itemLists(root)) == 0 {
		return nil
	}
	return root
}

// firstOf returns the first member of a list, or nil.
func firstOf(list *doc.Node) *doc.Node {
	if list == nil || list.Kind != doc.List || len(list.Values) == 0 {
		return nil
	}
	return list.Values[0]
}

func hasID(n *doc.Node) bool { return n.Index(record.IDKeys...) >= 0 }

func hasSubject(n *doc.Node) bool { return n.Index(record.SubjectKeys...) >= 0 }

// HoldsItems tells YAML with items in it from prose that happens to parse.
func HoldsItems(root *doc.Node) bool {
	if root.Kind == doc.List {
		return len(root.Values) > 0 && isRecord(root.Values[0]) && len(root.Values[0].Keys) > 1
	}
	return isMapOfItems(root) || slices.ContainsFunc(itemLists(root), func(i int) bool { return slices.ContainsFunc(root.Values[i].Values, isRecord) })
}

func isRecord(n *doc.Node) bool {
	return hasID(n) || hasSubject(n) || membersOf(n) != nil
}

func isMapOfItems(n *doc.Node) bool {
	return len(n.Keys) > 0 && !slices.ContainsFunc(n.Values, func(value *doc.Node) bool { return value.Index(record.TitleKeys...) < 0 })
}

// membersOf returns the list of items in a record that may be a phase or an epic, or nil.
func membersOf(n *doc.Node) *doc.Node {
	if list := n.Get(record.MemberKeys...); hasID(firstOf(list)) {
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
		first := firstOf(list)
		isShaped := hasID(first) || membersOf(first) != nil
		switch {
		case slices.Contains(listKeys, name) && list.Kind != doc.Scalar,
			isShaped && slices.Contains(asideKeys, name) && hasSubject(first):
			named = append(named, i)
		case statusword.HoldOfName(name) != "" && len(list.Values) > 0 && !slices.ContainsFunc(list.Values, isNoItem):
			held = append(held, i)
		case isShaped:
			shaped = append(shaped, i)
		}
	}
	isOpen := func(i int) bool {
		status, _ := statusword.Lookup(root.Keys[i].Text)
		return status != prd.Completed
	}
	if slices.ContainsFunc(named, isOpen) {
		return slices.Concat(named, held)
	}
	return slices.Concat(named, shaped, held)
}

func isNoItem(n *doc.Node) bool { return n.Kind != doc.Scalar && !isRecord(n) }
