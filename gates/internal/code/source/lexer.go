package source

import (
	"slices"
	"strings"
	"sync"
)

type byteClass uint8

const (
	letter byteClass = 1 << iota
	digit
	sigil // starts a word, and cannot continue one
	space
	quoteMark
	trigger
)

func (s *syntax) classify() {
	for c := range 256 {
		switch {
		case c >= 0x80, c == '_', 'a' <= c|0x20 && c|0x20 <= 'z':
			s.classes[c] = letter
		case '0' <= c && c <= '9':
			s.classes[c] = digit
		case c <= ' ':
			s.classes[c] = space
		}
	}
	for _, c := range []byte(s.Sigils) {
		s.classes[c] |= sigil
	}
	if s.jsx {
		s.classes['$'] = letter
	}
	for _, q := range s.Quotes {
		s.classes[q.Open[0]] |= quoteMark
	}
	for _, c := range []byte(s.triggers) {
		s.classes[c] |= trigger
	}
}

// scratchTokens lends a slice to grow in, so that a file's tokens take one allocation of the right size.
var scratchTokens = sync.Pool{New: func() any { return new([]Token) }}

// position turns rising offsets into lines and columns.
type position struct {
	line      int32
	lineStart int
	lineEnd   int // offset of the line's newline, or of the text's end
}

func startOf(text string) position { return position{line: 1, lineEnd: lineEnd(text, 0)} }

func (p *position) advance(text string, offset int) {
	for offset > p.lineEnd {
		p.line++
		p.lineStart = p.lineEnd + 1
		p.lineEnd = lineEnd(text, p.lineStart)
	}
}

func lineEnd(text string, from int) int {
	if n := strings.IndexByte(text[from:], '\n'); n >= 0 {
		return from + n
	}
	return len(text)
}

// stream collects the tokens and comments of a text.
type stream struct {
	text     string
	tokens   []Token
	comments []Comment
	position
}

func newStream(text string) stream {
	return stream{text: text, tokens: *scratchTokens.Get().(*[]Token), position: startOf(text)}
}

func (s *stream) finish() ([]Token, []Comment) {
	tokens := slices.Clone(s.tokens)
	scratch := s.tokens[:0]
	scratchTokens.Put(&scratch)
	return tokens, s.comments
}

func (s *stream) add(kind TokenKind, from, to int) {
	s.advance(s.text, from)
	s.tokens = append(s.tokens, Token{Text: s.text[from:to], Line: s.line, Column: int32(from - s.lineStart), Kind: kind})
}

func (s *stream) addComment(from, to int) {
	s.advance(s.text, from)
	line := s.line
	s.advance(s.text, to)
	s.comments = append(s.comments, Comment{Text: s.text[from:to], Line: line, EndLine: s.line, Next: int32(len(s.tokens))})
}

type lexer struct {
	stream
	*syntax
	pos      int
	depth    int
	heredocs []string // the words that end the here-documents opened on this line
	branches []int    // for each open #if, the index of its first token
	markup   bool     // "<" may start a JSX element
	retries  int      // how many more wrong guesses may be taken back; this keeps the time linear
}

const maxRetries = 64

func lex(text string, s *syntax, markup bool) ([]Token, []Comment) {
	l := lexer{stream: newStream(text), syntax: s, markup: markup, retries: maxRetries}
	if strings.HasPrefix(text, "#!") && !strings.HasPrefix(text, "#![") {
		l.pos = lineEnd(text, 0)
	}
	if s.InPage && strings.Contains(text, "<?") {
		l.skipMarkup()
	}
	for l.pos < len(text) {
		l.step()
	}
	return l.finish()
}

// step reads white space, a comment or a token.
func (l *lexer) step() {
	c := l.text[l.pos]
	class := l.classes[c]
	switch {
	case class&trigger != 0 && l.special(l):
	case class&space != 0:
		for l.pos++; l.pos < len(l.text) && l.classes[l.text[l.pos]] == space; {
			l.pos++
		}
	case class&(letter|sigil) != 0:
		l.word()
	case class&digit != 0:
		l.number()
	case class&quoteMark != 0 && l.quoted(l.pos):
	case c == '#' && l.HashComments, c == '/' && l.SlashComments && l.peek(1) == '/':
		l.comment(lineEnd(l.text, l.pos))
	case c == '/' && l.SlashComments && l.peek(1) == '*':
		l.blockComment()
	case c == '/' && l.regexps && l.regexp():
	case c == '<' && l.markup && l.element():
	case c == '\\' && l.peek(1) == '\n':
		l.pos++
	default:
		l.emit(Operator, l.pos+operatorLength(l.rest()))
	}
}

func (l *lexer) rest() string { return l.text[l.pos:] }

func (l *lexer) peek(ahead int) byte {
	if at := l.pos + ahead; at >= 0 && at < len(l.text) {
		return l.text[at]
	}
	return 0
}

func (l *lexer) last() Token {
	if len(l.tokens) == 0 {
		return Token{Kind: Operator}
	}
	return l.tokens[len(l.tokens)-1]
}

func (l *lexer) emit(kind TokenKind, end int) {
	end = min(end, len(l.text))
	l.add(kind, l.pos, end)
	l.pos = end
}

func (l *lexer) comment(end int) {
	l.addComment(l.pos, end)
	l.pos = end
}

// past returns the offset after the next mark, or the text's end.
func (l *lexer) past(from int, mark string) int {
	if n := strings.Index(l.text[from:], mark); n >= 0 {
		return from + n + len(mark)
	}
	return len(l.text)
}

func (l *lexer) blockComment() {
	end := l.past(l.pos+2, "*/")
	for from, open := l.pos+2, 0; l.NestedComments && end < len(l.text); open-- {
		open += strings.Count(l.text[from:max(from, end-2)], "/*")
		if open == 0 {
			break
		}
		from = end
		end = l.past(end, "*/")
	}
	l.comment(end)
}

func (l *lexer) wordEnd(from int) int {
	for from < len(l.text) && l.classes[l.text[from]]&(letter|digit) != 0 {
		from++
	}
	return from
}

func (l *lexer) word() {
	end := l.wordEnd(l.pos + 1)
	if end < len(l.text) {
		next := l.text[end]
		if l.classes[next]&quoteMark != 0 && l.stringPrefixes[l.text[l.pos:end]] && l.quoted(end) {
			return
		}
		endsInMark := l.endBlocks && (next == '?' || next == '!') // empty?
		if endsInMark && l.peek(end-l.pos+1) != '=' {
			end++
		}
	}
	kind := Identifier
	if l.keywords[l.text[l.pos:end]] && !l.namesMember(end) {
		kind = Keyword
	}
	l.emit(kind, end)
}

// namesMember reports whether the word that ends here is a member or a key, whatever its spelling.
func (l *lexer) namesMember(end int) bool {
	switch l.last().Text {
	case ".", "?.", "&.":
		return true
	case "->", "::":
		return l.InPage
	}
	return l.endBlocks && strings.HasPrefix(l.text[end:], ":") && !strings.HasPrefix(l.text[end:], "::")
}

func (l *lexer) number() {
	end := l.wordEnd(l.pos)
	for end+1 < len(l.text) && l.classes[l.text[end+1]]&digit != 0 {
		c := l.text[end]
		isSign := c == '-' || c == '+'
		exponent := isSign && l.text[end-1]|0x20 == 'e' && l.peek(1)|0x20 != 'x'
		separator := c == '\'' && l.TypeBeforeName // 1'000
		if c != '.' && !exponent && !separator {
			break
		}
		end = l.wordEnd(end + 1)
	}
	l.emit(Number, end)
}

func operatorLength(rest string) int {
	if len(rest) < 2 || strings.IndexByte("=.<>&|?:+-*/~", rest[1]) < 0 {
		return 1
	}
	switch rest[:min(3, len(rest))] {
	case "===", "!==", "...", "<<=", ">>=", "**=", "&&=", "||=", "??=", "<=>", "//=", "..=", "..<":
		return 3
	}
	switch rest[:2] {
	case "==", "!=", "<=", ">=", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", ":=",
		"<<", ">>", "=>", "->", "::", "?.", "??", "**", "//", "..", "=~", "&.":
		return 2
	}
	return 1
}

// expectsValue reports whether an operand comes next, where "/" and "<" are no operators.
func (l *lexer) expectsValue() bool {
	last := l.last()
	switch last.Text {
	case ")", "]", "++", "--", "this", "self", "super", "true", "false", "null", "end", "def":
		return false
	case "}":
		l.advance(l.text, l.pos)
		return last.Line < l.line
	case "!": // after a value, TypeScript's assertion
		return l.peek(-1) == '!'
	}
	return last.Kind == Operator || last.Kind == Keyword
}
