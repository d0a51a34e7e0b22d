package rust

import (
	"slices"

	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

// typ is what is known of a type. Nil is a type of which nothing is known.
type typ struct {
	kind typeKind
	// definition is the struct or enum of a named type.
	definition
	// args are the generic arguments, or what a reference, tuple or future holds, or the inputs of a closure.
	args []*typ
	// traits are those of a bounded type that can be seen.
	traits []definition
	// associated has what bounds such as "T::Target: Trait" say of a type parameter's associated types.
	associated map[string]*typ
	// isAssociated marks such a type. Unlike a type parameter, it has a trait's methods only where the trait is in scope.
	isAssociated bool
	isMutable    bool
	// isUnsure marks a reference that may be none, such as a binding in a pattern on an unknown type.
	isUnsure bool
}

type typeKind int

const (
	named typeKind = iota
	reference
	tuple
	bounded // a type parameter, "dyn Trait" or "impl Trait"
	future
	integerLiteral
	floatLiteral
	never
	constructor // a variant that is named without its values
)

var unit = &typ{kind: tuple}

func referenceTo(target *typ, isMutable bool) *typ {
	return &typ{kind: reference, args: []*typ{target}, isMutable: isMutable}
}

func (t *typ) has(kind typeKind) bool { return t != nil && t.kind == kind }

// isNamed reports whether the type is one of these from the standard library.
func (t *typ) isNamed(names ...string) bool {
	return t.has(named) && t.isLibrary() && slices.Contains(names, t.item.Name)
}

func (t *typ) isWrapper() bool { return t.isNamed("Option", "Result") }

func (t *typ) isList() bool { return t.isNamed("Vec", "slice") }

func (t *typ) isMap() bool { return t.isNamed("HashMap", "BTreeMap") }

func (t *typ) isPosition() bool { return t.has(integerLiteral) || t.isNamed("usize") }

func (t *typ) arg(i int) *typ {
	if t == nil || i >= len(t.args) {
		return nil
	}
	return t.args[i]
}

// peeled is the type behind all references.
func (t *typ) peeled() *typ {
	for t.has(reference) {
		t = t.arg(0)
	}
	return t
}

// maxTypeParts is how many parts of one type are worked out. Aliases can make a type of any size.
const maxTypeParts = 200

// typeOf resolves a written type.
func (p *project) typeOf(s setting, written *syntax.Type) *typ {
	return (&typeReader{project: p}).read(s, written)
}

type typeReader struct {
	*project
	parts int
}

func (r *typeReader) read(s setting, written *syntax.Type) *typ {
	r.parts++
	if written == nil || r.parts > maxTypeParts {
		return nil
	}
	switch written.Form {
	case syntax.PathType:
		return r.path(s, written.Path)
	case syntax.ReferenceType:
		return referenceTo(r.read(s, written.Parts[0]), written.IsMutable)
	case syntax.TupleType:
		return &typ{kind: tuple, args: r.readAll(s, written.Parts)}
	case syntax.SliceType:
		return libraryType("slice", r.readAll(s, written.Parts)...)
	case syntax.NeverType:
		return &typ{kind: never}
	case syntax.BoundedType:
		return r.bounded(s, written.Parts)
	}
	return nil
}

const (
	closureTraits  syntax.WordList = "Fn FnMut FnOnce"
	iteratorTraits syntax.WordList = "Iterator IntoIterator DoubleEndedIterator ExactSizeIterator"
)

func (r *typeReader) bounded(s setting, bounds []*syntax.Type) *typ {
	result := &typ{kind: bounded, traits: r.traitsOf(s.scope, bounds)}
	if len(bounds) == 0 || len(bounds[0].Path.Segments) == 0 {
		return result
	}
	first := bounds[0].Path.Segments[0]
	switch {
	case closureTraits.Has(bounds[0].Path.Last()):
		result.args = r.readAll(s, first.Args)
	case iteratorTraits.Has(first.Name) && len(first.Outputs) == 1 && result.name() == "":
		return libraryType("Items", r.read(s, first.Outputs[0]))
	}
	return result
}

func (r *typeReader) readAll(s setting, written []*syntax.Type) []*typ {
	all := make([]*typ, len(written))
	for i, each := range written {
		all[i] = r.read(s, each)
	}
	return all
}

func (r *typeReader) path(s setting, path syntax.Path) *typ {
	if s.isGeneric(path) {
		parameter := s.generics[path.Segments[0].Name]
		if path.IsBare() {
			return parameter
		}
		if parameter.has(bounded) && len(path.Segments) == 2 {
			return parameter.associated[path.Last()]
		}
		return nil
	}
	result := r.follow(s.scope, path, types)
	if result.state != found || result.stop < len(path.Segments)-1 {
		return nil
	}
	return r.instance(result.definition, r.readAll(s, path.Segments[result.stop].Args))
}

// instance is the type that a struct, an enum or an alias makes of some arguments.
func (r *typeReader) instance(d definition, args []*typ) *typ {
	switch {
	case d.is(syntax.Struct, syntax.Enum, syntax.Union):
		return &typ{kind: named, definition: d, args: args}
	case d.is(syntax.Alias):
		return r.read(setting{scope: d.home}.with(d.item, args), d.item.Type)
	}
	return nil
}

// name is what a fault calls the type.
func (t *typ) name() string {
	if t.item != nil {
		return t.item.Name
	}
	i := slices.IndexFunc(t.traits, func(trait definition) bool { return !trait.isLibrary() })
	if i < 0 {
		return ""
	}
	return t.traits[i].item.Name
}

func (t *typ) isOwn() bool {
	return t.has(named) && !t.isLibrary() || t.has(bounded) && t.name() != ""
}

func (t *typ) argList() []*typ {
	if t == nil {
		return nil
	}
	return t.args
}
