package tasklist

import (
	"strings"
	"unicode"

	"gitgm/prd/internal/label"
	"gitgm/prd/lazy"
)

// opening matches a task's number, with the emphasis and the signs around it: "1.2", "**3.**", "Task 4:", "2.1a", "T007".
// Chinese and Japanese text may follow with no space.
var opening = lazy.Pattern(`^(\*\*|__)?(?:Task )?(\d+(?:\.\d+)*(?:\.?[a-zA-Z]\d*)?|[A-Z]\d*(?:\.\d+)+|T\d{2,})([.:)]?)(\*\*|__|\\?\*)?[.:]?(?:(?:\s+[-–—])?\s+|([（【\p{Han}]))`)

// star matches Kiro's mark of an optional task, which formatters escape.
var star = lazy.Pattern(`^\\?\*(?:\s+|$)`)

// readTitle takes the star and the number off the box's text.
func (t *Task) readTitle() {
	t.Title = star().ReplaceAllString(t.Text, "")
	t.Starred = t.Title != t.Text
	match := opening().FindStringSubmatch(t.Title)
	if match == nil {
		return
	}
	bold, number, sign, after := match[1], match[2], match[3], match[4]
	rest := match[5] + t.Title[len(match[0]):]
	// "3 retries at most", "2FA for admins" and "1.5 seconds is too slow" have no number.
	isSetOff := sign != "" || after != "" || strings.Contains(number, ".") || strings.Contains(match[0], "T")
	_, labelFields := label.Leading(strings.Fields(strings.TrimRightFunc(number, unicode.IsLetter) + sign + " " + rest))
	if !isSetOff || labelFields == 0 {
		return
	}
	t.Number = number
	t.Title = rest
	if after == "" {
		t.Title = bold + rest
	}
	t.Starred = t.Starred || bold == "" && strings.HasSuffix(after, "*")
}

// NumberIn returns the task's number that a text opens with, such as the 1.2 of "Task 1.2, for the table", or "".
func NumberIn(text string) string {
	written := strings.TrimPrefix(strings.TrimPrefix(text, "Tasks "), "tasks ")
	l, _ := label.Parse(label.Opening(written))
	if l.Loosely().Prefix != "" {
		return ""
	}
	return l.Number
}
