package source

import "strings"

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
	switch c, rest := l.peek(0), l.rest(); {
	case c == '\n':
		return l.readHeredocs()
	case c == '#' && (l.pos == 0 || strings.IndexByte(" \t\n;(", l.peek(-1)) >= 0):
		l.comment(lineEnd(l.text, l.pos))
	case strings.HasPrefix(rest, "<<<"):
		l.emit(Operator, l.pos+3)
	case strings.HasPrefix(rest, "<<"):
		return l.openHeredoc(l.pos + 2 + l.run(l.pos+2, "-"))
	case strings.HasPrefix(rest, "$'"):
		l.literal(l.pos+2, singleQuote.long())
	case strings.HasPrefix(rest, "${"):
		end, _ := l.stringEnd(l.pos+2, quote{close: "}"})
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
		if tokens[j].Text == "in" && tokens[j].Kind == Keyword || j > 0 && tokens[j-1].Text == ";" && (tokens[j].Text == ";" || tokens[j].Text == "&") {
			return true
		}
		if tokens[j].Text == ")" || tokens[j].Text == ";" || startsLine(tokens, j+1) && tokens[j].Text != "|" && tokens[j+1].Text != "|" {
			break
		}
	}
	return false
}

func (p *parser) shellFunctions(in scope) {
	for i := in.from; i < in.to; i++ {
		start := i
		open := i + 1
		if p.is(i-1, "function") {
			start--
		}
		if p.is(open, "(") && p.is(open+1, ")") {
			open += 2
		} else if start == i {
			continue
		}
		if p.isName(i) && p.isAny(open, "{", "(") {
			at := p.block(start, i, open)
			p.add(Function{Exported: p.Tokens[i].Text[0] != '_'}, at, in)
			i = at.end - 1
		}
	}
}

// shellCall spots a word in a command's place.
func (p *parser) shellCall(i int) bool {
	first := p.Tokens[i].Text[0]
	if first == '$' || first == '-' || first == '*' || p.touches(i+1) && p.isAny(i+1, "=", "[") {
		return false
	}
	last := i
	for p.is(last+1, "|") && last < i+maxHead {
		last += 2
	}
	if p.is(last+1, ")") && p.Partner(last+1) < 0 { // a pattern of a case
		return false
	}
	return p.StartsLine(i) || p.isAny(i-1, ";", "|", "||", "&&", "{", "!", "if", "elif", "then", "else", "do", "while", "until") ||
		p.is(i-1, "(") && p.is(i-2, "$") || p.is(i-1, ")") && p.Partner(i-1) < 0
}
