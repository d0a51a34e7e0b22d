package rust

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

// fieldOf finds a field, also through references and Deref.
func (p *project) fieldOf(t *typ, name string, from *scope) member {
	result := member{answer: answer{state: missing}}
	for range maxDerefs {
		t = t.peeled()
		if !t.has(named) {
			return member{}
		}
		if result.self == nil && t.isOwn() {
			result.self = t
		}
		if t.is(syntax.Struct, syntax.Union) {
			result.answer = result.or(ownField(t.definition, name, from))
		}
		if result.state == found {
			return member{answer: result.answer, self: t}
		}
		target, derefs := p.derefTarget(t, true)
		if !derefs && result.self != nil {
			return result
		}
		t = target
	}
	return member{}
}

// ownField finds a field of a struct or a variant.
func ownField(owner definition, name string, from *scope) answer {
	fields := owner.item.Member(name)
	files := []string{owner.home.file.Path}
	switch {
	case len(fields) == 0:
		return answer{state: missing, files: files}
	case len(fields) > 1:
		return answer{}
	case !isVisible(fields[0], owner.home, from):
		return answer{state: private, files: files}
	}
	return answer{state: found, definition: definition{item: fields[0], owner: owner.item, home: owner.home}}
}

// derefTarget returns what a type derefs to. A thorough search reads the rest of the crate before it says that there is nothing.
func (p *project) derefTarget(t *typ, isThorough bool) (target *typ, derefs bool) {
	if t.has(reference) {
		return t.arg(0), true
	}
	if t.has(bounded) {
		target = t.associated["Target"]
		return target, target != nil
	}
	if !t.has(named) {
		return nil, false
	}
	impl := checker.Remember(p.tree, derefKey{t.item, isThorough}, func() answer { return p.findDeref(t, isThorough) })
	if impl.state == found {
		return p.typeOf(settingOf(impl.definition, t), impl.item.Type), true
	}
	return nil, impl.state == unknown
}

type derefKey struct {
	item       *syntax.Item
	isThorough bool
}

func (p *project) findDeref(t *typ, isThorough bool) answer {
	if slices.ContainsFunc(t.item.Derives, func(derive syntax.Path) bool { return derive.Last() == "Deref" }) {
		return answer{}
	}
	search := p.newImplSearch(t, memberQuery{name: "Target", from: t.home})
	search.scanScope(t.home)
	if isThorough && !t.isLibrary() && !search.hasResult() {
		search.scanCrates()
	}
	return search.result()
}
