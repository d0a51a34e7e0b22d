package javascript

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/syntax"
	"gitgm/gates/internal/code/source"
)

// addMembers lists the properties, and the values of unions and lists, in a declaration. In a function's
// body only the objects that it returns count, as they give it its type.
func (o *outline) addMembers(n, holder *syntax.Node) {
	if n.Is(syntax.Element) {
		return
	}
	d, isMember := memberAt(n)
	inner := holder
	// What a function returns uses its variables, and so stays a part of it.
	if isMember && n.Line() > holder.Line() && !isInBody(n) {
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
	if n.Is(syntax.Class) && !o.file.IsTyped {
		o.addAssignedFields(n)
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

// addAssignedFields lists what a class of JavaScript assigns to "this". The tokens tell, so no body is parsed.
func (o *outline) addAssignedFields(class *syntax.Node) {
	seen := map[string]bool{}
	for i, token := range class.Tokens {
		name := source.TextAt(class.Tokens, i+2)
		isAssigned := token.Text == "this" && source.TextAt(class.Tokens, i+1) == "." && source.TextAt(class.Tokens, i+3) == "="
		if isAssigned && !seen[name] {
			seen[name] = true
			o.list = append(o.list, checker.Declaration{Name: name, Owner: nameOf(class), Line: int(token.Line)})
		}
	}
}

func isInBody(n *syntax.Node) bool {
	function := n.Enclosing(syntax.Function)
	return function != nil && n.Parent.Is(syntax.Object) || n.Enclosing(syntax.Return) != nil
}

// isRequired reports whether a new member may oblige other code: that of a type, or of a value that types are made from.
func isRequired(member *syntax.Node) bool {
	around := member.Parent
	switch around.Kind {
	case syntax.Class:
		return member.Has(syntax.Abstract) || member.Name == "constructor"
	case syntax.Object, syntax.Array:
		isSchema := around.Parent.Is(syntax.Call) && slices.Contains(schemaMakers, around.Parent.Left.Name)
		return isSchema || around.Parent.Has(syntax.Const)
	}
	return !member.Has(syntax.Optional)
}

var schemaMakers = []string{"object", "strictObject", "extend", "enum"}

func memberAt(n *syntax.Node) (d checker.Declaration, isMember bool) {
	around := n.Parent
	d = declarationAt(n, n.Name)
	switch {
	case n.Is(syntax.Property) && n.Name != "" && !around.Is(syntax.ObjectPattern):
		d.Form = formOf(n)
		d.Hidden = n.Has(syntax.Private)
		d.Required = isRequired(n)
		if n.Right.Is(syntax.Function) {
			d.Kind = checker.Function
			d.Body = bodyHash(n, n.Name)
		}
	case n.Is(syntax.Declarator) && n.Has(syntax.Field):
		d.Name = n.Left.Name
		d.Form = formOf(n)
		d.Owner = n.Parent.Parent.Owner()
		return d, true
	case n.Is(syntax.String) && (around.Is(syntax.Union) || around.Type == n || around.Is(syntax.Array) && isRequired(n)):
		d.Required = true
	case n.Is(syntax.TypeName) && around.Is(syntax.Union) && around.Parent.Is(syntax.Alias) && !globalTypes()[n.Name]:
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
