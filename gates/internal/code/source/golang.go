package source

import (
	"go/scanner"
	"go/token"
	"path"
	"strings"
	"unsafe"
)

// scanGo leaves out the semicolons that Go's scanner puts at the ends of lines.
func scanGo(text string) ([]Token, []Comment) {
	out := newStream(text)
	file := token.NewFileSet().AddFile("", -1, len(text))
	var s scanner.Scanner
	// The scanner only reads, so it may share the string's bytes.
	s.Init(file, unsafe.Slice(unsafe.StringData(text), len(text)), nil, scanner.ScanComments)
	for {
		pos, tok, literal := s.Scan()
		from := int(pos) - file.Base()
		to := min(from+len(literal), len(text))
		switch {
		case tok == token.EOF:
			return out.finish()
		case tok == token.COMMENT:
			out.addComment(from, to)
		case tok == token.IDENT:
			out.add(Identifier, from, to)
		case tok == token.STRING, tok == token.CHAR:
			out.add(String, from, to)
		case tok.IsLiteral():
			out.add(Number, from, to)
		case tok.IsKeyword():
			out.add(Keyword, from, to)
		case tok.IsOperator() && literal != "\n":
			out.add(Operator, from, from+len(tok.String()))
		}
	}
}

func (p *parser) goImports() {
	for i := 0; i < len(p.Tokens) && !p.is(i, "func"); i = p.After(i) {
		switch {
		case p.is(i, "package"):
			p.Package = p.at(i + 1).Text
		case p.is(i, "import"):
			for j, end := i+1, p.lineAfter(i); j < end; j++ {
				if p.Tokens[j].Kind == String {
					p.goImport(j)
				}
			}
		}
	}
}

func (p *parser) goImport(i int) {
	imported := Import{Path: Unquote(p.Tokens[i].Text), Line: int(p.Tokens[i].Line)}
	if p.isName(i-1) || p.is(i-1, ".") {
		imported.Name = p.Tokens[i-1].Text
	} else {
		dir, name := path.Split(imported.Path)
		if dir != "" && len(name) > 1 && name[0] == 'v' && strings.Trim(name[1:], "0123456789") == "" {
			name = path.Base(dir)
		}
		imported.Name, _, _ = strings.Cut(strings.TrimPrefix(name, "go-"), ".")
	}
	p.Imports = append(p.Imports, imported)
}

func (p *parser) goFunctions(in scope) {
	for i := in.from; i < in.to; i = p.After(i) {
		switch {
		case p.is(i, "func") && (p.StartsLine(i) && !p.is(i-1, "=") || p.is(i-1, ";")):
			p.goFunction(i, in)
		case p.is(i, "var") && p.isName(i+1) && p.is(i+2, "=") && p.is(i+3, "func") && p.is(i+4, "("):
			p.goSignature(span{start: i, name: i + 1}, i+4, in)
		}
	}
}

func (p *parser) goFunction(start int, in scope) {
	name := start + 1
	if p.is(name, "(") {
		receiver := p.find(name+1, p.closing(name), "[")
		in.owner = p.at(receiver - 1).Text
		name = p.After(name)
	}
	open := name + 1
	if p.is(open, "[") {
		open = p.After(open)
	}
	if p.isName(name) && p.is(open, "(") {
		p.goSignature(span{start: start, name: name}, open, in)
	}
}

// goSignature reads on from the parameters at open.
func (p *parser) goSignature(at span, open int, in scope) {
	results := p.After(open)
	body := results
	for !p.StartsLine(body) && (!p.is(body, "{") || p.isAny(body-1, "struct", "interface")) {
		body = p.After(body)
	}
	if !p.is(body, "{") || p.is(p.After(body), "(") {
		return
	}
	f := Function{Params: p.goParams(open), Exported: token.IsExported(p.Tokens[at.name].Text)}
	if p.is(results, "(") {
		for _, result := range p.goParams(results) {
			f.Results = append(f.Results, result.Type)
		}
	} else {
		f.Results = p.results(results, body)
	}
	f.Test = len(f.Params) > 0 && strings.HasPrefix(strings.TrimPrefix(f.Params[0].Type, "*"), "testing.")
	p.add(f, p.block(at.start, at.name, body), in)
}

// goParams reads "a, b int" and "int, error" alike.
func (p *parser) goParams(open int) []Param {
	var params []Param
	untyped := 0 // the first of the names that wait for a type
	for from, to := range p.items(open+1, p.closing(open)) {
		generic := p.is(from+1, "[") && p.After(from+1) == to
		if !p.isName(from) || to == from+1 || p.is(from+1, ".") || generic {
			params = append(params, Param{Type: p.spell(from, to), Optional: p.is(from, "...")})
			continue
		}
		param := Param{Name: p.Tokens[from].Text, Type: p.spell(from+1, to), Optional: p.is(from+1, "...")}
		for ; untyped < len(params); untyped++ {
			params[untyped] = Param{Name: params[untyped].Type, Type: param.Type}
		}
		params = append(params, param)
		untyped++
	}
	return params
}
