package doc

import (
	"encoding/json"
	"slices"
	"strings"
)

// Field is a key with a value to write: a string, a []string or a bool.
type Field struct {
	Key   string
	Value any
}

// JSON edits JSON text. Every byte outside the edited value stays.
type JSON struct{}

// Parse is [ParseJSON].
func (JSON) Parse(text string) (*Node, error) { return ParseJSON(text) }

// Set gives a key of an object a value. at is the key's index, or -1 to add it.
func (JSON) Set(text string, object *Node, at int, field Field) (string, error) {
	if at >= 0 {
		old := object.Values[at]
		return text[:old.Start] + jsonValue(field.Value) + text[old.End:], nil
	}
	return insertMember(text, object, func(string) string { return jsonMember(field) }), nil
}

// Append adds an object to a list, laid out as the one before it.
func (JSON) Append(text string, list *Node, fields []Field) (string, error) {
	var last *Node
	if len(list.Values) > 0 {
		last = list.Values[len(list.Values)-1]
	}
	if list.Kind == Null {
		return text[:list.Start] + "[" + JSONObject(fields) + "]" + text[list.End:], nil
	}
	return insertMember(text, list, func(gap string) string {
		lastIsOneLine := last != nil && (len(last.Keys) == 0 || last.Keys[0].Line == last.Line)
		if !strings.HasPrefix(gap, "\n") || lastIsOneLine {
			return JSONObject(fields)
		}
		inner := gap + "  "
		if last != nil {
			inner = gapBefore(text, last.Keys[0].Start)
		}
		return "{" + inner + joinMembers(fields, ","+inner) + gap + "}"
	}), nil
}

// Delete takes a member out of a list or an object, with one of its commas.
func (JSON) Delete(text string, parent *Node, i int) (string, error) {
	start := memberStart(parent, i)
	end := parent.Values[i].End
	if comma, found := commaAfter(text, end); found {
		text = text[:comma] + text[comma+1:]
	} else if i > 0 {
		comma, _ = commaAfter(text, parent.Values[i-1].End)
		text = text[:comma] + text[comma+1:]
		start--
		end--
	}
	leavesNothing := len(parent.Values) == 1 && strings.TrimSpace(text[parent.Start+1:start]) == ""
	if rest := strings.TrimLeft(text[end:], " \t\n"); leavesNothing && rest[0] != '/' {
		return text[:parent.Start+1] + rest, nil
	}
	head := strings.TrimRight(text[:start], " \t")
	if rest := strings.TrimLeft(text[end:], " \t"); strings.HasSuffix(head, "\n") {
		if strings.HasPrefix(rest, "\n") {
			return head + rest[1:], nil
		}
		return text[:start] + rest, nil
	}
	return head + text[end:], nil
}

func memberStart(parent *Node, i int) int {
	if parent.Kind == Map {
		return parent.Keys[i].Start
	}
	return parent.Values[i].Start
}

// gapBefore returns a line end and indent if only those precede the offset on
// its line, and otherwise a space.
func gapBefore(text string, offset int) string {
	head := strings.TrimRight(text[:offset], " \t")
	if !strings.HasSuffix(head, "\n") {
		return " "
	}
	return text[len(head)-1 : offset]
}

// insertMember adds a last member. member is told what will stand before it.
func insertMember(text string, parent *Node, member func(gap string) string) string {
	if len(parent.Values) == 0 {
		line := text[strings.LastIndexByte(text[:parent.Start], '\n')+1:]
		outer := "\n" + line[:indentOf(line)]
		head := strings.TrimRight(text[:parent.End-1], " \t\n")
		return head + outer + "  " + member(outer+"  ") + outer + text[parent.End-1:]
	}
	last := len(parent.Values) - 1
	end := parent.Values[last].End
	gap := gapBefore(text, memberStart(parent, last))
	// A comment after the last member stays with it.
	at := len(strings.TrimRight(text[:parent.End-1], " \t\n"))
	if gap == " " && strings.Contains(text[end:at], "//") {
		gap = "\n"
	}
	if _, found := commaAfter(text, end); found {
		return text[:at] + gap + member(gap) + "," + text[at:]
	}
	return text[:end] + "," + text[end:at] + gap + member(gap) + text[at:]
}

// JSONObject writes fields as an object on one line.
func JSONObject(fields []Field) string { return "{" + joinMembers(fields, ", ") + "}" }

func joinMembers(fields []Field, separator string) string {
	members := make([]string, len(fields))
	for i, field := range fields {
		members[i] = jsonMember(field)
	}
	return strings.Join(members, separator)
}

func jsonMember(field Field) string { return jsonValue(field.Key) + ": " + jsonValue(field.Value) }

func jsonValue(value any) string {
	if list, ok := value.([]string); ok {
		list = slices.Clone(list)
		for i := range list {
			list[i] = jsonValue(list[i])
		}
		return "[" + strings.Join(list, ", ") + "]"
	}
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // a string or a bool cannot fail
	// In a checklist, the JSON stands inside an HTML comment.
	return strings.ReplaceAll(strings.TrimSpace(out.String()), "-->", `--\u003e`)
}
