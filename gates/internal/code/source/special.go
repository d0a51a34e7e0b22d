package source

import (
	"strings"
	"unicode/utf8"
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

// directive keeps a preprocessor line as a comment.
func (l *lexer) directive() bool {
	if !l.atLineStart() {
		return false
	}
	end := lineEnd(l.text, l.pos)
	for end < len(l.text) && l.text[end-1] == '\\' {
		end = lineEnd(l.text, end+1)
	}
	line := l.text[l.pos:end]
	if open := strings.LastIndex(line, "/*"); open >= 0 && !strings.Contains(line[open:], "*/") && strings.Count(line[:open], `"`)%2 == 0 && !strings.Contains(line[:open], "//") {
		end = l.pos + open
	}
	l.comment(end)
	l.branch(strings.TrimSpace(line[1:]))
	return true
}

// branch follows #if and #else. Two branches that each open the same brace would
// leave it open twice, so after a lopsided branch the others are passed over, as is #if 0.
func (l *lexer) branch(directive string) {
	top := len(l.branches) - 1
	switch {
	case strings.HasPrefix(directive, "if"):
		l.branches = append(l.branches, len(l.tokens))
		if directive == "if 0" || directive == "if false" || strings.HasPrefix(directive, "if 0 /") {
			l.skipBranch()
		}
	case top < 0:
	case strings.HasPrefix(directive, "endif"):
		l.branches = l.branches[:top]
	case strings.HasPrefix(directive, "el"):
		if from := min(l.branches[top], len(l.tokens)); len(l.branches) < maxDepth && lopsided(l.tokens[from:min(len(l.tokens), from+maxHead*10)]) && len(l.tokens)-from <= maxHead*10 {
			l.skipBranch()
		}
	}
}

func lopsided(tokens []Token) bool {
	depth := 0
	for _, t := range tokens {
		switch t.Text {
		case "{", "(":
			depth++
		case "}", ")":
			depth--
		}
	}
	return depth != 0
}

// skipBranch moves to the directive that ends this branch.
func (l *lexer) skipBranch() {
	depth := 0
	for line := range strings.Lines(l.rest()) {
		if directive, ok := strings.CutPrefix(strings.TrimSpace(line), "#"); ok {
			directive = strings.TrimSpace(directive)
			ends := strings.HasPrefix(directive, "endif")
			switch {
			case depth == 0 && (ends || strings.HasPrefix(directive, "el")):
				return
			case ends:
				depth--
			case strings.HasPrefix(directive, "if"):
				depth++
			}
		}
		l.pos += len(line)
	}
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
		return l.formatted(open, doubleQuote)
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
	end, _ := l.stringEnd(l.pos+1, backQuote)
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

// heredocWord reads the delimiter of a here-document.
func (l *lexer) heredocWord(from int) (word string, end int) {
	from += l.run(from, " \t")
	if from < len(l.text) && (l.text[from] == '"' || l.text[from] == '\'') {
		end, closed := l.stringEnd(from+1, quote{close: l.text[from : from+1]})
		if !closed {
			return "", from
		}
		return l.text[from+1 : end-1], end
	}
	from += l.run(from, `\`)
	end = l.wordEnd(from)
	if end == from || l.classes[l.text[from]]&digit != 0 {
		return "", from
	}
	return l.text[from:end], end
}

// heredocEnd returns the offset after the closing word, which starts a line below from.
// With goesOn, code may follow it. If the word never comes, there is no document.
func (l *lexer) heredocEnd(from int, word string, goesOn bool) int {
	for at := lineEnd(l.text, from); at < len(l.text) && l.retries > 0; at = lineEnd(l.text, at+1) {
		start := at + 1 + l.run(at+1, " \t")
		end := start + len(word)
		if strings.HasPrefix(l.text[start:], word) && (lineEnd(l.text, end) == end || goesOn && l.wordEnd(end) == end) {
			return end
		}
	}
	l.retries--
	return from
}

// openHeredoc reads the delimiter at from. The document itself starts on the next line.
func (l *lexer) openHeredoc(from int) bool {
	word, end := l.heredocWord(from)
	if word == "" {
		return false
	}
	l.heredocs = append(l.heredocs, word)
	l.emit(String, end)
	return true
}

// readHeredocs reads, at a line's end, the documents that the line opened.
func (l *lexer) readHeredocs() bool {
	start := l.pos
	for _, word := range l.heredocs {
		if end := l.heredocEnd(l.pos, word, false); end > l.pos {
			l.emit(String, end)
		}
	}
	l.heredocs = nil
	return l.pos > start
}
