package source

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
)

// readComponent reads the scripts of a component as one file of code. Lines and columns are those of the whole text.
func (p *parser) readComponent() {
	scripts := scriptsOf(p.Component, p.text)
	if slices.ContainsFunc(scripts, func(s script) bool { return s.typed }) {
		p.Language = language.TypeScript
		p.syntax = syntaxes()[p.Language]
	}
	r := (*scriptReader)(newReader(cursor{p.File, p.syntax}))
	at := startOf(p.text)
	for _, s := range scripts {
		at.advance(p.text, s.from)
		if strings.HasPrefix(s.src, ".") {
			p.Imports = append(p.Imports, Import{Path: s.src, Line: int(at.line)})
		}
		all := p.addTokens(s, at)
		functions := r.collect(all)
		for _, f := range functions {
			r.placeInScript(f, s)
		}
		if !s.module && !p.Component.Frontmatter {
			r.markStateUsers(functions, all)
		}
	}
	r.imports()
}

// addTokens lexes a script alone, so that a bracket or a string that it leaves open spoils no other.
func (p *parser) addTokens(s script, at position) scope {
	tokens, comments := lex(p.text[s.from:s.to], p.syntax, s.jsx)
	first := int32(len(p.Tokens))
	linesAbove := at.line - 1
	for i := range tokens {
		if tokens[i].Line == 1 {
			tokens[i].Column += int32(s.from - at.lineStart)
		}
		tokens[i].Line += linesAbove
	}
	for _, c := range comments {
		p.Comments = append(p.Comments, Comment{Text: c.Text, Line: c.Line + linesAbove, EndLine: c.EndLine + linesAbove, Next: c.Next + first})
	}
	for _, partner := range pairBrackets(tokens, p.syntax) {
		if partner >= 0 {
			partner += first
		}
		p.pairs = append(p.pairs, partner)
	}
	p.Tokens = append(p.Tokens, tokens...)
	return scope{from: int(first), to: len(p.Tokens)}
}
