package doc

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

// noBreakSpace comes with text that was pasted from a web page. To YAML it is a letter.
const noBreakSpace = "\u00a0"

func plainSpaces(text string) string { return strings.ReplaceAll(text, noBreakSpace, " ") }

func noBreakAt(line int) *Error {
	return &Error{Line: line, Cause: "this line has a no-break space: type a plain one in its place"}
}

// noBreakError names the cause if only its no-break spaces keep a text from parsing. Otherwise it returns nil.
func noBreakError(text string) *Error {
	if !strings.Contains(text, noBreakSpace) || !parsesAsYAML(plainSpaces(text)) {
		return nil
	}
	for i, line := range strings.Split(text, "\n") {
		content := strings.TrimLeft(line, " -")
		if strings.HasPrefix(content, noBreakSpace) || opensWithLostKey(content) {
			return noBreakAt(i + 1)
		}
	}
	return nil
}

func parsesAsYAML(text string) bool {
	var document yaml.Node
	return yaml.Unmarshal([]byte(text), &document) == nil
}

// opensWithLostKey reports whether text opens with a key, and a no-break space after its colon.
func opensWithLostKey(text string) bool {
	key, _, found := strings.Cut(text, ":"+noBreakSpace)
	if !found {
		return false
	}
	_, value, isKey := cutKey(key + ":")
	return isKey && value == ""
}

// misreadLine finds where YAML parsed although a no-break space stands in its syntax: an indent became
// part of a key, or a whole item became one string. It returns 0 if there is no such line.
func misreadLine(y *yaml.Node, depth int) int {
	const itemDepth = 2 // below it, a list holds sentences, which may well open with "Note:"
	if y.Kind == yaml.ScalarNode && y.Style == 0 && depth <= itemDepth && opensWithLostKey(y.Value) {
		return y.Line
	}
	for i, child := range y.Content {
		inMap := y.Kind == yaml.MappingNode
		isKey := inMap && i%2 == 0
		if isKey && child.Style == 0 && strings.HasPrefix(strings.TrimPrefix(child.Value, "-"), noBreakSpace) {
			return child.Line
		}
		if inMap && child.Kind == yaml.ScalarNode {
			continue
		}
		if line := misreadLine(child, depth+1); line > 0 {
			return line
		}
	}
	return 0
}
