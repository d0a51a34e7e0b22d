package syntax

import (
	"strings"

	"gitgm/gates/internal/code/source"
)

const (
	// maxDepth bounds how deep nodes nest, and so every recursion over them.
	maxDepth = 600
	// stepsPerToken bounds the wrong guesses that are taken back, which keeps the time linear.
	stepsPerToken = 20
	// aString is what peek gives for any string, as the text between tags may look like an operator.
	aString = `"`
)

// scanner reads a range of tokens. Once it has failed it stands at the end, so that every loop stops.
type scanner struct {
	code *source.File
	cursor
	end          int
	depth, steps int
}

// cursor is all that a wrong guess takes back.
type cursor struct {
	pos int
	// cut is how much of the token has been read: ">>" may close two lists of type arguments.
	cut    int
	failed bool
}

func (s *scanner) fail() { s.cursor = cursor{pos: s.end, failed: true} }

func (s *scanner) isDone() bool { return s.pos >= s.end }

func (s *scanner) textAt(i int) string {
	switch {
	case i >= s.end || i < 0:
		return ""
	case s.code.Tokens[i].Kind == source.String:
		return aString
	}
	return s.code.Tokens[i].Text
}

func (s *scanner) peek() string { return s.textAt(s.pos)[s.cut:] }

func (s *scanner) ahead(n int) string { return s.textAt(s.pos + n) }

func (s *scanner) at(text string) bool { return s.peek() == text }

func (s *scanner) isKind(n int, kind source.TokenKind) bool {
	return s.pos+n < s.end && s.code.Tokens[s.pos+n].Kind == kind
}

func (s *scanner) isWord(n int) bool {
	return s.isKind(n, source.Identifier) || s.isKind(n, source.Keyword)
}

func (s *scanner) startsLine(n int) bool { return s.code.StartsLine(s.pos + n) }

// next reads a token, and returns it as written.
func (s *scanner) next() string {
	s.steps--
	if s.isDone() || s.steps < 0 {
		s.fail()
		return ""
	}
	s.pos++
	s.cut = 0
	return s.code.Tokens[s.pos-1].Text
}

func (s *scanner) accept(text string) bool {
	if !s.at(text) {
		return false
	}
	s.next()
	return true
}

// flagIf reads a modifier, if it is there.
func (s *scanner) flagIf(text string, flag Flags) Flags {
	if s.accept(text) {
		return flag
	}
	return 0
}

func (s *scanner) expect(text string) {
	if !s.accept(text) {
		s.fail()
	}
}

func (s *scanner) word() string {
	if !s.isWord(0) {
		s.fail()
	}
	return s.next()
}

// closeAngle reads one ">", which may be the start of a longer token.
func (s *scanner) closeAngle() {
	if len(s.peek()) > 1 && strings.HasPrefix(s.peek(), ">") {
		s.cut++
		return
	}
	s.expect(">")
}

// skipGroup passes over a pair of brackets.
func (s *scanner) skipGroup() {
	closer := s.code.Partner(s.pos)
	if closer < s.pos || closer >= s.end {
		s.fail()
		return
	}
	s.pos = closer + 1
}

// afterGroup is the text that follows the brackets which open here.
func (s *scanner) afterGroup() string { return s.textAt(s.code.After(s.pos)) }

// try keeps what read has read only if that parses, and read agrees.
func (s *scanner) try(read func() bool) bool {
	saved := s.cursor
	if read() && !s.failed {
		return true
	}
	s.cursor = saved
	return false
}

// descend counts a level of recursion, which ascend takes back.
func (s *scanner) descend() {
	s.depth++
	if s.depth > maxDepth {
		s.steps = 0
		s.fail()
	}
}

func (s *scanner) ascend() { s.depth-- }
