package source

import (
	"slices"
	"strings"
)

// pythonBlockEnd returns the index after the statement at start, with its indented block.
func (p *parser) pythonBlockEnd(start, limit int) int {
	end := p.lineAfter(start)
	for end < limit && (p.Tokens[end].Column > p.Tokens[start].Column || p.continued(end)) {
		end = p.lineAfter(end)
	}
	return min(end, limit)
}

// continued reports whether token i carries on the line above, as after a backslash.
func (p *parser) continued(i int) bool {
	return p.Tokens[i].Kind == String && p.isAny(i-1, "=", "+", "%", "return", "+=")
}

func (p *parser) pythonFunctions(in scope) {
	for i := in.from; i < in.to; {
		start := i
		var decorators []string
		for p.is(i, "@") {
			decorators = append(decorators, p.spell(i+1, p.dotted(i+1)))
			i = p.lineAfter(i)
		}
		keyword := i
		if p.is(i, "async") {
			keyword++
		}
		if !p.isAny(keyword, "def", "class") || !p.isName(keyword+1) {
			i = p.lineAfter(i)
			continue
		}
		end := p.pythonBlockEnd(i, in.to)
		colon := p.find(keyword, end, ":")
		if p.is(keyword, "def") {
			p.pythonFunction(span{start: start, name: keyword + 1, from: colon + 1, to: end, end: end}, decorators, in)
		} else if in.depth < maxDepth {
			test := in.test || strings.Contains(p.spell(keyword+2, colon), "TestCase")
			p.pythonFunctions(scope{from: colon + 1, to: end, owner: p.Tokens[keyword+1].Text, depth: in.depth + 1, test: test})
		} else {
			p.Problem = ErrTooDeep
		}
		i = max(end, i+1)
	}
}

func (p *parser) pythonFunction(at span, decorators []string, in scope) {
	colon := at.from - 1
	open := p.find(at.name, colon, "(")
	name := p.Tokens[at.name].Text
	f := Function{Decorators: decorators, Exported: name[0] != '_' || strings.HasSuffix(name, "__")}
	if open < colon {
		f.Params = p.params(open)
		f.Results = p.results(p.After(open)+1, colon)
	}
	if at.from < at.to && p.Tokens[at.from].Kind == String && p.StartsLine(at.from+1) {
		var doc strings.Builder
		writeProse(&doc, Unquote(p.Tokens[at.from].Text), "")
		f.Doc = doc.String()
		at.from++
	}
	p.add(f, at, in)
}

func (p *parser) pythonImports() {
	for i := 0; i < len(p.Tokens); i++ {
		if p.Tokens[i].Kind != Keyword || !p.isAny(i, "from", "import") || !p.StartsLine(i) && !p.isAny(i-1, ";", ":") {
			continue
		}
		end := p.find(i, p.lineAfter(i), ";")
		keyword := p.find(i, end, "import")
		from := keyword + 1
		to := end
		if p.is(from, "(") {
			from, to = from+1, p.closing(from)
		}
		for from, to := range p.items(from, to) {
			as := p.find(from, to, "as")
			imported := Import{Path: p.spell(from, as), Name: p.spell(from, as), Line: int(p.Tokens[from].Line)}
			if keyword > i {
				imported.Path, imported.Member = p.spell(i+1, keyword), imported.Path
			}
			if as < to {
				imported.Name = p.at(as + 1).Text
			}
			p.Imports = append(p.Imports, imported)
		}
		i = max(i, end-1)
	}
}

// isPythonTest knows a test in a file of any name, and tells it from a product's test_connection.
func isPythonTest(f *Function) bool {
	checks := func(t Token) bool { return strings.HasPrefix(t.Text, "assert") || t.Text == "pytest" }
	return strings.HasPrefix(f.Name, "test_") && (strings.HasPrefix(f.Owner, "Test") || slices.ContainsFunc(f.Body, checks))
}
