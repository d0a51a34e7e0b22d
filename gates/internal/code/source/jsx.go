package source

import "strings"

// element reads a JSX element, or nothing when "<" turns out to start a type.
// The text between tags becomes strings, so its apostrophes and slashes do no harm.
func (l *lexer) element() bool {
	if !l.expectsValue() {
		return false
	}
	next := l.peek(1)
	mayOpenTag := next == '>' || l.classes[next]&letter != 0
	if l.retries <= 0 || !mayOpenTag || l.typeParameters() {
		return false
	}
	saved := *l
	if l.tagAndChildren() {
		return true
	}
	l.rewind(&saved)
	l.retries--
	return false
}

// typeParameters spots <T,> and <T extends U>, and <T>(x: T) in a type, at no cost in retries.
func (l *lexer) typeParameters() bool {
	end := l.wordEnd(l.pos + 1)
	rest := l.text[end:]
	isOneCapital := end == l.pos+2 && l.peek(1) < 'a'
	return anyAffix(rest, []string{",", " extends ", " = "}, strings.HasPrefix) || isOneCapital && strings.HasPrefix(rest, ">(")
}

func (l *lexer) tagAndChildren() bool {
	if l.depth >= maxDepth {
		return false
	}
	l.depth++
	defer func() { l.depth-- }()
	if !l.tag() {
		return false
	}
	if l.last().Text == "/>" {
		return true
	}
	for {
		n := strings.IndexAny(l.rest(), "<{>}")
		if n < 0 {
			return false
		}
		next := l.pos + n
		if text := strings.TrimSpace(l.text[l.pos:next]); text != "" {
			l.pos += strings.Index(l.rest(), text)
			l.emit(String, l.pos+len(text))
		}
		l.pos = next
		switch {
		case strings.HasPrefix(l.rest(), "</"):
			return l.tag()
		case l.peek(0) == '{' && l.group(), l.peek(0) == '<' && l.tagAndChildren():
		default:
			return false
		}
	}
}

// tag reads from "<" to ">".
func (l *lexer) tag() bool {
	if l.peek(1) == '/' {
		l.emit(Operator, l.pos+2)
	} else {
		l.emit(Operator, l.pos+1)
	}
	for typeArguments := 0; l.pos < len(l.text); {
		switch c := l.peek(0); {
		case c == '<':
			typeArguments++
			l.emit(Operator, l.pos+1)
		case c == '>':
			l.emit(Operator, l.pos+1)
			typeArguments--
			if typeArguments < 0 {
				return true
			}
		case c == '/' && l.peek(1) == '>':
			l.emit(Operator, l.pos+2)
			return true
		case c == '{':
			if !l.group() {
				return false
			}
		case c == '"' || c == '\'':
			l.emit(String, l.past(l.pos+1, string(c)))
		case l.classes[c]&(letter|digit) != 0:
			l.emit(Identifier, l.wordEnd(l.pos))
		case strings.IndexByte("=.-:", c) >= 0, typeArguments > 0 && l.classes[c]&space == 0:
			l.emit(Operator, l.pos+1)
		case l.classes[c]&space != 0, c == '/' && (l.peek(1) == '/' || l.peek(1) == '*'):
			l.step()
		default:
			return false
		}
	}
	return false
}
