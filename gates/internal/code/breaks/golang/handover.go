package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// handover is a call, an assignment or a return: values that go to as many places.
type handover struct {
	values []ast.Expr
	// places has nil for one that takes any type.
	places []types.Type
	// targets has the code behind each place, or one for all.
	targets []ast.Node
}

// handoverAt reports false for other nodes, and if the count of places cannot be told.
func (t *typed) handoverAt(node ast.Node) (handover, bool) {
	var h handover
	switch node := node.(type) {
	case *ast.CallExpr:
		return t.call(node)
	case *ast.AssignStmt:
		h.values = node.Rhs
		for _, target := range node.Lhs {
			h.places = append(h.places, t.info.TypeOf(target))
			h.targets = append(h.targets, target)
		}
		return h, node.Tok == token.ASSIGN || node.Tok == token.DEFINE
	case *ast.ValueSpec:
		h.values = node.Values
		for _, name := range node.Names {
			h.places = append(h.places, t.info.TypeOf(name))
			h.targets = append(h.targets, name)
		}
		return h, len(node.Values) > 0
	case *ast.ReturnStmt:
		return t.result(node)
	}
	return h, false
}

func (t *typed) call(call *ast.CallExpr) (handover, bool) {
	h := handover{values: call.Args, targets: []ast.Node{call.Fun}}
	callee := t.info.Types[call.Fun]
	if callee.IsType() {
		h.places = []types.Type{callee.Type}
		return h, isKnown(callee.Type) && types.IsInterface(callee.Type)
	}
	signature, isFunction := shapeOf(callee.Type).(*types.Signature)
	if !isFunction || callee.IsBuiltin() && nameIn(call.Fun) != "append" {
		return h, false
	}
	h.places = typesOf(signature.Params())
	if signature.Variadic() && !call.Ellipsis.IsValid() {
		last := len(h.places) - 1
		rest, isSlice := h.places[last].(*types.Slice)
		if !isSlice {
			return h, false
		}
		given, _ := t.given(h)
		h.places = append(h.places[:last], slices.Repeat([]types.Type{rest.Elem()}, max(0, len(given)-last))...)
	}
	return h, true
}

func (t *typed) result(statement *ast.ReturnStmt) (handover, bool) {
	h := handover{values: statement.Results}
	var function types.Type
	for node := t.parents[statement]; node != nil && h.targets == nil; node = t.parents[node] {
		switch node := node.(type) {
		case *ast.FuncLit:
			function = t.info.TypeOf(node)
			h.targets = []ast.Node{node.Type}
		case *ast.FuncDecl:
			function = t.info.TypeOf(node.Name)
			h.targets = []ast.Node{node.Name}
		}
	}
	signature, isFunction := function.(*types.Signature)
	if !isFunction {
		return h, false
	}
	h.places = typesOf(signature.Results())
	return h, true
}

func typesOf(tuple *types.Tuple) []types.Type {
	var all []types.Type
	for variable := range tuple.Variables() {
		all = append(all, variable.Type())
	}
	return all
}

// given lists the types of the values. It reports false for a lone call that cannot be seen, which may give any count.
func (t *typed) given(h handover) (given []types.Type, isCounted bool) {
	for _, value := range h.values {
		given = append(given, t.info.TypeOf(value))
	}
	if len(given) != 1 {
		return given, true
	}
	if tuple, isTuple := given[0].(*types.Tuple); isTuple {
		return typesOf(tuple), true
	}
	call, isCall := ast.Unparen(h.values[0]).(*ast.CallExpr)
	if !isCall || t.info.Types[call.Fun].IsType() {
		return given, true
	}
	// A call that has failed still gives as many values as its signature says.
	if signature, isFunction := shapeOf(t.info.TypeOf(call.Fun)).(*types.Signature); isFunction {
		return typesOf(signature.Results()), true
	}
	return given, isKnown(given[0])
}

func (t *typed) counts(node ast.Node) (given, wanted int, isCounted bool) {
	h, isHandover := t.handoverAt(node)
	if !isHandover {
		return 0, 0, false
	}
	values, isCounted := t.given(h)
	return len(values), len(h.places), isCounted
}

// blamedFor gives the code that decides the counts of a handover.
func (t *typed) blamedFor(node ast.Node) []ast.Node {
	h, _ := t.handoverAt(node)
	if len(h.values) != 1 {
		return h.targets
	}
	if _, isCall := node.(*ast.CallExpr); isCall {
		return append(h.targets, h.values[0])
	}
	return append([]ast.Node{h.values[0]}, h.targets...)
}
