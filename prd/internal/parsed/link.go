package parsed

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"gitgm/prd"
	"gitgm/prd/internal/label"
	"gitgm/prd/internal/steps"
	"gitgm/prd/internal/wording"
	"gitgm/prd/prose"
)

// linker turns what the files say of each item into its hold, and the ids that it waits for.
type linker struct {
	*Plan
	// names is built on demand: most plans only use ids.
	names func() *nameIndex
}

// Link gives each item the ids that it waits for and the hold that counts, and reports what names nothing.
// It is called once, when the items of all formats are in the plan.
func (p *Plan) Link() {
	p.reindex()
	ln := linker{Plan: p, names: sync.OnceValue(func() *nameIndex { return newNameIndex(p.Items, p.Groups) })}
	for position := range p.Items {
		ln.readOwn(position)
	}
	for position := range p.Items {
		ln.readBlocking(position)
	}
	for _, s := range p.Statements {
		ln.readStatement(s)
	}
	for position := range p.Items {
		p.Items[position].ChooseHold()
	}
	for position := range p.Items {
		ln.setBlockedBy(position)
	}
	p.linkImplied()
	ln.followReplacements()
	p.linkSteps()
}

// linkSteps comes last, since the order of the file gives way to what the file states.
func (p *Plan) linkSteps() {
	ordered := make([]steps.Step, len(p.Steps))
	for i, step := range p.Steps {
		for _, item := range step {
			ordered[i] = append(ordered[i], &item.Item)
		}
	}
	steps.Link(ordered)
}

// resolve reads a text from the item at a position, or from no item if that is -1.
func (ln linker) resolve(text string, certainty wording.Certainty, from int) []link {
	position, isID := ln.index[text]
	// In a checklist, a number may be that of several lines, and an id may be a plain word.
	isMeant := certainty == wording.Stated || position != from && isDistinct(text)
	isAmbiguous := from >= 0 && ln.Items[from].Section != nil && ln.isRepeated(text)
	if isID && isMeant && !isAmbiguous {
		return []link{{text: text, positions: []int{position}}}
	}
	if from >= 0 && ln.Items[from].DependsByID {
		return []link{{text: text, outcome: dangling}}
	}
	return resolver{ln.names(), from}.resolve(text, certainty)
}

// isRepeated reports whether a second line has the number or the words that this id was made from.
func (ln linker) isRepeated(id string) bool {
	_, repeated := ln.index[id+"-2"]
	return repeated
}

// readOwn resolves what an item says that it waits for.
func (ln linker) readOwn(position int) {
	item := ln.Items[position]
	for _, written := range item.BlockedBy {
		item.links = append(item.links, ln.resolve(written, wording.Stated, position)...)
	}
	for _, ref := range item.References {
		if !ref.IsReverse() {
			ln.addInWords(position, ln.resolveFrom(ref, position))
		}
	}
}

// resolveFrom leaves out the items under the heading that a reference comes from: they do not wait for each other.
func (ln linker) resolveFrom(ref wording.Reference, position int) []link {
	links := ln.resolve(ref.Text, ref.Certainty, position)
	inside := func(other int) bool {
		if ref.From == nil {
			return other == position && ref.Certainty != wording.Stated
		}
		return ln.Items[other].Section.Within(ref.From)
	}
	for i := range links {
		if slices.ContainsFunc(links[i].positions, inside) {
			links[i].positions = slices.DeleteFunc(slices.Clone(links[i].positions), inside)
		}
		if links[i].outcome == dangling && ln.isAboutSoftware(ref, links[i].text, position) {
			links[i].outcome = unsure
		}
	}
	if ref.Certainty == wording.Stated || ref.From == nil {
		return links
	}
	return slices.DeleteFunc(links, isProse)
}

// questionWords open what is no item: "depends on how large it gets".
var questionWords = []string{"how", "whether", "what", "which", "where", "who", "if"}

// isAboutSoftware picks "Requires: admin role" and "Dependencies: pandas", where the text names no item.
func (ln linker) isAboutSoftware(ref wording.Reference, text string, position int) bool {
	words := prose.LowerWords(text)
	if len(words) == 0 || slices.Contains(questionWords, words[0]) {
		return len(words) > 0
	}
	if ref.Certainty != wording.Stated || ref.Kind == wording.Sure || ref.From != nil {
		return false
	}
	first, _ := utf8.DecodeRuneInString(text)
	// A subject starts with a capital, as "Python 3.11" and "Docker" do.
	isName := len(words) == 1 || unicode.IsDigit(rune(words[len(words)-1][0]))
	_, isLabel := label.Parse(text)
	isUnlikeSubject := unicode.IsLower(first) || unicode.IsUpper(first) && isName
	return isUnlikeSubject && !isLabel && !ln.names().sharesWords(text, position)
}

// isProse picks words that name no item. Away from a box, most such words are about something else.
func isProse(l link) bool { return l.outcome == unsure || l.outcome == dangling }

// addInWords adds the dependencies that a checklist states in words, unless the box's comment replaces them.
func (ln linker) addInWords(position int, links []link) {
	item := ln.Items[position]
	if !item.Overridden {
		item.links = append(item.links, links...)
		return
	}
	for _, l := range links {
		for _, other := range l.positions {
			kept := slices.ContainsFunc(item.links, func(own link) bool { return slices.Contains(own.positions, other) })
			if !kept && !item.Done() && !ln.Items[other].Done() {
				ln.report(prd.Remark, item, "%s does not wait for %.80q: the blockedBy in its gm comment replaces what the text says", item.ID, l.text)
				break
			}
		}
	}
}

// readBlocking makes the items that this one says it blocks wait for it.
func (ln linker) readBlocking(position int) {
	item := ln.Items[position]
	for _, written := range item.Blocking {
		for _, l := range ln.resolve(written, wording.Stated, position) {
			ln.noteName(l)
			for _, other := range l.positions {
				ln.Items[other].blockers = append(ln.Items[other].blockers, item.ID)
			}
		}
	}
	for _, ref := range item.References {
		if !ref.IsReverse() {
			continue
		}
		for _, l := range ln.resolveFrom(ref, position) {
			ln.noteName(l)
			if len(l.positions) > 0 {
				item.BlocksInWords = append(item.BlocksInWords, l.text)
			}
			for _, other := range l.positions {
				ln.addInWords(other, []link{{text: item.ID, positions: []int{position}, kind: byGroup}})
			}
		}
	}
}

// readStatement applies a line such as "T003 depends on T001".
func (ln linker) readStatement(s wording.Statement) {
	if s.Who == "" {
		return
	}
	for _, who := range ln.resolve(s.Who, wording.InPassing, -1) {
		ln.noteName(who)
		for _, position := range who.positions {
			links := slices.DeleteFunc(ln.resolve(s.Text, s.Certainty, position), isProse)
			for i := range links {
				// Those that the line speaks of together do not wait for each other.
				links[i].positions = slices.DeleteFunc(slices.Clone(links[i].positions), func(other int) bool { return slices.Contains(who.positions, other) })
			}
			if !s.IsReverse() {
				ln.addInWords(position, links)
				continue
			}
			for _, l := range links {
				ln.noteName(l)
				for _, other := range l.positions {
					ln.addInWords(other, []link{{text: ln.Items[position].ID, positions: []int{position}, kind: byGroup}})
				}
			}
		}
	}
}

// noteName remembers that items are referred to by something in their subject, which an edit must then keep.
func (ln linker) noteName(l link) {
	if l.kind == byID || l.kind == byGroup {
		return
	}
	for _, position := range l.positions {
		ln.Items[position].CalledBySubject = true
	}
}

// setBlockedBy gives an item its ids, and reports the dependencies that name nothing.
func (ln linker) setBlockedBy(position int) {
	item := ln.Items[position]
	if position > 0 && item.namesTheSame(ln.Items[position-1]) {
		item.BlockedBy = slices.Clone(ln.Items[position-1].BlockedBy)
	} else {
		item.BlockedBy = ln.namedBy(item)
	}
	for _, l := range item.links {
		if l.outcome != found {
			ln.reportUnknown(item, l)
		}
	}
	if item.IsHeld() && item.Held.Reason == prd.UnknownStatus {
		ln.Problems = append(ln.Problems, prd.Problem{
			Kind: prd.OddStatus, File: item.Held.File, Line: item.Held.Line, Item: item.ID,
			Cause: fmt.Sprintf("%s has the status %.80q, which is not known, so it is held", item.ID, item.Held.Word),
		})
	}
}

// namesTheSame reports whether two items have the same dependencies, as those under one heading often do.
func (it *Item) namesTheSame(other *Item) bool {
	return slices.Equal(it.blockers, other.blockers) && slices.EqualFunc(it.links, other.links, func(a, b link) bool {
		return a.text == b.text && a.outcome == b.outcome && a.kind == b.kind && slices.Equal(a.positions, b.positions)
	})
}

// namedBy lists the ids that an item's dependencies name.
func (ln linker) namedBy(item *Item) []string {
	var ids []string
	for _, l := range item.links {
		ln.noteName(l)
		var named []*Item
		for _, other := range l.positions {
			named = append(named, ln.Items[other])
		}
		if l.kind == byGroup || l.kind == byTag {
			named = Wanted(named)
		}
		for _, other := range named {
			ids = append(ids, other.ID)
		}
		if l.outcome == dangling || l.outcome == mistyped {
			ids = append(ids, l.text)
		}
	}
	return prose.Unique(append(ids, item.blockers...))
}

// Wanted returns what it means to wait for a whole phase: its items that are not cancelled or put off, unless all are.
func Wanted(members []*Item) []*Item {
	wanted := slices.DeleteFunc(slices.Clone(members), func(it *Item) bool { return it.IsSetAside() && !it.IsSuperseded() })
	if len(wanted) == 0 {
		return members
	}
	return wanted
}

func (ln linker) reportUnknown(item *Item, l link) {
	switch {
	case item.WholeFile && l.outcome != unsure && !item.IsSetAside():
		ln.report(prd.Invalid, item, "%s depends on %q, which names no plan", item.ID, l.text)
	case item.Done() || item.IsSetAside():
	case l.outcome == unsure:
		ln.report(prd.Remark, item, "%s does not wait for %.80q, which names no item and reads like a remark", item.ID, l.text)
	case item.TakesForDone(l.text):
		ln.report(prd.Deleted, item, "%s waits for %q, which is not in the plan and so counts as done", item.ID, l.text)
	case l.outcome == mistyped && !strings.HasPrefix(l.text, "#"):
		ln.report(prd.Invalid, item, "%s depends on %.80q, which names no item, so it cannot start", item.ID, l.text)
	default:
		ln.report(prd.Unresolved, item, "%s depends on %.80q, which names no item, so it cannot start", item.ID, l.text)
	}
}

func (ln linker) report(kind prd.ProblemKind, item *Item, format string, args ...any) {
	ln.Problems = append(ln.Problems, item.Problem(kind, format, args...))
}
