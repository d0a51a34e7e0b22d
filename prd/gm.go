package prd

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gitgm/prd/internal/doc"
)

type format int

const (
	formatEmpty format = iota
	formatJSON
	formatYAML
	formatLoose
	formatChecklist
	formatProse
)

// gmFile is a parsed .prd or .gm/prd.yml.
type gmFile struct {
	name       string
	format     format
	root       *doc.Node
	fault      *doc.Error // why it could only be read loosely
	entries    []entry
	groups     []group
	statements []statement
}

// entry is an item with the syntax that it came from.
type entry struct {
	Item
	named      bool      // the id is written out
	node, list *doc.Node // in JSON and YAML; in a checklist, node is the box's comment
	box        doc.Box
	heldList   bool // the list that it is in holds it
}

func (l *loader) readGM(name string) error {
	_, f, err := l.openGM(name)
	if f == nil {
		return err
	}
	p := l.plan
	l.groups = append(l.groups, f.groups...)
	l.statements = append(l.statements, f.statements...)
	p.Sources = append(p.Sources, name)
	switch f.format {
	case formatLoose:
		p.report(Loose, Item{Source: name, Line: f.fault.Line}, "%s; its items were recovered line by line", f.fault.Cause)
	case formatProse:
		p.report(Prose, Item{Source: name, Line: 1}, "it is prose with no checkboxes, so it has no items")
	}
	for _, e := range f.entries {
		p.Items = append(p.Items, e.Item)
	}
	return nil
}

// openGM reads and parses a file, or the code block in its prose that holds the items. With no file, parsed is nil.
func (l *loader) openGM(name string) (file doc.File, parsed *gmFile, err error) {
	file, found, err := l.read(name)
	if err != nil || !found {
		return file, nil, err
	}
	parsed, err = parseGM(name, file.Body)
	if err == nil && parsed.format != formatProse {
		return file, parsed, nil
	}
	for _, block := range file.CodeBlocks() {
		inner, fault := parseGM(name, block.Body)
		if fault == nil && len(inner.entries) > 0 && inner.entries[0].named && inner.entries[0].node.Index(subjectKeys[:4]...) >= 0 {
			return block, inner, nil
		}
	}
	return file, parsed, err
}

func parseGM(name, text string) (*gmFile, error) {
	if err := unresolved(name, text); err != nil {
		return nil, err
	}
	f := &gmFile{name: name}
	err := f.parse(text)
	if err == nil && f.root != nil {
		err = f.readLists()
	}
	if err != nil {
		return nil, inFile(name, err)
	}
	f.nameEntries()
	return f, nil
}

// parse goes by the content, as both files are found in every format.
func (f *gmFile) parse(text string) (err error) {
	switch {
	case strings.TrimSpace(text) == "":
		return nil
	case doc.LooksLikeJSON(text):
		f.format = formatJSON
		f.root, err = doc.ParseJSON(text)
		if err == nil {
			return nil
		}
		// YAML's flow style also takes single quotes and bare keys.
		if root, yamlErr := doc.ParseYAML(text); yamlErr == nil && (f.name != prdFile || !strings.Contains(text, `"`)) {
			f.format = formatYAML
			f.root = root
			err = nil
		}
		return err
	case doc.LooksLikeYAML(text, isItemKey):
		return f.parseYAML(text)
	}
	if boxes, sections := doc.Checklist(text); len(boxes) > 0 {
		f.format = formatChecklist
		return f.readChecklist(boxes, sections)
	}
	if root, err := doc.ParseYAML(text); err == nil && holdsRecords(root) {
		f.format = formatYAML
		f.root = root
		return nil
	}
	if f.name == prdFile || doc.LooksLikeMarkdown(text) {
		if !doc.OnlyComments(text) {
			f.format = formatProse
		}
		return nil
	}
	return f.parseYAML(text)
}

func isItemKey(key string) bool {
	return key == "items" || slices.Contains(idKeys, key) || slices.Contains(subjectKeys[:4], key)
}

func (f *gmFile) parseYAML(text string) (err error) {
	f.format = formatYAML
	f.root, err = doc.ParseYAML(text)
	fault, ok := errors.AsType[*doc.Error](err)
	if !ok || fault.Limit {
		return err
	}
	f.format = formatLoose
	f.fault = fault
	f.root = doc.LooseList(text, listKeys...)
	if len(itemLists(f.root)) == 0 {
		return err
	}
	return nil
}

// nameEntries gives an id to each item that has none.
func (f *gmFile) nameEntries() {
	taken := make(map[string]int, len(f.entries))
	for i := range f.entries {
		if e := &f.entries[i]; e.ID != "" {
			e.named = true
			taken[e.ID] = 1
		}
	}
	// gm gives every item an id, so a file with one that has none is a person's.
	isGMs := f.format != formatChecklist && !slices.ContainsFunc(f.entries, func(e entry) bool { return !e.named && !e.Done() })
	for i := range f.entries {
		e := &f.entries[i]
		e.deletesFinished = isGMs
		e.heading = e.box.Section.Heading()
		if e.named {
			continue
		}
		stem := e.box.Number
		if stem == "" {
			stem = idFromText(e.Subject)
			e.unnamed = true
		}
		for e.ID = stem; taken[e.ID] > 0; {
			taken[stem]++
			e.ID = fmt.Sprintf("%s-%d", stem, taken[stem])
		}
		taken[e.ID] = 1
	}
}
