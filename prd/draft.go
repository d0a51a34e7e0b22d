package prd

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"strings"

	"gitgm/prd/internal/doc"
)

// draft is a plan file being edited. Each step is read back, and refused if it
// touched another item, as it can through a YAML anchor.
type draft struct {
	*gmFile
	text string
	// plan reads the whole plan, with the text as it is now.
	plan func() (*Plan, error)
}

// syntax edits the text of one format.
type syntax interface {
	Set(text string, object *doc.Node, at int, field doc.Field) (string, error)
	Append(text string, list *doc.Node, fields []doc.Field) (string, error)
	Delete(text string, parent *doc.Node, i int) (string, error)
}

// field is a value, under the documented key or any of its other spellings.
type field struct {
	doc.Field
	spellings []string
	// adds leaves what the other spellings hold.
	adds bool
}

func newDraft(name, text string) (*draft, error) {
	f, err := parseGM(name, text)
	if err != nil {
		return nil, err
	}
	if f.format == formatLoose {
		return nil, neverRewritten(name, f.fault)
	}
	return &draft{gmFile: f, text: text}, nil
}

func neverRewritten(name string, fault *doc.Error) error {
	return &Error{File: name, Line: fault.Line, Cause: fault.Cause + "; a file that is only read loosely is never rewritten, so mend that line first"}
}

func (d *draft) syntax() syntax {
	if d.format == formatJSON {
		return doc.JSON{}
	}
	return doc.YAML{}
}

func (c Change) fields() []field {
	var fields []field
	text := func(key string, value *string, spellings ...string) {
		if value != nil {
			fields = append(fields, field{Field: doc.Field{Key: key, Value: *value}, spellings: spellings})
		}
	}
	list := func(key string, value *[]string, spellings []string) {
		if value != nil {
			fields = append(fields, field{Field: doc.Field{Key: key, Value: append([]string{}, *value...)}, spellings: spellings})
		}
	}
	text("subject", c.Subject, subjectKeys...)
	text("status", cmp.Or(c.Hold, (*string)(c.Status)), statusKeys...)
	text("category", c.Category, "category")
	text("description", c.Text, textKeys[:3]...)
	text("wave", c.Wave, "wave")
	list("blockedBy", c.BlockedBy, blockedByKeys)
	list("files", c.Files, filesKeys)
	list("reads", c.Reads, readsKeys)
	list("resources", c.Resources, resourcesKeys)
	list("acceptance", c.Acceptance, acceptanceKeys)
	text("verify", c.Verify, "verify")
	list("formerly", c.Formerly, []string{"formerly"})
	return fields
}

// fieldsFor is fields, with AddFiles joined to the files that a record has.
func (c Change) fieldsFor(n *doc.Node) []field {
	if len(c.AddFiles) == 0 {
		return c.fields()
	}
	adds := c.Files == nil
	if adds {
		c.Files = new(record{"files": n.Get(filesKeys...)}.paths([]string{"files"}))
	}
	c.Files = new(unique(slices.Concat(*c.Files, c.AddFiles)))
	fields := c.fields()
	fields[slices.IndexFunc(fields, func(f field) bool { return f.Key == "files" })].adds = adds
	return fields
}

func idField(id string) field {
	return field{Field: doc.Field{Key: "id", Value: id}, spellings: idKeys}
}

func (d *draft) add(it Item) error {
	all := Change{
		Subject: &it.Subject, Status: &it.Status, Verify: &it.Verify, Category: &it.Category, Text: &it.Text,
		BlockedBy: &it.BlockedBy, Files: &it.Files, Reads: &it.Reads, Resources: &it.Resources, Acceptance: &it.Acceptance,
	}
	fields := []doc.Field{idField(it.ID).Field}
	for _, f := range all.fields() {
		if reflect.ValueOf(f.Value).Len() > 0 {
			fields = append(fields, doc.Field{Key: d.spelling(f), Value: f.Value})
		}
	}
	text, err := d.appended(it, fields)
	if err := d.accept(text, err, it.ID); err != nil {
		return err
	}
	if d.find(it.ID) < 0 {
		return d.unsafe(0)
	}
	if d.entries[d.find(it.ID)].heldList {
		return d.letGo(it.ID) // the file has no other place for it
	}
	return nil
}

// spelling returns the key under which the file's items hold a field.
func (d *draft) spelling(f field) string {
	for _, e := range d.entries {
		if at := e.node.Index(f.spellings...); at >= 0 && d.format != formatChecklist {
			return e.node.Keys[at].Text
		}
	}
	return f.Key
}

var errNoList = errors.New("its items are not in a list, so add this one in the file itself")

func (d *draft) appended(it Item, fields []doc.Field) (string, error) {
	bare := strings.TrimSpace(d.text)
	switch {
	case d.name != prdFile && (bare == "" || bare == "[]"):
		return doc.YAML{}.Append(strings.TrimRight(d.text, "[] \n"), nil, fields)
	case bare == "":
		return doc.JSON{}.Append("[]\n", &doc.Node{Kind: doc.List, End: 2}, fields)
	case d.root == nil:
		return d.withBox(it, fields), nil
	case d.root.Kind == doc.Null:
		return doc.YAML{}.Append(d.text, nil, fields)
	case d.root.Kind == doc.List:
		return d.syntax().Append(d.text, d.root, fields)
	case len(d.entries) > 0 && d.entries[0].list == d.root:
		return "", errNoList
	}
	list := d.root.Get(listKeys[:5]...)
	for _, i := range itemLists(d.root) {
		if key := d.root.Keys[i].Text; list == nil && !slices.Contains(listKeys, doc.Fold(key)) && holdOfName(key) == "" {
			list = d.root.Values[i]
		}
	}
	if list == nil {
		// The file has only finished items, or nothing at all.
		text, err := d.syntax().Set(d.text, d.root, -1, doc.Field{Key: "items", Value: []string{}})
		if err := d.accept(text, err, it.ID); err != nil {
			return "", err
		}
		list = d.root.Get("items")
	}
	if list == nil || list.Kind == doc.Map || list.Kind == doc.Scalar {
		return "", errNoList
	}
	return d.syntax().Append(d.text, list, fields)
}

func (d *draft) find(id string) int {
	open := slices.IndexFunc(d.entries, func(e entry) bool { return e.ID == id && !e.Done() })
	if open >= 0 {
		return open
	}
	return slices.IndexFunc(d.entries, func(e entry) bool { return e.ID == id })
}

func (d *draft) edit(item Item, change Change) error {
	id := item.ID
	i := d.find(id)
	fields := change.fieldsFor(cmp.Or(d.entries[i].node, &doc.Node{}))
	if change.Subject != nil && !d.entries[i].named && d.entries[i].box.Number == "" {
		fields = slices.Insert(fields, 0, idField(id)) // or the id would change with the subject
	}
	for _, f := range fields {
		if err := d.set(i, f); err != nil {
			return err
		}
	}
	if change.Subject != nil && d.format == formatChecklist {
		if err := d.keepWhatTextSaid(item, change); err != nil {
			return err
		}
	}
	if change.Status != nil {
		if err := d.letGo(id); err != nil {
			return err
		}
	}
	if change.Hold != nil && d.entries[i].Done() {
		change.Status = new(Pending)
	}
	if e := d.entries[i]; change.Status != nil && e.Status != *change.Status {
		return &Error{File: d.name, Line: e.Line, Cause: id + " takes its status from the list that it is in: move it in the file itself"}
	}
	if change.BlockedBy == nil {
		return nil
	}
	return d.unlink(id, func(e entry) (field, []string) {
		if slices.Contains(*change.BlockedBy, e.ID) {
			return field{}, nil
		}
		return e.blockingField()
	})
}

func (e entry) blockingField() (field, []string) {
	return field{Field: doc.Field{Key: "blocking"}, spellings: blockingKeys}, e.said.blocking
}

// unlink takes an id out of one list of each item.
func (d *draft) unlink(id string, listOf func(entry) (field, []string)) error {
	for i := range d.entries {
		if f, ids := listOf(d.entries[i]); slices.Contains(ids, id) {
			f.Value = slices.DeleteFunc(slices.Clone(ids), func(other string) bool { return other == id })
			if err := d.set(i, f); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *draft) set(i int, f field) error {
	e := d.entries[i]
	if d.format == formatChecklist {
		text, err := d.withBoxField(e, f)
		return d.accept(text, err, e.ID)
	}
	if e.node.Kind != doc.Map {
		return &Error{File: d.name, Line: e.Line, Cause: e.ID + " is a bare string with no keys to edit: remove it and add it again"}
	}
	at := e.node.Index(f.spellings...)
	if done := e.node.Index(doneKeys...); f.Key == "status" && at < 0 && done >= 0 && (f.Value == string(Pending) || f.Value == string(Completed)) {
		at = done
		f.Value = f.Value == string(Completed)
	}
	if at >= 0 {
		f.Key = e.node.Keys[at].Text
	}
	text, err := d.syntax().Set(d.text, e.node, at, f.Field)
	if err := d.accept(text, err, e.ID); err != nil {
		return err
	}
	for _, other := range f.twinsIn(e.node, at) {
		text, err := d.syntax().Set(d.text, d.entries[i].node, d.entries[i].node.Index(doc.Fold(other.Key)), other)
		if err := d.accept(text, err, e.ID); err != nil {
			return err
		}
	}
	return nil
}

// twinsIn empties a record's other spellings of a list, all of which are read, so that the one at this index replaces them.
func (f field) twinsIn(n *doc.Node, at int) []doc.Field {
	var twins []doc.Field
	for i, key := range n.Keys {
		if _, isList := f.Value.([]string); isList && !f.adds && i != at && slices.Contains(f.spellings, doc.Fold(key.Text)) && key.Text != f.Key {
			twins = append(twins, doc.Field{Key: key.Text, Value: []string{}})
		}
	}
	return twins
}

func (d *draft) remove(id string) error {
	before, err := d.plan()
	if err != nil {
		return err
	}
	e := d.entries[d.find(id)]
	count := len(d.entries)
	var text string
	if d.format == formatChecklist {
		text = d.withLines(e.Line-1, e.Line+len(e.box.Notes))
	} else {
		text, err = d.syntax().Delete(d.text, e.list, slices.Index(e.list.Values, e.node))
	}
	if err := d.accept(text, err, id); err != nil {
		return err
	}
	if len(d.entries) != count-1 {
		return d.unsafe(e.Line)
	}
	if d.find(id) >= 0 {
		return nil // the id was repeated, and the references still hold
	}
	if err := d.unlink(id, entry.blockingField); err != nil {
		return err
	}
	return d.dropReferences(before, id)
}

// accept takes the result of a step, if it reads well and at most one item, the
// one with this id, is different.
func (d *draft) accept(text string, err error, id string) error {
	if err != nil {
		return inFile(d.name, err)
	}
	next, err := newDraft(d.name, text)
	if err != nil {
		return d.unsafe(0)
	}
	// Made-up ids are left out: that of a repeated line counts the lines before.
	content := func(e entry) Item {
		e.Line = 0
		if !e.named {
			e.ID = ""
		}
		// What it takes from the lines above it is no part of its own.
		e.Held.Word = e.node.Get(statusKeys...).String()
		e.said = nil
		e.deletesFinished = false
		return e.Item
	}
	same := func(a, b entry) bool { return reflect.DeepEqual(content(a), content(b)) }
	old := d.entries
	now := next.entries
	for len(old) > 0 && len(now) > 0 && same(old[0], now[0]) {
		old = old[1:]
		now = now[1:]
	}
	for len(old) > 0 && len(now) > 0 && same(old[len(old)-1], now[len(now)-1]) {
		old = old[:len(old)-1]
		now = now[:len(now)-1]
	}
	if len(old) > 1 || len(now) > 1 || len(now) == 1 && now[0].ID != id {
		return d.unsafe(slices.Concat(old, now)[0].Line)
	}
	d.gmFile = next.gmFile
	d.text = next.text
	return nil
}

func (d *draft) unsafe(line int) error {
	return &Error{File: d.name, Line: line, Cause: "this edit cannot be made without changing other items, as with a YAML anchor that they share: edit the file itself"}
}
