package golang

import (
	"go/ast"
	"go/types"

	"gitgm/gates/internal/code/breaks/checker"
)

// flow is a value that goes to a place of some type, such as an argument to its parameter.
type flow struct {
	value    ast.Expr
	from, to types.Type
	// target is the code that decides the type of the place.
	target ast.Node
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
	if f.mixesLibraryAndBasic() {
		return t.misfit(f)
	}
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
	return t.misfit(f)
}

func (t *typed) misfit(f flow) []checker.Fault {
	if _, isResult := t.parents[f.value].(*ast.ReturnStmt); isResult {
		return t.mismatch(f.value, f.value, f.target)
	}
	return t.mismatch(f.value, f.target, f.value)
}
