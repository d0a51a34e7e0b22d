package speckit

import (
	"slices"
	"strings"
	"unicode"

	"gitgm/prd"
	"gitgm/prd/internal/checklist"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/statusword"
	"gitgm/prd/lazy"
	"gitgm/prd/prose"
)

// statusSign matches the signs that people put at either end of a heading in place of a tick.
// Within it, only a tick is one: a warning sign there stands before a warning.
var statusSign = lazy.Pattern(`(?:^|\s)(✅|^[✓✔☑🚧🔄❌⛔🚫⏸⏳⚠]|[✓✔☑🚧🔄❌⛔🚫⏸⏳⚠]\x{fe0f}?$)\x{fe0f}?`)

// readStatus goes by the task's boxes, which are what spec-kit ticks, and by its heading if it has none.
// It is completed only if all of them say so.
func (t *task) readStatus() {
	entries := slices.DeleteFunc(slices.Clone(t.entries), func(e *entry) bool { return e.box == nil })
	if len(entries) == 0 {
		entries = t.entries[:1]
	}
	t.Status = prd.Completed
	for _, e := range entries {
		mark := e.mark()
		status, reason := parseMark(mark)
		if status != prd.Completed {
			t.Status = status
		}
		if reason != "" {
			t.Holds = append(t.Holds, parsed.StatusHold(prd.Hold{Reason: reason, Word: mark, Line: e.section.Line}))
		}
		for _, hold := range e.holdsInText() {
			t.Inherit(hold)
		}
	}
	if t.entries[0].box == nil {
		t.Subject = strings.TrimSpace(statusSign().ReplaceAllString(t.Subject, ""))
	}
}

// parseMark knows no sign but a tick. spec-kit has none, and other tools disagree on what "[-]" and "[~]" mean.
func parseMark(mark string) (prd.Status, prd.HoldReason) {
	status, reason := statusword.Parse(strings.Trim(mark, "[]"))
	isPlain := reason == "" && status != prd.InProgress
	if isPlain || strings.ContainsFunc(mark, unicode.IsLetter) {
		return status, reason
	}
	return prd.Pending, prd.UnknownStatus
}

// mark returns what says how far an entry has come, or "".
func (e *entry) mark() string {
	if e.box != nil {
		return "[" + e.box.Mark + "]"
	}
	if e.lead != "" {
		return e.lead
	}
	if loc := statusSign().FindStringIndex(e.section.Title); loc != nil {
		// "✅ (partial)" takes its tick back.
		sign := strings.TrimSpace(e.section.Title[loc[0]:loc[1]])
		if remark := e.section.Title[loc[1]:]; loc[0] > 0 && statusword.IsDoubted(remark) {
			return sign + remark
		}
		return sign
	}
	for _, tag := range e.tags {
		if status, _ := statusword.Lookup(tag); status != "" || strings.EqualFold(tag, "x") {
			return tag
		}
	}
	for _, line := range e.body {
		name, value, _ := strings.Cut(prose.Plain(line), ":")
		if e.isHeading && name == "Status" {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// holdsInText finds a task that is commented out, struck through, or has a remark such as "(deferred)".
func (e *entry) holdsInText() []prd.Hold {
	// The lines under a heading are a whole specification, and no remarks.
	box := doc.Box{Line: e.section.Line, Text: e.section.Title, Section: &doc.Section{}}
	if e.box != nil {
		box = *e.box
	}
	return checklist.HoldsOf(box)
}
