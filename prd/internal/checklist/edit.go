package checklist

import (
	"slices"
	"strconv"
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/record"
	"gitgm/prd/internal/statusword"
	"gitgm/prd/prose"
)

var marks = map[prd.Status]string{prd.Pending: " ", prd.InProgress: "~", prd.Completed: "x"}

// Add returns the text with a box after the last one, or under prose.
func (f *File) Add(item prd.Item) (string, error) {
	var comment []doc.Field
	for _, field := range record.NewItemFields(item) {
		if field.Key != "subject" && field.Key != "status" {
			comment = append(comment, field.Field)
		}
	}
	box := doc.Box{Lead: "- ", Mark: marks[item.Status], Text: prose.OneLine(item.Subject), Extra: doc.JSONObject(comment)}
	if len(f.boxes) == 0 {
		return strings.TrimRight(f.text, "\n") + "\n\n" + box.String() + "\n", nil
	}
	last := f.boxes[len(f.boxes)-1]
	for i, other := range f.Items {
		if !other.InHeldList {
			last = f.boxes[i] // the last that is not under "Backlog" or the like
		}
	}
	box.Lead = nextLead(last.Lead)
	end := last.Line + len(last.Notes)
	return f.withLines(end, end, box.String()), nil
}

// nextLead returns the bullet for the box after one with this lead: the same, or the next number.
func nextLead(lead string) string {
	lead = strings.TrimLeft(lead, " \t")
	afterNumber := strings.TrimLeft(lead, "0123456789")
	number, err := strconv.Atoi(strings.TrimSuffix(lead, afterNumber))
	if err != nil {
		return lead
	}
	return strconv.Itoa(number+1) + afterNumber
}

// Set returns the text with a field of the i-th box set: in its mark or its text, or else in its comment.
func (f *File) Set(i int, field record.Field) (string, error) {
	box := f.boxes[i]
	keys := f.Items[i].Keys
	value, _ := field.Value.(string)
	inComment := true
	switch field.Key {
	case "subject":
		box.Text = prose.OneLine(value)
		inComment = false
	case "status":
		var saysAll bool
		box.Mark, saysAll = markFor(value)
		inComment = !saysAll || keys.Index(record.StatusKeys...) >= 0
	}
	var err error
	switch {
	case !inComment:
	case keys == nil || len(keys.Keys) == 0:
		box.Extra = doc.JSONObject([]doc.Field{field.Field})
	default:
		box.Extra, err = doc.JSON{}.Set(box.Extra, keys, keys.Index(field.Spellings...), field.Field)
	}
	return f.withLines(box.Line-1, box.Line, box.String()), err
}

// Delete returns the text without the i-th box and its notes.
func (f *File) Delete(i int) (string, error) {
	box := f.boxes[i]
	return f.withLines(box.Line-1, box.Line+len(box.Notes)), nil
}

// withLines returns the text with other lines in place of start to end.
func (f *File) withLines(start, end int, lines ...string) string {
	return strings.Join(slices.Replace(strings.Split(f.text, "\n"), start, end, lines...), "\n")
}

// markFor returns the mark for a status word, and whether it says all that the word does.
func markFor(word string) (mark string, saysAll bool) {
	status, reason := statusword.Parse(word)
	switch {
	case reason == "":
		return marks[status], true
	case reason.SetAside():
		return "-", reason == prd.Cancelled
	case reason == prd.NeedsPerson:
		return "?", true
	}
	return "!", reason == prd.Blocked
}
