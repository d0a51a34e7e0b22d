package audit

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/claims"
	"gitgm/gitops"
	"gitgm/prd"
)

// commitNames holds a plan's items by each name that a commit may give them.
type commitNames map[string][]prd.Item

func commitNamesOf(written *prd.Plan) commitNames {
	names := commitNames{}
	for _, item := range written.Items {
		if answering, _ := written.Item(item.ID); answering.Source != item.Source || answering.Line != item.Line {
			continue
		}
		for _, name := range append([]string{item.ID}, item.ToolNames...) {
			names[name] = append(names[name], item)
		}
	}
	return names
}

// itemsOf returns the items that a commit is about. Where several go by one name, as in
// GSD's workstreams, it takes the one whose files the commit changes, or else the one with that id.
func (n commitNames) itemsOf(commit gitops.Commit, changes []gitops.Change) []prd.Item {
	var items []prd.Item
	for _, name := range claims.NamesIn(commit.Subject) {
		named := n[name]
		touched := slices.DeleteFunc(slices.Clone(named), func(item prd.Item) bool {
			return !slices.ContainsFunc(changes, func(c gitops.Change) bool { return item.Declares(c.Path) || c.Path == item.Summary })
		})
		withID := slices.IndexFunc(named, func(item prd.Item) bool { return item.ID == name })
		switch {
		case len(named) == 1:
			items = append(items, named[0])
		case len(touched) == 1:
			items = append(items, touched[0])
		case withID >= 0:
			items = append(items, named[withID])
		}
	}
	return items
}

// hadItsPlace reports whether a plan file had an item's name, in the same sequence of folders.
func hadItsPlace(file string, item prd.Item) bool {
	isNamedSo := func(name string) bool { return strings.HasPrefix(path.Base(file), name+"-") }
	isBeside := path.Dir(path.Dir(file)) == path.Dir(path.Dir(item.Source))
	return isBeside && (isNamedSo(item.ID) || slices.ContainsFunc(item.ToolNames, isNamedSo))
}
