package source

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
)

// scriptElement is a <script> in a component's markup.
type scriptElement struct {
	tag
	from, to int // the content
	nested   bool
}

// markupScanner finds the scripts of a component. A tokenizer of HTML would not do: it takes
// {"<script>"} and <Script> for scripts, and ends a tag at the arrow of onclick={() => x}.
type markupScanner struct {
	lexer   // steps over the code in the markup
	kind    language.Markup
	open    []tag // the elements and blocks around pos
	scripts []scriptElement
}

const (
	voidElements language.Words = "area base br col embed hr img input link meta param source track wbr"
	// blockName stands for any of Svelte's blocks among the open elements.
	blockName = "#"
	// The search for an end that is not there may fail this often, which keeps the time linear.
	maxUnclosed = 16
)

// scriptElements lists the scripts from an offset on.
func scriptElements(text string, from int, kind language.Markup) []scriptElement {
	s := markupScanner{lexer: stepper(text, from), kind: kind}
	last := strings.LastIndex(text, "<script")
	for s.pos <= last {
		s.node()
	}
	if slices.ContainsFunc(s.scripts, func(e scriptElement) bool { return e.nested }) {
		s.freeFromUnclosed()
	}
	return s.scripts
}

// stepper returns a lexer for passing over TypeScript, whose tokens nobody keeps.
func stepper(text string, from int) lexer {
	return lexer{stream: stream{text: text, position: startOf(text)}, syntax: syntaxes()[language.TypeScript], pos: from, retries: maxUnclosed}
}

// pass is step for such a lexer. It keeps the last token only, which tells a regular expression from a division.
func (l *lexer) pass() {
	l.step()
	l.tokens = slices.Delete(l.tokens, 0, max(0, len(l.tokens)-1))
	l.comments = l.comments[:0]
}

// freeFromUnclosed serves half-written files: a script at the margin is no child of an element that never ends.
func (s *markupScanner) freeFromUnclosed() {
	for s.pos < len(s.text) {
		s.node()
	}
	if len(s.open) == 0 {
		return
	}
	for i, script := range s.scripts {
		if script.start > s.open[0].start && s.text[script.start-1] == '\n' {
			s.scripts[i].nested = false
		}
	}
}

// node passes over one comment, tag, expression or run of text.
func (s *markupScanner) node() {
	switch rest := s.rest(); {
	case strings.HasPrefix(rest, "<!--"):
		s.skipTo(len("<!--"), "-->")
	case strings.HasPrefix(rest, "</"):
		s.closeElement(s.tag().name)
	case s.atTag():
		s.openElement(s.tag())
	case rest[0] == '{':
		s.braces()
	default:
		s.pos++
		s.skipUntil("<{}")
	}
}

func (s *markupScanner) atTag() bool {
	return s.peek(0) == '<' && (s.classes[s.peek(1)]&letter != 0 || s.peek(1) == '>')
}

// find returns the offset of the next mark, or -1.
func (s *markupScanner) find(mark string) int {
	if s.retries <= 0 {
		return -1
	}
	n := strings.Index(s.rest(), mark)
	if n < 0 {
		s.retries--
		return -1
	}
	return s.pos + n
}

// skipTo passes an opener of some bytes, and all up to its closer if it has one.
func (s *markupScanner) skipTo(opener int, closer string) {
	s.pos += opener
	if end := s.find(closer); end >= 0 {
		s.pos = end + len(closer)
	}
}

// skipUntil stops at any of the bytes, or at the end.
func (s *markupScanner) skipUntil(stops string) {
	n := strings.IndexAny(s.rest(), stops)
	if n < 0 {
		n = len(s.rest())
	}
	s.pos += n
}

func (s *markupScanner) openElement(t tag) {
	switch {
	case t.name == "script":
		s.script(t)
	case t.selfClosed, voidElements.Has(t.name):
	case s.holdsPlainText(t):
		s.skipTo(0, "</"+t.name)
	default:
		s.open = append(s.open, t)
	}
}

// holdsPlainText reports whether tags and braces mean nothing within an element.
func (s *markupScanner) holdsPlainText(t tag) bool {
	if s.kind == language.Mustaches && len(s.open) == 0 {
		lang := t.attributes["lang"]
		return t.name != "template" || lang != "" && lang != "html"
	}
	return t.name == "style" || t.name == "textarea" || t.has("is:raw")
}

// closeElement also closes those within it that need no end tag, such as <li>.
func (s *markupScanner) closeElement(name string) {
	for i := len(s.open) - 1; i >= max(0, len(s.open)-maxDepth); i-- {
		if s.open[i].name == name {
			s.open = s.open[:i]
			return
		}
	}
}

func (s *markupScanner) script(t tag) {
	from := s.pos
	if !t.selfClosed {
		s.pos = s.scriptEnd()
	}
	s.scripts = append(s.scripts, scriptElement{tag: t, from: from, to: s.pos, nested: len(s.open) > 0})
}

// scriptEnd finds the first end tag, even in a string, as browsers do. Without one, the script ends where markup starts a line.
func (s *markupScanner) scriptEnd() int {
	for _, mark := range []string{"</script", "\n<"} {
		if end := s.find(mark); end >= 0 {
			return end
		}
	}
	return len(s.text)
}

// braces passes over what a { starts in text.
func (s *markupScanner) braces() {
	endsBlock := s.peek(1) == '/' && s.classes[s.peek(2)]&letter != 0
	switch {
	case s.kind == language.Mustaches:
		s.mustache()
	case s.kind == language.Blocks && endsBlock:
		s.closeElement(blockName)
		s.pos++
	case s.kind == language.Blocks && s.peek(1) == '#':
		s.open = append(s.open, tag{name: blockName, start: s.pos})
		s.expression()
	default:
		s.expression()
	}
}

func (s *markupScanner) mustache() {
	start := s.pos
	if s.peek(1) != '{' || len(s.open) == 0 {
		s.pos++
		return
	}
	s.skipTo(len("{{"), "}}")
	if anyAffix(s.text[start:s.pos], []string{"\n</template>", "\n<script"}, strings.Contains) { // half written
		s.retries--
		s.pos = start + len("{{")
	}
}

// expression passes over {code}, or over the brace alone if it is never closed.
func (s *markupScanner) expression() {
	start := s.pos
	found := len(s.scripts)
	if s.retries > 0 && s.depth < maxDepth && s.code() {
		return
	}
	s.retries--
	s.pos = start + 1
	s.scripts = s.scripts[:found]
}

// code reports whether it came to the partner of the brace at pos.
func (s *markupScanner) code() bool {
	s.depth++
	defer func() { s.depth-- }()
	for open := 0; s.goesOn(); {
		startsMarkup := s.atTag() || strings.HasPrefix(s.rest(), "<!--")
		if s.kind == language.Nested && startsMarkup && s.expectsValue() {
			s.markupInCode()
			continue
		}
		switch s.peek(0) {
		case '{':
			open++
		case '}':
			open--
		}
		s.pass()
		if open == 0 {
			return true
		}
	}
	return false
}

// goesOn reports whether the end of an expression is still worth looking for.
func (s *markupScanner) goesOn() bool { return s.pos < len(s.text) && s.retries > 0 }

// markupInCode passes over one element. One that has no end tag stops at the brace that ends the code around it.
func (s *markupScanner) markupInCode() {
	outer := s.open
	s.open = nil
	s.node()
	for len(s.open) > 0 && s.goesOn() && s.peek(0) != '}' {
		s.node()
	}
	s.open = outer
	s.tokens = s.tokens[:0] // so that a value is expected, as another element may follow
}
