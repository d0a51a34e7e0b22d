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

// goReader reads Go.
type goReader reader

func readGo(shared *reader, all scope) {
	r := (*goReader)(shared)
	r.imports()
	r.functions(all)
}

func (r *goReader) imports() {
	for i := 0; i < len(r.Tokens) && !r.is(i, "func"); i = r.After(i) {
		switch {
		case r.is(i, "package"):
			r.Package = r.at(i + 1).Text
		case r.is(i, "import"):
			for j, end := i+1, r.lineAfter(i); j < end; j++ {
				if r.Tokens[j].Kind == String {
					r.addImport(j)
				}
			}
		}
	}
}

func (r *goReader) addImport(i int) {
	imported := Import{Path: Unquote(r.Tokens[i].Text), Line: int(r.Tokens[i].Line)}
	if r.isName(i-1) || r.is(i-1, ".") {
		imported.Name = r.Tokens[i-1].Text
	} else {
		dir, name := path.Split(imported.Path)
		isMajorVersion := len(name) > 1 && name[0] == 'v' && strings.Trim(name[1:], "0123456789") == ""
		if dir != "" && isMajorVersion {
			name = path.Base(dir)
		}
		imported.Name, _, _ = strings.Cut(strings.TrimPrefix(name, "go-"), ".")
	}
	r.Imports = append(r.Imports, imported)
}

func (r *goReader) functions(in scope) {
	for i := in.from; i < in.to; i = r.After(i) {
		switch {
		case r.is(i, "func") && r.startsDeclaration(i):
			r.function(i, in)
		case r.is(i, "var") && r.isName(i+1) && r.startsWith(i+2, "=", "func", "("):
			r.signature(span{start: i, name: i + 1}, i+4, in)
		}
	}
}

func (r *goReader) function(start int, in scope) {
	name := start + 1
	if r.is(name, "(") {
		receiver := r.find(name+1, r.closing(name), "[")
		in.owner = r.at(receiver - 1).Text
		name = r.After(name)
	}
	open := name + 1
	if r.is(open, "[") {
		open = r.After(open)
	}
	if r.isName(name) && r.is(open, "(") {
		r.signature(span{start: start, name: name}, open, in)
	}
}

// signature reads on from the parameters at open.
func (r *goReader) signature(at span, open int, in scope) {
	results := r.After(open)
	body := results
	for !r.StartsLine(body) && (!r.is(body, "{") || r.isAny(body-1, "struct", "interface")) {
		body = r.After(body)
	}
	if !r.is(body, "{") || r.is(r.After(body), "(") {
		return
	}
	f := Function{Params: r.params(open), Exported: token.IsExported(r.Tokens[at.name].Text)}
	if r.is(results, "(") {
		for _, result := range r.params(results) {
			f.Results = append(f.Results, result.Type)
		}
	} else {
		f.Results = r.head.results(results, body)
	}
	f.Test = len(f.Params) > 0 && strings.HasPrefix(strings.TrimPrefix(f.Params[0].Type, "*"), "testing.")
	r.found.add(f, r.block(at.start, at.name, body), in)
}

// params reads "a, b int" and "int, error" alike.
func (r *goReader) params(open int) []Param {
	var params []Param
	untyped := 0 // the first of the names that wait for a type
	for from, to := range r.items(open+1, r.closing(open)) {
		generic := r.is(from+1, "[") && r.After(from+1) == to
		qualified := r.is(from+1, ".")
		isTypeAlone := to == from+1 || qualified || generic
		if !r.isName(from) || isTypeAlone {
			params = append(params, Param{Type: r.spell(from, to), Optional: r.is(from, "...")})
			continue
		}
		param := Param{Name: r.Tokens[from].Text, Type: r.spell(from+1, to), Optional: r.is(from+1, "...")}
		for ; untyped < len(params); untyped++ {
			params[untyped] = Param{Name: params[untyped].Type, Type: param.Type}
		}
		params = append(params, param)
		untyped++
	}
	return params
}

func (r *goReader) startsDeclaration(i int) bool {
	return r.is(i-1, ";") || r.StartsLine(i) && !r.is(i-1, "=")
}

// startsWith reports whether the tokens from i on have these texts.
func (r *goReader) startsWith(i int, texts ...string) bool {
	for offset, text := range texts {
		if !r.is(i+offset, text) {
			return false
		}
	}
	return true
}
