package golang

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
)

// mostCauses bounds the search for what decides a fault.
const mostCauses = 12

// blame gathers the declarations that decide a fault, the most telling first.
type blame struct {
	*typed
	fault checker.Fault
	seen  map[types.Object]bool
}

func (t *typed) newBlame(kind checker.FaultKind, at ast.Node) *blame {
	return &blame{typed: t, fault: checker.Fault{Kind: kind, Line: t.line(at.Pos())}, seen: map[types.Object]bool{}}
}

// add takes the first declaration for the thing at fault.
func (b *blame) add(owner string, object types.Object) {
	b.fault.Symbol = cmp.Or(b.fault.Symbol, checker.Symbol(owner, object.Name()))
	b.fault.Causes = append(b.fault.Causes, object.Name())
	if object.Pos() != token.NoPos {
		b.fault.Files = append(b.fault.Files, b.place(object.Pos()).Path)
	}
}

func (b *blame) addType(of types.Type) {
	if named, isNamed := types.Unalias(pointee(of)).(*types.Named); isNamed && named.Obj().Pkg() != nil {
		b.add("", named.Obj())
	}
}

// addCode adds what some code names, from the last step of a chain to the first. A local variable stands for its source.
func (b *blame) addCode(code ast.Node) {
	if code == nil {
		return
	}
	ast.Inspect(code, func(node ast.Node) bool {
		if len(b.seen) >= mostCauses {
			return false
		}
		switch node := node.(type) {
		case *ast.SelectorExpr:
			b.addName(node.Sel, b.info.TypeOf(node.X))
		case *ast.Ident:
			b.addName(node, b.literalKeyedBy(node))
		case *ast.FuncLit:
			return false
		}
		return true
	})
}

func (b *blame) addName(name *ast.Ident, owner types.Type) {
	object := b.info.ObjectOf(name)
	if _, isPackage := object.(*types.PkgName); object == nil || isPackage || object.Pkg() == nil || b.seen[object] {
		return
	}
	b.seen[object] = true
	switch object.Parent() {
	case object.Pkg().Scope():
		b.add("", object)
	case nil:
		b.add(ownerName(owner, object), object)
	default:
		if source := b.sources[object]; source != nil {
			b.addCode(source)
		}
	}
}

// literalKeyedBy gives the type of the literal in which a name is a key, or nil.
func (t *typed) literalKeyedBy(name *ast.Ident) types.Type {
	if pair, isPair := t.parents[name].(*ast.KeyValueExpr); isPair {
		return t.info.TypeOf(around[*ast.CompositeLit](t, pair))
	}
	return nil
}

// ownerName prefers the type that declares a method to one that embeds it.
func ownerName(owner types.Type, member types.Object) string {
	if method, isMethod := member.(*types.Func); isMethod && method.Signature().Recv() != nil {
		return cmp.Or(typeName(method.Signature().Recv().Type()), typeName(owner))
	}
	return typeName(owner)
}

func typeName(of types.Type) string {
	if named, isNamed := types.Unalias(pointee(of)).(*types.Named); isNamed {
		return named.Obj().Name()
	}
	return ""
}

// memberFault is about a member of the type that some code has. The code may be nil.
func (t *typed) memberFault(kind checker.FaultKind, at ast.Node, owner types.Type, member string, code ast.Node) checker.Fault {
	b := t.newBlame(kind, at)
	if member != "" {
		b.fault.Symbol = checker.Symbol(typeName(owner), member)
		b.fault.Causes = []string{member}
	}
	b.addType(owner)
	b.addCode(code)
	b.fault.Symbol = cmp.Or(b.fault.Symbol, "a literal with no keys")
	return b.fault
}

// mismatch blames what some code names. If it names only locals, the first stands for the fault.
func (t *typed) mismatch(at ast.Node, code ...ast.Node) []checker.Fault {
	b := t.newBlame(checker.Mismatch, at)
	for _, node := range code {
		b.addCode(node)
	}
	if b.fault.Symbol == "" {
		b.fault.Symbol = firstName(append(code, at))
	}
	for _, node := range code {
		if expression, isExpression := node.(ast.Expr); isExpression {
			b.addType(t.info.TypeOf(expression))
		}
	}
	if b.fault.Symbol == "" {
		return nil
	}
	b.fault.Files = slices.Compact(b.fault.Files)
	return []checker.Fault{b.fault}
}

func firstName(code []ast.Node) string {
	for _, root := range code {
		for node := range ast.Preorder(root) {
			if name, isName := node.(*ast.Ident); isName {
				return name.Name
			}
		}
	}
	return ""
}
