package gm

import (
	"reflect"
	"slices"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/record"
)

// syntax is a parsed file that can return its text with one thing changed. Items are given by their positions.
type syntax interface {
	Add(item prd.Item) (string, error)
	Set(i int, field record.Field) (string, error)
	Delete(i int) (string, error)
}

// draft is a plan file being edited. Each step is read back, and refused if it
// touched another item, as it can through a YAML anchor.
type draft struct {
	*file
	saved   doc.File
	editing *format.Editing
}

// revise makes changes in a draft of a file, which need not exist yet.
func revise(e *format.Editing, name string, change func(*draft) error) ([]format.Rewrite, error) {
	saved, found, err := e.Read(name)
	if err == nil && !found {
		saved, err = doc.Decode(nil)
	}
	if err != nil {
		return nil, err
	}
	d := &draft{editing: e}
	d.saved, d.file, err = findItems(name, saved)
	if err != nil {
		return nil, err
	}
	if d.fault != nil {
		return nil, format.NeverRewritten(name, d.fault)
	}
	if err := change(d); err != nil {
		return nil, err
	}
	return []format.Rewrite{d.rewrite()}, nil
}

func (d *draft) rewrite() format.Rewrite {
	return format.Rewrite{Name: d.name, File: d.saved, Body: d.text}
}

// linked returns an item as the whole plan has it, with the draft as it is now.
func (d *draft) linked(id string) (*parsed.Item, error) {
	plan, err := d.editing.PlanWith(d.rewrite())
	if err != nil {
		return nil, err
	}
	item := plan.Item(id)
	if item == nil {
		return nil, d.errTouchesOthers(0)
	}
	return item, nil
}

// find returns the position of the item that answers to an id, or -1.
func (d *draft) find(id string) int {
	open := slices.IndexFunc(d.Items, func(item *parsed.Item) bool { return item.ID == id && !item.Done() })
	if open >= 0 {
		return open
	}
	return slices.IndexFunc(d.Items, func(item *parsed.Item) bool { return item.ID == id })
}

// set writes fields of the i-th item, one at a time.
func (d *draft) set(i int, fields ...record.Field) error {
	for _, field := range fields {
		item := d.Items[i]
		for _, step := range append([]record.Field{field}, field.OtherSpellings(item.Keys)...) {
			text, err := d.syntax.Set(i, step)
			if err != nil {
				return format.InFile(d.name, err)
			}
			if err := d.accept(text, item.ID); err != nil {
				return err
			}
		}
	}
	return nil
}

// accept takes a new text, if it reads well and no item is different but the one with this id.
func (d *draft) accept(text, id string) error {
	next, err := parse(d.name, text)
	if err != nil || next.fault != nil {
		return d.errTouchesOthers(0)
	}
	old, now := differingItems(d.file, next)
	isOther := len(now) == 1 && now[0].ID != id
	if len(old) > 1 || len(now) > 1 || isOther {
		return d.errTouchesOthers(slices.Concat(old, now)[0].Line)
	}
	d.file = next
	return nil
}

// differingItems leaves out the items at the start and at the end that two versions of a file have alike.
func differingItems(before, after *file) (old, now []*parsed.Item) {
	alike := func(i, j int) bool { return reflect.DeepEqual(before.ownContent(i), after.ownContent(j)) }
	start := 0
	oldEnd := len(before.Items)
	newEnd := len(after.Items)
	for start < min(oldEnd, newEnd) && alike(start, start) {
		start++
	}
	for start < min(oldEnd, newEnd) && alike(oldEnd-1, newEnd-1) {
		oldEnd--
		newEnd--
	}
	return before.Items[start:oldEnd], after.Items[start:newEnd]
}

// ownContent is the i-th item without what depends on the other items.
func (f *file) ownContent(i int) prd.Item {
	item := f.Items[i].Item
	item.Line = 0
	item.DeletesFinished = false
	if !f.hasOwnID[i] {
		item.ID = "" // that of a repeated line counts the lines before
	}
	// A hold in its own status counts, and one from the lines above it does not.
	item.Held.Word = f.Items[i].Keys.Get(record.StatusKeys...).String()
	return item
}

func (d *draft) errTouchesOthers(line int) error {
	cause := "this edit cannot be made without changing other items, as with a YAML anchor that they share: edit the file itself"
	return &prd.Error{File: d.name, Line: line, Cause: cause}
}
