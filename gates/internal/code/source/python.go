package source

import (
	"slices"
	"strings"
)

// pythonReader reads Python, whose blocks are told by their indentation.
type pythonReader reader

func readPython(shared *reader, all scope) {
	r := (*pythonReader)(shared)
	r.imports()
	r.functions(all)
}

func (r *pythonReader) functions(in scope) {
	for i := in.from; i < in.to; {
		start := i
		var decorators []string
		for r.is(i, "@") {
			decorators = append(decorators, r.spell(i+1, r.dotted(i+1)))
			i = r.lineAfter(i)
		}
		keyword := i
		if r.is(i, "async") {
			keyword++
		}
		if !r.isAny(keyword, "def", "class") || !r.isName(keyword+1) {
			i = r.lineAfter(i)
			continue
		}
		end := r.indentedEnd(i, in.to)
		colon := r.find(keyword, end, ":")
		if r.is(keyword, "def") {
			r.function(span{start: start, name: keyword + 1, from: colon + 1, to: end, end: end}, decorators, in)
		} else if in.depth < maxDepth {
			test := in.test || strings.Contains(r.spell(keyword+2, colon), "TestCase")
			r.functions(scope{from: colon + 1, to: end, owner: r.Tokens[keyword+1].Text, depth: in.depth + 1, test: test})
		} else {
			r.Problem = ErrTooDeep
		}
		i = max(end, i+1)
	}
}

func (r *pythonReader) function(at span, decorators []string, in scope) {
	colon := at.from - 1
	open := r.find(at.name, colon, "(")
	name := r.Tokens[at.name].Text
	f := Function{Decorators: decorators, Exported: name[0] != '_' || strings.HasSuffix(name, "__")}
	if open < colon {
		f.Params = r.head.params(open)
		f.Results = r.head.results(r.After(open)+1, colon)
	}
	if at.from < at.to && r.Tokens[at.from].Kind == String && r.StartsLine(at.from+1) {
		var doc strings.Builder
		writeProse(&doc, Unquote(r.Tokens[at.from].Text), "")
		f.Doc = doc.String()
		at.from++
	}
	added := r.found.add(f, at, in)
	added.Test = added.Test || isPythonTest(added)
}

func (r *pythonReader) imports() {
	for i := 0; i < len(r.Tokens); i++ {
		if r.Tokens[i].Kind != Keyword || !r.isAny(i, "from", "import") {
			continue
		}
		if !r.StartsLine(i) && !r.isAny(i-1, ";", ":") {
			continue
		}
		end := r.find(i, r.lineAfter(i), ";")
		keyword := r.find(i, end, "import")
		from := keyword + 1
		to := end
		if r.is(from, "(") {
			to = r.closing(from)
			from++
		}
		for from, to := range r.items(from, to) {
			as := r.find(from, to, "as")
			imported := Import{Path: r.spell(from, as), Name: r.spell(from, as), Line: int(r.Tokens[from].Line)}
			if keyword > i {
				imported.Member = imported.Path
				imported.Path = r.spell(i+1, keyword)
			}
			if as < to {
				imported.Name = r.at(as + 1).Text
			}
			r.Imports = append(r.Imports, imported)
		}
		i = max(i, end-1)
	}
}

// isPythonTest knows a test in a file of any name, and tells it from a product's test_connection.
func isPythonTest(f *Function) bool {
	checks := func(t Token) bool { return strings.HasPrefix(t.Text, "assert") || t.Text == "pytest" }
	return strings.HasPrefix(f.Name, "test_") && (strings.HasPrefix(f.Owner, "Test") || slices.ContainsFunc(f.Body, checks))
}
