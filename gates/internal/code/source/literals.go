package source

import (
	"strings"

	"gitgm/gates/internal/code/language"
)

// quoted reads the string whose opening quote is at open. Its prefix starts at l.pos.
func (l *lexer) quoted(open int) bool {
	for _, q := range l.Quotes {
		if !strings.HasPrefix(l.text[open:], q.Open) {
			continue
		}
		if prefix := l.text[l.pos:open]; l.HashComments && strings.ContainsAny(prefix, "fFtT") {
			return l.formatted(open, q)
		}
		l.literal(open+len(q.Open), q)
		return true
	}
	return false
}

// literal reads a string whose content starts at from.
func (l *lexer) literal(from int, q language.Quote) {
	end, closed := l.stringEnd(from, q)
	mayRetry := l.retries > 0 && l.depth == 0
	if !closed && q.Multiline && mayRetry {
		// Half written: the code below it is worth more than the string.
		l.retries--
		end = lineEnd(l.text, from)
	}
	l.emit(String, end)
}

// stringEnd returns the offset after the closing quote, or where the string was cut short.
func (l *lexer) stringEnd(from int, q language.Quote) (end int, closed bool) {
	for i := from; i < len(l.text); i++ {
		switch c := l.text[i]; {
		case q.Code != "" && c == q.Code[0] && strings.HasPrefix(l.text[i:], q.Code):
			if q.Code == "{" && strings.HasPrefix(l.text[i:], "{{") {
				i++
				continue
			}
			i = l.skipCode(i+len(q.Code)-1) - 1
		case c == '\\' && !q.Raw:
			i++
		case c == q.Close[0] && strings.HasPrefix(l.text[i:], q.Close):
			return i + len(q.Close), true
		case c == '\n' && !q.Multiline:
			return i, false
		}
	}
	return len(l.text), false
}

// formatted reads a string with {code} in it, which may hold the string's own quote.
// A format spec is not code, so the plain reading wins when it leaves no brace open.
func (l *lexer) formatted(open int, q language.Quote) bool {
	from := open + len(q.Open)
	end, _ := l.stringEnd(from, q)
	plain := strings.ReplaceAll(l.text[from:end], "{{", "")
	if strings.LastIndexByte(plain, '{') > strings.LastIndexByte(plain, '}') {
		q.Code = "{"
	}
	l.literal(from, q)
	return true
}

// skipCode returns the offset after the interpolation whose bracket is at open.
func (l *lexer) skipCode(open int) int {
	if l.depth >= maxDepth || l.retries <= 0 {
		return open + 1
	}
	saved := *l
	l.pos = open
	closed := l.group()
	end := l.pos
	l.rewind(&saved)
	if !closed {
		l.retries--
		return open + 1
	}
	return end
}

// group reads from the bracket at l.pos to its partner.
func (l *lexer) group() bool {
	opener := l.text[l.pos : l.pos+1]
	closer := string(closerOf(opener[0]))
	l.emit(Operator, l.pos+1)
	l.depth++
	open := 1
	for open > 0 && l.pos < len(l.text) && l.retries > 0 {
		before := len(l.tokens)
		l.step()
		if len(l.tokens) != before+1 {
			continue
		}
		switch l.tokens[before].Text {
		case opener:
			open++
		case closer:
			open--
		}
	}
	l.depth--
	return open == 0
}

// rewind forgets all that was read since saved.
func (l *lexer) rewind(saved *lexer) {
	l.tokens = l.tokens[:len(saved.tokens)]
	l.comments = l.comments[:len(saved.comments)]
	l.pos = saved.pos
	l.position = saved.position
}

// regexp reads /pattern/flags, if a value may stand here and it ends on this line.
func (l *lexer) regexp() bool {
	if !l.expectsValue() {
		return false
	}
	inClass := false
	for i := l.pos + 1; i < min(len(l.text), l.pos+maxRegexp) && l.text[i] != '\n'; i++ {
		switch l.text[i] {
		case '\\':
			i++
		case '[':
			inClass = true
		case ']':
			inClass = false
		case '/':
			if !inClass {
				l.emit(String, l.wordEnd(i+1))
				return true
			}
		}
	}
	return false
}
