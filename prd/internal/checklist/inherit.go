package checklist

import (
	"slices"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/label"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/statusword"
	"gitgm/prd/internal/wording"
	"gitgm/prd/prose"
)

// inheritance is what a heading, a bullet or a box says of all the boxes under it.
type inheritance struct {
	holds      []prd.Hold
	references []wording.Reference
}

// passTo gives it to an item that lies under the section that it is from.
func (in inheritance) passTo(item *parsed.Item, from *doc.Section) {
	for _, hold := range in.holds {
		item.Inherit(hold)
		if from.Kind != doc.Checkbox {
			untickIfDropped(item, hold.Reason)
		}
		if from.Kind == doc.Heading {
			item.InHeldList = true
		}
	}
	for _, ref := range in.references {
		ref.From = from
		item.References = append(item.References, ref)
	}
}

// inheritanceOfBox returns the holds and the dependencies that a box passes on to its steps.
func inheritanceOfBox(item *parsed.Item) inheritance {
	var in inheritance
	for _, hold := range item.Holds {
		if !item.Done() && !item.Waives(hold) {
			in.holds = append(in.holds, hold.Hold)
		}
	}
	if !item.Overridden {
		in.references = slices.Clone(item.References)
	}
	for _, text := range item.BlockedBy {
		in.references = append(in.references, wording.Reference{Text: text, Certainty: wording.Stated, Kind: wording.Sure})
	}
	return in
}

// inheritanceOfHeading reads a heading or a bullet, and its lines up to firstBox, the line of the first box under it.
func inheritanceOfHeading(section *doc.Section, firstBox int, boxes []doc.Box) inheritance {
	var in inheritance
	// A file that is called "Backlog" is the plan, and no part of one.
	isFileTitle := section.IsTop() && boxes[0].Section.Within(section) && boxes[len(boxes)-1].Section.Within(section)
	isWholeFile := isFileTitle || section.Parent == nil
	intro := slices.DeleteFunc(slices.Clone(section.Lines), func(line doc.Line) bool {
		return line.Number > firstBox || isAboutOneItem(line.Text)
	})
	in.references = append(wording.ReferencesIn(section.Title), wording.ReferencesUnder(intro)...)
	for i, ref := range in.references {
		// "Dependencies: express" under a heading is about the software.
		if ref.Kind != wording.Sure || isWholeFile {
			in.references[i].Certainty = min(ref.Certainty, wording.Likely)
		}
	}
	if isWholeFile {
		return in
	}
	if hold, held := statusword.HoldInTitle(section.Title, section.Line); held {
		in.holds = append(in.holds, hold)
	}
	for _, line := range intro {
		if hold, held := statusword.HoldInStatusLine(line); held && hold.Reason != prd.UnknownStatus {
			in.holds = append(in.holds, hold)
		}
	}
	return in
}

// isAboutOneItem picks a line such as "T003 depends on T001", which says nothing of the other boxes.
func isAboutOneItem(line string) bool {
	keywords := wording.KeywordsIn(prose.Plain(line))
	return len(keywords) > 0 && keywords[0].Start > 0 && len(label.ParseTitle(line).Labels) > 0
}
