package doc

import (
	"slices"
	"strings"

	"gitgm/gitops/alnum"
)

// LooseList recovers records from text that was meant to be YAML. A record
// starts at "- key:", and takes the keys that follow however they are indented.
// The result maps the name above each run of records, or else "items", to its
// list. Once records have begun, only one of the folded names starts a new run.
func LooseList(text string, names ...string) *Node {
	r := looseReader{root: &Node{Kind: Map}, names: names, section: "items", dash: -1}
	r.read(text)
	return r.root
}

// LooseMap recovers the keys of one record.
func LooseMap(text string) *Node {
	r := looseReader{record: &Node{Kind: Map}}
	r.read(text)
	return r.record
}

type looseReader struct {
	root    *Node // nil when there is only one record
	names   []string
	section string
	heading bool // the last key named a section
	record  *Node
	dash    int // the indent of the record's dash

	value  *Node    // of the last key
	indent int      // of the last key
	open   bool     // nothing followed the last key's colon
	block  bool     // its value is a | or > block
	nested bool     // its value holds keys of its own
	more   []string // further lines of its latest scalar
}

func (r *looseReader) read(text string) {
	text = strings.NewReplacer("\t", "  ", noBreakSpace, " ").Replace(text)
	for i, line := range strings.Split(text, "\n") {
		indent := indentOf(line)
		content := strings.TrimSpace(line)
		switch {
		case r.block && (content == "" || indent > r.indent):
			r.more = append(r.more, content)
		case !isBlankOrComment(content) && content != "---" && !isFence(content):
			r.line(content, indent, i+1)
		}
	}
	r.flush()
}

func (r *looseReader) line(content string, indent, number int) {
	rest, dashed := strings.CutPrefix(content+" ", "- ")
	rest = strings.TrimSpace(rest)
	key, value, isKey := cutKey(rest)
	// A key's list may stand at the key's own indent.
	isFlushList := dashed && indent == r.indent && indent > r.dash
	inside := r.open && (indent > r.indent || isFlushList)
	mayOpenRecord := dashed && (isKey || rest == "")
	switch {
	case mayOpenRecord && r.startsRecord(key, indent, inside):
		r.start(indent, number)
		if isKey {
			r.key(key, value, indent+len(content)-len(rest), number)
		}
	case dashed && r.open:
		r.flush()
		if len(r.value.Values) == 0 && Fold(key) == "id" {
			r.nested = true
		}
		r.value.Kind = List
		r.value.Values = append(r.value.Values, looseValue(rest, number))
	case dashed || !isKey || inside && r.continuesValue(indent):
		if inside && isKey && !dashed {
			r.nested = true
		}
		r.more = append(r.more, content)
	default:
		heading := value == "" && r.namesList(key, indent)
		if heading {
			r.section = key
		}
		if r.root != nil && Fold(key) == "id" && r.record.Index("id") >= 0 {
			r.start(r.dash, number)
		}
		r.key(key, value, indent, number)
		r.heading = heading
	}
}

// continuesValue reports whether a key under the last one is a part of its value, and not a badly indented neighbour.
func (r *looseReader) continuesValue(indent int) bool {
	return r.nested || r.value.Kind == Null || indent > r.indent+2
}

// namesList reports whether a key with no value starts a new run of records.
func (r *looseReader) namesList(key string, indent int) bool {
	if r.root == nil {
		return false
	}
	isAboveRecords := r.record == nil && indent == 0
	return isAboveRecords || indent <= max(r.dash, 0) && slices.Contains(r.names, Fold(key))
}

func (r *looseReader) startsRecord(key string, indent int, inside bool) bool {
	switch {
	case r.root == nil:
		return false
	case r.record == nil || r.heading:
		return true
	case Fold(key) == "id":
		if !inside || indent <= r.dash {
			return true
		}
		return !r.nested && len(r.value.Values) > 0 // it follows a list of plain values
	}
	if indent > r.dash {
		return false
	}
	return !r.open || r.record.Index(Fold(key)) >= 0 || key == ""
}

func (r *looseReader) start(dash, number int) {
	r.flush()
	if last := len(r.root.Keys) - 1; last < 0 || r.root.Keys[last].Text != r.section {
		r.root.put(scalar(r.section, number), &Node{Kind: List, Line: number})
	}
	r.record = &Node{Kind: Map, Line: number}
	r.dash = dash
	r.value = nil
	r.open = false
	r.heading = false
	list := r.root.Values[len(r.root.Values)-1]
	list.Values = append(list.Values, r.record)
}

func (r *looseReader) key(key, value string, indent, number int) {
	r.flush()
	r.indent = indent
	r.open = value == "" || value[0] == '#'
	r.nested = false
	r.block = value != "" && strings.Trim(value, "|>+-0123456789") == "" && strings.ContainsAny(value[:1], "|>")
	r.value = &Node{Line: number}
	if !r.open && !r.block {
		r.value = looseValue(value, number)
	}
	// A line of prose may look like a key, so an earlier value stands.
	const maxKeys = 200
	if r.record != nil && len(r.record.Keys) < maxKeys && len(r.record.Get(Fold(key)).Elements()) == 0 {
		r.record.put(scalar(key, number), r.value)
	}
}

// flush adds the gathered lines to the scalar that they continue.
func (r *looseReader) flush() {
	target := r.value
	more := r.more
	r.more = nil
	r.block = false
	if target == nil || len(more) == 0 {
		return
	}
	if target.Kind == List && len(target.Values) > 0 {
		target = target.Values[len(target.Values)-1]
	}
	text := strings.TrimSpace(target.Text + "\n" + strings.Join(more, "\n"))
	if strings.HasPrefix(text, "[") {
		*target = *looseValue(strings.ReplaceAll(text, "\n", " "), target.Line)
	} else if target.Kind != List {
		target.Kind = Scalar
		target.Text = text
	}
}

// cutKey splits "key: value", where the key is one word.
func cutKey(text string) (key, value string, ok bool) {
	key, value, ok = strings.Cut(text+" ", ": ")
	key = strings.Trim(key, `"' `)
	word := key != "" && !strings.ContainsFunc(key, func(r rune) bool {
		return !alnum.Is(r) && !strings.ContainsRune("_-", r)
	})
	if !ok || !word {
		return "", "", false
	}
	return key, strings.TrimSpace(value), true
}

// looseValue reads a value that stands on one line.
func looseValue(text string, line int) *Node {
	if text != "" && strings.ContainsAny(text[:1], `["'`) && len(text) < 4096 {
		if n, err := ParseYAML(text); err == nil {
			n.Line = line
			return n
		}
	}
	text, _, _ = strings.Cut(text, " #")
	text = strings.TrimSpace(text)
	if text == "null" || text == "~" {
		return &Node{Line: line}
	}
	if !strings.HasPrefix(text, "[") || !strings.HasSuffix(text, "]") {
		return scalar(unquote(text), line)
	}
	list := &Node{Kind: List, Line: line}
	for _, element := range SplitCommas(text[1 : len(text)-1]) {
		list.Values = append(list.Values, scalar(unquote(element), line))
	}
	return list
}

func unquote(text string) string {
	if len(text) > 1 && text[0] == text[len(text)-1] && strings.ContainsAny(text[:1], `"'`) {
		return text[1 : len(text)-1]
	}
	return text
}

// SplitCommas splits text at line ends and at the commas outside any brackets.
func SplitCommas(text string) []string {
	var parts []string
	depth := 0
	start := 0
	for i, r := range text + "\n" {
		switch {
		case strings.ContainsRune("([{", r):
			depth++
		case strings.ContainsRune(")]}", r):
			depth--
		case r == '\n' || r == ',' && depth <= 0:
			if part := strings.TrimSpace(text[start:i]); part != "" {
				parts = append(parts, part)
			}
			start = i + 1
		}
	}
	return parts
}

// LooksLikeYAML tells a YAML list of records from Markdown. It must open as
// YAML does, and hold a record that starts with a key for which known is true.
func LooksLikeYAML(text string, known func(folded string) bool) bool {
	first := true
	for line := range strings.Lines(plainSpaces(text)) {
		content := strings.TrimSpace(line)
		isMarker := content == "---" || content == "-" || strings.HasPrefix(content, "%")
		if isBlankOrComment(content) || isMarker {
			continue
		}
		if _, isBox := parseBox(line); isBox {
			return false
		}
		rest := strings.TrimLeft(content, "-{ \t")
		key, _, isKey := cutKey(rest)
		if first && !isKey {
			return false
		}
		first = false
		opensRecord := rest != content || Fold(key) == "id" || key == "items"
		if isKey && known(Fold(key)) && opensRecord {
			return true
		}
	}
	return false
}
