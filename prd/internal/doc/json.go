package doc

import (
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// ParseJSON reads JSON as people write it, with comments and trailing commas.
// Every node keeps its offsets, so that an edit can leave all other bytes alone.
func ParseJSON(text string) (*Node, error) {
	p := jsonParser{text: text, line: 1}
	root, err := p.value(0)
	if err != nil {
		return nil, err
	}
	p.skip()
	if p.at < len(text) {
		return nil, p.expected("the end of the file")
	}
	return root, nil
}

// LooksLikeJSON tells JSON from a checklist or prose that opens with a bracket.
func LooksLikeJSON(text string) bool {
	p := jsonParser{text: text}
	if p.take('{') {
		return true
	}
	if !p.take('[') {
		return false
	}
	if p.take(']') {
		rest, _, _ := strings.Cut(text[p.at:], "\n")
		return strings.TrimSpace(rest) == ""
	}
	return p.at == len(text) || strings.ContainsRune(`{["'`, rune(text[p.at]))
}

type jsonParser struct {
	text     string
	at, line int
}

// skip passes white space and comments.
func (p *jsonParser) skip() {
	for p.at < len(p.text) {
		rest := p.text[p.at:]
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case strings.HasPrefix(rest, "//"):
			comment, _, _ := strings.Cut(rest, "\n")
			size = len(comment)
		case strings.HasPrefix(rest, "/*") && strings.Contains(rest[2:], "*/"):
			size = strings.Index(rest[2:], "*/") + 4
		case !unicode.IsSpace(r):
			return
		}
		p.line += strings.Count(rest[:size], "\n")
		p.at += size
	}
}

func (p *jsonParser) take(c byte) bool {
	p.skip()
	if p.at < len(p.text) && p.text[p.at] == c {
		p.at++
		return true
	}
	return false
}

func (p *jsonParser) expected(what string) error {
	if p.at >= len(p.text) {
		return &Error{Line: lineAt(p.text, len(strings.TrimSpace(p.text))), Cause: "the JSON ends where " + what + " should follow"}
	}
	found, _ := utf8.DecodeRuneInString(p.text[p.at:])
	return &Error{Line: p.line, Cause: fmt.Sprintf("the JSON has %q where %s should be", found, what)}
}

func (p *jsonParser) value(depth int) (*Node, error) {
	p.skip()
	if depth > MaxDepth {
		return nil, tooDeep(p.line)
	}
	n := &Node{Line: p.line, Start: p.at}
	var err error
	switch {
	case p.take('['):
		n.Kind = List
		err = p.members(n, ']', depth)
	case p.take('{'):
		n.Kind = Map
		err = p.members(n, '}', depth)
	case p.take('"'):
		err = p.quoted(n)
	default:
		err = p.word(n)
	}
	n.End = p.at
	return n, err
}

func (p *jsonParser) members(n *Node, closer byte, depth int) error {
	for !p.take(closer) {
		if n.Kind == Map {
			if !strings.HasPrefix(p.text[p.at:], `"`) {
				return p.expected("a key in double quotes")
			}
			key, err := p.value(depth)
			if err != nil {
				return err
			}
			if !p.take(':') {
				return p.expected("a colon")
			}
			n.Keys = append(n.Keys, key)
		}
		value, err := p.value(depth + 1)
		if err != nil {
			return err
		}
		n.Values = append(n.Values, value)
		if !p.take(',') && !strings.HasPrefix(p.text[p.at:], string(closer)) {
			return p.expected(fmt.Sprintf("a comma or %q", closer))
		}
	}
	return nil
}

func (p *jsonParser) quoted(n *Node) error {
	for escaped := false; p.at < len(p.text) && p.text[p.at] != '\n'; p.at++ {
		switch p.text[p.at] {
		case '\\':
			escaped = true
			p.at++
		case '"':
			p.at++
			n.Kind = Scalar
			n.Text = p.text[n.Start+1 : p.at-1]
			if !escaped {
				return nil
			}
			if err := json.Unmarshal([]byte(p.text[n.Start:p.at]), &n.Text); err != nil {
				return &Error{Line: p.line, Cause: "the JSON has an " + err.Error()}
			}
			return nil
		}
	}
	return &Error{Line: p.line, Cause: "a JSON string has no closing quote"}
}

// word reads a number, true, false or null.
func (p *jsonParser) word(n *Node) error {
	word := p.text[p.at:]
	if end := strings.IndexAny(word, ",]}/ \t\n"); end >= 0 {
		word = word[:end]
	}
	if !json.Valid([]byte(word)) {
		return p.expected("a value")
	}
	p.at += len(word)
	if word != "null" {
		n.Kind = Scalar
		n.Text = word
	}
	return nil
}
