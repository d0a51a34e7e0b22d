package golang

import (
	"go/ast"
	"go/types"
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
)

// wrongFieldCount is for a literal with no keys.
func (t *typed) wrongFieldCount(p *problem) []checker.Fault {
	literal := around[*ast.CompositeLit](t, p.node)
	if literal != nil && literal.Rbrace != p.pos && literal.Pos() == p.pos {
		literal = around[*ast.CompositeLit](t, t.parents[literal]) // the first value too many is a literal itself
	}
	if literal == nil {
		return nil
	}
	owner := t.info.TypeOf(literal)
	structure, isStruct := shapeOf(pointee(owner)).(*types.Struct)
	if !isStruct {
		return nil
	}
	if len(literal.Elts) >= structure.NumFields() {
		return []checker.Fault{t.memberFault(checker.Mismatch, literal, owner, "", nil)}
	}
	fault := t.memberFault(checker.Incomplete, literal, owner, structure.Field(len(literal.Elts)).Name(), nil)
	var fields []string
	for field := range structure.Fields() {
		fields = append(fields, field.Name())
	}
	fault.Causes = slices.Insert(fault.Causes, 1, fields...)
	return []checker.Fault{fault}
}

// wrongValueCount is for a call, an assignment or a return. Of those around the error, it takes the closest whose count is wrong.
func (t *typed) wrongValueCount(p *problem) []checker.Fault {
	for node := p.node; node != nil; node = t.parents[node] {
		given, wanted, isCounted := t.counts(node)
		if isCounted && given != wanted {
			return t.mismatch(node, t.blamedFor(node)...)
		}
		if _, isStatement := node.(ast.Stmt); isStatement {
			break
		}
	}
	return nil
}

// wrongOperand is a fault only if each type in the operation is known.
func (t *typed) wrongOperand(p *problem) []checker.Fault {
	operation := p.node
	for {
		outer, isExpression := t.parents[operation].(ast.Expr)
		if !isExpression || outer.Pos() != p.pos {
			break
		}
		operation = outer
	}
	context := []ast.Node{operation}
	switch parent := t.parents[operation].(type) {
	case *ast.BinaryExpr, *ast.SelectorExpr, *ast.AssignStmt:
		context = append(context, parent)
	case *ast.CallExpr:
		context = append(context, parent.Fun)
	case *ast.CaseClause:
		if choice := around[*ast.SwitchStmt](t, parent); choice != nil && choice.Tag != nil {
			context = append(context, choice.Tag)
		}
	case *ast.RangeStmt:
		context = append(context, parent.X)
	}
	if slices.ContainsFunc(context, t.hasUnknownOperand) {
		return nil
	}
	return t.mismatch(operation, context...)
}

// hasUnknownOperand looks at an expression, and at those right inside it.
func (t *typed) hasUnknownOperand(operation ast.Node) bool {
	found := false
	ast.Inspect(operation, func(node ast.Node) bool {
		if expression, isExpression := node.(ast.Expr); isExpression {
			recorded, hasType := t.info.Types[expression]
			isFailed := !hasType || recorded.IsBuiltin()
			found = found || !isFailed && !isKnown(recorded.Type)
		}
		return node == operation
	})
	return found
}
