package byname

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
)

// typeRef is the name of a type, and the file that spells it. It is zero for a type that is not known.
type typeRef struct {
	name string
	in   *outline
}

// typesNamed finds the declarations of a type, with its extensions. The member that is sought leads to more changed files.
func (r *resolver) typesNamed(t typeRef, user *outline, member string) []*declaration {
	isType := func(d *declaration) bool { return d.kind == typeName }
	if len(t.in.byName[t.name]) > mostNamesakes {
		return nil
	}
	candidates := slices.Clone(t.in.byName[t.name])
	if t.in.names.Extensible || t.in.syntax.Preprocessor || !slices.ContainsFunc(candidates, isType) {
		candidates = append(candidates, r.listed(t.in, t.name).declared...)
		for _, o := range r.filesOfType(t.in, t.name) {
			candidates = append(candidates, o.byName[t.name]...)
		}
		for _, d := range r.listed(user, member).declared {
			if d.outer != nil && d.outer.name == t.name {
				candidates = append(candidates, d.outer)
			}
		}
	}
	var types []*declaration
	for _, d := range candidates {
		if len(types) < mostFiles && isType(d) && !slices.Contains(types, d) && r.canName(t.in, d) {
			types = append(types, d)
		}
	}
	return types
}

// canName reports whether a type's name in a file may mean this declaration.
func (r *resolver) canName(from *outline, d *declaration) bool {
	if imported := from.importOf(d.name); imported != nil && d.outer != nil {
		return imported.Path == checker.Symbol(d.file.Package, d.owner)
	}
	if from.syntax.Preprocessor && d.file != from && !isHeader(d.file.path) {
		return false
	}
	return r.reach(from, d.outermost()) != missing
}

// lineage is a type and all that it inherits from.
type lineage struct {
	// types has the type's own declarations first. Names has those that were not found, too.
	types []*declaration
	names []string
	// hasGaps is set when a parent was not found.
	hasGaps bool
	// hasNewParent is set when such a parent may have come with a side's change.
	hasNewParent bool
}

func (r *resolver) lineageOf(t typeRef, user *outline, member string) lineage {
	l := lineage{names: []string{t.name}, types: r.typesNamed(t, user, member)}
	for i := 0; i < len(l.types); i++ {
		d := l.types[i]
		for _, parent := range d.parents {
			if slices.Contains(l.names, parent) {
				// "typedef struct a a" is one type, and "class A < B::A" two.
				l.hasGaps = l.hasGaps || parent == d.name && (!d.file.syntax.Preprocessor || len(l.types) == 1)
				continue
			}
			var parents []*declaration
			if len(l.names) < 2*deepest {
				l.names = append(l.names, parent)
				parents = r.typesNamed(typeRef{parent, d.file}, user, member)
			}
			l.types = append(l.types, parents...)
			if !slices.ContainsFunc(parents, isWhole) {
				l.hasGaps = true
				l.hasNewParent = l.hasNewParent || d.file != user && r.isEditedWith(d.file, parent, member)
			}
		}
	}
	return l
}

func isWhole(d *declaration) bool { return !d.isPartial }

// isEditedWith reports whether a file has changed in a line that names a parent, and in one that names a member.
func (r *resolver) isEditedWith(o *outline, parent, member string) bool {
	return parent != "" && slices.Contains(r.changedWith(parent), o.path) && slices.Contains(r.changedWith(member), o.path)
}

// memberOf looks a name up in a type, its parents and its extensions.
func (r *resolver) memberOf(t typeRef, user *outline, name string) meaning {
	type memberKey struct {
		typeRef
		user *outline
		name string
	}
	return checker.Remember(r.tree, memberKey{t, user, name}, func() meaning {
		l := r.lineageOf(t, user, name)
		listed := r.listed(user, name)
		m := meaning{owner: t.name}
		for _, class := range l.types {
			m.join(class.member(name, user))
		}
		for _, d := range listed.declared {
			standsApart := d.outer == nil || d.outer.name != d.owner
			if standsApart && d.isMember() && slices.Contains(l.names, d.owner) {
				m.take(d, max(unsure, r.reach(user, d.outermost())))
			} else if d.isMember() && !slices.Contains(l.types, d.outer) && l.mayHide(d, user) {
				m.take(d, unsure)
			}
		}
		isAtHand := slices.ContainsFunc(l.types, isWhole) || user.names.Extensible && t.name != libraryType
		m.isOpen = m.isOpen || !isAtHand || l.hasNewParent || user.names.Universal.Has(name) || listed.hasGaps && user.names.Extensible
		return m
	})
}

// mayHide reports whether a member of another type may be inherited through a parent that was not found.
// Where folders follow packages, such a parent is a library's.
func (l lineage) mayHide(d *declaration, user *outline) bool {
	isUnseen := l.hasGaps || !slices.ContainsFunc(l.types, isWhole)
	return isUnseen && (!user.importsMembers() || d.outer == nil || d.outer.isAbstract)
}

// member looks a name up among a type's own members.
func (d *declaration) member(name string, user *outline) meaning {
	m := meaning{isOpen: d.file.hasHook()}
	namesakes := d.file.byName[name]
	if len(namesakes) > mostNamesakes {
		return meaning{isOpen: true}
	}
	for _, member := range namesakes {
		if member.outer == d && member.owner == d.name {
			m.take(member, found)
		}
	}
	if d.file.Language == user.Language || name == "" {
		return m
	}
	// Java and Kotlin see each other's getters and properties, and an annotation may give a function another name.
	capital := strings.ToUpper(name[:1]) + name[1:]
	aliases := []string{"get" + capital, "set" + capital}
	if len(name) > 3 && (strings.HasPrefix(name, "get") || strings.HasPrefix(name, "set")) {
		aliases = []string{strings.ToLower(name[3:4]) + name[4:], "is" + name[3:]}
	}
	m.isOpen = m.isOpen || len(namesakes) > len(m.sure) || d.file.words()[`"`+name+`"`]
	for _, alias := range aliases {
		m.isOpen = m.isOpen || len(d.file.byName[alias]) > 0
	}
	return m
}

// constructorsOf finds those of a type. Where they have a name of their own, they are inherited.
func (r *resolver) constructorsOf(t typeRef, user *outline) meaning {
	name := user.constructorName()
	l := r.lineageOf(t, user, name)
	m := meaning{owner: t.name, isOpen: user.names.Labels && l.hasGaps}
	for _, class := range l.types {
		if class.name != t.name && (len(m.sure) > 0 && !user.names.Labels || class.file.Language.Functions.Constructor == "" && !user.isRuby()) {
			break
		}
		for _, own := range slices.Compact([]string{class.name, class.file.constructorName()}) {
			m.join(class.member(own, class.file))
		}
		// An override of a constructor still says what it takes.
		m.sure = slices.DeleteFunc(append(m.sure, m.doubtful...), func(d *declaration) bool { return !d.isConstructor })
		m.doubtful = nil
	}
	// A Swift struct whose own body has none takes its fields.
	hasOwn := slices.ContainsFunc(m.sure, func(d *declaration) bool { return isWhole(d.outer) })
	m.isOpen = m.isOpen || !hasOwn && user.names.Labels
	return m
}
