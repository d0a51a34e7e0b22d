package source

import (
	"strings"

	"gitgm/gates/internal/code/language"
)

// tag is a start tag or an end tag in a component's markup.
type tag struct {
	name       string
	start      int
	attributes map[string]string
	selfClosed bool
}

func (t tag) has(names language.Words) bool {
	for name := range t.attributes {
		if names.Has(name) {
			return true
		}
	}
	return false
}

const blanks = " \t\n\r\f"

// tag reads from < to >. One that is half written ends where the next starts.
func (s *markupScanner) tag() tag {
	t := tag{start: s.pos, attributes: map[string]string{}}
	s.pos++
	if s.peek(0) == '/' {
		s.pos++
	}
	t.name = s.takeUntil(blanks + "/<>")
	for s.skipBlanks(); s.pos < len(s.text) && s.peek(0) != '<'; s.skipBlanks() {
		switch c := s.peek(0); {
		case c == '>':
			t.selfClosed = s.peek(-1) == '/'
			s.pos++
			return t
		case c == '{' && s.kind != language.Mustaches:
			s.expression()
		case c == '/':
			s.pos++
		default:
			name := s.takeUntil(blanks + "=/<>")
			t.attributes[name] = s.attributeValue()
		}
	}
	return t
}

func (s *markupScanner) skipBlanks() { s.pos = len(s.text) - len(strings.TrimLeft(s.rest(), blanks)) }

func (s *markupScanner) takeUntil(stops string) string {
	from := s.pos
	s.skipUntil(stops)
	return s.text[from:s.pos]
}

// attributeValue reads what follows an attribute's name. A value in braces keeps them.
func (s *markupScanner) attributeValue() string {
	s.skipBlanks()
	if s.peek(0) != '=' {
		return ""
	}
	s.pos++
	s.skipBlanks()
	from := s.pos
	switch c := s.peek(0); {
	case c == '"', c == '\'':
		return s.quotedValue()
	case c == '{' && s.kind != language.Mustaches:
		s.expression()
	case c == '`' && s.kind == language.Nested:
		s.pass()
	default:
		s.skipUntil(blanks + ">")
	}
	return s.text[from:s.pos]
}

func (s *markupScanner) quotedValue() string {
	stops := s.rest()[:1]
	if s.kind == language.Blocks {
		stops += "{"
	}
	s.pos++
	from := s.pos
	for s.skipUntil(stops); s.peek(0) == '{'; s.skipUntil(stops) {
		s.expression()
	}
	value := s.text[from:s.pos]
	s.pos = min(s.pos+1, len(s.text))
	// A quote that was left open seems to end at one in the script below.
	endsWell := strings.IndexByte(blanks+"/>", s.peek(0)) >= 0
	if !endsWell && s.retries > 0 && strings.Contains(value, "\n<script") {
		s.retries--
		s.pos = lineEnd(s.text, from)
	}
	return value
}
