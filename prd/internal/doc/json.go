package doc

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/scanner"
	"unicode"

	"github.com/tailscale/hujson"

	"gitgm/gitops/jsonc"
)

// ParseJSON reads JSON as people write it, with comments and trailing commas.
// Every node keeps its offsets, so that an edit can leave all other bytes alone.
func ParseJSON(text string) (*Node, error) {
	root, err := jsonc.Parse(jsonc.PlainSpaces(text)) // strings are read from the original
	if err != nil {
		return nil, jsonError(text, err)
	}
	c := jsonConverter{text: text, line: 1}
	return c.convert(&root)
}

func jsonError(text string, err error) *Error {
	if deep, ok := errors.AsType[*jsonc.TooDeepError](err); ok {
		return tooDeep(deep.Line)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		lastLine := lineAt(text, len(strings.TrimRightFunc(text, unicode.IsSpace)))
		return &Error{Line: lastLine, Cause: "the JSON ends before all of its brackets, quotes and comments are closed"}
	}
	line := 1
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d", &line) // it has the line only in its text
	// A string with no closing quote is quoted up to the next one, lines later.
	cause, _, _ := strings.Cut(fmt.Sprint(errors.Unwrap(err)), "\n")
	return &Error{Line: line, Cause: fmt.Sprintf("the JSON has an %.100s", cause)}
}

// jsonConverter makes nodes of values in the order of the text, and counts lines as it goes.
type jsonConverter struct {
	text         string
	offset, line int
}

func (c *jsonConverter) convert(value *hujson.Value) (*Node, error) {
	c.line += strings.Count(c.text[c.offset:value.StartOffset], "\n")
	c.offset = value.StartOffset
	n := &Node{Line: c.line, Start: value.StartOffset, End: value.EndOffset}
	switch inside := value.Value.(type) {
	case *hujson.Array:
		n.Kind = List
		n.Values = make([]*Node, 0, len(inside.Elements))
		for i := range inside.Elements {
			element, err := c.convert(&inside.Elements[i])
			if err != nil {
				return nil, err
			}
			n.Values = append(n.Values, element)
		}
	case *hujson.Object:
		n.Kind = Map
		for i := range inside.Members {
			key, keyErr := c.convert(&inside.Members[i].Name)
			member, err := c.convert(&inside.Members[i].Value)
			if err := cmp.Or(keyErr, err); err != nil {
				return nil, err
			}
			n.put(key, member)
		}
	default:
		return n, n.setLiteral(c.text[n.Start:n.End])
	}
	return n, nil
}

// setLiteral reads a string, a number, true, false or null.
func (n *Node) setLiteral(literal string) error {
	if literal == "null" {
		return nil
	}
	n.Kind = Scalar
	if !strings.Contains(literal, `\`) {
		n.Text = strings.Trim(literal, `"`)
		return nil
	}
	if err := json.Unmarshal([]byte(literal), &n.Text); err != nil {
		return &Error{Line: n.Line, Cause: "the JSON has an " + err.Error()}
	}
	return nil
}

// nextJSONToken returns the first token from an offset on, and where it is.
func nextJSONToken(text string, from int) (token rune, offset int) {
	for offset, token := range jsonc.Tokens(text[from:]) {
		return token, from + offset
	}
	return scanner.EOF, len(text)
}

// commaAfter finds the comma that follows a value which ends at this offset.
func commaAfter(text string, end int) (offset int, found bool) {
	token, offset := nextJSONToken(text, end)
	return offset, token == ','
}

// LooksLikeJSON tells JSON from a checklist or prose that opens with a bracket.
func LooksLikeJSON(text string) bool {
	first, offset := nextJSONToken(text, 0)
	if first != '[' {
		return first == '{'
	}
	second, offset := nextJSONToken(text, offset+1)
	if second == ']' {
		rest, _, _ := strings.Cut(text[offset+1:], "\n")
		return strings.TrimSpace(rest) == ""
	}
	return slices.Contains([]rune{scanner.EOF, scanner.String, '{', '[', '\''}, second)
}
