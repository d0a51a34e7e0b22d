// Package checklist reads and edits a plan that is a Markdown list of boxes. Dependencies and holds
// may be stated in words, by a box itself or by the headings and boxes above it.
package checklist

import (
	"slices"
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/record"
	"gitgm/prd/internal/statusword"
	"gitgm/prd/internal/wording"
	"gitgm/prd/prose"
)

// File is a checklist, and the text that it was read from.
type File struct {
	parsed.Plan

	text string
	// boxes holds the box of each of the Items.
	boxes []doc.Box
}

// Read makes an item of each box in a text. Prose gives a File with no items.
func Read(name, text string) (*File, error) {
	boxes, sections := doc.Checklist(text)
	f := &File{text: text, boxes: boxes}
	if len(boxes) == 0 {
		return f, nil
	}
	passedDown := map[*doc.Section]inheritance{}
	members := map[*doc.Section][]*parsed.Item{}
	for _, box := range boxes {
		item, err := readBox(name, box)
		if err != nil {
			return nil, err
		}
		passedDown[box.Section] = inheritanceOfBox(item)
		for above := box.Section.Parent; above != nil; above = above.Parent {
			if _, known := passedDown[above]; !known {
				passedDown[above] = inheritanceOfHeading(above, box.Line, boxes)
			}
			passedDown[above].passTo(item, above)
			members[above] = append(members[above], item)
		}
		f.Items = append(f.Items, item)
	}
	for _, section := range sections {
		if section.Kind == doc.Heading || section.Kind == doc.Bullet && len(members[section]) > 0 {
			f.Groups = append(f.Groups, parsed.Group{Names: []string{section.Title}, Members: members[section]})
		}
		if section.Kind == doc.Heading {
			for _, line := range section.Lines {
				f.Statements = append(f.Statements, wording.StatementsIn(line.Text)...)
			}
		}
	}
	return f, nil
}

func readBox(name string, box doc.Box) (*parsed.Item, error) {
	item := &parsed.Item{}
	if box.Extra != "" {
		keys, err := doc.ParseJSON(box.Extra)
		if err != nil || keys.Kind != doc.Map {
			return nil, &doc.Error{Line: box.Line, Cause: "the gm comment does not hold a JSON object"}
		}
		item = record.Item(keys)
	}
	item.Subject = prose.OneLine(box.Text)
	item.Source = name
	item.Line = box.Line
	item.Text = strings.TrimSpace(item.Text + "\n" + strings.Join(box.Notes, "\n"))
	item.Heading = box.Section.Heading()
	item.Section = box.Section
	item.ListNumber = strings.Trim(box.Lead, " \t-*+•–>#.)")
	item.OutlineNumber = box.Number
	item.Overridden = item.Keys.Index(record.BlockedByKeys...) >= 0
	item.References = append(wording.ReferencesInTitle(box.Text), wording.ReferencesUnder(box.Section.Lines)...)
	if box.Number != "" {
		item.Aliases = append(item.Aliases, box.Number)
	}
	readStatus(item, box)
	return item, nil
}

// readStatus reads a box's mark, and what its text says against starting it.
func readStatus(item *parsed.Item, box doc.Box) {
	for i := range item.Holds {
		item.Holds[i].Line = box.Line // those of its comment
	}
	status, marked := statusword.Parse(box.Mark)
	item.Status = status
	// A remark says more than a mark or a stroke does, so it goes first.
	for _, hold := range holdsInRemarks(box) {
		item.Inherit(hold)
		item.NoteReplacement(hold)
	}
	for _, hold := range item.Holds {
		untickIfDropped(item, hold.Reason)
	}
	if marked != "" {
		item.Holds = append(item.Holds, parsed.StatusHold(prd.Hold{Reason: marked, Word: "[" + box.Mark + "]", Line: box.Line}))
	}
	for _, hold := range holdsInMarkup(box) {
		item.Inherit(hold)
	}
}

// untickIfDropped reads a tick on cancelled or superseded work as what it is: a way to take it off the list.
func untickIfDropped(item *parsed.Item, reason prd.HoldReason) {
	dropped := reason == prd.Cancelled || reason == prd.Superseded
	if item.Done() && dropped && !slices.Contains(item.Waived, reason) {
		item.Status = prd.Pending
	}
}
