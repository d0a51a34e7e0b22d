package source

import "strings"

// quoted reads the string whose opening quote is at open. Its prefix starts at l.pos.
func (l *lexer) quoted(open int) bool {
	for _, q := range l.quotes {
		if !strings.HasPrefix(l.text[open:], q.open) {
			continue
		}
		if prefix := l.text[l.pos:open]; l.hashComments && strings.ContainsAny(prefix, "fFtT") {
			return l.formatted(open, q)
		}
		l.literal(open+len(q.open), q)
		return true
	}
	return false
}

// literal reads a string whose content starts at from.
func (l *lexer) literal(from int, q quote) {
	end, closed := l.stringEnd(from, q)
	if !closed && q.multiline && l.retries > 0 && l.depth == 0 {
		// Half written: the code below it is worth more than the string.
		l.retries--
		end = lineEnd(l.text, from)
	}
	l.emit(String, end)
}

// stringEnd returns the offset after the closing quote, or where the string was cut short.
func (l *lexer) stringEnd(from int, q quote) (end int, closed bool) {
	for i := from; i < len(l.text); i++ {
		switch c := l.text[i]; {
		case q.code != "" && c == q.code[0] && strings.HasPrefix(l.text[i:], q.code):
			if q.code == "{" && strings.HasPrefix(l.text[i:], "{{") {
				i++
				continue
			}
			i = l.skipCode(i+len(q.code)-1) - 1
		case c == '\\' && !q.raw:
			i++
		case c == q.close[0] && strings.HasPrefix(l.text[i:], q.close):
			return i + len(q.close), true
		case c == '\n' && !q.multiline:
			return i, false
		}
	}
	return len(l.text), false
}

// formatted reads a string with {code} in it, which may hold the string's own quote.
// A format spec is not code, so the plain reading wins when it leaves no brace open.
func (l *lexer) formatted(open int, q quote) bool {
	from := open + len(q.open)
	end, _ := l.stringEnd(from, q)
	plain := strings.ReplaceAll(l.text[from:end], "{{", "")
	if strings.LastIndexByte(plain, '{') > strings.LastIndexByte(plain, '}') {
		q.code = "{"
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

// regexp reads /pattern/flags, if it ends on this line.
func (l *lexer) regexp() bool {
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
