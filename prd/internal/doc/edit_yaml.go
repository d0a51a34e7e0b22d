package doc

import (
	"errors"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// YAML edits YAML text. In block style only the lines of the edited value
// change. In flow style the document is written anew, with its comments.
type YAML struct{}

// Set gives a key of a map a value. at is the key's index, or -1 to add it.
func (YAML) Set(text string, object *Node, at int, field Field) (string, error) {
	if at >= 0 && object.Keys[at].Line < object.Line {
		at = -1 // the key was merged in from an anchor, which others share
	}
	if object.Flow {
		return rewrite(text, object, func(y *yaml.Node) {
			for i := 0; i < len(y.Content) && at >= 0; i += 2 {
				if y.Content[i].Value == object.Keys[at].Text {
					y.Content[i+1] = restyle(yamlValue(field.Value), y.Content[i+1])
					return
				}
			}
			y.Content = append(y.Content, yamlMap(field).Content...)
		})
	}
	lines := splitLines(text)
	if len(object.Keys) == 0 {
		return splice(lines, len(lines), len(lines), yamlMap(field), "", "")
	}
	key := object.Keys[len(object.Keys)-1]
	indent := strings.Repeat(" ", key.Column-1)
	if at < 0 {
		end := blockEnd(lines, key.Line-1, len(indent), true)
		return splice(lines, end, end, yamlMap(field), indent, indent)
	}
	start := object.Keys[at].Line - 1
	end := blockEnd(lines, start, len(indent), true)
	if len(lines[start]) < len(indent) {
		return "", errLayout
	}
	pair := yamlMap(field)
	var old yaml.Node
	if yaml.Unmarshal([]byte(indent+strings.Join(lines[start:end], "")[len(indent):]), &old) == nil && len(old.Content) > 0 && len(old.Content[0].Content) == 2 {
		was := old.Content[0].Content
		pair.Content = []*yaml.Node{was[0], restyle(pair.Content[1], was[1])}
	}
	return splice(lines, start, end, pair, lines[start][:len(indent)], indent)
}

var errLayout = errors.New("its YAML is laid out in a way that cannot be edited safely")

// Append adds a map to a list. A nil list stands for a file with no value yet.
func (YAML) Append(text string, list *Node, fields []Field) (string, error) {
	lines := splitLines(text)
	added := &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{yamlMap(fields...)}}
	if list == nil {
		return splice(lines, len(lines), len(lines), added, "", "")
	}
	if list.Flow || len(list.Values) == 0 {
		return rewrite(text, list, func(y *yaml.Node) {
			if len(y.Content) == 0 {
				y.Kind = yaml.SequenceNode
				y.Tag = ""
				y.Value = ""
				y.Style = 0
			}
			y.Content = append(y.Content, added.Content...)
		})
	}
	start, end := memberLines(lines, list, len(list.Values)-1)
	indent := strings.Repeat(" ", indentOf(lines[start]))
	if start > 0 && lines[start-1] == "\n" && len(list.Values) > 1 {
		lines = slices.Insert(lines, end, "\n")
		end++
	}
	return splice(lines, end, end, added, indent, indent)
}

// Delete takes a member out of a list or a map.
func (YAML) Delete(text string, parent *Node, i int) (string, error) {
	if parent.Flow {
		return rewrite(text, parent, func(y *yaml.Node) {
			if size := len(y.Content) / len(parent.Values); size > 0 {
				y.Content = slices.Delete(y.Content, i*size, (i+1)*size)
			}
		})
	}
	lines := splitLines(text)
	start, end := memberLines(lines, parent, i)
	blankAbove := start > 0 && lines[start-1] == "\n"
	blankBelow := end == len(lines) || lines[end] == "\n"
	if blankAbove && blankBelow {
		start--
	}
	return strings.Join(slices.Delete(lines, start, end), ""), nil
}

// splitLines keeps each line's end, and gives the last line one.
func splitLines(text string) []string {
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += "\n"
	}
	return slices.Collect(strings.Lines(text))
}

// memberLines returns the lines that a member of a block list or map takes up.
func memberLines(lines []string, parent *Node, i int) (start, end int) {
	if parent.Kind == Map {
		start = parent.Keys[i].Line - 1
		return start, blockEnd(lines, start, indentOf(lines[start]), true)
	}
	start = min(parent.Values[i].Line, len(lines)) - 1
	for start > 0 && !strings.HasPrefix(strings.TrimSpace(lines[start]), "-") {
		start--
	}
	return start, blockEnd(lines, start, indentOf(lines[start]), false)
}

// blockEnd returns the line after the last that belongs to the one at start. A
// key's list may stand at the key's own indent.
func blockEnd(lines []string, start, indent int, isKey bool) int {
	end := start + 1
	for i := end; i < len(lines); i++ {
		content := strings.TrimSpace(lines[i])
		depth := indentOf(lines[i])
		isKeysList := isKey && depth == indent && strings.HasPrefix(content, "- ")
		switch {
		case content == "" || content[0] == '#' && depth <= indent:
		case depth > indent || isKeysList:
			end = i + 1
		default:
			return end
		}
	}
	return end
}

// splice puts a value in place of some lines. first goes before its first line,
// and indent before the others.
func splice(lines []string, start, end int, y *yaml.Node, first, indent string) (string, error) {
	text, err := encodeYAML(y)
	added := splitLines(text)
	for i := range added {
		if added[i] != "\n" {
			added[i] = first + added[i]
		}
		first = indent
	}
	return strings.Join(slices.Concat(lines[:start], added, lines[end:]), ""), err
}

// rewrite changes the value that stands where n does, and writes the document.
func rewrite(text string, n *Node, change func(*yaml.Node)) (string, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return "", err
	}
	var found *yaml.Node
	for todo := slices.Clone(document.Content); len(todo) > 0; todo = todo[1:] {
		if y := todo[0]; y.Line == n.Line && y.Column == n.Column {
			found = y
		}
		todo = append(todo, todo[0].Content...)
	}
	if found == nil {
		return "", errLayout
	}
	change(found)
	return encodeYAML(&document)
}

func encodeYAML(y *yaml.Node) (string, error) {
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(y), encoder.Close())
	return out.String(), err
}

// restyle gives a new value the comments and the style of the old one.
func restyle(value, old *yaml.Node) *yaml.Node {
	value.HeadComment = old.HeadComment
	value.LineComment = old.LineComment
	value.FootComment = old.FootComment
	value.Anchor = old.Anchor
	takesAnyStyle := value.Style == 0 && value.Tag == old.Tag
	if value.Kind == old.Kind && (value.Kind == yaml.SequenceNode || takesAnyStyle) {
		value.Style = old.Style
	}
	for i, element := range value.Content {
		if at := slices.IndexFunc(old.Content, func(y *yaml.Node) bool { return y.Value == element.Value }); at >= 0 {
			value.Content[i] = old.Content[at]
		}
	}
	return value
}

func yamlMap(fields ...Field) *yaml.Node {
	y := &yaml.Node{Kind: yaml.MappingNode}
	for _, field := range fields {
		y.Content = append(y.Content, yamlValue(field.Key), yamlValue(field.Value))
	}
	return y
}

func yamlValue(value any) *yaml.Node {
	var y yaml.Node
	_ = y.Encode(value) // strings and bools cannot fail
	if y.Kind == yaml.SequenceNode {
		y.Style = yaml.FlowStyle
	}
	return &y
}

// Parse is [ParseYAML].
func (YAML) Parse(text string) (*Node, error) { return ParseYAML(text) }
