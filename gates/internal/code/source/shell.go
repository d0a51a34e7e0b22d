package source

import (
	"strings"

	"gitgm/gates/internal/code/language"
)

// shellBreaks are the bytes that end a word in a shell.
const shellBreaks = " \t\n;&|()<>\"'`$={}[]"

// shellTriggers hands every printable byte to shellSpecial, as nearly any may start a word.
func shellTriggers() string {
	triggers := []byte{'\n'}
	for c := byte('!'); c <= '~'; c++ {
		triggers = append(triggers, c)
	}
	return string(triggers)
}

func (l *lexer) shellSpecial() bool {
	c := l.peek(0)
	rest := l.rest()
	switch {
	case c == '\n':
		return l.readHeredocs()
	case c == '#' && (l.pos == 0 || strings.IndexByte(" \t\n;(", l.peek(-1)) >= 0):
		l.comment(lineEnd(l.text, l.pos))
	case strings.HasPrefix(rest, "<<<"):
		l.emit(Operator, l.pos+3)
	case strings.HasPrefix(rest, "<<"):
		return l.openHeredoc(l.pos + 2 + l.run(l.pos+2, "-"))
	case strings.HasPrefix(rest, "$'"):
		l.literal(l.pos+2, language.SingleQuote.Long())
	case strings.HasPrefix(rest, "${"):
		end, _ := l.stringEnd(l.pos+2, language.Quote{Close: "}"})
		for open := strings.Count(l.text[l.pos+2:end], "${"); open > 0 && strings.IndexByte(l.text[end:lineEnd(l.text, end)], '}') >= 0; open-- {
			end = l.past(end, "}")
		}
		l.emit(Identifier, end)
	case c == '$' && l.peek(1) != '(':
		l.emit(Identifier, max(l.wordEnd(l.pos+1), l.pos+1+min(1, l.run(l.pos+1, "#?@*!$-"))))
	case strings.IndexByte(shellBreaks, c) >= 0, strings.HasPrefix(rest, "\\\n"):
		return false
	default:
		l.shellWord()
	}
	return true
}

func (l *lexer) shellWord() {
	end := l.pos
	for end < len(l.text) && strings.IndexByte(shellBreaks, l.text[end]) < 0 && !strings.HasPrefix(l.text[end:], "\\\n") {
		if l.text[end] == '\\' {
			end++
		}
		end++
	}
	switch word := l.text[l.pos:min(end, len(l.text))]; {
	case l.keywords[word]:
		l.emit(Keyword, end)
	case strings.Trim(word, "0123456789") == "":
		l.emit(Number, end)
	case strings.Trim(word, "!+-*/%:,") == "":
		l.emit(Operator, end)
	default:
		l.emit(Identifier, end)
	}
}

// endsShellPattern reports whether the ")" at i ends a pattern of a case, and so closes nothing.
func endsShellPattern(tokens []Token, i int) bool {
	for j := i - 1; j >= max(0, i-maxHead) && tokens[j].Text != "("; j-- {
		text := tokens[j].Text
		opensCase := text == "in" && tokens[j].Kind == Keyword
		endsBranch := TextAt(tokens, j-1) == ";" && (text == ";" || text == "&")
		if opensCase || endsBranch {
			return true
		}
		endsLine := startsLine(tokens, j+1) && text != "|" && tokens[j+1].Text != "|"
		if text == ")" || text == ";" || endsLine {
			break
		}
	}
	return false
}

// shellReader reads shell scripts.
type shellReader reader

func readShell(shared *reader, all scope) {
	r := (*shellReader)(shared)
	importReader{r.cursor}.requires()
	r.functions(all)
}

func (r *shellReader) functions(in scope) {
	for i := in.from; i < in.to; i++ {
		start := i
		open := i + 1
		if r.is(i-1, "function") {
			start--
		}
		if r.is(open, "(") && r.is(open+1, ")") {
			open += 2
		} else if start == i {
			continue
		}
		if r.isName(i) && r.isAny(open, "{", "(") {
			at := r.block(start, i, open)
			r.found.add(Function{Exported: r.Tokens[i].Text[0] != '_'}, at, in)
			i = at.end - 1
		}
	}
}

// isShellCall spots a word in a command's place.
func isShellCall(c cursor, i int) bool {
	first := c.Tokens[i].Text[0]
	assigns := c.touches(i+1) && c.isAny(i+1, "=", "[")
	if assigns || strings.IndexByte("$-*", first) >= 0 {
		return false
	}
	last := i
	for c.is(last+1, "|") && last < i+maxHead {
		last += 2
	}
	if c.is(last+1, ")") && c.Partner(last+1) < 0 { // a pattern of a case
		return false
	}
	followsKeyword := c.isAny(i-1, ";", "|", "||", "&&", "{", "!", "if", "elif", "then", "else", "do", "while", "until")
	inSubstitution := c.is(i-1, "(") && c.is(i-2, "$")
	followsPattern := c.is(i-1, ")") && c.Partner(i-1) < 0
	if inSubstitution || followsPattern {
		return true
	}
	return followsKeyword || c.StartsLine(i)
}

// isShellText reports whether a shell reads the bracket at i as part of a word or a pattern, so that it has no partner.
func isShellText(tokens []Token, i int) bool {
	switch tokens[i].Text {
	case "[", "]":
		return true
	case ")":
		return endsShellPattern(tokens, i)
	}
	return false
}
