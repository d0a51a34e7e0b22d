package tasklist

import (
	"slices"

	"gitgm/prd"
	"gitgm/prd/internal/checklist"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/statusword"
	"gitgm/prd/lazy"
	"gitgm/prd/prose"
)

var (
	// optionalTask only opens a title: at its end, "(optional)" is as often said of a field or a flag.
	optionalTask    = lazy.Pattern(`(?i)^(?:\(optional\)|\[optional\]|optional:)`)
	optionalHeading = lazy.Pattern(`(?i)[(\[]optional(?:[)\]]|,)|^[\d. ]*optional(?::|$)`)
)

// findHolds gives each task what its words, its headings and its open parents say against starting it.
func (f *File) findHolds() {
	ofHeading := map[*doc.Section][]prd.Hold{}
	for _, t := range f.Tasks {
		box := t.Box
		box.Text = t.Title
		t.holds = slices.DeleteFunc(checklist.HoldsOf(box), namesFeature)
		if word := optionalTask().FindString(prose.Plain(t.Title)); word != "" {
			t.holds = append(t.holds, prd.Hold{Reason: prd.Deferred, Word: word, Line: t.Line})
		}
		if t.Fenced {
			t.holds = append(t.holds, prd.Hold{Reason: prd.Deferred, Word: "```", Line: t.Line})
		}
		if t.Parent != nil && !t.Parent.Ticked() {
			t.holds = append(t.holds, t.Parent.holds...)
			continue
		}
		for _, heading := range headingsAbove(t) {
			if _, known := ofHeading[heading]; !known {
				ofHeading[heading] = f.holdsOfHeading(heading)
			}
			t.holds = slices.Concat(t.holds, ofHeading[heading])
		}
	}
}

func (f *File) holdsOfHeading(heading *doc.Section) []prd.Hold {
	// The file's title names the feature, which may well be "Deferred payments".
	if heading.IsTop() && f.Tasks[0].Section.Within(heading) {
		return nil
	}
	if hold, held := statusword.HoldInTitle(heading.Title, heading.Line); held && !namesFeature(hold) {
		return []prd.Hold{hold}
	}
	if optionalHeading().MatchString(prose.Plain(heading.Title)) {
		return []prd.Hold{{Reason: prd.Deferred, Word: heading.Title, Line: heading.Line}}
	}
	return nil
}

// namesFeature picks "Wishlist" and "Backlog". These files plan one feature and keep no backlog, so that is a part of the product.
func namesFeature(hold prd.Hold) bool {
	return hold.Reason == prd.Backlog && !slices.Contains(prose.LowerWords(hold.Word), "future")
}

// IsDropped reports whether the file sets an open task aside in words, or by striking it out.
func (t *Task) IsDropped() bool {
	return !t.Ticked() && slices.ContainsFunc(t.holds, func(hold prd.Hold) bool { return hold.Reason.SetAside() })
}

// HoldForMark holds the item of a task whose mark means nothing to the tool.
func (t *Task) HoldForMark() {
	hold := prd.Hold{Reason: prd.UnknownStatus, Word: "[" + t.Mark + "]", Line: t.Line}
	t.Item.Holds = append(t.Item.Holds, parsed.StatusHold(hold))
}
