package gm

import (
	"slices"

	"gitgm/prd"
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/parsed"
)

func add(e *format.Editing, item prd.Item) ([]format.Rewrite, error) {
	return revise(e, fileForNewItem(e.Plan), func(d *draft) error { return d.add(item) })
}

// fileForNewItem is the first file that has items, or else the first that exists, or else a new .prd.
func fileForNewItem(plan *parsed.Plan) string {
	for _, item := range plan.Items {
		if slices.Contains(fileNames, item.Source) {
			return item.Source
		}
	}
	for _, name := range fileNames {
		if slices.Contains(plan.Sources, name) {
			return name
		}
	}
	return prdFile
}

func (d *draft) add(item prd.Item) error {
	text, err := d.syntax.Add(item)
	if err != nil {
		return format.InFile(d.name, err)
	}
	if err := d.accept(text, item.ID); err != nil {
		return err
	}
	added := d.find(item.ID)
	if added < 0 {
		return d.errTouchesOthers(0)
	}
	if d.Items[added].InHeldList {
		return d.releaseHolds(item.ID) // the file has no other place for it
	}
	return nil
}
