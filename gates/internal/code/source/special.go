package source

import (
	"strings"
	"unicode/utf8"

	"gitgm/gates/internal/code/language"
)

// This file holds the lexical oddities that no table describes. Each function
// reads one and reports true, or reads nothing and reports false.

// atLineStart reports whether only blanks lie before l.pos on its line.
func (l *lexer) atLineStart() bool {
	i := l.pos
	for i > 0 && (l.text[i-1] == ' ' || l.text[i-1] == '\t') {
		i--
	}
	return i == 0 || l.text[i-1] == '\n'
}

// run returns how many bytes from offset on are among chars.
func (l *lexer) run(offset int, chars string) int {
	rest := l.text[offset:min(len(l.text), offset+maxDepth)]
	return len(rest) - len(strings.TrimLeft(rest, chars))
}

func (l *lexer) cSpecial() bool {
	if l.peek(0) == '#' {
		return l.directive()
	}
	open := l.wordEnd(l.pos)
	if l.text[open-1] != 'R' || open-l.pos > 3 || !strings.HasPrefix(l.text[open:], `"`) {
		return false
	}
	const longestDelimiter = 16
	delimiter, _, ok := strings.Cut(l.text[open+1:min(len(l.text), open+2+longestDelimiter)], "(")
	if ok {
		l.emit(String, l.past(open, ")"+delimiter+`"`))
	}
	return ok
}

func (l *lexer) csharpSpecial() bool {
	if l.peek(0) == '#' {
		return l.directive()
	}
	open := l.pos + l.run(l.pos, "$@")
	prefix := l.text[l.pos:open]
	quotes := l.run(open, `"`)
	switch verbatim := strings.Contains(prefix, "@"); {
	case quotes == 0 && prefix == "@":
		l.emit(Identifier, l.wordEnd(open))
	case quotes == 0:
		return false
	case verbatim:
		end := l.past(open+1, `"`)
		for strings.HasPrefix(l.text[end:], `"`) {
			end = l.past(end+1, `"`)
		}
		l.emit(String, end)
	case quotes >= 3:
		l.emit(String, l.past(open+quotes, l.text[open:open+quotes]))
	default:
		return l.formatted(open, language.DoubleQuote)
	}
	return true
}

func (l *lexer) rustSpecial() bool {
	if l.peek(0) == '\'' {
		_, size := utf8.DecodeRuneInString(l.text[l.pos+1:])
		lifetime := l.peek(1) != '\\' && l.peek(1+size) != '\''
		if lifetime {
			l.emit(Keyword, l.wordEnd(l.pos+1))
		}
		return lifetime
	}
	hashes := l.pos + 1
	if l.peek(0) != 'r' {
		hashes++
	}
	if l.peek(hashes-1-l.pos) != 'r' {
		return false
	}
	if l.peek(0) == 'r' && l.peek(1) == '#' && l.classes[l.peek(2)]&letter != 0 {
		l.emit(Identifier, l.wordEnd(l.pos+2))
		return true
	}
	return l.hashString(hashes)
}

// hashString reads a string such as ##"text"##, whose hashes start at offset.
func (l *lexer) hashString(offset int) bool {
	open := offset + l.run(offset, "#")
	if !strings.HasPrefix(l.text[open:], `"`) {
		return false
	}
	l.emit(String, l.past(open+1, `"`+l.text[offset:open]))
	return true
}

func (l *lexer) swiftSpecial() bool {
	if l.peek(0) == '`' {
		return l.quotedName()
	}
	if l.peek(1) == '/' {
		l.emit(String, l.past(l.pos+2, "/#"))
		return true
	}
	return l.hashString(l.pos) || anyAffix(l.rest(), []string{"#if", "#else", "#endif"}, strings.HasPrefix) && l.directive()
}

// quotedName reads a `name` as one identifier.
func (l *lexer) quotedName() bool {
	end, _ := l.stringEnd(l.pos+1, language.BackQuote)
	l.emit(Identifier, end)
	return true
}

func (l *lexer) phpSpecial() bool {
	switch rest := l.rest(); {
	case strings.HasPrefix(rest, "#["):
		l.emit(Operator, l.pos+1)
	case strings.HasPrefix(rest, "?>"):
		l.skipMarkup()
	case strings.HasPrefix(rest, "<<<"):
		word, end := l.heredocWord(l.pos + 3)
		if word == "" {
			return false
		}
		l.emit(String, l.heredocEnd(end, word, true))
	default:
		return false
	}
	return true
}

// skipMarkup moves past the page around PHP's code.
func (l *lexer) skipMarkup() {
	l.pos = l.past(l.pos, "<?")
	if strings.HasPrefix(l.rest(), "php") {
		l.pos += len("php")
	}
}
