package prd

import (
	"cmp"
	"slices"

	"gitgm/prd/internal/doc"
)

// keepingOldName adds the item's subject to its former ones when the change replaces it, if anything refers to the item by that.
// The references need no change then, whichever file or lane they are in.
func (c Change) keepingOldName(item Item) Change {
	if c.Subject == nil || oneLine(*c.Subject) == item.Subject || !item.said.calledBySubject {
		return c
	}
	c.Formerly = new(unique(slices.Concat(*cmp.Or(c.Formerly, &item.Formerly), []string{item.Subject})))
	return c
}

func fieldOf(release doc.Field) field {
	spellings := map[string][]string{"status": statusKeys, "blockedBy": blockedByKeys}[release.Key]
	if spellings == nil {
		spellings = []string{release.Key}
	}
	return field{Field: release, spellings: spellings}
}

func (d *draft) current(id string) (Item, error) {
	p, err := d.plan()
	if err != nil {
		return Item{}, err
	}
	item, _ := p.Item(id)
	return item, nil
}

// letGo takes back all that holds an item, one thing at a time.
func (d *draft) letGo(id string) error {
	var last Hold
	for {
		item, err := d.current(id)
		if err != nil || !item.IsHeld() {
			return err
		}
		if item.Held == last {
			return &Error{File: last.File, Line: last.Line, Cause: id + " is held by what stands above it: change that in the file itself"}
		}
		last = item.Held
		if err := d.set(d.find(id), fieldOf(item.said.release)); err != nil {
			return err
		}
	}
}

// keepWhatTextSaid moves into a box's comment the dependencies and the hold that only its old text stated.
func (d *draft) keepWhatTextSaid(old Item, change Change) error {
	p, err := d.plan()
	if err != nil {
		return err
	}
	now, _ := p.Item(old.ID)
	all := func(link) bool { return true }
	var kept []field
	lost := slices.ContainsFunc(old.BlockedBy, func(id string) bool { return !slices.Contains(now.BlockedBy, id) })
	if lost && change.BlockedBy == nil {
		texts := unique(append(old.writtenDependencies(all), now.writtenDependencies(all)...))
		kept = append(kept, fieldOf(doc.Field{Key: "blockedBy", Value: texts}))
	}
	if old.IsHeld() && now.Held.Reason != old.Held.Reason && change.Status == nil && change.Hold == nil {
		kept = append(kept, fieldOf(doc.Field{Key: "status", Value: string(old.Held.Reason)}))
	}
	if !slices.Equal(old.said.replacedBy, now.said.replacedBy) && len(now.said.replacedBy) == 0 {
		kept = append(kept, field{Field: doc.Field{Key: "supersededBy", Value: old.said.replacedBy}, spellings: replacedByKeys})
	}
	if blocked := old.said.blocksInWords; len(blocked) > len(now.said.blocksInWords) {
		kept = append(kept, field{Field: doc.Field{Key: "blocking", Value: unique(slices.Concat(now.said.blocking, blocked))}, spellings: blockingKeys})
	}
	for _, f := range kept {
		if err := d.set(d.find(old.ID), f); err != nil {
			return err
		}
	}
	return nil
}

// dropReferences takes a removed item out of the dependencies of the file's other items, however they named it.
// before is the plan that still had it.
func (d *draft) dropReferences(before *Plan, id string) error {
	removed := before.index[id]
	names := func(l link) bool { return l.kind != byGroup && slices.Contains(l.places, removed) }
	at := 0 // the entries are the file's items, in their order
	for place, item := range before.Items {
		if item.Source != d.name || place == removed {
			continue
		}
		at++
		if !slices.ContainsFunc(item.links, names) {
			continue
		}
		texts := item.writtenDependencies(func(l link) bool { return !names(l) })
		for _, l := range item.links {
			for _, other := range l.places {
				if names(l) && other != removed {
					texts = append(texts, before.Items[other].ID) // the rest of a range
				}
			}
		}
		if err := d.set(at-1, fieldOf(doc.Field{Key: "blockedBy", Value: unique(texts)})); err != nil {
			return err
		}
	}
	return nil
}
