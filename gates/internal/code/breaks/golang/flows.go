package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
)

// flow is a value that goes to a place of some type, such as an argument to its parameter.
type flow struct {
	value    ast.Expr
	from, to types.Type
	// target is the code that decides the type of the place.
	target ast.Node
}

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

func (t *typed) flowsIn(node ast.Node) []flow {
	switch node := node.(type) {
	case *ast.CompositeLit:
		return t.elements(node)
	case *ast.SendStmt:
		if channel, isChannel := shapeOf(t.info.TypeOf(node.Chan)).(*types.Chan); isChannel {
			return []flow{t.flowOf(node.Value, channel.Elem(), node.Chan)}
		}
	case *ast.IndexExpr:
		if table, isMap := shapeOf(t.info.TypeOf(node.X)).(*types.Map); isMap && !t.info.Types[node.X].IsType() {
			return []flow{t.flowOf(node.Index, table.Key(), node.X)}
		}
	}
	h, isHandover := t.handoverAt(node)
	if !isHandover {
		return nil
	}
	given, _ := t.given(h)
	if len(given) != len(h.places) {
		return nil
	}
	var flows []flow
	for i, from := range given {
		flows = append(flows, flow{value: h.values[min(i, len(h.values)-1)], from: from, to: h.places[i], target: h.targets[min(i, len(h.targets)-1)]})
	}
	return flows
}

func (t *typed) flowOf(value ast.Expr, to types.Type, target ast.Node) flow {
	return flow{value: value, from: t.info.TypeOf(value), to: to, target: target}
}

func (t *typed) elements(literal *ast.CompositeLit) []flow {
	var flows []flow
	var target ast.Node = literal
	if literal.Type != nil {
		target = literal.Type
	}
	shape := shapeOf(pointee(t.info.TypeOf(literal)))
	for i, value := range literal.Elts {
		pair, isPair := value.(*ast.KeyValueExpr)
		if isPair {
			value = pair.Value
		}
		switch shape := shape.(type) {
		case *types.Struct:
			if isPair {
				flows = append(flows, t.flowOf(value, t.info.TypeOf(pair.Key), pair.Key))
			} else if len(literal.Elts) == shape.NumFields() {
				flows = append(flows, t.flowOf(value, shape.Field(i).Type(), target))
			}
		case interface{ Elem() types.Type }:
			flows = append(flows, t.flowOf(value, shape.Elem(), target))
		}
		if table, isMap := shape.(*types.Map); isMap && isPair {
			flows = append(flows, t.flowOf(pair.Key, table.Key(), target))
		}
	}
	return flows
}

// misfits finds why a value cannot go where it does. Package types is silent on that as soon as a type names one that cannot be seen.
func (t *typed) misfits(f flow) []checker.Fault {
	// A literal that leaves out its type takes that of its place.
	literal, isLiteral := f.value.(*ast.CompositeLit)
	if shapeOf(f.from) == nil || shapeOf(f.to) == nil || f.from == f.to || isLiteral && literal.Type == nil {
		return nil
	}
	if wanted, isInterface := shapeOf(f.to).(*types.Interface); isInterface {
		return t.unimplemented(f, wanted)
	}
	if mayAssign(f.from, f.to) {
		return nil
	}
	if _, isResult := t.parents[f.value].(*ast.ReturnStmt); isResult {
		return t.mismatch(f.value, f.value, f.target)
	}
	return t.mismatch(f.value, f.target, f.value)
}

func (t *typed) unimplemented(f flow, wanted *types.Interface) []checker.Fault {
	if f.from == types.Typ[types.UntypedNil] {
		return nil
	}
	var faults []checker.Fault
	for method := range wanted.Methods() {
		found, _, needsPointer := types.LookupFieldOrMethod(f.from, false, method.Pkg(), method.Name())
		b := t.newBlame(checker.Mismatch, f.value)
		switch {
		case found != nil && mayBeSame(found.Type(), method.Type()), found == nil && mayHave(f.from, method.Name()):
			continue
		case found != nil:
			b.add(ownerName(f.from, found), found)
		case !needsPointer:
			b.fault.Kind = checker.Incomplete
		}
		b.add(ownerName(f.to, method), method)
		b.addType(f.to)
		b.addType(f.from)
		b.addCode(f.target)
		b.addCode(f.value)
		faults = append(faults, b.fault)
	}
	return faults
}
