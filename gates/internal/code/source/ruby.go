package source

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
)

func (l *lexer) rubySpecial() bool {
	next := l.peek(1)
	rest := l.rest()
	switch l.peek(0) {
	case '\n':
		return l.readHeredocs()
	case '<':
		from := l.pos + 2
		if next != '<' {
			return false
		}
		squiggly := l.run(from, "~-")
		first := l.peek(2 + squiggly)
		namesDocument := first > ' ' && (squiggly > 0 || first < 'a')
		return namesDocument && l.startsArgument() && l.openHeredoc(from+squiggly)
	case '%':
		return l.startsArgument() && l.percentLiteral()
	case '/':
		if l.startsArgument() && l.retries > 0 {
			if end, closed := l.stringEnd(l.pos+1, language.Quote{Close: "/", Code: "#{", Multiline: next == '\n'}); closed {
				l.emit(String, l.wordEnd(end))
				return true
			}
		}
	case '?': // a character, as in ?'
		isMark := next > ' ' && l.classes[next]&letter == 0 && next != '\\'
		if isMark && l.expectsValue() {
			l.emit(String, l.pos+2)
			return true
		}
	case '$': // a global such as $'
		if next > ' ' && l.classes[next]&(letter|digit) == 0 {
			l.emit(Identifier, l.pos+2)
			return true
		}
	case ':':
		return l.symbol()
	case '=':
		if strings.HasPrefix(rest, "=begin") && l.atLineStart() {
			l.comment(l.past(l.pos, "\n=end"))
			return true
		}
	case '_':
		if strings.HasPrefix(rest, "__END__\n") && l.atLineStart() {
			l.pos = len(l.text)
			return true
		}
	}
	return false
}

// startsArgument reports whether a value starts here, as it does in "match /x/" and not in "a / b".
func (l *lexer) startsArgument() bool {
	last := l.last()
	inSymbol := last.Text == ":" && l.peek(-1) == ':' && l.peek(-2) == ' '
	if inSymbol || slices.Contains([]string{"def", ".", "class"}, last.Text) {
		return false
	}
	spacedOnlyBefore := l.peek(-1) == ' ' && l.peek(1) != ' ' && l.peek(1) != '='
	followsCommand := last.Kind == Identifier && spacedOnlyBefore
	return l.expectsValue() || l.atLineStart() || followsCommand
}

func (l *lexer) symbol() bool {
	if l.classes[l.peek(1)]&letter == 0 || l.classes[l.peek(-1)]&(letter|digit) != 0 {
		return false
	}
	end := l.wordEnd(l.pos + 1)
	l.emit(String, end+min(1, l.run(end, "?!")))
	return true
}

// percentLiteral reads %w[a b], %r{x} and the like.
func (l *lexer) percentLiteral() bool {
	open := l.pos + 1 + min(1, l.run(l.pos+1, "qQwWiIrsx"))
	opener := l.peek(open - l.pos)
	if opener == 0 || strings.IndexByte(`([{<|!/"'^~@`, opener) < 0 || l.retries <= 0 {
		return false
	}
	closer := closerOf(opener)
	if opener == '<' {
		closer = '>'
	} else if closer == 0 {
		closer = opener
	}
	for i, depth := open+1, 1; i < len(l.text); i++ {
		switch l.text[i] {
		case '\\':
			i++
		case closer:
			depth--
			if depth == 0 {
				l.emit(String, l.wordEnd(i+1))
				return true
			}
		case opener:
			depth++
		}
	}
	l.retries--
	return false
}

// opensRubyBlock reports whether keyword i calls for an "end".
func opensRubyBlock(tokens []Token, i int) bool {
	if i > 0 && tokens[i-1].Text == "def" {
		return false
	}
	switch tokens[i].Text {
	case "class", "module", "begin", "case", "for":
		return true
	case "def":
		return endlessBody(tokens, i) < 0
	case "if", "unless", "while", "until":
		return startsRubyValue(tokens, i)
	case "do":
		for j := i - 1; j >= max(0, i-maxHead) && tokens[j].Line == tokens[i].Line && tokens[j].Text != "do"; j-- {
			isLoop := tokens[j].Kind == Keyword && slices.Contains([]string{"while", "until", "for"}, tokens[j].Text)
			if isLoop && startsRubyValue(tokens, j) {
				return false
			}
		}
		return true
	}
	return false
}

// startsRubyValue tells the "if" of a block from that of "return if done".
func startsRubyValue(tokens []Token, i int) bool {
	if i == 0 {
		return true
	}
	before := tokens[i-1]
	if startsLine(tokens, i) {
		return before.Text != `\`
	}
	return before.Kind == Operator && !slices.Contains([]string{")", "]", "}", ".."}, before.Text) ||
		slices.Contains([]string{"then", "else", "do", "and", "or", "begin"}, before.Text)
}

// rubyName returns the bounds of the name after the "def" at i, which may be "name=" or "[]".
func rubyName(tokens []Token, def int) (name, end int) {
	name = def + 1
	if name+2 < len(tokens) && tokens[name+1].Text == "." {
		name += 2
	}
	for end = name + 1; end < len(tokens); end++ {
		before := tokens[end-1]
		t := tokens[end]
		touches := t.Line == before.Line && t.Column == before.Column+int32(len(before.Text))
		mayEndName := t.Kind == Operator && t.Text != "(" && t.Text != ";"
		if !touches || !mayEndName {
			break
		}
	}
	return name, end
}

// endlessBody returns where the body of "def name(x) = value" starts, or -1.
func endlessBody(tokens []Token, def int) int {
	_, i := rubyName(tokens, def)
	for depth, limit := 0, min(len(tokens), i+maxHead); i < limit && (depth > 0 || tokens[i].Text == "("); i++ {
		switch tokens[i].Text {
		case "(":
			depth++
		case ")":
			depth--
		}
	}
	if i < len(tokens) && tokens[i].Text == "=" {
		return i + 1
	}
	return -1
}

// rubyReader reads Ruby, whose blocks are paired with their "end" like brackets.
type rubyReader reader

func readRuby(shared *reader, all scope) {
	r := (*rubyReader)(shared)
	importReader{r.cursor}.requires()
	r.functions(all)
}

func (r *rubyReader) functions(in scope) {
	in.exported = true
	for i := in.from; i < in.to; i = r.After(i) {
		switch t := r.Tokens[i]; {
		case r.isAny(i, "private", "protected", "public") && r.StartsLine(i) && r.StartsLine(i+1):
			in.exported = t.Text == "public"
		case t.Kind == Keyword && t.Text == "def" && i+1 < in.to:
			r.function(i, in)
		case r.After(i) > i+1:
			inner := r.inside(in, i)
			if r.isAny(i, "class", "module") && r.isName(i+1) {
				name := r.dotted(i + 1)
				inner.owner = r.Tokens[name-1].Text
				inner.test = in.test || r.is(name, "<") && r.isAny(r.dotted(name+1)-1, "Test", "TestCase")
			}
			r.functions(inner)
		}
	}
}

func (r *rubyReader) function(def int, in scope) {
	name, open := rubyName(r.Tokens, def)
	at := r.block(def, name, def)
	f := Function{Name: r.spell(name, open), Exported: in.exported}
	if r.isAny(def-1, "private", "protected") && !r.StartsLine(def) {
		at.start = def - 1
		f.Exported = false
	}
	if r.is(open, "(") && !r.StartsLine(open) {
		f.Params = r.head.params(open)
		at.from = r.After(open)
	} else {
		at.from = open
		for at.from < at.to && !r.endsBareParams(at.from) {
			at.from = r.After(at.from)
		}
		f.Params = r.head.paramList(open, min(at.from, at.to))
	}
	if body := endlessBody(r.Tokens, def); body >= 0 {
		at.from = body
		at.to = r.expressionEnd(body, in.to)
		at.end = at.to
	}
	r.found.add(f, at, in)
}

// isRubyCall spots "list.each" and "puts x".
func isRubyCall(c cursor, i int) bool {
	if c.isAny(i-1, ".", "&.") {
		return !c.is(i+1, "=")
	}
	first := c.Tokens[i].Text[0]
	takesArgument := c.at(i+1).Kind == String || c.isName(i+1) || c.is(i+1, "do")
	return first >= 'a' && takesArgument && !c.StartsLine(i+1)
}

// endsBareParams reports whether token i lies after parameters that have no brackets.
func (r *rubyReader) endsBareParams(i int) bool {
	return r.is(i, ";") || r.StartsLine(i) && !r.is(i-1, ",")
}
