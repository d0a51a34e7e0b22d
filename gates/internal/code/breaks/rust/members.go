package rust

import "gitgm/gates/internal/code/breaks/rust/internal/syntax"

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
			return p.callable(search)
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

// callable gives a search's result. A call of a method passes a function without self by, if Deref leads further.
func (p *project) callable(search *implSearch) member {
	result := member{answer: search.result(), self: search.self}
	if search.isCall && result.state == found && result.item.Receiver == syntax.NoReceiver {
		_, derefs := p.derefTarget(search.self, true)
		if derefs {
			return member{}
		}
	}
	return result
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
			return p.callable(search)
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
