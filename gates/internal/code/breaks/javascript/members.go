package javascript

import (
	"cmp"
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/syntax"
	"gitgm/gates/internal/code/breaks/javascript/types"
)

func (c *fileCheck) checkMember(n *syntax.Node) {
	// Where no compiler objects, code may give an object new members, and ask for those that it may have.
	isLenient := c.file.Assigned()[n.Name] || n.Has(syntax.Optional) || types.IsCondition(n) || n.Parent.Has(syntax.Optional)
	if !c.compiler.ChecksTypes && isLenient {
		return
	}
	owner := c.resolver.TypeOf(n.Left)
	c.checkHas(n, owner, n.Left)
	member := c.resolver.Member(owner, n.Name).Member
	if member != nil && member.IsPrivate && c.compiler.ChecksTypes && n.Enclosing(syntax.Class) == nil {
		c.report(n, c.aboutMember(checker.Unresolved, member.Owner, n.Name, member.File))
	}
}

// checkIndex judges a member that is named in a string, as tests do to reach a private one.
func (c *fileCheck) checkIndex(n *syntax.Node) {
	if n.Right.Is(syntax.String) && c.compiler.ChecksTypes {
		c.checkHas(n.Right, c.resolver.TypeOf(n.Left), n.Left)
	}
}

// checkSpy judges the method that a test replaces, as in spyOn(store, 'load').
func (c *fileCheck) checkSpy(call *syntax.Node) {
	if call.Left.Name == "spyOn" && len(call.Items) >= 2 && call.Items[1].Is(syntax.String) && !c.file.Assigned()[call.Items[1].Name] {
		c.checkHas(call.Items[1], c.resolver.TypeOf(call.Items[0]), call.Items[0])
	}
}

func (c *fileCheck) checkPattern(pattern *syntax.Node) {
	owner := c.resolver.Declared(pattern.Parent)
	for _, property := range pattern.Items {
		hasDefault := property.Right.Right != nil
		if property.Name != "" && (c.compiler.ChecksTypes || !hasDefault) {
			c.checkHas(property, owner, pattern.Parent)
		}
	}
}

// checkHas judges the name of a node as a member of a type, which another node has given.
func (c *fileCheck) checkHas(n *syntax.Node, owner *types.Type, from *syntax.Node) {
	if !c.resolver.Member(owner, n.Name).IsMissing {
		return
	}
	if owner.Is(types.Promise) || n.Name == "then" || n.Name == "catch" {
		c.reportUnfit(n, from)
		return
	}
	named := owner
	if owner.Name == "" {
		named = owner.Arms()[0]
	}
	name := named.Name
	if owner.Is(types.Module) {
		name = ""
	}
	c.report(n, c.aboutMember(checker.Unresolved, name, n.Name, named.File, from))
}

// reportUnfit blames what gave a value its type, as when a function has become async.
func (c *fileCheck) reportUnfit(at *syntax.Node, values ...*syntax.Node) {
	fault := c.traced(checker.Mismatch, "", values...)
	if len(fault.Causes) > 0 {
		fault.Symbol = cmp.Or(c.calledFor(values[0]), fault.Causes[0])
		c.report(at, fault)
	}
}

// calledFor names the function whose result a value is, or returns "".
func (c *fileCheck) calledFor(value *syntax.Node) string {
	var ignored checker.Fault
	for step := 0; value != nil && step < maxTrail; step++ {
		if value.Is(syntax.Call) {
			return c.calleeName(value)
		}
		value = c.noteCause(&ignored, value)
	}
	return ""
}

// checkIterated finds a loop over a promise, and one that is taken apart as a list.
func (c *fileCheck) checkIterated(declarator *syntax.Node) {
	isIterated := declarator.Has(syntax.Each) || declarator.Left.Is(syntax.ArrayPattern) && declarator.Parent.Is(syntax.Variables)
	if isIterated && c.resolver.TypeOf(declarator.Right).Is(types.Promise) {
		c.reportUnfit(declarator, declarator.Right)
	}
}

// checkClass finds what a class lacks of its interfaces and of its abstract base, and what it overrides in vain.
func (c *fileCheck) checkClass(class *syntax.Node) {
	if !c.compiler.ChecksTypes || class.Has(syntax.Ambient) || c.file.IsAmbient() {
		return
	}
	base := c.resolver.Base(class)
	for _, member := range class.Items {
		if member.Has(syntax.Override) && !member.Has(syntax.Static) && member.Name != "" {
			c.checkHas(member, base, class.Left)
		}
	}
	c.checkOverrides(class, base, class.Left)
	own := c.resolver.Instance(class).Shape()
	for _, name := range own.Names {
		if member := own.Members[name]; member.IsAbstract && !class.Has(syntax.Abstract) {
			c.report(class, c.lacking(member, class.Left))
		}
	}
	for _, implemented := range class.Params {
		c.checkOverrides(class, c.resolver.Evaluate(implemented), implemented)
		for _, member := range missingFrom(own, c.resolver.Evaluate(implemented).Shape()) {
			c.report(class, c.lacking(member, implemented))
		}
	}
}

// maxMissing is the most members that one value is said to lack. One that lacks more was never meant for the type.
const maxMissing = 30

// missingFrom lists the required members of a wanted shape that another is known to lack.
func missingFrom(have, want *types.Shape) []*types.Member {
	if have.IsOpen || have == want {
		return nil
	}
	var missing []*types.Member
	for _, name := range want.Names {
		if member := want.Members[name]; !member.IsOptional && have.Members[name] == nil && !slices.Contains(types.ObjectMembers, name) {
			missing = append(missing, member)
		}
		if len(missing) > maxMissing {
			return nil
		}
	}
	return missing
}
