package formats

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"gitgm/prd"
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/statusword"
	"gitgm/prd/prose"
)

// Editor changes the plan of the project in a folder. Each change replaces its files
// atomically, under a lock, and keeps their comments, order, unknown keys, encoding
// and line ends. One that would make the plan invalid is refused.
type Editor struct {
	Root string
	// LockFile is the file that all editors of this project lock. It is created
	// and left behind, so it belongs outside the user's tree.
	LockFile string
}

var errNoSubject = errors.New("an item needs a subject")

func errNoItem(id string) error { return fmt.Errorf("the plan has no item %q", id) }

// SetStatus sets a change's Status or Hold from a word, and reports whether the word is known.
func SetStatus(change *prd.Change, word string) bool {
	status, reason := statusword.Parse(word)
	switch {
	case reason == prd.UnknownStatus || strings.TrimSpace(word) == "":
		return false
	case reason != "":
		change.Hold = &prd.Hold{Reason: reason, Word: prose.OneLine(word)}
	default:
		change.Status = &status
	}
	return true
}

// Add appends an item in the first format that takes new ones, and returns the file that holds it.
func (e Editor) Add(ctx context.Context, item prd.Item) (file string, err error) {
	if !isGoodID(item.ID) {
		return "", fmt.Errorf("%q cannot be an id: use one word, such as login-form", item.ID)
	}
	if strings.TrimSpace(item.Subject) == "" {
		return "", errNoSubject
	}
	item.Status = cmp.Or(item.Status, prd.Pending)
	return e.update(ctx, func(editing *format.Editing) ([]format.Rewrite, error) {
		if other := editing.Plan.Item(item.ID); other != nil {
			return nil, &prd.Error{File: other.Source, Line: other.Line, Cause: "the plan already has an item " + item.ID}
		}
		if err := mustHave(editing.Plan, item.BlockedBy); err != nil {
			return nil, err
		}
		first := slices.IndexFunc(all, func(f *format.Format) bool { return f.Add != nil })
		return all[first].Add(editing, item)
	})
}

func isGoodID(id string) bool {
	isBad := func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) || r == ',' }
	return id != "" && id[0] != '-' && !strings.ContainsFunc(id, isBad)
}

// Edit changes an item, and returns the file that was changed: the item's own, or else its summary.
func (e Editor) Edit(ctx context.Context, id string, change prd.Change) (file string, err error) {
	if change.Subject != nil && strings.TrimSpace(*change.Subject) == "" {
		return "", errNoSubject
	}
	var source string
	file, err = e.update(ctx, func(editing *format.Editing) ([]format.Rewrite, error) {
		item, f, err := findEditable(editing.Plan, id)
		if err != nil {
			return nil, err
		}
		if change.BlockedBy != nil {
			if err := mustHave(editing.Plan, *change.BlockedBy); err != nil {
				return nil, err
			}
		}
		source = item.Source
		return f.Edit(editing, item, keepingOldName(change, item))
	})
	return cmp.Or(file, source), err
}

// keepingOldName adds the item's subject to its former ones when the change replaces it, if anything refers to the item by that.
// The references need no change then, whichever file or lane they are in.
func keepingOldName(change prd.Change, item *parsed.Item) prd.Change {
	if change.Subject == nil || prose.OneLine(*change.Subject) == item.Subject || !item.CalledBySubject {
		return change
	}
	formerly := *cmp.Or(change.Formerly, &item.Formerly)
	change.Formerly = new(prose.Unique(slices.Concat(formerly, []string{item.Subject})))
	return change
}

// CanRemove reports whether an item's format lets [Editor.Remove] delete it.
func CanRemove(item prd.Item) bool {
	f := formatOf(item.Source)
	return f != nil && f.Remove != nil
}

// Remove deletes an item and its file's references to it, and returns that file.
func (e Editor) Remove(ctx context.Context, id string) (file string, err error) {
	return e.update(ctx, func(editing *format.Editing) ([]format.Rewrite, error) {
		item, f, err := findEditable(editing.Plan, id)
		switch {
		case err != nil:
			return nil, err
		case f.Remove != nil:
			return f.Remove(editing, item)
		case item.WholeFile:
			return nil, &prd.Error{File: item.Source, Cause: "a " + f.Name + " plan is a whole file: to remove it, delete that"}
		}
		return nil, &prd.Error{File: item.Source, Line: item.Line, Cause: "remove " + id + " in the file itself"}
	})
}

// WriteIDs gives ids to lines whose id is made from their words, so that no later edit changes it.
// The keys are the ids that the lines have in written. A line with no room for an id is left alone.
func (e Editor) WriteIDs(ctx context.Context, written *prd.Plan, ids map[string]string) error {
	files := map[string]bool{}
	for id := range ids {
		if item, has := written.Item(id); has && item.Unnamed {
			files[item.Source] = true
		}
	}
	for _, file := range slices.Sorted(maps.Keys(files)) {
		f := formatOf(file)
		if f.WriteIDs == nil {
			continue
		}
		_, err := e.update(ctx, func(editing *format.Editing) ([]format.Rewrite, error) { return f.WriteIDs(editing, file, ids) })
		if err != nil {
			return err
		}
	}
	return nil
}

// findEditable returns an item and its format, unless that is only read.
func findEditable(plan *parsed.Plan, id string) (*parsed.Item, *format.Format, error) {
	item := plan.Item(id)
	if item == nil {
		return nil, nil, errNoItem(id)
	}
	f := formatOf(item.Source)
	if f.Edit == nil {
		cause := fmt.Sprintf("git gm reads %s plans, and never writes to them: change %s in the file itself", f.Name, id)
		return nil, nil, &prd.Error{File: item.Source, Line: item.Line, Cause: cause}
	}
	return item, f, nil
}

// mustHave checks the dependencies that an edit gives.
func mustHave(plan *parsed.Plan, ids []string) error {
	for _, id := range ids {
		if plan.Item(id) == nil && statusword.OutsideBlocker(id) == "" {
			return errNoItem(id)
		}
	}
	return nil
}
