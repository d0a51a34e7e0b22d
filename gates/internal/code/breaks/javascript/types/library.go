package types

import (
	"slices"

	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

// taking is a library's function. It may take more arguments than are listed.
func taking(result *Type, params ...*Type) *Type {
	signature := &Signature{Most: unbounded, result: known(result)}
	for _, param := range params {
		signature.params = append(signature.params, known(param))
	}
	return &Type{Kind: Function, Signatures: []*Signature{signature}}
}

// libraryCall gives the result of the functions that pass a type on, and of require.
func (r builtInReader) libraryCall(call *syntax.Node) *Type {
	if !call.Left.Is(syntax.Name) && !call.Left.Is(syntax.Member) {
		return nil
	}
	first := argumentOf(call, 0)
	generic := func(i int) *Type {
		if i >= len(call.Generics) {
			return nil
		}
		return r.Evaluate(call.Generics[i])
	}
	switch libraryName(call.Left) {
	case "require":
		if first.Is(syntax.String) {
			return r.required(r.Module(call, first.Name))
		}
	case "Object.freeze", "React.useCallback", "React.memo":
		if len(call.Generics) == 0 {
			return r.TypeOf(first)
		}
	case mapName:
		return library(mapName, generic(0), generic(1))
	case setName:
		return library(setName, generic(0))
	case "Object.values", "Object.entries", "Array.from", "Promise.resolve", "Promise.all":
		if len(call.Items) == 1 && len(call.Generics) == 0 {
			return r.converted(call.Left.Name, first)
		}
	case "React.forwardRef":
		if len(call.Generics) > 1 {
			return taking(nil, generic(1))
		}
		return taking(nil, r.TypeOf(first).only().Param(0))
	case "React.useState":
		return holding(Tuple, generic(0), taking(nil, unionOf(generic(0), taking(nil, generic(0)))))
	case "React.useMemo":
		if len(call.Generics) > 0 {
			return generic(0)
		}
		return r.TypeOf(first).only().Result()
	case "React.createContext":
		return library(contextName, generic(0))
	case "React.useContext":
		return r.TypeOf(first).part(0)
	}
	return r.mapped(call)
}

// converted gives the result of a static method that passes on the values in its argument.
func (r builtInReader) converted(method string, argument *syntax.Node) *Type {
	from := r.TypeOf(argument)
	switch method {
	case "from":
		return holding(Array, iterated(from))
	case "resolve":
		return holding(Promise, awaited(from))
	case "all":
		return holding(Promise, r.allAwaited(argument))
	}
	var values *Type
	if len(from.Shape().Names) == 0 {
		values = from.Shape().values
	}
	if method == "entries" {
		values = holding(Tuple, nil, values)
	}
	return holding(Array, values)
}

func (r builtInReader) allAwaited(list *syntax.Node) *Type {
	isSpread := func(item *syntax.Node) bool { return item.Is(syntax.Spread) }
	if !list.Is(syntax.Array) || slices.ContainsFunc(list.Items, isSpread) {
		element := iterated(r.TypeOf(list))
		if element == nil {
			return nil
		}
		return holding(Array, awaited(element))
	}
	var parts []*Type
	for _, item := range list.Items {
		parts = append(parts, awaited(r.TypeOf(item)))
	}
	return holding(Tuple, parts...)
}

// mapped gives the result of an array's map, or nil for any other call.
func (r builtInReader) mapped(call *syntax.Node) *Type {
	isMap := call.Left.Is(syntax.Member) && call.Left.Name == "map" && len(call.Generics) == 0
	if !isMap || !r.TypeOf(call.Left.Left).Is(Array) {
		return nil
	}
	return holding(Array, r.TypeOf(argumentOf(call, 0)).only().Result())
}

// Props is the type of the attributes that an element's component takes.
func (r *Resolver) Props(element *syntax.Node) *Type {
	if element.Left == nil {
		return nil
	}
	component := r.TypeOf(element.Left)
	if !component.Is(Class) {
		return component.only().Param(0)
	}
	for _, class := range r.Find(element, element.Left.Name, syntax.AsValue).Declarations {
		if !class.Is(syntax.Class) || class.Left == nil || len(class.Left.Generics) == 0 || component.Shape().Members["defaultProps"] != nil {
			continue
		}
		if base := libraryName(class.Left.Left); base == "React.Component" || base == "React.PureComponent" {
			return r.Evaluate(class.Left.Generics[0])
		}
	}
	return nil
}
