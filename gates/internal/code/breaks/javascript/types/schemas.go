package types

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

// schemaReader gives types to what zod builds.
type schemaReader struct{ *Resolver }

func (r *Resolver) zod() schemaReader { return schemaReader{r} }

// schema is what a zod schema yields. Many projects declare their types that way, as z.infer<typeof schema>.
type schema struct {
	yields *Type
	// isRequired is set if an object surely has a key of this schema.
	isRequired bool
}

var (
	// neutralMethods check or describe a value, and leave its type alone.
	neutralMethods = []string{
		"describe", "meta", "min", "max", "length", "int", "positive", "nonnegative", "email", "url", "uuid", "regex", "trim",
		"strict", "superRefine", "readonly", "nullable",
	}
	optionalMethods = []string{"optional", "nullish", "default"}
)

func isZod(n *syntax.Node) bool {
	if n == nil || n.Left != nil {
		return false
	}
	declarations := n.Lookup(n.Name, syntax.AsEither)
	if !allAre(declarations, syntax.ImportSpecifier) {
		return false
	}
	library, _, _ := strings.Cut(declarations[0].Parent.Name, "/")
	return library == "zod"
}

// inferred gives the type for z.infer<typeof schema>, and nil for any other name.
func (r schemaReader) inferred(n *syntax.Node) *Type {
	if len(n.Generics) != 1 || !n.Generics[0].Is(syntax.TypeOf) || n.Name != "infer" && n.Name != "output" {
		return nil
	}
	return r.schemaOf(n.Generics[0].Left).yields
}

func (r schemaReader) schemaOf(n *syntax.Node) schema {
	if n == nil {
		return schema{}
	}
	return remembered(r.Resolver, r.schemas, n, func() schema {
		switch {
		case n.Is(syntax.Name):
			declarations := r.Find(n, n.Name, syntax.AsValue).Declarations
			if allAre(declarations, syntax.Binding) && declarations[0].Has(syntax.Const) && declarations[0].Parent.Type == nil {
				return r.schemaOf(declarations[0].Parent.Right)
			}
		case !n.Is(syntax.Call) || !n.Left.Is(syntax.Member):
		case isZod(n.Left.Left):
			made := r.newSchema(n)
			return schema{yields: made, isRequired: made != nil}
		default:
			return r.derivedSchema(r.schemaOf(n.Left.Left), n)
		}
		return schema{}
	})
}

// newSchema reads a call such as z.string().
func (r schemaReader) newSchema(call *syntax.Node) *Type {
	argument := argumentOf(call, 0)
	switch name := call.Left.Name; name {
	case stringBasis, numberBasis, booleanBasis:
		return &Type{Kind: Primitive, Basis: name}
	case "literal":
		if value := r.TypeOf(argument); value.Is(Literal) {
			return value
		}
	case "enum":
		return elementOf(r.enumEntries(argument), -1)
	case "array":
		return holding(Array, r.schemaOf(argument).yields)
	case "object", "strictObject":
		return r.objectSchema(nil, argument)
	case "union":
		return r.unionSchema(argument)
	case "discriminatedUnion":
		return r.unionSchema(argumentOf(call, 1))
	}
	return nil
}

func (r schemaReader) enumEntries(list *syntax.Node) *Type {
	if list.Is(syntax.Array) {
		return r.listedValues(list)
	}
	return r.TypeOf(list)
}

func (r schemaReader) unionSchema(list *syntax.Node) *Type {
	if !list.Is(syntax.Array) {
		return nil
	}
	var arms []*Type
	for _, item := range list.Items {
		arm := r.schemaOf(item)
		if !arm.isRequired {
			return nil
		}
		arms = append(arms, arm.yields)
	}
	return unionOf(arms...)
}

// derivedSchema reads a call of a schema's method.
func (r schemaReader) derivedSchema(from schema, call *syntax.Node) schema {
	switch name := call.Left.Name; {
	case slices.Contains(neutralMethods, name):
		return from
	case slices.Contains(optionalMethods, name):
		return schema{yields: from.yields}
	case !from.yields.Is(Object):
	case name == "extend":
		return schema{yields: r.objectSchema(from.yields, argumentOf(call, 0)), isRequired: true}
	case name == "partial" && len(call.Items) == 0:
		return schema{yields: r.builtIns().withOptional(from.yields, true), isRequired: true}
	case name == "merge":
		merged := r.object(call.Owner(), call.File.Path, func(shape *Shape) {
			r.inherit(shape, from.yields)
			r.spread(shape, r.schemaOf(argumentOf(call, 0)).yields)
		})
		return schema{yields: merged, isRequired: true}
	}
	return schema{}
}

// objectSchema lays the keys of a literal over a base, which may be nil.
func (r schemaReader) objectSchema(base *Type, keys *syntax.Node) *Type {
	isOdd := func(item *syntax.Node) bool { return item.Name == "" }
	if !keys.Is(syntax.Object) || slices.ContainsFunc(keys.Items, isOdd) {
		return nil
	}
	owner := keys.Owner()
	return r.object(owner, keys.File.Path, func(shape *Shape) {
		if base != nil {
			r.inherit(shape, base)
		}
		for _, key := range keys.Items {
			value := r.schemaOf(key.Right)
			shape.add(&Member{Name: key.Name, Owner: owner, File: keys.File.Path, IsOptional: !value.isRequired, typ: known(value.yields)})
		}
	})
}
