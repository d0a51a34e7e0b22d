package gm

import (
	"slices"

	"gitgm/prd/internal/format"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/record"
)

func remove(e *format.Editing, item *parsed.Item) ([]format.Rewrite, error) {
	return revise(e, item.Source, func(d *draft) error { return d.remove(item.ID) })
}

func (d *draft) remove(id string) error {
	i := d.find(id)
	line := d.Items[i].Line
	count := len(d.Items)
	text, err := d.syntax.Delete(i)
	if err != nil {
		return format.InFile(d.name, err)
	}
	if err := d.accept(text, id); err != nil {
		return err
	}
	if len(d.Items) != count-1 {
		return d.errTouchesOthers(line)
	}
	if d.find(id) >= 0 {
		return nil // the id was repeated, and the references still hold
	}
	if err := d.dropFromBlocking(id, nil); err != nil {
		return err
	}
	return d.dropFromDependencies(id)
}

// dropFromDependencies takes a removed item out of what the file's other items wait for, however they named it.
func (d *draft) dropFromDependencies(id string) error {
	before := d.editing.Plan
	removed := before.Item(id)
	// These are the draft's items, in their order, with the links that they had.
	remaining := slices.DeleteFunc(slices.Clone(before.Items), func(item *parsed.Item) bool { return item.Source != d.name || item == removed })
	for i, item := range remaining {
		texts, named := before.DependenciesWithout(item, id)
		if !named {
			continue
		}
		if err := d.set(i, record.NewField("blockedBy", texts)); err != nil {
			return err
		}
	}
	return nil
}
