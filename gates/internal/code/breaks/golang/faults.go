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
