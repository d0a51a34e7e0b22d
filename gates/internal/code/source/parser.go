package source

import (
	"iter"
	"slices"
	"sort"
	"strings"
)

// parser finds declarations in a file's tokens.
type parser struct {
	*File
	syntax *syntax
	text   string
}

// scope is a run of tokens that holds declarations.
type scope struct {
	from, to int
	owner    string
	depth    int
	test     bool // all that it declares serves tests
	exported bool // all that it declares is exported
	override bool // its methods implement a trait
}

// inside returns the scope within the bracket at open.
func (p *parser) inside(outer scope, open int) scope {
	outer.from = open + 1
	outer.to = p.closing(open)
	outer.depth++
	if outer.depth > maxDepth {
		p.Problem = ErrTooDeep
		outer.to = outer.from
	}
	return outer
}

// closing returns the index that ends the content of the bracket at open.
func (p *parser) closing(open int) int {
	if open >= len(p.pairs) {
		return len(p.pairs)
	}
	return max(open+1, int(p.pairs[open]))
}

// at returns token i, or an empty operator when there is none.
func (p *parser) at(i int) Token {
	if i < 0 || i >= len(p.Tokens) {
		return Token{Kind: Operator}
	}
	return p.Tokens[i]
}

func (p *parser) is(i int, text string) bool { return p.at(i).Text == text }

func (p *parser) isAny(i int, texts ...string) bool { return slices.Contains(texts, p.at(i).Text) }

func (p *parser) isWord(i int) bool { return p.at(i).Kind <= Keyword }

func (p *parser) isName(i int) bool { return p.at(i).Kind == Identifier }

// find returns the first of the texts that lies in no bracket between from and to, or else to.
func (p *parser) find(from, to int, texts ...string) int {
	for from < to && !p.isAny(from, texts...) {
		from = p.After(from)
	}
	return min(from, to)
}

// lineAfter returns the first token after i that starts a line outside brackets.
func (p *parser) lineAfter(i int) int {
	for i = p.After(i); !p.StartsLine(i); {
		i = p.After(i)
	}
	return min(i, len(p.Tokens))
}

// angleStep tells how a token changes the nesting of type arguments.
func angleStep(text string) int {
	switch text {
	case "<":
		return 1
	case "<<":
		return 2
	case ">", "/>":
		return -1
	case ">>":
		return -2
	}
	return 0
}

// afterAngles returns the index after the type arguments at i, or i if there are none.
func (p *parser) afterAngles(i int) int {
	if !p.is(i, "<") {
		return i
	}
	for j, depth, steps := i, 0, 0; j < len(p.Tokens) && steps < maxHead && !p.isAny(j, ";", ")", "}"); j, steps = p.After(j), steps+1 {
		depth += angleStep(p.Tokens[j].Text)
		if depth <= 0 {
			return j + 1
		}
	}
	return i
}

// beforeAngles returns the index before the type arguments that end at i, or i if none do.
func (p *parser) beforeAngles(i int) int {
	if angleStep(p.at(i).Text) >= 0 {
		return i
	}
	for j, depth := i, 0; j >= max(0, i-maxHead) && !p.isAny(j, ";", "{", "(", "&&", "||"); j-- {
		depth += angleStep(p.Tokens[j].Text)
		if depth >= 0 {
			return j - 1
		}
		if opener := p.Partner(j); opener >= 0 {
			j = min(j, opener)
		}
	}
	return i
}

// items yields the bounds of each item of a list with commas.
func (p *parser) items(from, to int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for start := from; start < to; {
			end := start
			for end < to && !p.is(end, ",") {
				end = max(p.After(end), p.afterAngles(end))
			}
			if end > start && !yield(start, min(end, to)) {
				return
			}
			start = end + 1
		}
	}
}

// spell joins tokens, with one space where the source had any.
func (p *parser) spell(from, to int) string {
	to = min(to, len(p.Tokens))
	if to-from <= 1 {
		if from >= to {
			return ""
		}
		return p.at(from).Text
	}
	var out strings.Builder
	out.Grow(4 * (to - from))
	for i := from; i < to; i++ {
		if i > from && !p.touches(i) && (p.Tokens[i].Line == p.Tokens[i-1].Line || p.isWord(i) && (p.isWord(i-1) || p.is(i-1, ","))) {
			out.WriteByte(' ')
		}
		out.WriteString(p.Tokens[i].Text)
	}
	return out.String()
}

// touches reports whether token i follows the one before with no space.
func (p *parser) touches(i int) bool {
	before := p.at(i - 1)
	t := p.at(i)
	return before.Line == t.Line && before.Column+int32(len(before.Text)) == t.Column
}

func lastLine(t Token) int32 {
	if t.Kind != String {
		return t.Line
	}
	return t.Line + int32(strings.Count(t.Text, "\n"))
}

// span places a function among the tokens.
type span struct {
	start    int // of the declaration, with its decorators
	name     int
	from, to int // the body
	end      int // after the declaration
}

// block is the span of a function whose body is in the bracket at open.
func (p *parser) block(start, name, open int) span {
	return span{start: start, name: name, from: open + 1, to: p.closing(open), end: p.After(open)}
}

// add completes a function from its place and records it.
func (p *parser) add(f Function, at span, in scope) {
	at.to = min(at.to, len(p.Tokens))
	at.from = min(at.from, at.to)
	if f.Name == "" {
		f.Name = p.at(at.name).Text
	}
	if f.Owner == "" {
		f.Owner = in.owner
	}
	if f.Doc == "" {
		f.Doc = p.docBefore(at.start, at.name)
	}
	if in.override {
		f.Decorators = append(f.Decorators, "override")
	}
	f.Test = f.Test || in.test || marksTest(f.Decorators)
	f.Line = int(p.at(at.name).Line)
	f.EndLine = max(f.Line, int(lastLine(p.at(min(at.end, len(p.Tokens))-1))))
	f.Body = p.Tokens[at.from:at.to:at.to]
	f.BodyStart = at.from
	f.Start = at.start
	f.Calls = p.calls(at.from, at.to)
	f.Test = f.Test || p.Language == Python && isPythonTest(&f)
	p.Functions = append(p.Functions, f)
}

// testMarks are the last words of the annotations and attributes of test frameworks.
var testMarks = []string{
	"test", "bench", "rstest", "test_case", "proptest", "quickcheck", "wasm_bindgen_test", "fixture", "parametrize",
	"Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "Before", "After", "BeforeEach", "AfterEach",
	"BeforeAll", "AfterAll", "BeforeClass", "AfterClass", "BeforeTest", "AfterTest", "Suite",
	"Fact", "Theory", "TestMethod", "TestCase", "TestFixture", "TestClass", "SetUp", "TearDown", "Benchmark", "cfg(test)",
}

func marksTest(decorators []string) bool {
	return slices.ContainsFunc(decorators, func(name string) bool {
		return slices.Contains(testMarks, name[strings.LastIndexAny(name, ".:")+1:])
	})
}

// docBefore returns the comments just above a declaration, or else those among its decorators.
func (p *parser) docBefore(start, name int) string {
	end := sort.Search(len(p.Comments), func(i int) bool { return int(p.Comments[i].Next) > start })
	first := end
	line := p.at(start).Line
	for first > 0 {
		c := p.Comments[first-1]
		if int(c.Next) != start || p.isDirective(c) || c.EndLine < line-1 || start > 0 && c.Line == p.Tokens[start-1].Line {
			break
		}
		first = first - 1
		line = c.Line
	}
	if first == end {
		for end < len(p.Comments) && int(p.Comments[end].Next) <= name {
			end++
		}
	}
	var doc strings.Builder
	for _, c := range p.Comments[first:end] {
		if !strings.HasPrefix(c.Text, "//go:") && !p.isDirective(c) {
			writeProse(&doc, strings.TrimSuffix(c.Text, "*/"), "/*#! \t")
		}
	}
	return doc.String()
}

// isDirective reports whether the comment is a line for the preprocessor.
func (p *parser) isDirective(c Comment) bool {
	return p.syntax.slashComments && !p.syntax.hashComments && strings.HasPrefix(c.Text, "#")
}

// writeProse appends the lines of text that are not empty, each without its leading markers.
func writeProse(doc *strings.Builder, text, markers string) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(strings.TrimLeft(line, markers))
		if line == "" {
			continue
		}
		if doc.Len() > 0 {
			doc.WriteByte('\n')
		}
		doc.WriteString(line)
	}
}

// dotted returns the index after the qualified name at i.
func (p *parser) dotted(i int) int {
	for p.isAny(i+1, ".", "::", `\`) && p.isWord(i+2) {
		i += 2
	}
	return i + 1
}
