package itemlist

import (
	"errors"
	"path"
	"slices"
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/record"
	"gitgm/prd/internal/statusword"
)

// Syntax is [doc.JSON] or [doc.YAML]. Each edit returns the whole text, with all other bytes as they were.
type Syntax interface {
	Parse(text string) (*doc.Node, error)
	Set(text string, object *doc.Node, at int, field doc.Field) (string, error)
	Append(text string, list *doc.Node, fields []doc.Field) (string, error)
	Delete(text string, parent *doc.Node, i int) (string, error)
}

var errNoList = errors.New("its items are not in a list, so add this one in the file itself")

// Set returns the text with a field of the i-th item set.
func (f *File) Set(i int, field record.Field) (string, error) {
	item := f.Items[i]
	if item.Keys.Kind != doc.Map {
		return "", &doc.Error{Line: item.Line, Cause: item.ID + " is a bare string with no keys to edit: remove it and add it again"}
	}
	at := item.Keys.Index(field.Spellings...)
	// An item with "done: false" and no status keeps to that key, for as long as it can say the status.
	doneAt := item.Keys.Index(record.DoneKeys...)
	hasOnlyDoneKey := at < 0 && doneAt >= 0
	if field.Key == "status" && hasOnlyDoneKey {
		isDone := field.Value == string(prd.Completed)
		if isDone || field.Value == string(prd.Pending) {
			at = doneAt
			field.Value = isDone
		}
	}
	if at >= 0 {
		field.Key = item.Keys.Keys[at].Text
	}
	return f.syntax.Set(f.text, item.Keys, at, field.Field)
}

// Delete returns the text without the i-th item.
func (f *File) Delete(i int) (string, error) {
	item := f.Items[i]
	list := f.listOf[item]
	return f.syntax.Delete(f.text, list, slices.Index(list.Values, item.Keys))
}

// Add returns the text with one more item, whose keys are spelled as those of the others are.
func (f *File) Add(item prd.Item) (string, error) {
	var fields []doc.Field
	for _, field := range record.NewItemFields(item) {
		fields = append(fields, doc.Field{Key: f.spelling(field), Value: field.Value})
	}
	content := strings.TrimSpace(f.text)
	isNamedYAML := slices.Contains([]string{".yml", ".yaml"}, path.Ext(f.name))
	switch {
	case isNamedYAML && (content == "" || content == "[]"):
		return doc.YAML{}.Append(strings.TrimRight(f.text, "[] \n"), nil, fields)
	case content == "":
		return doc.JSON{}.Append("[]\n", &doc.Node{Kind: doc.List, End: len("[]")}, fields)
	case f.root.Kind == doc.Null:
		return doc.YAML{}.Append(f.text, nil, fields)
	case f.root.Kind == doc.List:
		return f.syntax.Append(f.text, f.root, fields)
	case len(f.Items) > 0 && f.listOf[f.Items[0]] == f.root:
		return "", errNoList
	}
	text, list, err := f.withOpenList()
	if err != nil {
		return "", err
	}
	if list == nil || list.Kind == doc.Map || list.Kind == doc.Scalar {
		return "", errNoList
	}
	return f.syntax.Append(text, list, fields)
}

// spelling returns the key under which the file's items hold a field. An id is always written as id.
func (f *File) spelling(field record.Field) string {
	for _, item := range f.Items {
		if at := item.Keys.Index(field.Spellings...); at >= 0 && field.Key != "id" {
			return item.Keys.Keys[at].Text
		}
	}
	return field.Key
}

// withOpenList returns the list that takes a new item, and the text that it is in.
// A file with only finished items, or with none, gets the list "items".
func (f *File) withOpenList() (text string, list *doc.Node, err error) {
	if open := f.root.Get(openKeys...); open != nil {
		return f.text, open, nil
	}
	for _, i := range itemLists(f.root) {
		key := f.root.Keys[i].Text
		if !slices.Contains(listKeys, doc.Fold(key)) && statusword.HoldOfName(key) == "" {
			return f.text, f.root.Values[i], nil
		}
	}
	text, err = f.syntax.Set(f.text, f.root, -1, doc.Field{Key: "items", Value: []string{}})
	if err != nil {
		return "", nil, err
	}
	root, err := f.syntax.Parse(text)
	return text, root.Get("items"), err
}
