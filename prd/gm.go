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
	name    string
	format  format
	root    *doc.Node
	fault   *doc.Error // why it could only be read loosely
	entries []entry
}

// entry is an item with the syntax that it came from.
type entry struct {
	Item
	blocking   []string
	named      bool      // the id is written out
	node, list *doc.Node // in JSON and YAML; in a checklist, node is the box's comment
	box        doc.Box
}

func (l *loader) readGM(name string) error {
	text, found, err := l.read(name)
	if err != nil || !found {
		return err
	}
	f, err := parseGM(name, text.Body)
	if err != nil {
		return err
	}
	p := l.plan
	p.Sources = append(p.Sources, name)
	switch f.format {
	case formatLoose:
		p.report(Loose, Item{Source: name, Line: f.fault.Line}, "%s; its items were recovered line by line", f.fault.Cause)
	case formatProse:
		p.report(Prose, Item{Source: name, Line: 1}, "it is prose with no checkboxes, so it has no items")
	}
	for _, e := range f.entries {
		p.Items = append(p.Items, e.Item)
		for _, blocked := range e.blocking {
			l.blocking[blocked] = append(l.blocking[blocked], e.ID)
		}
	}
	return nil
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
		if f.root, err = doc.ParseJSON(text); err == nil {
			return nil
		}
		// YAML's flow style also takes single quotes and bare keys.
		if root, yamlErr := doc.ParseYAML(text); yamlErr == nil && (f.name != prdFile || !strings.Contains(text, `"`)) {
			f.format, f.root, err = formatYAML, root, nil
		}
		return err
	case doc.LooksLikeYAML(text, isItemKey):
		return f.parseYAML(text)
	}
	if boxes := doc.Boxes(text); len(boxes) > 0 {
		f.format = formatChecklist
		return f.readBoxes(boxes)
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
	f.format, f.fault, f.root = formatLoose, fault, doc.LooseList(text, listKeys...)
	if len(itemLists(f.root)) == 0 {
		return err
	}
	return nil
}

func (f *gmFile) readLists() error {
	if f.root.Kind == doc.Null {
		return nil
	}
	if f.root.Kind == doc.List {
		return f.readList(f.root, Pending)
	}
	lists := itemLists(f.root)
	for _, i := range lists {
		status, _ := ParseStatus(f.root.Keys[i].Text)
		if err := f.readList(f.root.Values[i], status); err != nil {
			return err
		}
	}
	if len(lists) == 0 && (f.root.Kind != doc.Map || len(f.root.Keys) > 0) {
		return &doc.Error{Line: f.root.Line, Cause: `a plan is a list of items, or an object with the list under "items"`}
	}
	decisions := f.root.Get("decisions").Strings()
	for i := range f.entries {
		f.entries[i].Decisions = append(f.entries[i].Decisions, decisions...)
	}
	return nil
}

// itemLists returns the positions of an object's lists of items: those under a
// usual name, or else any that start with a record that has an id.
func itemLists(root *doc.Node) []int {
	var named, shaped []int
	for i, key := range root.Keys {
		switch list := root.Values[i]; {
		case slices.Contains(listKeys, doc.Fold(key.Text)) && list.Kind != doc.Scalar:
			named = append(named, i)
		case list.Kind == doc.List && len(list.Values) > 0 && list.Values[0].Index(idKeys...) >= 0:
			shaped = append(shaped, i)
		}
	}
	if slices.ContainsFunc(named, func(i int) bool { return !slices.Contains(completedWords, doc.Fold(root.Keys[i].Text)) }) {
		return named
	}
	return append(named, shaped...)
}

// readList reads a list of items, or a map from ids to items. The name of the
// list may give them a status.
func (f *gmFile) readList(list *doc.Node, status Status) error {
	for i, n := range list.Values {
		if n.Kind == doc.Null {
			continue
		}
		r := recordOf(n)
		e := entry{Item: r.item(), blocking: r.names(blockingKeys), node: n, list: list}
		if n.Kind == doc.Scalar {
			e.Subject = oneLine(n.Text)
			if !strings.Contains(e.Subject, " ") && list.Kind == doc.List {
				e.ID = e.Subject
			}
		}
		if list.Kind == doc.Map && e.ID == "" {
			e.ID = list.Keys[i].Text
		}
		if e.ID == "" && e.Subject == "" {
			return &doc.Error{Line: n.Line, Cause: "an item needs an id or a subject"}
		}
		if status == Completed || e.Status == Pending {
			e.Status = status
		}
		e.Source, e.Line = f.name, n.Line
		f.entries = append(f.entries, e)
	}
	return nil
}

func (f *gmFile) readBoxes(boxes []doc.Box) error {
	for _, box := range boxes {
		e := entry{box: box}
		if box.Extra != "" {
			var err error
			if e.node, err = doc.ParseJSON(box.Extra); err != nil || e.node.Kind != doc.Map {
				return &doc.Error{Line: box.Line, Cause: "the gm comment does not hold a JSON object"}
			}
			r := recordOf(e.node)
			e.Item, e.blocking = r.item(), r.names(blockingKeys)
		}
		e.Status, _ = ParseStatus(box.Mark)
		e.Subject, e.Source, e.Line = oneLine(box.Text), f.name, box.Line
		e.Text = strings.TrimSpace(e.Text + "\n" + strings.Join(box.Notes, "\n"))
		f.entries = append(f.entries, e)
	}
	return nil
}

// nameEntries gives an id to each item that has none.
func (f *gmFile) nameEntries() {
	taken := make(map[string]int, len(f.entries))
	for i := range f.entries {
		if e := &f.entries[i]; e.ID != "" {
			e.named, taken[e.ID] = true, 1
		}
	}
	for i := range f.entries {
		e := &f.entries[i]
		if e.named {
			continue
		}
		stem := e.box.Number
		if stem == "" {
			stem = idFromText(e.Subject)
		}
		for e.ID = stem; taken[e.ID] > 0; {
			taken[stem]++
			e.ID = fmt.Sprintf("%s-%d", stem, taken[stem])
		}
		taken[e.ID] = 1
	}
}
