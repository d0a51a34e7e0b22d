package rust

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

// member is the result of looking for a field, a method or an associated item.
type member struct {
	answer
	// self is the type that has it, or the first of the project's that lacks it.
	self *typ
	// isOpen is set if that type may well have methods that cannot be seen.
	isOpen bool
}

// memberQuery says what is looked for, and by whose code.
type memberQuery struct {
	name string
	from *scope
	// isCall is set for "value.name()", which goes through references and Deref, and unset for "Type::name".
	isCall bool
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

// memberOf finds a method or an associated item.
func (p *project) memberOf(t *typ, query memberQuery) member {
	var searches []*implSearch
	for range maxDerefs {
		t = t.peeled()
		if !t.has(named) && !t.has(bounded) {
			return member{}
		}
		search := p.searchNear(t, query)
		if search.hasResult() {
			return member{answer: search.result(), self: t}
		}
		if universalMembers.Has(query.name) {
			return member{}
		}
		if t.isOwn() {
			searches = append(searches, search)
		}
		target, derefs := p.derefTarget(t, false)
		if !derefs || !query.isCall {
			return p.memberElsewhere(t, searches, query)
		}
		t = target
	}
	return member{}
}

// memberElsewhere reads the rest of the crate for a member that the likely files lack. The last type is where Deref ended.
func (p *project) memberElsewhere(last *typ, searches []*implSearch, query memberQuery) member {
	if len(searches) == 0 {
		return member{}
	}
	result := answer{state: missing}
	if !last.isOwn() {
		// The library's outline does not name all its methods.
		result.openers = append(result.openers, anything...)
	}
	for _, search := range searches {
		result = result.or(search.result())
	}
	if !p.isSurelyGone(result, query.name) {
		return member{result, searches[0].self, true}
	}
	isUsualName := !query.isCall || wrapperMethods.Has(query.name)
	for _, search := range searches {
		search.scanCrates()
		if search.hasResult() {
			return member{answer: search.result(), self: search.self}
		}
		result = result.or(search.result())
		isUsualName = isUsualName || search.isOthersMember
	}
	if _, derefs := p.derefTarget(last, true); derefs && query.isCall {
		return member{}
	}
	home := searches[0].self.home
	isInThirdCrate := func(trait definition) bool {
		return trait.home.crate != query.from.crate && (home == nil || trait.home.crate != home.crate)
	}
	if p.importsTraitWith(query.from, query.name, isInThirdCrate) {
		return member{}
	}
	isOpen := len(result.openers) > 0
	// Another crate's trait may give a method to every type. It is hardly named like one of the project's own.
	if !isUsualName {
		result.openers = append(result.openers, anything...)
	}
	return member{result, searches[0].self, isOpen}
}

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

// settingOf gives the names in a member's signature their meaning, for a value of a type.
func settingOf(d definition, self *typ) setting {
	s := setting{scope: d.home}.withSelf(self)
	switch {
	case d.owner == nil:
		return s
	case d.owner.Kind == syntax.Trait:
		return s.with(d.owner, nil)
	case d.owner.Kind != syntax.Impl:
		return s.with(d.owner, self.argList())
	}
	s = s.with(d.owner, nil)
	// The arguments of an alias may stand in another order.
	target := d.owner.Type.Path
	if self == nil || target.Last() != self.name() || len(target.Segments) == 0 {
		return s
	}
	for i, arg := range target.Segments[len(target.Segments)-1].Args {
		if arg.Path.IsBare() && s.isGeneric(arg.Path) {
			s.generics[arg.Path.Last()] = self.arg(i)
		}
	}
	return s
}

func (t *typ) argList() []*typ {
	if t == nil {
		return nil
	}
	return t.args
}

// inTraits finds a member of some traits or of their supertraits.
func (p *project) inTraits(traits []definition, name string) answer {
	result := answer{state: missing}
	traits = slices.Clone(traits)
	for i := 0; i < len(traits) && i < maxDepth; i++ {
		trait := traits[i]
		members := trait.item.Member(name)
		switch {
		case len(members) == 1:
			return answer{state: found, definition: definition{item: members[0], owner: trait.item, home: trait.home}}
		case len(members) > 1 || trait.item.Members == nil:
			return answer{}
		}
		result = result.or(unseenMembers(trait.item, trait.home, name))
		result.files = append(result.files, trait.home.file.Path)
		for _, bound := range trait.item.Traits {
			super := p.follow(trait.home, bound.Path, types)
			if !super.is(syntax.Trait) {
				result.openers = append(result.openers, trait.home.openedBy(bound.Path))
			} else if !slices.Contains(traits, super.definition) {
				traits = append(traits, super.definition)
			}
		}
	}
	return result
}

// unseenMembers says whether a trait or an impl may have a member that it does not spell out.
func unseenMembers(owner *syntax.Item, home *scope, name string) answer {
	if owner.Members.IsBroken || owner.Members.Mentions[name] || owner.IsRewritten {
		return answer{}
	}
	result := answer{state: missing}
	for _, call := range owner.Members.Calls {
		result.openers = append(result.openers, home.openedByCall(call))
	}
	return result
}
