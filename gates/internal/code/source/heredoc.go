package source

import (
	"strings"

	"gitgm/gates/internal/code/language"
)

// heredocWord reads the delimiter of a here-document.
func (l *lexer) heredocWord(from int) (word string, end int) {
	from += l.run(from, " \t")
	if from < len(l.text) && (l.text[from] == '"' || l.text[from] == '\'') {
		end, closed := l.stringEnd(from+1, language.Quote{Close: l.text[from : from+1]})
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
		if !strings.HasPrefix(l.text[start:], word) {
			continue
		}
		if lineEnd(l.text, end) == end || goesOn && l.wordEnd(end) == end {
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
