package doc

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"

	"gitgm/prd/yamlfault"
)

// ParseYAML reads one valid YAML document, with its aliases written out.
func ParseYAML(text string) (*Node, error) {
	decoder := yaml.NewDecoder(strings.NewReader(text))
	root := &Node{}
	var c converter
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return root, nil
		} else if err != nil {
			return nil, yamlError(text, err)
		}
		if line := misreadLine(document.Content[0], 0); line > 0 {
			return nil, noBreakAt(line)
		}
		n, err := c.convert(document.Content[0], 0, false)
		switch {
		case err != nil:
			return nil, err
		case root.Kind == Null:
			root = n
		case n.Kind != Null:
			return nil, &Error{Line: n.Line, Cause: "a second YAML document starts here"}
		}
	}
}

func yamlError(text string, err error) *Error {
	if noBreak := noBreakError(text); noBreak != nil {
		return noBreak
	}
	line, cause := yamlfault.Find(text, err)
	if yamlfault.IsTooDeep(cause) {
		return tooDeep(line)
	}
	return &Error{Line: line, Cause: "not valid YAML: " + cause}
}

type converter struct{ aliased, aliasedBytes int }

func (c *converter) convert(y *yaml.Node, depth int, inAlias bool) (*Node, error) {
	if depth > MaxDepth {
		return nil, tooDeep(y.Line)
	}
	if inAlias {
		c.aliased++
		c.aliasedBytes += len(y.Value)
		if c.aliased > MaxAliased || c.aliasedBytes > MaxBytes {
			cause := fmt.Sprintf("YAML aliases expand to more than %d values or %d MiB", MaxAliased, MaxBytes>>20)
			return nil, &Error{Line: y.Line, Cause: cause, Limit: true}
		}
	}
	n := &Node{Line: y.Line, Column: y.Column, Flow: y.Style&yaml.FlowStyle != 0}
	switch y.Kind {
	case yaml.AliasNode:
		return c.convert(y.Alias, depth+1, true)
	case yaml.ScalarNode:
		if y.Tag != "!!null" {
			n.Kind = Scalar
			n.Text = y.Value
		}
		return n, nil
	}
	for _, child := range y.Content {
		value, err := c.convert(child, depth+1, inAlias)
		if err != nil {
			return nil, err
		}
		n.Values = append(n.Values, value)
	}
	n.Kind = List
	if y.Kind == yaml.MappingNode {
		return n, n.pairUp()
	}
	return n, nil
}

// pairUp turns a list of keys and values into a map.
func (n *Node) pairUp() error {
	flat := n.Values
	n.Kind = Map
	n.Values = nil
	for i := 0; i < len(flat); i += 2 {
		if flat[i].Text != "<<" {
			continue
		}
		// Merged keys come first, because the last of a repeated key counts.
		for _, merged := range flat[i+1].Elements() {
			if merged.Kind == Map {
				n.Keys = append(append([]*Node{}, merged.Keys...), n.Keys...)
				n.Values = append(append([]*Node{}, merged.Values...), n.Values...)
			}
		}
	}
	hasID := false
	for i := 0; i < len(flat); i += 2 {
		if flat[i].Text == "id" && hasID {
			return &Error{Line: flat[i].Line, Cause: "not valid YAML: a second id in one item, so a dash is missing"}
		}
		hasID = hasID || flat[i].Text == "id"
		n.put(flat[i], flat[i+1])
	}
	return nil
}

// FrontMatter splits Markdown into the YAML between its opening rules and the
// rest. Line numbers hold in the YAML.
func FrontMatter(text string) (front, body string, ok bool) {
	trimmed := strings.TrimLeft(text, " \t\n")
	opening, rest, _ := strings.Cut(trimmed, "\n")
	if strings.TrimSpace(opening) != "---" {
		return "", text, false
	}
	padding := strings.Repeat("\n", lineAt(text, len(text)-len(trimmed)))
	end := 0
	for line := range strings.Lines(rest) {
		if rule := strings.TrimRight(line, " \t\n"); rule == "---" || rule == "..." {
			return padding + rest[:end], rest[end+len(line):], true
		}
		end += len(line)
	}
	return padding + rest, "", true
}

// CutBlock takes the lines indented under a key out of YAML, valid or not, and
// leaves blank lines in their place.
func CutBlock(text, key string) (block, rest string) {
	start := -1
	end := 0
	indent := 0
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		if start < 0 && trimmed == key+":" {
			start = end + len(line)
			indent = indentOf(line)
		} else if start >= 0 && endsBlock(line, indent) {
			break
		}
		end += len(line)
	}
	if start < 0 {
		return "", text
	}
	block = text[start:end]
	return block, text[:start] + strings.Repeat("\n", strings.Count(block, "\n")) + text[end:]
}

// endsBlock reports whether a line is no longer under a key at this indent. A list may stand at the key's own.
func endsBlock(line string, indent int) bool {
	if isBlankOrComment(line) {
		return false
	}
	return indentOf(line) < indent || indentOf(line) == indent && strings.TrimSpace(line)[0] != '-'
}
