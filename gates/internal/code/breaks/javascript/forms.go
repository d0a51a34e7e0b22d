package javascript

import (
	"strings"

	"gitgm/gates/internal/code/breaks/javascript/syntax"
	"gitgm/gates/internal/code/source"
)

// maxFormTokens is how much of a value or a type stands for it. Its members are declarations of their own.
const maxFormTokens = 40

// formOf spells what the users of a declaration or a value rely on.
func formOf(n *syntax.Node) string {
	var form strings.Builder
	writeForm(&form, n)
	return form.String()
}

func modifiersOf(n *syntax.Node) string {
	words := ""
	for _, modifier := range formFlags {
		if n.Has(modifier.flag) {
			words += modifier.word
		}
	}
	return words
}

var formFlags = []struct {
	flag syntax.Flags
	word string
}{
	{syntax.Async, "async "}, {syntax.Optional, "? "}, {syntax.Rest, "... "}, {syntax.Static, "static "}, {syntax.Abstract, "abstract "},
	{syntax.TypeOnly, "type "}, {syntax.Const, "const "},
}

func writeForm(form *strings.Builder, n *syntax.Node) {
	if n == nil {
		return
	}
	form.WriteString(modifiersOf(n))
	switch n.Kind {
	case syntax.Object, syntax.ObjectType, syntax.Enum, syntax.Namespace, syntax.Element:
		form.WriteString("{} ")
	case syntax.Function, syntax.Class, syntax.Interface:
		for _, param := range n.Params {
			form.WriteString("( ")
			writeForm(form, param)
		}
		writeForm(form, n.Left)
		writeForm(form, n.Type)
	case syntax.Declarator, syntax.Property, syntax.Alias:
		if n.Left.Is(syntax.Binding) {
			form.WriteString(modifiersOf(n.Left))
		}
		writeForm(form, n.Type)
		if n.Right != nil {
			form.WriteString("= ")
		}
		if n.Type == nil {
			writeForm(form, n.Right)
		}
	case syntax.Cast, syntax.Satisfies:
		writeForm(form, n.Left)
		writeForm(form, n.Type)
	default:
		for _, token := range n.Tokens[:min(len(n.Tokens), maxFormTokens)] {
			form.WriteString(token.Text + " ")
		}
	}
}

// minBodyTokens is the least that tells a declaration from others of its kind.
const minBodyTokens = 8

// bodyHash is equal for two declarations that differ only in their name.
func bodyHash(n *syntax.Node, name string) uint64 {
	if len(n.Tokens) < minBodyTokens {
		return 0
	}
	return source.HashWithout(n.Tokens, name)
}
