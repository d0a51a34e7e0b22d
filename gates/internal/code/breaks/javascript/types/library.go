package types

import (
	"slices"

	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

// The Names of Library types.
const (
	mapName     = "Map"
	contextName = "Context"
)

// taking is a library's function. It may take more arguments than are listed.
func taking(result *Type, params ...*Type) *Type {
	signature := &Signature{Most: unbounded, result: known(result)}
	for _, param := range params {
		signature.params = append(signature.params, known(param))
	}
	return &Type{Kind: Function, Signatures: []*Signature{signature}}
}

var (
	visitingMethods = []string{"map", "flatMap", "forEach", "some", "every", "findIndex", "findLastIndex"}
	findingMethods  = []string{"find", "findLast"}
	copyingMethods  = []string{"slice", "sort", "toSorted", "reverse", "toReversed"}
	takingMethods   = []string{"at", "pop", "shift"}
	addingMethods   = []string{"push", "unshift"}
)

// libraryMember is the type of a method through which the elements of an array, a map or a promise pass.
func libraryMember(t *Type, name string) *Type {
	switch {
	case t.Kind == Array:
		return arrayMember(t, name)
	case t.Kind == Promise && name == "then":
		return taking(nil, taking(nil, t.part(0)))
	case t.Name == mapName && name == "get":
		return taking(t.part(1))
	case t.Name == mapName && name == "set":
		return taking(nil, t.part(0), t.part(1))
	}
	return nil
}

func arrayMember(array *Type, name string) *Type {
	element := array.part(0)
	visitor := taking(nil, element)
	switch {
	case slices.Contains(visitingMethods, name):
		return taking(nil, visitor)
	case slices.Contains(findingMethods, name):
		return taking(element, visitor)
	case name == "filter":
		return taking(array, visitor)
	case slices.Contains(copyingMethods, name):
		return taking(array)
	case slices.Contains(takingMethods, name):
		return taking(element)
	case slices.Contains(addingMethods, name):
		return taking(nil, element)
	}
	return nil
}

// libraryCall gives the result of the functions that pass a type on, and of require.
func (r *Resolver) libraryCall(call *syntax.Node) *Type {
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
		return &Type{Kind: Library, Name: mapName, Parts: []*Type{generic(0), generic(1)}}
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
		return &Type{Kind: Library, Name: contextName, Parts: []*Type{generic(0)}}
	case "React.useContext":
		return r.TypeOf(first).part(0)
	}
	return nil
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
