package types

import (
	"slices"

	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

// arithmetic are the operators that make nonsense of undefined.
var arithmetic = []string{"+", "-", "*", "/", "%", "**"}

// neededArguments counts the arguments without which a function of JavaScript fails. Any
// parameter may be left out there, so only the body tells: it relies on one, and never tests it.
func (r *Resolver) neededArguments(function *syntax.Node) int {
	params := paramsOf(function)
	for i, param := range slices.Backward(params) {
		if param.Right == nil && !param.Has(syntax.Rest) && r.isNeeded(param, function) {
			return i + 1
		}
	}
	return 0
}

func (r *Resolver) isNeeded(param, function *syntax.Node) bool {
	if !param.Left.Is(syntax.Binding) {
		return true // a pattern cannot take undefined apart
	}
	isReliedOn := false
	isTested := false
	function.Body().Walk(func(n *syntax.Node) bool {
		r.steps++
		isUse := n.Is(syntax.Name) && n.Name == param.Left.Name && slices.Contains(n.Lookup(n.Name, syntax.AsValue), param.Left)
		switch {
		case n.Is(syntax.Name) && n.Name == "arguments":
			isTested = true
		case !isUse:
		case needsValue(n):
			isReliedOn = isReliedOn || !isInBranch(n, function)
		default:
			isTested = isTested || !isHandedOn(n)
		}
		return !isTested && !r.isSpent()
	})
	return isReliedOn && !isTested && !r.isSpent()
}

// needsValue reports whether a use throws, or gives nonsense, if the name is undefined.
func needsValue(use *syntax.Node) bool {
	around := use.Parent
	switch around.Kind {
	case syntax.Member, syntax.Index, syntax.Call, syntax.New:
		return around.Left == use && !around.Has(syntax.Optional)
	case syntax.Binary:
		return slices.Contains(arithmetic, around.Name)
	case syntax.Declarator:
		return around.Has(syntax.Each) || !around.Left.Is(syntax.Binding)
	}
	return around.Is(syntax.Template)
}

// isHandedOn reports whether a use only passes the value to other code, whose answer is not a test of it.
func isHandedOn(use *syntax.Node) bool {
	around := use.Parent
	isArgument := (around.Is(syntax.Call) || around.Is(syntax.New)) && around.Left != use && !IsCondition(around)
	isStored := around.Is(syntax.Assign) && around.Right == use || around.Is(syntax.Property) || around.Is(syntax.Array)
	return isArgument || isStored || around.Is(syntax.Return)
}

// isInBranch reports whether a use is reached only under some condition, which may be that the caller gave more.
func isInBranch(use, function *syntax.Node) bool {
	for at := use; at.Parent != nil && at != function; at = at.Parent {
		around := at.Parent
		isLogical := around.Is(syntax.Binary) && slices.Contains([]string{"&&", "||", "??"}, around.Name)
		isChoice := around.Is(syntax.If) || around.Is(syntax.Conditional) || around.Is(syntax.Switch) || isLogical
		// A callback is taken to run, and any other inner function may not.
		isPutOff := at.Is(syntax.Function) && !around.Is(syntax.Call)
		if isPutOff || isChoice && around.Left != at {
			return true
		}
	}
	return false
}
