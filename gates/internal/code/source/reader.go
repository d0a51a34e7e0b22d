package source

import (
	"slices"
	"sort"
	"strings"
)

// reader is what the reader of each grammar works with. Those readers have this
// structure, and lie in a file each.
type reader struct {
	cursor
	head  headReader
	found recorder
}

func newReader(c cursor) *reader { return &reader{c, headReader{c}, recorder{c}} }

// recorder adds the functions that a reader finds to the file.
type recorder struct{ cursor }

// add completes a function from its place and records it. The result is valid until the next call.
func (r recorder) add(f Function, at span, in scope) *Function {
	at.to = min(at.to, len(r.Tokens))
	at.from = min(at.from, at.to)
	if f.Name == "" {
		f.Name = r.at(at.name).Text
	}
	if f.Owner == "" {
		f.Owner = in.owner
	}
	if f.Doc == "" {
		f.Doc = r.docBefore(at.start, at.name)
	}
	if in.override {
		f.Decorators = append(f.Decorators, overrideMark)
	}
	f.Test = f.Test || in.test || marksTest(f.Decorators)
	f.Line = int(r.at(at.name).Line)
	f.EndLine = max(f.Line, int(lastLine(r.at(min(at.end, len(r.Tokens))-1))))
	f.Body = r.Tokens[at.from:at.to:at.to]
	f.BodyStart = at.from
	f.Start = at.start
	f.Calls = callReader(r).calls(at.from, at.to)
	r.Functions = append(r.Functions, f)
	return &r.Functions[len(r.Functions)-1]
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
func (r recorder) docBefore(start, name int) string {
	end := sort.Search(len(r.Comments), func(i int) bool { return int(r.Comments[i].Next) > start })
	first := end
	line := r.at(start).Line
	for first > 0 {
		c := r.Comments[first-1]
		isJustAbove := int(c.Next) == start && c.EndLine >= line-1
		trailsCode := start > 0 && c.Line == r.at(start-1).Line
		if !isJustAbove || trailsCode || r.isDirective(c) {
			break
		}
		first--
		line = c.Line
	}
	if first == end {
		for end < len(r.Comments) && int(r.Comments[end].Next) <= name {
			end++
		}
	}
	var doc strings.Builder
	for _, c := range r.Comments[first:end] {
		if !strings.HasPrefix(c.Text, "//go:") && !r.isDirective(c) {
			writeProse(&doc, strings.TrimSuffix(c.Text, "*/"), "/*#! \t")
		}
	}
	return doc.String()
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
