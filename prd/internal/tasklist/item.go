package tasklist

import (
	"cmp"
	"slices"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/wording"
	"gitgm/prd/prose"
)

// Add makes an item of a task. It is completed if the box is ticked. Its Text is left to [Task.Describe].
func (f *File) Add(t *Task) *parsed.Item {
	item := &parsed.Item{Section: t.Section, OutlineNumber: t.Number, References: f.references(t)}
	item.Subject = cmp.Or(prose.OneLine(t.Title), "(no text)")
	item.Source = f.name
	item.Line = t.Line
	item.Heading = t.Section.Heading()
	item.Status = prd.Pending
	if t.Ticked() {
		item.Status = prd.Completed
	}
	for _, hold := range t.holds {
		item.Inherit(hold)
	}
	if t.Number != "" {
		item.Aliases = []string{t.Number}
	}
	for _, heading := range headingsAbove(t) {
		f.join(heading, heading.Title, item)
	}
	for _, above := range t.Ancestors() {
		if above.Item == nil {
			f.join(above.Section, above.Number+" "+above.Title, item)
		}
	}
	t.Item = item
	f.Plan.Items = append(f.Plan.Items, item)
	return item
}

// join puts an item in the group of a heading or a parent, so that others can wait for that as a whole.
func (f *File) join(section *doc.Section, name string, item *parsed.Item) {
	if _, known := f.groups[section]; !known {
		f.groups[section] = len(f.Plan.Groups)
		f.Plan.Groups = append(f.Plan.Groups, parsed.Group{Names: []string{name}})
	}
	group := &f.Plan.Groups[f.groups[section]]
	group.Members = append(group.Members, item)
}

// references returns the dependencies that a task or one above it states by a number.
// The file's order covers the rest, and "Dependencies: pandas" is about the software.
func (f *File) references(t *Task) []wording.Reference {
	line := append([]*Task{t}, t.Ancestors()...)
	var kept []wording.Reference
	for _, stating := range line {
		if stating.references == nil {
			stating.references = f.statedBy(stating)
		}
		for _, ref := range stating.references {
			number := NumberIn(ref.Text)
			if !slices.ContainsFunc(line, func(above *Task) bool { return above.Number == number }) {
				kept = append(kept, ref)
			}
		}
	}
	return kept
}

// statedBy never returns nil.
func (f *File) statedBy(t *Task) []wording.Reference {
	stated := []wording.Reference{}
	seen := map[string]bool{}
	for _, ref := range append(wording.ReferencesInTitle(t.Title), wording.ReferencesUnder(t.Section.Lines)...) {
		number := NumberIn(ref.Text)
		isMeant := ref.Certainty == wording.Stated || ref.Certainty == wording.Likely && ref.Kind == wording.Sure && f.numbered[number]
		if number != "" && isMeant && !ref.IsReverse() && !seen[ref.Text] {
			seen[ref.Text] = true
			stated = append(stated, ref)
		}
	}
	return stated
}
