package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
)

// typed is the declarations in focus, with what go/types makes of them.
type typed struct {
	*subject
	focused  []ast.Decl
	info     *types.Info
	problems problems
	// nodes are all those in focus.
	nodes   []ast.Node
	parents map[ast.Node]ast.Node
	// sources has the expression that gives each local variable its type.
	sources map[types.Object]ast.Expr
	// unread has the places of the names that go/types has given no meaning.
	unread map[string][]token.Pos
}

// newTyped leaves out all nodes if go/types gives up.
func newTyped(s *subject, focused []ast.Decl) *typed {
	t := &typed{
		subject: s, focused: focused,
		info:    &types.Info{Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}},
		parents: map[ast.Node]ast.Node{}, sources: map[types.Object]ast.Expr{}, unread: map[string][]token.Pos{},
	}
	if len(focused) == 0 {
		return t
	}
	found, isChecked := newSlice(s, focused).check(t.info)
	if !isChecked {
		return t
	}
	t.problems = found
	for _, unit := range focused {
		ast.PreorderStack(unit, nil, func(node ast.Node, above []ast.Node) bool {
			if len(above) > 0 {
				t.parents[node] = above[len(above)-1]
			}
			t.nodes = append(t.nodes, node)
			t.noteNames(node)
			t.problems.locate(node)
			return true
		})
	}
	return t
}

func (t *typed) faults() []checker.Fault {
	var faults []checker.Fault
	for _, node := range t.nodes {
		faults = append(faults, t.twinsIn(node)...)
		for _, f := range t.flowsIn(node) {
			faults = append(faults, t.misfits(f)...)
		}
	}
	for _, p := range t.problems {
		faults = append(faults, t.faultsOf(p)...)
	}
	if !t.own.isWhole() {
		// The file that cannot be read may declare what is missing, or hide a name that is predeclared.
		return slices.DeleteFunc(faults, func(fault checker.Fault) bool { return fault.Kind != checker.Doubled })
	}
	return faults
}

// around returns the closest node of a type that is, or holds, a node. It is nil if there is none.
func around[T ast.Node](t *typed, node ast.Node) (found T) {
	for ; node != nil; node = t.parents[node] {
		if match, isMatch := node.(T); isMatch {
			return match
		}
	}
	return found
}

// unitAt returns the declaration in focus at a place, or nil.
func (t *typed) unitAt(pos token.Pos) ast.Decl {
	i, _ := slices.BinarySearchFunc(t.focused, pos, func(unit ast.Decl, pos token.Pos) int { return int(unit.End() - pos) })
	if i == len(t.focused) || t.focused[i].Pos() > pos {
		return nil
	}
	return t.focused[i]
}

// noteNames fills in the sources of variables, and the names that are unread.
func (t *typed) noteNames(node ast.Node) {
	note := func(target, source ast.Expr) {
		if variable := t.info.Defs[identIn(target)]; variable != nil {
			t.sources[variable] = source
		}
	}
	switch node := node.(type) {
	case *ast.AssignStmt:
		for i, target := range node.Lhs {
			note(target, node.Rhs[min(i, len(node.Rhs)-1)])
		}
	case *ast.ValueSpec:
		for i, name := range node.Names {
			if node.Type == nil && len(node.Values) > 0 {
				note(name, node.Values[min(i, len(node.Values)-1)])
			}
		}
	case *ast.RangeStmt:
		note(node.Key, node.X)
		note(node.Value, node.X)
	case *ast.Ident:
		selector, isSelected := t.parents[node].(*ast.SelectorExpr)
		isMember := isSelected && selector.Sel == node
		if _, isDefined := t.info.Defs[node]; !isDefined && !isMember && t.info.Uses[node] == nil {
			t.unread[node.Name] = append(t.unread[node.Name], node.Pos())
		}
	}
}
