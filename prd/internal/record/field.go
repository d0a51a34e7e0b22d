package record

import (
	"reflect"
	"slices"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/prose"
)

// Field is a value to write, under the documented key or whichever spelling of it the item has.
type Field struct {
	doc.Field
	// Spellings are the folded keys that the value may replace.
	Spellings []string
	// adds leaves what the other spellings hold.
	adds bool
}

// spellings holds the documented keys that have more than one.
var spellings = map[string][]string{
	"id": IDKeys, "subject": SubjectKeys, "status": StatusKeys, "description": textKeys[:3],
	"blockedBy": BlockedByKeys, "blocking": blockingKeys, "supersededBy": ReplacedByKeys,
	"files": filesKeys, "reads": readsKeys, "resources": resourcesKeys, "acceptance": acceptanceKeys,
}

// NewField returns the field with a documented key. The value is a string, a []string or a bool.
func NewField(key string, value any) Field {
	field := Field{Field: doc.Field{Key: key, Value: value}, Spellings: spellings[key]}
	if field.Spellings == nil {
		field.Spellings = []string{key}
	}
	return field
}

// ChangedFields returns what to write for a change to the item that has these keys.
func ChangedFields(change prd.Change, keys *doc.Node) []Field {
	if len(change.AddFiles) == 0 {
		return replacedFields(change)
	}
	adds := change.Files == nil
	if adds {
		change.Files = new(Record{"files": keys.Get(filesKeys...)}.paths([]string{"files"}))
	}
	change.Files = new(prose.Unique(slices.Concat(*change.Files, change.AddFiles)))
	fields := replacedFields(change)
	files := slices.IndexFunc(fields, func(f Field) bool { return f.Key == "files" })
	fields[files].adds = adds
	return fields
}

// NewItemFields returns what to write for a new item: its id, and each value that is not empty.
func NewItemFields(item prd.Item) []Field {
	all := replacedFields(prd.Change{
		Subject: &item.Subject, Status: &item.Status, Verify: &item.Verify, Category: &item.Category, Text: &item.Text,
		BlockedBy: &item.BlockedBy, Files: &item.Files, Reads: &item.Reads, Resources: &item.Resources, Acceptance: &item.Acceptance,
	})
	isEmpty := func(f Field) bool { return reflect.ValueOf(f.Value).Len() == 0 }
	return append([]Field{NewField("id", item.ID)}, slices.DeleteFunc(all, isEmpty)...)
}

func replacedFields(change prd.Change) []Field {
	var fields []Field
	text := func(key string, value *string) {
		if value != nil {
			fields = append(fields, NewField(key, *value))
		}
	}
	list := func(key string, value *[]string) {
		if value != nil {
			fields = append(fields, NewField(key, append([]string{}, *value...)))
		}
	}
	status := (*string)(change.Status)
	if change.Hold != nil {
		status = &change.Hold.Word
	}
	text("subject", change.Subject)
	text("status", status)
	text("category", change.Category)
	text("description", change.Text)
	text("wave", change.Wave)
	list("blockedBy", change.BlockedBy)
	list("files", change.Files)
	list("reads", change.Reads)
	list("resources", change.Resources)
	list("acceptance", change.Acceptance)
	text("verify", change.Verify)
	list("formerly", change.Formerly)
	return fields
}

// OtherSpellings returns an empty list for each further spelling that an item has of this list.
// All spellings are read, so the field replaces the list only once those are emptied.
func (f Field) OtherSpellings(keys *doc.Node) []Field {
	_, isList := f.Value.([]string)
	own := keys.Index(f.Spellings...)
	if !isList || f.adds || own < 0 {
		return nil
	}
	var others []Field
	for _, key := range keys.Keys {
		folded := doc.Fold(key.Text)
		if key.Text != keys.Keys[own].Text && slices.Contains(f.Spellings, folded) {
			others = append(others, Field{Field: doc.Field{Key: key.Text, Value: []string{}}, Spellings: []string{folded}})
		}
	}
	return others
}
