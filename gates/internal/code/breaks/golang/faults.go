package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
)

// faultsOf gives the fault behind a problem. There is none if it may come from what cannot be seen.
func (t *typed) faultsOf(p *problem) []checker.Fault {
	if p.node == nil {
		return nil
	}
	switch p.class {
	case wrongFieldCount:
		return t.wrongFieldCount(p)
	case wrongValueCount:
		return t.wrongValueCount(p)
	case wrongOperand:
		return t.wrongOperand(p)
	case noNewVariable:
		return t.noNewVariable(p)
	}
	name, isName := p.node.(*ast.Ident)
	if !isName {
		return nil
	}
	switch p.class {
	case undeclaredName:
		return t.undeclaredName(name)
	case undeclaredImported:
		return t.undeclaredImported(name)
	case missingMember:
		return t.missingMember(name)
	case missingKey:
		return t.missingKey(name)
	case redeclared:
		return t.redeclared(name, p.other)
	case unusedVariable:
		return t.unusedVariable(name)
	}
	return nil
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

func (t *typed) undeclaredName(name *ast.Ident) []checker.Fault {
	isUnseen := func(spec *ast.ImportSpec) bool { return t.imported(importPath(spec)) == nil }
	if name.IsExported() && slices.ContainsFunc(t.dotImports(), isUnseen) {
		return nil
	}
	// In a literal whose type cannot be seen, a key may be a field.
	if pair, isPair := t.parents[name].(*ast.KeyValueExpr); isPair && pair.Key == name {
		if !isKnown(t.info.TypeOf(around[*ast.CompositeLit](t, pair))) {
			return nil
		}
	}
	return []checker.Fault{{Kind: checker.Unresolved, Line: t.line(name.Pos()), Symbol: name.Name, Causes: []string{name.Name}}}
}

func (t *typed) undeclaredImported(name *ast.Ident) []checker.Fault {
	selector := around[*ast.SelectorExpr](t, name)
	if selector == nil {
		return nil
	}
	qualifier, isPackage := t.info.Uses[identIn(selector.X)].(*types.PkgName)
	if !isPackage {
		return nil
	}
	folder := qualifier.Imported().Path()
	return []checker.Fault{{Kind: checker.Unresolved, Line: t.line(name.Pos()), Symbol: name.Name, Causes: []string{name.Name}, Files: []string{folder}}}
}

func (t *typed) missingMember(name *ast.Ident) []checker.Fault {
	selector := around[*ast.SelectorExpr](t, name)
	if selector == nil {
		return nil
	}
	owner := t.info.TypeOf(selector.X)
	if mayHave(owner, name.Name) {
		return nil
	}
	return []checker.Fault{t.memberFault(checker.Unresolved, name, owner, name.Name, selector.X)}
}

func (t *typed) missingKey(name *ast.Ident) []checker.Fault {
	literal := around[*ast.CompositeLit](t, name)
	if literal == nil {
		return nil
	}
	return []checker.Fault{t.memberFault(checker.Unresolved, name, t.info.TypeOf(literal), name.Name, nil)}
}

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

func (t *typed) redeclared(name *ast.Ident, other token.Pos) []checker.Fault {
	// The index judges the names of the package and of the imports, as only it knows which files are built together.
	isHere := t.place(other).Path == t.path && t.unitAt(other) == t.unitAt(name.Pos())
	_, isField := t.parents[name].(*ast.Field)
	method, isFunction := t.parents[name].(*ast.FuncDecl)
	switch {
	case isFunction && method.Recv != nil:
		return []checker.Fault{t.doubled(checker.Symbol(receiverOf(method), name.Name), name.Pos(), other)}
	case isField && around[*ast.TypeSpec](t, name) != nil:
		return []checker.Fault{t.doubled(checker.Symbol(around[*ast.TypeSpec](t, name).Name.Name, name.Name), name.Pos(), other)}
	case isHere && name.Pos() > other:
		return []checker.Fault{t.doubled(name.Name, name.Pos(), other)}
	}
	return nil
}

// unitAt returns the declaration in focus at a place, or nil.
func (t *typed) unitAt(pos token.Pos) ast.Decl {
	i, _ := slices.BinarySearchFunc(t.focused, pos, func(unit ast.Decl, pos token.Pos) int { return int(unit.End() - pos) })
	if i == len(t.focused) || t.focused[i].Pos() > pos {
		return nil
	}
	return t.focused[i]
}

func (t *typed) noNewVariable(p *problem) []checker.Fault {
	assignment := around[*ast.AssignStmt](t, p.node)
	if assignment == nil {
		return nil
	}
	for _, target := range assignment.Lhs {
		if first := t.info.Uses[identIn(target)]; first != nil {
			return []checker.Fault{t.doubled(first.Name(), target.Pos(), first.Pos())}
		}
	}
	return nil
}

// unusedVariable is a fault only if go/types has read each use of the name. It passes over some, such as the keys of a map that cannot be seen.
func (t *typed) unusedVariable(name *ast.Ident) []checker.Fault {
	block := around[*ast.BlockStmt](t, name)
	isInScope := func(pos token.Pos) bool { return pos > name.Pos() && pos < block.End() }
	if block == nil || slices.ContainsFunc(t.unread[name.Name], isInScope) {
		return nil
	}
	return []checker.Fault{{Kind: checker.Unused, Line: t.line(name.Pos()), Symbol: name.Name}}
}
