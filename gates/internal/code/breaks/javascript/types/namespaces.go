package types

import (
	"maps"
	"slices"

	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

// isWhole reports whether no other file can add to a namespace.
func isWhole(namespaces []*syntax.Node) bool {
	return !slices.ContainsFunc(namespaces, func(n *syntax.Node) bool {
		isDotted := n.Tokens[min(2, len(n.Tokens)-1)].Text != "{"
		return n.Scope == nil || isDotted || n.Has(syntax.Ambient) || !n.File.IsModule || n.File.IsAmbient()
	})
}

func (r *Resolver) inNamespace(namespaces []*syntax.Node, name string, meaning syntax.Meaning) Found {
	if !isWhole(namespaces) {
		return Found{}
	}
	var declarations []*syntax.Node
	for _, namespace := range namespaces {
		declarations = append(declarations, namespace.Scope.Names[name]...)
	}
	found := r.follow(declarations, meaning)
	found.IsMissing = len(declarations) == 0
	return found
}

func (r *Resolver) namespaceObject(namespaces []*syntax.Node) *Type {
	if !isWhole(namespaces) {
		return nil
	}
	first := namespaces[0]
	return remembered(r, r.values, first, func() *Type {
		return r.object(first.Name, first.File.Path, func(shape *Shape) {
			for _, namespace := range namespaces {
				for _, name := range slices.Sorted(maps.Keys(namespace.Scope.Names)) {
					value := lazily(r, func() *Type { return r.valueOf(r.inNamespace(namespaces, name, syntax.AsValue)) })
					shape.add(&Member{Name: name, Owner: first.Name, File: first.File.Path, IsOptional: true, typ: value})
				}
			}
		})
	})
}

func (r *Resolver) enumValues(enums []*syntax.Node) []*Type {
	var values []*Type
	for _, enum := range enums {
		for _, member := range enum.Items {
			value := &Type{Kind: Literal, Name: enum.Name, File: enum.File.Path, Entry: member.Name, Basis: numberBasis, Value: enum.Name + "." + member.Name}
			if member.Right.Is(syntax.String) {
				value.Basis = stringBasis
				value.Value = member.Right.Name
			}
			values = append(values, value)
		}
	}
	r.steps += len(values)
	return values
}

func (r *Resolver) enumObject(enums []*syntax.Node) *Type {
	return r.object(enums[0].Name, enums[0].File.Path, func(shape *Shape) {
		for _, value := range r.enumValues(enums) {
			shape.add(&Member{Name: value.Entry, Owner: value.Name, File: value.File, typ: known(value)})
		}
	})
}
