package javascript

import (
	"cmp"
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/syntax"
	"gitgm/gates/internal/code/breaks/javascript/types"
	"gitgm/gates/internal/code/source"
)

// isOutside reports whether a string is none of those that a union allows.
func isOutside(value, union *types.Type) bool {
	allowsAny := func(arm *types.Type) bool {
		return arm == nil || arm.Is(types.Primitive) || arm.Is(types.Object) || arm.Is(types.Library)
	}
	listsStrings := func(arm *types.Type) bool { return arm.Is(types.Literal) && arm.Basis == value.Basis }
	arms := union.Arms()
	return value.Is(types.Literal) && slices.ContainsFunc(arms, listsStrings) && !slices.ContainsFunc(arms, allowsAny) && !union.Has(value.Value)
}

func (c *fileCheck) reportOutside(value *syntax.Node, union *types.Type, from *syntax.Node) {
	first := union.Arms()[0]
	c.report(value, c.aboutMember(checker.Unresolved, cmp.Or(union.Name, first.Name), value.Name, first.File, from))
}

var equalities = []string{"===", "!==", "==", "!="}

func (c *fileCheck) checkComparison(n *syntax.Node) {
	if slices.Contains(equalities, n.Name) {
		c.checkCompared(n.Left, n.Right)
		c.checkCompared(n.Right, n.Left)
	}
}

func (c *fileCheck) checkCompared(subject, value *syntax.Node) {
	if !c.compiler.ChecksTypes || !value.Is(syntax.String) && !value.Is(syntax.Number) {
		return
	}
	have := c.resolver.TypeOf(subject)
	constant := c.resolver.TypeOf(value)
	switch {
	case isOutside(constant, have):
		c.reportOutside(value, have, subject)
	case !mayFit(constant, have):
		c.reportUnfit(value, subject)
	}
}

func (c *fileCheck) checkSwitch(n *syntax.Node) {
	for _, clause := range n.Items {
		c.checkCompared(n.Left, clause.Left)
	}
	if !c.compiler.ChecksTypes || !c.mustBeExhaustive(n) {
		return
	}
	if isToldApartBefore(n) {
		return
	}
	handled := map[string]bool{}
	for _, clause := range n.Items {
		value := c.resolver.TypeOf(clause.Left)
		switch {
		case value.Is(types.Literal):
			handled[value.Value] = true
		case clause.Left != nil && !value.Is(types.Nothing):
			return
		}
	}
	for _, value := range c.resolver.TypeOf(n.Left).Literals() {
		if !handled[value.Value] {
			c.report(n, c.aboutMember(checker.Incomplete, value.Name, value.Entry, value.File, n.Left))
		}
	}
}

// isToldApartBefore reports whether a comparison or an outer switch may keep some values from reaching a switch.
func isToldApartBefore(inner *syntax.Node) bool {
	subject := constantText(inner.Left)
	isSubject := func(n *syntax.Node) bool { return subject != "" && constantText(n) == subject }
	isTold := false
	cmp.Or(inner.Enclosing(syntax.Function), inner.File.Root).Walk(func(n *syntax.Node) bool {
		if n == inner || n.Line() > inner.Line() {
			return false
		}
		isCompared := n.Is(syntax.Binary) && slices.Contains(equalities, n.Name) && (isSubject(n.Left) || isSubject(n.Right))
		isOuterSwitch := n.Is(syntax.Switch) && isSubject(n.Left)
		isTold = isTold || isCompared || isOuterSwitch
		return !isTold
	})
	return isTold
}

// mustBeExhaustive reports whether a switch fails to compile if it lacks a case: its default takes the value
// as never, or it has none and ends a function that must return something.
func (c *fileCheck) mustBeExhaustive(n *syntax.Node) bool {
	i := slices.IndexFunc(n.Items, func(clause *syntax.Node) bool { return clause.Left == nil })
	if i >= 0 {
		return c.takesAsNever(n.Items[i], n.Left)
	}
	body := n.Parent
	if !body.Is(syntax.Block) {
		return false
	}
	if next := n.IndexIn(body.Items) + 1; next < len(body.Items) {
		return c.takesAsNever(body.Items[next], n.Left)
	}
	return body.Parent.Is(syntax.Function) && c.mustReturn(body.Parent)
}

var emptyResults = []string{"void", "undefined", "any", "unknown"}

func (c *fileCheck) mustReturn(function *syntax.Node) bool {
	if c.resolver.Evaluate(function.Type) == nil || function.Has(syntax.Generator) {
		return false
	}
	return !slices.ContainsFunc(function.Type.Tokens, func(token source.Token) bool { return slices.Contains(emptyResults, token.Text) })
}

// takesAsNever reports whether some code gives the switch's value, or the object whose tag it is, to a place of type never.
func (c *fileCheck) takesAsNever(code, subject *syntax.Node) bool {
	isNever := func(annotation *syntax.Node) bool {
		return annotation.Is(syntax.TypeName) && annotation.Name == "never"
	}
	isSubject := func(n *syntax.Node) bool {
		return n != nil && constantText(n) != "" && (constantText(n) == constantText(subject) || subject.Is(syntax.Member) && constantText(n) == constantText(subject.Left))
	}
	takes := false
	code.Walk(func(n *syntax.Node) bool {
		switch {
		case n.Is(syntax.Declarator) && isSubject(n.Right), n.Is(syntax.Satisfies) && isSubject(n.Left):
			takes = takes || isNever(n.Type)
		case n.Is(syntax.Call) && len(n.Items) > 0 && isSubject(n.Items[0]):
			callee := c.resolver.TypeOf(n.Left)
			takes = takes || callee.Is(types.Function) && slices.ContainsFunc(callee.Signatures, func(s *types.Signature) bool {
				return s.Node != nil && len(s.Node.Params) > 0 && isNever(s.Node.Params[0].Type)
			})
		}
		return !takes && !n.Is(syntax.Switch) && !n.Is(syntax.Function)
	})
	return takes
}
