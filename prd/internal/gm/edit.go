package gm

import (
	"slices"

	"gitgm/prd"
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/record"
	"gitgm/prd/prose"
)

func edit(e *format.Editing, item *parsed.Item, change prd.Change) ([]format.Rewrite, error) {
	return revise(e, item.Source, func(d *draft) error { return d.edit(item, change) })
}

// edit changes an item, which is given as the linked plan had it before.
func (d *draft) edit(old *parsed.Item, change prd.Change) error {
	id := old.ID
	i := d.find(id)
	fields := record.ChangedFields(change, d.Items[i].Keys)
	if change.Subject != nil && d.Items[i].Unnamed {
		fields = slices.Insert(fields, 0, record.NewField("id", id)) // or the id would change with the subject
	}
	if err := d.set(i, fields...); err != nil {
		return err
	}
	if change.Subject != nil && d.isChecklist() {
		if err := d.keepWhatTextSaid(old, change); err != nil {
			return err
		}
	}
	if change.Status != nil {
		if err := d.releaseHolds(id); err != nil {
			return err
		}
	}
	if item := d.Items[i]; !hasAskedStatus(item, change) {
		return &prd.Error{File: d.name, Line: item.Line, Cause: id + " takes its status from the list that it is in: move it in the file itself"}
	}
	if change.BlockedBy == nil {
		return nil
	}
	return d.dropFromBlocking(id, *change.BlockedBy)
}

func hasAskedStatus(item *parsed.Item, change prd.Change) bool {
	if change.Hold != nil && item.Done() {
		return false
	}
	return change.Status == nil || item.Status == *change.Status
}

// dropFromBlocking takes an id out of what the other items say that they block, except for the items in keep.
func (d *draft) dropFromBlocking(id string, keep []string) error {
	for i := range d.Items {
		item := d.Items[i] // each step reads the file again
		if slices.Contains(keep, item.ID) || !slices.Contains(item.Blocking, id) {
			continue
		}
		rest := slices.DeleteFunc(slices.Clone(item.Blocking), func(other string) bool { return other == id })
		if err := d.set(i, record.NewField("blocking", rest)); err != nil {
			return err
		}
	}
	return nil
}

// releaseHolds takes back all that holds an item, one thing at a time.
func (d *draft) releaseHolds(id string) error {
	var last prd.Hold
	for {
		item, err := d.linked(id)
		if err != nil || !item.IsHeld() {
			return err
		}
		if item.Held == last {
			return &prd.Error{File: last.File, Line: last.Line, Cause: id + " is held by what stands above it: change that in the file itself"}
		}
		last = item.Held
		if err := d.set(d.find(id), record.NewField(item.Release.Key, item.Release.Value)); err != nil {
			return err
		}
	}
}

// keepWhatTextSaid moves into a box's comment the dependencies and the hold that only its old text stated.
func (d *draft) keepWhatTextSaid(old *parsed.Item, change prd.Change) error {
	now, err := d.linked(old.ID)
	if err != nil {
		return err
	}
	var kept []record.Field
	lostDependency := slices.ContainsFunc(old.BlockedBy, func(id string) bool { return !slices.Contains(now.BlockedBy, id) })
	if lostDependency && change.BlockedBy == nil {
		texts := prose.Unique(append(old.WrittenDependencies(), now.WrittenDependencies()...))
		kept = append(kept, record.NewField("blockedBy", texts))
	}
	lostHold := old.IsHeld() && now.Held.Reason != old.Held.Reason
	if lostHold && change.Status == nil && change.Hold == nil {
		kept = append(kept, record.NewField("status", string(old.Held.Reason)))
	}
	if len(old.ReplacedBy) > 0 && len(now.ReplacedBy) == 0 {
		kept = append(kept, record.NewField("supersededBy", old.ReplacedBy))
	}
	if len(old.BlocksInWords) > len(now.BlocksInWords) {
		kept = append(kept, record.NewField("blocking", prose.Unique(slices.Concat(now.Blocking, old.BlocksInWords))))
	}
	return d.set(d.find(old.ID), kept...)
}

func writeIDs(e *format.Editing, name string, ids map[string]string) ([]format.Rewrite, error) {
	return revise(e, name, func(d *draft) error { return d.writeIDs(ids) })
}

func (d *draft) writeIDs(ids map[string]string) error {
	// Each id that is written renumbers the like lines, so all are looked up first.
	wanted := make([]string, len(d.Items))
	for i, item := range d.Items {
		if item.Unnamed && !item.ReadOnly {
			wanted[i] = ids[item.ID]
		}
	}
	for i, id := range wanted {
		if id == "" {
			continue
		}
		d.Items[i].ID = id // the one that it must have when it is read back
		if err := d.set(i, record.NewField("id", id)); err != nil {
			return err
		}
	}
	return nil
}
