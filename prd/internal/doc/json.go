package doc

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
	"text/scanner"
	"unicode"
	"unicode/utf8"

	"github.com/tailscale/hujson"
)

// ParseJSON reads JSON as people write it, with comments and trailing commas.
// Every node keeps its offsets, so that an edit can leave all other bytes alone.
func ParseJSON(text string) (*Node, error) {
	if err := refuseDeepJSON(text); err != nil {
		return nil, err
	}
	root, err := hujson.Parse(forHuJSON(text))
	if err != nil {
		return nil, jsonError(text, err)
	}
	c := jsonConverter{text: text, line: 1}
	return c.convert(&root)
}

// refuseDeepJSON comes first, as hujson has no limit of its own, and would run out of stack.
func refuseDeepJSON(text string) error {
	if strings.Count(text, "[")+strings.Count(text, "{") <= MaxDepth {
		return nil
	}
	depth := 0
	for offset, token := range jsonTokens(text) {
		switch token {
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
		if depth > MaxDepth {
			return tooDeep(lineAt(text, offset))
		}
	}
	return nil
}

// forHuJSON puts plain spaces in place of what JSON forbids and editors leave: a no-break space in an indent,
// a tab in a string. Offsets hold, and strings are read from the original. The last line end closes a comment.
func forHuJSON(text string) []byte {
	data := []byte(text + "\n")
	for i, r := range text {
		isControl := r < ' ' && r != '\n'
		if isControl || r >= utf8.RuneSelf && unicode.IsSpace(r) {
			copy(data[i:], strings.Repeat(" ", utf8.RuneLen(r)))
		}
	}
	return data
}

func jsonError(text string, err error) *Error {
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

// jsonTokens yields each string and each other character of a text, valid or not, with its offset.
// It passes over white space and comments, which are written as Go's are.
func jsonTokens(text string) iter.Seq2[int, rune] {
	return func(yield func(int, rune) bool) {
		var s scanner.Scanner
		s.Init(strings.NewReader(text))
		s.Mode = scanner.ScanStrings | scanner.ScanComments | scanner.SkipComments
		s.Error = func(*scanner.Scanner, string) {} // faults are hujson's to report
		for token := s.Scan(); token != scanner.EOF; token = s.Scan() {
			if !unicode.IsSpace(token) && !yield(s.Offset, token) {
				return
			}
		}
	}
}

// nextJSONToken returns the first token from an offset on, and where it is.
func nextJSONToken(text string, from int) (token rune, offset int) {
	for offset, token := range jsonTokens(text[from:]) {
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
