package prd

import (
	"slices"

	"gitgm/prd/prose"
)

// Change holds the fields to replace. A nil field stays as it is.
type Change struct {
	Subject, Verify, Category, Text, Wave *string
	// Status also releases all that holds the item.
	Status *Status
	// Hold holds the item, in place of Status. Its Word is written as the status.
	Hold                                           *Hold
	BlockedBy, Files, Reads, Resources, Acceptance *[]string
	// AddFiles are added to the item's files.
	AddFiles []string
	// Formerly holds subjects that the item had before.
	Formerly *[]string
}

// Apply returns the item as the change would leave it.
func (c Change) Apply(item Item) Item {
	replace(&item.Subject, c.Subject)
	replace(&item.Verify, c.Verify)
	replace(&item.Category, c.Category)
	replace(&item.Text, c.Text)
	replace(&item.Wave, c.Wave)
	replace(&item.Status, c.Status)
	replace(&item.BlockedBy, c.BlockedBy)
	replace(&item.Files, c.Files)
	replace(&item.Reads, c.Reads)
	replace(&item.Resources, c.Resources)
	replace(&item.Acceptance, c.Acceptance)
	replace(&item.Formerly, c.Formerly)
	if c.Status != nil && !item.Done() {
		item.Held = Hold{}
	}
	if c.Hold != nil {
		item.Status = Pending
		item.Held.Reason = c.Hold.Reason
		item.Held.Word = c.Hold.Word
	}
	if len(c.AddFiles) > 0 {
		item.Files = prose.Unique(slices.Concat(item.Files, c.AddFiles))
	}
	return item
}

func replace[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

// Shows reports whether an item has what the change asks for. A list may have more.
func (c Change) Shows(item Item) bool {
	want := c.Apply(item)
	holdsAll := func(has, wanted []string) bool {
		return !slices.ContainsFunc(wanted, func(value string) bool { return !slices.Contains(has, value) })
	}
	texts := func(it Item) [5]string { return [5]string{it.Subject, it.Verify, it.Category, it.Text, it.Wave} }
	lists := func(it Item) [][]string {
		return [][]string{it.BlockedBy, it.Files, it.Reads, it.Resources, it.Acceptance}
	}
	return texts(item) == texts(want) && stateOf(item) == stateOf(want) && slices.EqualFunc(lists(item), lists(want), holdsAll)
}

// CanEdit reports whether a change can be written to the file that holds an item.
func (p *Plan) CanEdit(item Item) bool {
	isLoose := slices.ContainsFunc(p.Problems, func(problem Problem) bool { return problem.Kind == Loose && problem.File == item.Source })
	return !item.ReadOnly && !isLoose
}
