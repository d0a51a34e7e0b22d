package syntax

import (
	"slices"

	"gitgm/gates/internal/code/source"
)

// CommonJS is what a file exports by assigning to module.exports.
type CommonJS struct {
	IsUsed bool
	// IsDynamic is set if the file does more with its exports than to assign them at its top level and to read them.
	IsDynamic bool
	// Whole is the value of module.exports, and Named are those of its members that are assigned one by one.
	Whole *Node
	Named map[string]*Node
	// Repeated pairs each assignment of a member with the one before it.
	Repeated [][2]*Node
}

func isExports(n *Node) bool {
	isOfModule := n.Is(Member) && n.Left.Is(Name) && n.Left.Name == "module"
	return (isOfModule || n.Is(Name)) && n.Name == "exports"
}

// replaces reports whether an assignment throws an earlier value away. It may also build on it, or fill a place that a compiler has set to "void 0".
func replaces(assignment, earlier *Node) bool {
	isRead := func(token source.Token) bool { return token.Text == "exports" }
	isPlaceholder := earlier.Is(Assign) || earlier.Is(Unary) || earlier.Is(Constant)
	return assignment.Name == "=" && !isPlaceholder && !slices.ContainsFunc(assignment.Right.Tokens, isRead)
}

func (f *File) findCommonJS() CommonJS {
	exports := CommonJS{Named: map[string]*Node{}}
	if f.IsModule {
		return exports
	}
	assignments := 0
	for _, n := range f.Root.Items {
		switch {
		case !n.Is(Assign):
		case isExports(n.Left) && exports.Whole == nil:
			exports.Whole = n.Right
			assignments++
		case n.Left.Is(Member) && isExports(n.Left.Left):
			if first := exports.Named[n.Left.Name]; first != nil && replaces(n, first) {
				exports.Repeated = append(exports.Repeated, [2]*Node{first.Parent, n})
			}
			exports.Named[n.Left.Name] = n.Right
			assignments++
		}
	}
	tokens := f.Source.Tokens
	for i, token := range tokens {
		if token.Text != "exports" {
			continue
		}
		exports.IsUsed = true
		isRead := source.TextAt(tokens, i+1) == "." && source.TextAt(tokens, i+3) != "="
		if !isRead {
			assignments--
		}
	}
	exports.IsDynamic = assignments != 0
	return exports
}
