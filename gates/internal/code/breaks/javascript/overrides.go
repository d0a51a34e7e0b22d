package javascript

import (
	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/syntax"
	"gitgm/gates/internal/code/breaks/javascript/types"
)

// checkOverrides finds the methods of a class that cannot stand in for those of its base or of an interface, which a node names.
func (c *fileCheck) checkOverrides(class *syntax.Node, wanted *types.Type, from *syntax.Node) {
	if !wanted.Is(types.Object) {
		return
	}
	own := c.resolver.Instance(class)
	for _, method := range class.Items {
		if method.Name == "" || method.Has(syntax.Static) || c.isOutOfFocus(method) {
			continue
		}
		inherited := c.resolver.Member(wanted, method.Name)
		if inherited.Member == nil || method.Name[0] == '#' {
			continue
		}
		if !mayStandIn(c.resolver.Member(own, method.Name).Type(), inherited.Type()) {
			c.report(method, c.aboutMember(checker.Mismatch, inherited.Member.Owner, method.Name, inherited.Member.File, from))
		}
	}
}

// mayStandIn is false only for two functions with no overloads, of which the first needs more arguments or has plainly other types.
func mayStandIn(have, want *types.Type) bool {
	if !have.Is(types.Function) || !want.Is(types.Function) || len(have.Signatures) != 1 || len(want.Signatures) != 1 {
		return true
	}
	given := have.Signatures[0]
	wanted := want.Signatures[0]
	if given.Least > wanted.Most {
		return false
	}
	// A method's parameter may be wider or narrower.
	for i := 0; given.Node != nil && i < len(given.Node.Params); i++ {
		if !mayFit(given.Param(i), wanted.Param(i)) && !mayFit(wanted.Param(i), given.Param(i)) {
			return false
		}
	}
	return mayFit(contentsOf(given.Result(), wanted.Result()))
}
