package outline

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

var (
	yamlKey    = regexp.MustCompile(`^("[^"]*"|'[^']*'|[^\s"'\[{#&*!|>?-][^#]*?):(?:\s+(.*))?$`)
	yamlAnchor = regexp.MustCompile(`(?:: |- )(&[\w-]+)`)
	// What may follow a key whose value is on the lines below.
	yamlNoValue = regexp.MustCompile(`^(&[\w-]+)?\s*(#.*)?$`)
)

func readYAML(text string) (List, bool) {
	return newList(text, 0, len(text), yamlEntries(text, splitLines(text), "")), true
}

func parsesAsYAML(text string) bool {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document any
		err := decoder.Decode(&document)
		if err != nil {
			return errors.Is(err, io.EOF)
		}
	}
}

func isYAMLItem(l line) bool    { return l.text == "-" || strings.HasPrefix(l.text, "- ") }
func isYAMLComment(l line) bool { return strings.HasPrefix(l.text, "#") }

// yamlEntries reads the keys or the items of one level. The owner is the key that they are the value of.
func yamlEntries(text string, lines []line, owner string) []Entry {
	var entries []Entry
	for len(lines) > 0 {
		own := lines[:yamlExtent(lines)]
		entry := entryOf(text, own)
		switch {
		case isYAMLComment(own[0]):
			entry.Kind = Comment
		case isYAMLItem(own[0]):
			readYAMLItem(&entry, text, own, owner)
		default:
			readYAMLKey(&entry, text, own)
		}
		if entry.Kind != Comment && strings.Contains(entry.Text, "&") {
			for _, match := range yamlAnchor.FindAllStringSubmatch(entry.Text, -1) {
				entry.Names = append(entry.Names, match[1])
			}
		}
		entries = append(entries, entry)
		lines = lines[len(own):]
	}
	return entries
}

// yamlExtent counts the lines of the first entry.
func yamlExtent(lines []line) int {
	first := lines[0]
	if isYAMLComment(first) {
		return runOf(lines, func(l line) bool { return isYAMLComment(l) && !l.afterBlank })
	}
	// A key's items need not be indented.
	holdsItems := !isYAMLItem(first) && yamlKey.MatchString(first.text)
	count := runOf(lines, func(l line) bool {
		return l.indent > first.indent || isYAMLComment(l) || holdsItems && l.indent == first.indent && isYAMLItem(l)
	})
	for count > 1 && isYAMLComment(lines[count-1]) && lines[count-1].indent <= first.indent {
		count--
	}
	return count
}

func readYAMLKey(entry *Entry, text string, lines []line) {
	match := yamlKey.FindStringSubmatch(lines[0].text)
	if match == nil || match[1] == "<<" {
		return
	}
	name := strings.Trim(match[1], `"' `)
	value := match[2]
	entry.Kind = Key
	entry.Names = []string{name}
	entry.SortKey = name
	entry.numbered = entry.Text
	end := entry.end
	switch {
	case yamlNoValue.MatchString(value):
		entry.inner = func() []List {
			return []List{newList(text, lines[0].end, end, yamlEntries(text, lines[1:], name))}
		}
	case strings.HasPrefix(value, "["):
		entry.inner = func() []List { return flowList(text, lines[0].end-len(value), end, name) }
	}
}

func readYAMLItem(entry *Entry, text string, lines []line, owner string) {
	value := strings.TrimLeft(lines[0].text[1:], " ")
	plain, _, _ := strings.Cut(entry.Text[1:], " #")
	entry.SortKey = strings.Trim(plain, `"' `)
	entry.Names = []string{entry.SortKey}
	entry.numbered = entry.Text
	if !isSequence(owner) && !yamlSequenceKeys.Has(owner) && !hasItsPlace(entry.SortKey) {
		entry.Kind = Element
	}
	if !yamlKey.MatchString(value) {
		entry.Label = subjectOf(entry.SortKey)
		return
	}
	// The item is a mapping, whose first key stands after the dash.
	keys := slices.Clone(lines)
	dash := len(lines[0].text) - len(value)
	keys[0] = line{text: value, start: lines[0].start + dash, end: lines[0].end, indent: lines[0].indent + dash}
	entry.Names = []string{entry.Text}
	entry.Label = yamlLabel(keys)
	end := entry.end
	entry.inner = func() []List { return []List{newList(text, keys[0].start, end, yamlEntries(text, keys, ""))} }
}

func yamlLabel(keys []line) string {
	for _, l := range keys {
		match := yamlKey.FindStringSubmatch(l.text)
		if match != nil && l.indent == keys[0].indent && labelKeys.Has(match[1]) {
			return strings.Trim(match[2], `"'`)
		}
	}
	return strings.TrimSpace(keys[0].text)
}

// flowList reads a list in brackets, which Python's tokens fit well enough.
func flowList(text string, start, end int, owner string) []List {
	c, ok := newCode("data.py", text, start, end)
	if !ok {
		return nil
	}
	c.isData = true
	return []List{c.list(c.groupAt(0, elementsOf(owner)))}
}
