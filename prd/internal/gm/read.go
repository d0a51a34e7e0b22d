package gm

import (
	"errors"
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/checklist"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/itemlist"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/record"
)

// file is a parsed plan file.
type file struct {
	*parsed.Plan
	name, text string
	syntax     syntax
	// hasOwnID says of each of the Items whether its id is written out.
	hasOwnID []bool
	// fault is why the file could only be read loosely, or nil.
	fault *doc.Error
	// isProse is set for text with no items in it.
	isProse bool
}

func read(r *format.Reader) (*parsed.Plan, error) {
	plan := &parsed.Plan{}
	for _, name := range fileNames {
		saved, found, err := r.Read(name)
		if err != nil {
			return nil, err
		}
		if !found {
			continue
		}
		_, f, err := findItems(name, saved)
		if err != nil {
			return nil, err
		}
		plan.Sources = append(plan.Sources, name)
		plan.Problems = append(plan.Problems, f.problems()...)
		plan.Append(f.Plan)
	}
	return plan, nil
}

func (f *file) problems() []prd.Problem {
	switch {
	case f.fault != nil:
		return []prd.Problem{{Kind: prd.Loose, File: f.name, Line: f.fault.Line, Cause: f.fault.Cause + "; its items were recovered line by line"}}
	case f.isProse:
		return []prd.Problem{{Kind: prd.Prose, File: f.name, Line: 1, Cause: "it is prose with no checkboxes, so it has no items"}}
	}
	return nil
}

// findItems parses a file, or else the code block in its prose that holds the items. It returns whichever it took.
func findItems(name string, saved doc.File) (doc.File, *file, error) {
	whole, err := parse(name, saved.Body)
	if err == nil && !whole.isProse {
		return saved, whole, nil
	}
	for _, block := range saved.CodeBlocks() {
		inner, blockErr := parse(name, block.Body)
		if blockErr == nil && inner.opensWithFullItem() {
			return block, inner, nil
		}
	}
	return saved, whole, err
}

// opensWithFullItem reports whether the first item has an id and a title. Any other code block is an example of something else.
func (f *file) opensWithFullItem() bool {
	return len(f.Items) > 0 && f.hasOwnID[0] && f.Items[0].Keys.Index(record.TitleKeys...) >= 0
}

func parse(name, text string) (*file, error) {
	if err := format.RefuseConflictMarkers(name, text); err != nil {
		return nil, err
	}
	f := &file{name: name, text: text}
	if err := f.readAnySyntax(); err != nil {
		return nil, format.InFile(name, err)
	}
	f.nameItems()
	return f, nil
}

// readAnySyntax goes by the content, as each of the files is found in every syntax.
func (f *file) readAnySyntax() error {
	switch {
	case strings.TrimSpace(f.text) == "":
		return f.readList(&doc.Node{}, doc.JSON{})
	case doc.LooksLikeJSON(f.text):
		return f.readJSON()
	case itemlist.LooksLikeYAML(f.text):
		return f.readYAML()
	}
	boxes, err := checklist.Read(f.name, f.text)
	if err != nil {
		return err
	}
	f.Plan = &boxes.Plan
	f.syntax = boxes
	if len(boxes.Items) > 0 {
		return nil
	}
	if root, err := doc.ParseYAML(f.text); err == nil && itemlist.HoldsItems(root) {
		return f.readList(root, doc.YAML{})
	}
	if f.name == prdFile || doc.LooksLikeMarkdown(f.text) {
		f.isProse = !doc.OnlyComments(f.text)
		return nil
	}
	return f.readYAML()
}

func (f *file) readJSON() error {
	root, jsonErr := doc.ParseJSON(f.text)
	if jsonErr == nil {
		return f.readList(root, doc.JSON{})
	}
	// YAML's flow style also takes single quotes and bare keys. A .prd with double quotes is meant as JSON.
	mayBeYAML := f.name != prdFile || !strings.Contains(f.text, `"`)
	if root, err := doc.ParseYAML(f.text); err == nil && mayBeYAML {
		return f.readList(root, doc.YAML{})
	}
	return jsonErr
}

func (f *file) readYAML() error {
	root, err := doc.ParseYAML(f.text)
	if fault, isSyntax := errors.AsType[*doc.Error](err); isSyntax && !fault.Limit {
		f.fault = fault
		root = itemlist.Recover(f.text)
	}
	if root == nil {
		return err
	}
	return f.readList(root, doc.YAML{})
}

func (f *file) readList(root *doc.Node, syntax itemlist.Syntax) error {
	list, err := itemlist.Read(f.name, f.text, root, syntax)
	if err != nil {
		return err
	}
	f.Plan = &list.Plan
	f.syntax = list
	return nil
}

func (f *file) isChecklist() bool {
	_, is := f.syntax.(*checklist.File)
	return is
}

// nameItems gives an id to each item that has none, and tells a file that gm keeps from a person's.
func (f *file) nameItems() {
	// gm writes no checklists, and gives every item an id.
	isKeptByGM := !f.isChecklist()
	f.hasOwnID = make([]bool, len(f.Items))
	for i, item := range f.Items {
		f.hasOwnID[i] = item.ID != ""
		if item.ID == "" && !item.Done() {
			isKeptByGM = false
		}
	}
	for _, item := range f.Items {
		item.DeletesFinished = isKeptByGM
	}
	parsed.NameItems(f.Items)
}
