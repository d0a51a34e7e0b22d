package javascript

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/syntax"
	"gitgm/gates/internal/code/breaks/javascript/types"
)

// valueKinds are the expressions whose type is compared with that of the place where they stand.
var valueKinds = []syntax.Kind{
	syntax.Name, syntax.String, syntax.Number, syntax.Constant, syntax.Member, syntax.Call, syntax.New, syntax.Unary, syntax.Object, syntax.Array,
}

// checkFit finds a value that plainly does not suit its place.
func (c *fileCheck) checkFit(n *syntax.Node) {
	if !c.compiler.ChecksTypes || !slices.Contains(valueKinds, n.Kind) {
		return
	}
	want := c.resolver.Expected(n)
	if want == nil || want.Is(types.Nothing) {
		return
	}
	have := c.resolver.TypeOf(n)
	if !n.Is(syntax.Array) {
		have, want = contentsOf(have, want)
	}
	switch {
	case n.Is(syntax.String) && isOutside(have, want):
		c.reportOutside(n, want, slotOf(n))
	case !mayFit(have, want):
		c.reportUnfit(n, n, slotOf(n), propertyAround(n))
	case have.Is(types.Object) && want.Is(types.Object) && !n.Is(syntax.Object):
		for _, member := range missingFrom(have.Shape(), want.Shape()) {
			c.report(n, c.lacking(member, slotOf(n), n))
		}
	}
	c.checkConstant(n, c.resolver.Expected(n))
}

// contentsOf goes into two arrays or two promises, which fit if their contents do.
func contentsOf(have, want *types.Type) (haveInside, wantInside *types.Type) {
	holdsOne := have.Is(types.Array) || have.Is(types.Promise)
	if !holdsOne || !want.Is(have.Kind) || want.Parts[0].Is(types.Nothing) {
		return have, want
	}
	return have.Parts[0], want.Parts[0]
}

// propertyAround returns the key or the attribute that a value is given for, or nil.
func propertyAround(value *syntax.Node) *syntax.Node {
	if value.Parent.Is(syntax.Property) {
		return value.Parent
	}
	return nil
}

const maxComparedArms = 16

// mayFit is false only if no arm of one type can be any arm of the other.
func mayFit(have, want *types.Type) bool {
	if len(have.Arms()) > maxComparedArms {
		return true
	}
	for _, given := range have.Arms() {
		if slices.ContainsFunc(want.Arms(), func(wanted *types.Type) bool { return armMayFit(given, wanted) }) {
			return true
		}
	}
	return false
}

func armMayFit(have, want *types.Type) bool {
	switch {
	case have == nil || want == nil || have.Is(types.Nothing):
		return true
	case want.Basis != "":
		return have.Basis == want.Basis || have.Is(types.Object) && have.Shape().IsOpen
	case want.Is(types.Array), want.Is(types.Promise):
		return have.Kind == want.Kind || have.Is(types.Tuple) || have.Is(types.Object) && have.Shape().IsOpen
	case want.IsCollection():
		return have.Is(types.Library) || have.Is(types.Object)
	case want.Is(types.Function):
		return have.Basis == ""
	case want.Is(types.Object) && (have.Basis != "" || have.Is(types.Promise)):
		// A string has members too, but few that a project's own type would ask for.
		shape := want.Shape()
		isAskedFor := func(name string) bool { return shape.Members[name] != nil }
		return shape.IsOpen || slices.ContainsFunc([]string{"length", "then", "toString"}, isAskedFor) || have.HasBuiltIns(shape.Names)
	}
	return true
}

// checkLiteral judges the keys of an object, or the attributes of an element, against the type that it must have.
func (c *fileCheck) checkLiteral(literal *syntax.Node) {
	if !c.compiler.ChecksTypes {
		return
	}
	candidates, fits := c.resolver.Candidates(literal)
	if len(candidates) == 0 || !fits {
		return
	}
	for _, property := range literal.Items {
		has := func(candidate *types.Type) bool { return !c.resolver.Member(candidate, property.Name).IsMissing }
		isExempt := property.Name == "" || literal.Is(syntax.Element) && isSpecialAttribute(property.Name)
		if !isExempt && !slices.ContainsFunc(candidates, has) {
			c.report(property, c.aboutMember(checker.Unresolved, candidates[0].Name, property.Name, candidates[0].File, slotOf(literal)))
		}
	}
	if len(candidates) > 1 {
		return
	}
	for _, member := range missingFrom(c.resolver.Given(literal, c.compiler.IsStrict), candidates[0].Shape()) {
		c.report(literal, c.lacking(member, slotOf(literal)))
	}
}

var reactAttributes = []string{"key", "ref", "css"}

func isSpecialAttribute(name string) bool {
	return slices.Contains(reactAttributes, name) || strings.ContainsAny(name, "-:")
}
