package javascript

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/syntax"
	"gitgm/gates/internal/code/breaks/javascript/types"
)

// maxParts is how many values within a constant are judged at one use of it.
const maxParts = 400

// constantUse is a place that takes a constant whose type is inferred from its literal.
// Such a literal may have more keys than the place knows, but at no depth too few.
type constantUse struct {
	*fileCheck
	at    *syntax.Node
	parts int
}

// checkConstant judges what lies within the literal that a name stands for.
func (c *fileCheck) checkConstant(name *syntax.Node, want *types.Type) {
	if name.Is(syntax.Name) {
		(&constantUse{fileCheck: c, at: name}).checkPart(name, want)
	}
}

func (u *constantUse) checkPart(value *syntax.Node, want *types.Type) {
	if value == nil {
		return
	}
	u.parts += 1 + len(value.Items)
	switch {
	case u.parts > maxParts:
	case value.Is(syntax.Name):
		u.checkPart(u.valueOfConstant(value), want)
	case value.Is(syntax.Cast) && value.Has(syntax.Const):
		u.checkPart(value.Left, want)
	case value.Is(syntax.Array) && want.Is(types.Array) && !slices.ContainsFunc(value.Items, u.mayBeAny):
		for _, item := range value.Items {
			u.checkPart(item, want.Parts[0])
		}
	case value.Is(syntax.Object) && want.Is(types.Object) && !u.mayBeAny(value):
		u.checkObject(value, want)
	}
}

func (u *constantUse) checkObject(literal *syntax.Node, want *types.Type) {
	for _, member := range missingFrom(u.resolver.Given(literal, u.compiler.IsStrict), want.Shape()) {
		u.report(u.at, u.lacking(member, slotOf(u.at), u.at))
	}
	// A spread replaces the values before it.
	for _, property := range slices.Backward(literal.Items) {
		if !property.Is(syntax.Property) || property.Left != nil {
			return
		}
		wanted := u.resolver.Member(want, property.Name)
		switch {
		case wanted.Member == nil || wanted.Type().Is(types.Nothing) || property.Has(syntax.Getter|syntax.Setter):
		case !mayFit(u.resolver.TypeOf(property.Right), wanted.Type()):
			u.report(u.at, u.aboutMember(checker.Mismatch, wanted.Member.Owner, property.Name, wanted.Member.File, slotOf(u.at)))
		default:
			u.checkPart(property.Right, wanted.Type())
		}
	}
}

// valueOfConstant returns the value that gives a constant of this file its type, or nil.
func (c *fileCheck) valueOfConstant(name *syntax.Node) *syntax.Node {
	declared := name.Lookup(name.Name, syntax.AsValue)
	// A guard may have narrowed one that has no known type here.
	if len(declared) != 1 || !declared[0].Is(syntax.Binding) || !declared[0].Has(syntax.Const) || c.resolver.TypeOf(name) == nil {
		return nil
	}
	declarator := declared[0].Parent
	if declarator.Type != nil || declarator.Has(syntax.Each) || !declarator.Parent.Is(syntax.Variables) {
		return nil
	}
	return declarator.Right
}

// mayBeAny reports whether a value may have the type any, which it then gives to the array around it too.
func (c *fileCheck) mayBeAny(value *syntax.Node) bool {
	if !value.Is(syntax.Object) {
		return c.resolver.TypeOf(value) == nil
	}
	return slices.ContainsFunc(value.Items, func(item *syntax.Node) bool {
		return item.Is(syntax.Spread) && c.resolver.TypeOf(item.Left) == nil
	})
}
