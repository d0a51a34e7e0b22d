package byname

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/source"
)

// meaning is what a look-up gives.
type meaning struct {
	// sure are declarations that the use means, and doubtful those that it may.
	sure, doubtful []*declaration
	// isLocal is set for a variable, and isOpen when there may be declarations that were not seen.
	isLocal, isOpen bool
	// owner is the type that was asked for the member.
	owner string
}

func (m meaning) certainty() certainty {
	switch {
	case m.isLocal || len(m.sure) > 0:
		return found
	case m.isOpen || len(m.doubtful) > 0:
		return unsure
	}
	return missing
}

func (m *meaning) take(d *declaration, reached certainty) {
	isOnlyMentioned := d.isInherited || d.isPartial && d.kind == typeName
	switch {
	case reached == found && !isOnlyMentioned:
		m.sure = append(m.sure, d)
	case reached != missing:
		m.doubtful = append(m.doubtful, d)
	}
}

func (m *meaning) join(other meaning) {
	m.sure = slices.Concat(m.sure, other.sure)
	m.doubtful = slices.Concat(m.doubtful, other.doubtful)
	m.isOpen = m.isOpen || other.isOpen
}

// meaningAt looks up the name at token i.
func (r *resolver) meaningAt(o *outline, i, depth int) meaning {
	if o.isShell() {
		return r.topLevel(o, o.text(i))
	}
	if o.Selects(i - 1) {
		return r.selected(o, i, depth)
	}
	if class := o.initializedType(i); class != "" {
		return r.memberOf(typeRef{class, o}, o, o.nameAt(i))
	}
	if _, isBound := o.lookUpLocal(i); isBound || o.names.Implicit.Has(o.text(i)) {
		return meaning{isLocal: true}
	}
	type bareKey struct {
		file   *outline
		holder *declaration
		name   string
	}
	key := bareKey{o, o.holders()[i], o.nameAt(i)}
	m := checker.Remember(r.tree, key, func() meaning { return r.bare(o, key.holder, key.name) })
	if m.certainty() != found && o.Is(i-1, "case") { // Java's case names a constant without its enum
		return r.guess(o, i)
	}
	return m
}

// bare looks a name up in the types around a use, in those whose members are imported, and then at the top level.
func (r *resolver) bare(o *outline, holder *declaration, name string) meaning {
	var m meaning
	for d := holder; d != nil && !o.syntax.InPage; d = d.outer {
		if d.kind == typeName {
			m.join(r.memberOf(typeRef{d.name, o}, o, name))
		}
		if d.isMember() && (d.outer == nil || d.outer.name != d.owner) {
			m.join(r.memberOf(typeRef{d.owner, o}, o, name))
		}
		// A type's name leads to the type, and not to its constructors.
		m.sure = slices.DeleteFunc(m.sure, func(d *declaration) bool { return d.isConstructor })
		if len(m.sure) > 0 {
			return m
		}
	}
	for _, imported := range o.Imports {
		if imported.Member == "*" || imported.Member == name || o.syntax.ImportsNamespaces {
			m.join(r.importedMember(o, imported, name))
		}
	}
	m.join(r.topLevel(o, name))
	return m
}

func (r *resolver) topLevel(o *outline, name string) meaning {
	listed := r.listed(o, name)
	m := meaning{isOpen: listed.hasGaps || o.isRuby() && o.names.Universal.Has(name)}
	for _, d := range listed.declared {
		switch {
		case !d.isMember():
			m.take(d, r.reach(o, d))
		case o.isRuby() || o.syntax.TrailingClosures && d.file != o && !d.isConstructor: // a block may run on any object
			m.take(d, unsure)
		}
	}
	if o.onlyPromises(name) {
		return r.linked(o, name)
	}
	if slices.ContainsFunc(m.sure, func(d *declaration) bool { return d.file == o }) {
		if !o.Language.Functions.Overloads && !o.syntax.Preprocessor {
			m.sure = slices.DeleteFunc(m.sure, func(d *declaration) bool { return d.file != o })
		}
		return m
	}
	for _, d := range r.unchanged(o, name) {
		if !d.isMember() || o.isRuby() {
			m.take(d, min(unsure, r.reach(o, d)))
		}
	}
	// The import has a fault of its own.
	m.isOpen = m.isOpen || len(m.sure) == 0 && o.importOf(name) != nil
	return m
}

// importOf returns the import that gives a file this name, or nil.
func (o *outline) importOf(name string) *source.Import {
	i := slices.IndexFunc(o.Imports, func(imported source.Import) bool { return imported.Name == name })
	if i < 0 || !o.importsMembers() {
		return nil
	}
	return &o.Imports[i]
}

// importedMember looks a name up in the type that an import names, as "import static a.Type.*" does.
func (r *resolver) importedMember(o *outline, imported source.Import, name string) meaning {
	var m meaning
	for _, d := range r.listed(o, name).declared {
		if !d.isMember() || d.isConstructor {
			continue
		}
		if strings.HasPrefix(imported.Path, d.file.Package) && slices.Contains(strings.Split(imported.Path, "."), d.owner) {
			m.take(d, found)
		} else if d.isOnType && d.outer != nil && o.importsMembers() && imported.Member == name {
			m.take(d, unsure) // it may be inherited
		}
	}
	return m
}

// selected looks up the member at token i, in the type of what stands before it.
func (r *resolver) selected(o *outline, i, depth int) meaning {
	name := o.nameAt(i)
	receiver := r.typeOf(o, i-2, depth+1)
	if receiver.name == "" {
		return r.guess(o, i)
	}
	m := r.memberOf(receiver, o, name)
	if !o.Is(i-1, "::") || !o.syntax.Preprocessor || len(m.sure) > 0 {
		return m
	}
	// The qualifier may be a namespace.
	m.isOpen = m.isOpen && len(r.typesNamed(receiver, o, name)) > 0 || r.listed(o, name).hasGaps
	for _, d := range r.listed(o, name).declared {
		if d.space == receiver.name {
			m.take(d, max(unsure, r.reach(o, d.outermost())))
		} else if !d.isMember() {
			m.take(d, unsure)
		}
	}
	if len(m.sure) == 0 {
		m.doubtful = slices.Concat(m.doubtful, r.unchanged(o, name))
	}
	return m
}

// initializedType gives the type in C#'s "new Type { Name = 1 }" for the name, or "".
func (o *outline) initializedType(i int) string {
	if !o.syntax.ImportsNamespaces || !o.Is(i+1, "=") || !o.Is(i-1, "{", ",") {
		return ""
	}
	open := o.openerOf(i)
	at := open - 1
	if o.Is(at, ")") {
		at = o.Partner(at) - 1
	}
	at = o.BeforeAngles(at)
	if !o.Is(open, "{") || !o.Is(at-1, "new") {
		return ""
	}
	return o.text(at)
}
