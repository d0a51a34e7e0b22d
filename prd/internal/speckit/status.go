package speckit

import (
	"slices"
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/statusword"
	"gitgm/prd/lazy"
	"gitgm/prd/prose"
)

// statusSign matches the signs that people put on a heading in place of a tick.
var statusSign = lazy.Pattern(`\s*([✅✓✔☑🚧🔄❌⛔🚫⏸⏳]\x{fe0f}?|⚠\x{fe0f}?$)`)

// readStatus goes by the task's boxes, which are what spec-kit ticks, and by its heading if it has none.
func (t *task) readStatus() {
	entries := slices.DeleteFunc(slices.Clone(t.entries), func(e *entry) bool { return e.box == nil })
	if len(entries) == 0 {
		entries = t.entries[:1]
	}
	t.Status = prd.Completed
	for _, e := range entries {
		mark := e.mark()
		status, reason := statusword.Parse(mark)
		if status != prd.Completed {
			t.Status = status
		}
		if reason != "" {
			t.Holds = append(t.Holds, parsed.StatusHold(prd.Hold{Reason: reason, Word: mark, Line: e.section.Line}))
		}
		if hold, held := e.holdInText(); held {
			t.Inherit(hold)
		}
	}
	if t.entries[0].box == nil {
		t.Subject = strings.TrimSpace(statusSign().ReplaceAllString(t.Subject, ""))
	}
}

// mark returns what says how far an entry has come, or "".
func (e *entry) mark() string {
	if e.box != nil {
		return "[" + e.box.Mark + "]"
	}
	if match := statusSign().FindStringSubmatch(e.section.Title); match != nil {
		return match[1]
	}
	for _, tag := range e.tags {
		if status, _ := statusword.Lookup(tag); status != "" || strings.EqualFold(tag, "x") {
			return tag
		}
	}
	for _, line := range e.section.Lines {
		if name, value, _ := strings.Cut(prose.Plain(line.Text), ":"); strings.EqualFold(name, "status") {
			return strings.TrimSpace(value)
		}
	}
	return ""
}

// holdInText finds a task that is commented out, struck through, or has a remark such as "(deferred)".
func (e *entry) holdInText() (prd.Hold, bool) {
	text := e.section.Title
	line := e.section.Line
	switch {
	case e.box != nil && e.box.CommentedOut:
		return prd.Hold{Reason: prd.Deferred, Word: "<!--", Line: line}, true
	case e.isStruck:
		return prd.Hold{Reason: prd.Cancelled, Word: text, Line: line}, true
	}
	hold, held := statusword.HoldInTitle(text, line)
	// A word in quotes is a value of the software's.
	return hold, held && !strings.ContainsAny(hold.Word[:1], `"'`)
}
