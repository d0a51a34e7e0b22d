package javascript

import (
	"cmp"
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/syntax"
	"gitgm/gates/internal/code/breaks/javascript/types"
)

func (c *fileCheck) checkCall(call *syntax.Node) {
	callee := c.resolver.TypeOf(call.Left)
	if callee == nil || len(callee.Signatures) == 0 {
		return
	}
	isSurelyMade := !call.Left.Has(syntax.Optional) && !call.Has(syntax.Optional) && !isNullable(callee.Signatures[0].Node)
	if isSurelyMade && types.IsCondition(call) && c.resolver.TypeOf(call).Is(types.Promise) {
		c.reportUnfit(call, call) // a promise is always true
	}
	count := len(call.Items)
	fits := func(s *types.Signature) bool {
		return count >= s.Least && (count <= s.Most || !c.compiler.ChecksTypes)
	}
	isSpread := slices.ContainsFunc(call.Items, func(n *syntax.Node) bool { return n.Is(syntax.Spread) })
	if isSpread || slices.ContainsFunc(callee.Signatures, fits) {
		return
	}
	fault := c.traced(checker.Mismatch, c.calleeName(call), call.Left)
	if declared := callee.Signatures[0].Node; callee.Is(types.Class) {
		fault.Causes = slices.Concat([]string{"constructor", declared.Parent.Owner()}, fault.Causes)
		fault.Files = append(fault.Files, declared.File.Path)
	} else {
		addCause(&fault, declared.Owner(), declared.File.Path)
	}
	c.report(call.Left, fault)
}

// isNullable reports whether a function may give a promise or nothing.
func isNullable(function *syntax.Node) bool {
	return function == nil || !function.Has(syntax.Async) && !function.Type.Is(syntax.TypeName)
}

// calleeName names what is called as it is declared: "load", "Store.load" or "Store.constructor".
func (c *fileCheck) calleeName(call *syntax.Node) string {
	callee := call.Left
	if class := c.resolver.TypeOf(callee); class.Is(types.Class) {
		return checker.Symbol(class.Name, "constructor")
	}
	if callee.Is(syntax.Member) {
		if member := c.resolver.Member(c.resolver.TypeOf(callee.Left), callee.Name).Member; member != nil {
			return checker.Symbol(member.Owner, callee.Name)
		}
	}
	if specifier := importOf(callee); specifier != nil && specifier.Original != defaultExport {
		return specifier.Original
	}
	return cmp.Or(callee.Name, "a function")
}

// checkAwait finds an await in a function that is not async.
func (c *fileCheck) checkAwait(n *syntax.Node) {
	if n.Name != "await" {
		return
	}
	if function := n.Enclosing(syntax.Function); function != nil && !function.Has(syntax.Async) {
		c.report(n, checker.Fault{Kind: checker.Mismatch, Symbol: "await", Causes: []string{cmp.Or(function.Name, function.Owner())}})
	}
}
