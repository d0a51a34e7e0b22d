package prd

import (
	"slices"
	"strconv"
	"strings"

	"gitgm/prd/internal/doc"
)

func markOf(status Status) string {
	return map[Status]string{Pending: " ", InProgress: "~", Completed: "x"}[status]
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// withLines returns the text with other lines in place of start to end.
func (d *draft) withLines(start, end int, lines ...string) string {
	return strings.Join(slices.Replace(strings.Split(d.text, "\n"), start, end, lines...), "\n")
}

// withBox adds a box after the last one, or under prose.
func (d *draft) withBox(it Item, fields []doc.Field) string {
	fields = slices.DeleteFunc(fields, func(f doc.Field) bool { return f.Key == "subject" || f.Key == "status" })
	box := doc.Box{Lead: "- ", Mark: markOf(it.Status), Text: oneLine(it.Subject), Extra: doc.JSONObject(fields)}
	if len(d.entries) == 0 {
		return strings.TrimRight(d.text, "\n") + "\n\n" + box.String() + "\n"
	}
	last := d.entries[len(d.entries)-1].box
	for _, e := range d.entries {
		if !e.heldList {
			last = e.box // the last that is not under "Backlog" or the like
		}
	}
	box.Lead = strings.TrimLeft(last.Lead, " \t")
	if number, err := strconv.Atoi(numberPrefix(strings.Replace(box.Lead, ".", " ", 1))); err == nil {
		box.Lead = strconv.Itoa(number+1) + strings.TrimLeft(box.Lead, "0123456789")
	}
	end := last.Line + len(last.Notes)
	return d.withLines(end, end, box.String())
}

// withBoxField changes a box's mark or text, or else its comment.
func (d *draft) withBoxField(e entry, f field) (string, error) {
	box := e.box
	value, _ := f.Value.(string)
	inComment := true
	switch f.Key {
	case "subject":
		box.Text = oneLine(value)
		inComment = false
	case "status":
		var saysAll bool
		box.Mark, saysAll = markFor(value)
		inComment = !saysAll || e.node.Index(statusKeys...) >= 0
	}
	var err error
	switch {
	case !inComment:
	case e.node == nil || len(e.node.Keys) == 0:
		box.Extra = doc.JSONObject([]doc.Field{f.Field})
	default:
		box.Extra, err = doc.JSON{}.Set(box.Extra, e.node, e.node.Index(f.spellings...), f.Field)
	}
	return d.withLines(e.Line-1, e.Line, box.String()), err
}

// markFor returns the mark for a status word, and whether it says all that the word does.
func markFor(word string) (mark string, saysAll bool) {
	status, reason := readStatus(word)
	switch {
	case reason == "":
		return markOf(status), true
	case reason.SetAside():
		return "-", reason == Cancelled
	case reason == NeedsPerson:
		return "?", true
	}
	return "!", reason == Blocked
}
