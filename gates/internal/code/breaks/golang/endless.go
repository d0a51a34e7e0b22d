package golang

import "go/ast"

// mayBeEndless reports whether a generic type may embed ever larger instances of itself, as "type T[P any] struct{ *T[[]P] }" does.
// That does not build, and go/types never returns from looking for a member in it. It takes
// an embedded pointer to close the loop, and somewhere a type argument that is more than a name.
func (c *slice) mayBeEndless() bool {
	var hasPointer, grows bool
	for _, p := range c.parts {
		for _, f := range p.fragments {
			for _, unit := range f.units {
				for _, embedded := range embeddedByGeneric(typeSpecOf(unit)) {
					pointer, isPointer := embedded.(*ast.StarExpr)
					if isPointer {
						embedded = pointer.X
					}
					for _, argument := range typeArguments(embedded) {
						_, isName := argument.(*ast.Ident)
						hasPointer = hasPointer || isPointer
						grows = grows || !isName
					}
				}
			}
		}
	}
	return hasPointer && grows
}

// embeddedByGeneric lists the types whose members a generic type takes over. The spec may be nil.
func embeddedByGeneric(spec *ast.TypeSpec) []ast.Expr {
	if spec == nil || spec.TypeParams == nil {
		return nil
	}
	structure, isStruct := ast.Unparen(spec.Type).(*ast.StructType)
	if !isStruct {
		return []ast.Expr{ast.Unparen(spec.Type)}
	}
	var embedded []ast.Expr
	for _, field := range structure.Fields.List {
		if len(field.Names) == 0 {
			embedded = append(embedded, field.Type)
		}
	}
	return embedded
}

func typeArguments(instance ast.Expr) []ast.Expr {
	switch instance := instance.(type) {
	case *ast.IndexExpr:
		return []ast.Expr{instance.Index}
	case *ast.IndexListExpr:
		return instance.Indices
	}
	return nil
}
