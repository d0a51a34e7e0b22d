package javascript

import (
	"hash/fnv"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

// addMembers lists the properties, and the values of unions and lists, in a declaration. In a function's
// body only the objects that it returns count, as they give it its type.
func (o *outline) addMembers(n, holder *syntax.Node) {
	if n.Is(syntax.Element) {
		return
	}
	d, isMember := memberAt(n)
	inner := holder
	if isMember && n.Line() > holder.Line() {
		inner = n
	}
	for child := range n.Children() {
		o.addMembers(child, inner)
	}
	if n.Is(syntax.Function) && n.Type == nil && !n.Parent.Is(syntax.Call) {
		for _, object := range returnedObjects(n) {
			o.addMembers(object, inner)
		}
	}
	// A member on its holder's first line must not take that line from it.
	if isMember && inner == holder {
		d.Line = holder.Line()
		d.EndLine = holder.EndLine()
	}
	if isMember {
		o.list = append(o.list, d)
	}
}

func memberAt(n *syntax.Node) (d checker.Declaration, isMember bool) {
	around := n.Parent
	d = declarationAt(n, n.Name)
	switch {
	case n.Is(syntax.Property) && n.Name != "" && !around.Is(syntax.ObjectPattern):
		d.Form = formOf(n)
		d.Hidden = n.Has(syntax.Private)
		d.Required = n.Has(syntax.Abstract) || !around.Is(syntax.Class) && !n.Has(syntax.Optional)
		if n.Right.Is(syntax.Function) {
			d.Kind = checker.Function
			d.Body = bodyHash(n, n.Name)
		}
	case n.Is(syntax.Declarator) && n.Has(syntax.Field):
		d.Name = n.Left.Name
		d.Form = formOf(n)
		d.Owner = n.Parent.Parent.Owner()
		return d, true
	case n.Is(syntax.String) && (around.Is(syntax.Union) || around.Type == n || around.Is(syntax.Array) && around.Parent.Has(syntax.Const)):
		d.Required = true
	case n.Is(syntax.TypeName) && around.Is(syntax.Union) && around.Parent.Is(syntax.Alias):
		d.Required = true
	default:
		return d, false
	}
	d.Owner = n.Owner()
	return d, d.Owner != ""
}

func returnedObjects(function *syntax.Node) []*syntax.Node {
	body := function.Body()
	if body.Is(syntax.Object) {
		return []*syntax.Node{body}
	}
	if !body.Is(syntax.Block) {
		return nil
	}
	var objects []*syntax.Node
	for _, statement := range body.Items {
		if statement.Is(syntax.Return) && statement.Left.Is(syntax.Object) {
			objects = append(objects, statement.Left)
		}
	}
	return objects
}

// maxFormTokens is how much of a value or a type stands for it. Its members are declarations of their own.
const maxFormTokens = 40

// formOf spells what the users of a declaration or a value rely on.
func formOf(n *syntax.Node) string {
	var form strings.Builder
	writeForm(&form, n)
	return form.String()
}

var formFlags = []struct {
	flag syntax.Flags
	word string
}{{syntax.Async, "async "}, {syntax.Optional, "? "}, {syntax.Rest, "... "}, {syntax.Static, "static "}, {syntax.Abstract, "abstract "}}

func writeForm(form *strings.Builder, n *syntax.Node) {
	if n == nil {
		return
	}
	for _, modifier := range formFlags {
		if n.Has(modifier.flag) {
			form.WriteString(modifier.word)
		}
	}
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
	sum := fnv.New64a()
	var text []byte
	for _, token := range n.Tokens {
		if token.Text != name {
			text = append(append(text[:0], token.Text...), 0)
			sum.Write(text)
		}
	}
	return sum.Sum64()
}
