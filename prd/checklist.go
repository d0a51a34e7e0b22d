package prd

import (
	"slices"
	"strings"

	"gitgm/prd/internal/doc"
)

func (f *gmFile) readChecklist(boxes []doc.Box, sections []*doc.Section) error {
	passedDown := map[*doc.Section]*said{}
	members := map[*doc.Section][]*said{}
	for _, box := range boxes {
		e, err := f.readBox(box)
		if err != nil {
			return err
		}
		passedDown[box.Section] = e.forBoxesBelow()
		for above := box.Section.Parent; above != nil; above = above.Parent {
			if passedDown[above] == nil {
				passedDown[above] = readHeading(above, box.Line, boxes)
			}
			e.said.inheritFrom(above, passedDown[above])
			if above.Kind != doc.Checkbox {
				e.untickIfDropped(passedDown[above].holds)
			}
			e.heldList = e.heldList || above.Kind == doc.Heading && len(passedDown[above].holds) > 0
			members[above] = append(members[above], e.said)
		}
		f.entries = append(f.entries, e)
	}
	for _, section := range sections {
		if section.Kind == doc.Heading || section.Kind == doc.Bullet && len(members[section]) > 0 {
			f.groups = append(f.groups, group{names: []string{section.Title}, members: members[section]})
		}
		if section.Kind == doc.Heading {
			for _, line := range section.Lines {
				f.statements = append(f.statements, statementsIn(line.Text)...)
			}
		}
	}
	return nil
}

// forBoxesBelow returns the holds and the dependencies that a box passes on to its steps.
func (e entry) forBoxesBelow() *said {
	below := &said{}
	for _, mark := range e.said.holds {
		if !e.Done() && !e.said.waives(mark) {
			below.holds = append(below.holds, mark)
		}
	}
	if !e.said.overridden {
		below.references = slices.Clone(e.said.references)
	}
	for _, text := range e.BlockedBy {
		below.references = append(below.references, reference{text: text, force: stated, kind: sureCue})
	}
	return below
}

// untickIfDropped reads a tick on cancelled or superseded work as what it is: a way to take it off the list.
func (e *entry) untickIfDropped(marks []holdMark) {
	for _, mark := range marks {
		dropped := mark.Reason == Cancelled || mark.Reason == Superseded
		if e.Done() && dropped && !slices.Contains(e.said.waived, mark.Reason) {
			e.Status = Pending
		}
	}
}

func (f *gmFile) readBox(box doc.Box) (entry, error) {
	e := entry{box: box}
	e.said = &said{}
	if box.Extra != "" {
		var err error
		e.node, err = doc.ParseJSON(box.Extra)
		if err != nil || e.node.Kind != doc.Map {
			return e, &doc.Error{Line: box.Line, Cause: "the gm comment does not hold a JSON object"}
		}
		e.Item = recordOf(e.node).item()
	}
	e.Subject = oneLine(box.Text)
	e.Source = f.name
	e.Line = box.Line
	e.Text = strings.TrimSpace(e.Text + "\n" + strings.Join(box.Notes, "\n"))
	e.said.section = box.Section
	e.said.listNumber = strings.Trim(box.Lead, " \t-*+•–>#.)")
	e.said.overridden = e.node.Index(blockedByKeys...) >= 0
	e.said.references = append(referencesInTitle(box.Text), referencesUnder(box.Section.Lines)...)
	if box.Number != "" {
		e.said.aliases = append(e.said.aliases, box.Number)
	}
	e.readBoxState()
	return e, nil
}

// readBoxState reads a box's mark, and what its text says against starting it.
func (e *entry) readBoxState() {
	box := e.box
	s := e.said
	for i := range s.holds {
		s.holds[i].Line = box.Line // those of its comment
	}
	remarks := holdsInRemarks(box)
	var marked HoldReason
	e.Status, marked = readStatus(box.Mark)
	// A remark says more than a mark or a stroke does, so it goes first.
	for _, hold := range remarks {
		s.inherit(hold)
		s.replacedBy = append(s.replacedBy, replacementIn(hold)...)
	}
	e.untickIfDropped(s.holds)
	if marked != "" {
		hold := Hold{Reason: marked, Word: "[" + box.Mark + "]", Line: box.Line}
		s.holds = append(s.holds, holdMark{Hold: hold, release: doc.Field{Key: "status", Value: string(Pending)}})
	}
	if isStruck(box.Text) {
		s.inherit(Hold{Reason: Cancelled, Word: box.Text, Line: box.Line})
	}
	if box.CommentedOut {
		s.inherit(Hold{Reason: Deferred, Word: "<!--", Line: box.Line})
	}
}

// readHeading reads what a heading or a bullet says of all the boxes under it. The first of them is on the line first.
func readHeading(section *doc.Section, first int, boxes []doc.Box) *said {
	s := &said{}
	// A file that is called "Backlog" is the plan, and no part of one.
	isFileTitle := section.IsTop() && boxes[0].Section.Within(section) && boxes[len(boxes)-1].Section.Within(section)
	if hold, held := holdInTitle(section.Title, section.Line); held && !isFileTitle {
		s.inherit(hold)
	}
	s.references = referencesIn(section.Title)
	intro := slices.DeleteFunc(slices.Clone(section.Lines), func(line doc.Line) bool {
		cues := cuesIn(plain(line.Text))
		namesOther := len(cues) > 0 && cues[0].start > 0 && len(parseTitle(line.Text).labels) > 0
		return line.Number > first || namesOther
	})
	s.references = append(s.references, referencesUnder(intro)...)
	for i, ref := range s.references {
		// "Dependencies: express" under a heading is about the software.
		if ref.kind != sureCue || isFileTitle || section.Parent == nil {
			s.references[i].force = min(ref.force, offered)
		}
	}
	for _, line := range intro {
		if hold, held := holdInStatusLine(line); held && hold.Reason != UnknownStatus && section.Parent != nil && !isFileTitle {
			s.inherit(hold)
		}
	}
	return s
}

func (s *said) inheritFrom(section *doc.Section, above *said) {
	for _, mark := range above.holds {
		s.inherit(mark.Hold)
	}
	for _, ref := range above.references {
		ref.from = section
		s.references = append(s.references, ref)
	}
}
