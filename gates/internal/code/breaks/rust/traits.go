package rust

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

// checkImplMembers compares an impl with the project's own trait that it implements.
func (r *review) checkImplMembers(s setting, impl *syntax.Item) {
	traits := r.traitsOf(s.scope, impl.Traits)
	if len(traits) == 0 || traits[0].isLibrary() || impl.IsRewritten || impl.Members == nil || traits[0].item.Members == nil {
		return
	}
	trait := traits[0]
	isSpelledOut := !impl.Members.IsBroken && len(impl.Members.Calls) == 0
	for _, wanted := range trait.item.MemberList() {
		if isSpelledOut && isRequired(trait.item, wanted) && impl.Member(wanted.Name) == nil {
			r.add(memberOrigin(trait, wanted.Name).fault(checker.Incomplete, impl.Line))
		}
	}
	for _, given := range impl.MemberList() {
		wanted := trait.item.Member(given.Name)
		isExtra := given.Name != "" && wanted == nil && !trait.item.Members.IsBroken && len(trait.item.Members.Calls) == 0
		switch {
		case isExtra:
			r.add(memberOrigin(trait, given.Name).fault(checker.Unresolved, given.Line))
		case len(wanted) == 1 && r.differs(definition{item: wanted[0], owner: trait.item, home: trait.home}, s, given):
			r.add(memberOrigin(trait, given.Name).fault(checker.Mismatch, given.Line))
		}
	}
}

// isRequired reports whether each impl, literal or exhaustive match of an item must name a member.
func isRequired(owner, member *syntax.Item) bool {
	if member.Condition != "" || member.IsRewritten || member.Kind == syntax.MacroCall {
		return false
	}
	return owner.Kind == syntax.Trait && !member.HasBody || owner.Kind == syntax.Struct || owner.Kind == syntax.Enum || owner.Kind == syntax.Variant
}

// differs reports whether an impl's member plainly lacks the signature that its trait gives it.
func (r *review) differs(declared definition, s setting, given *syntax.Item) bool {
	wanted := declared.item
	if wanted.Kind != syntax.Function || wanted.IsRewritten || given.IsRewritten {
		return false
	}
	isOddReceiver := wanted.Receiver == syntax.ByOtherType || given.Receiver == syntax.ByOtherType
	if len(wanted.Params) != len(given.Params) || wanted.Receiver != given.Receiver && !isOddReceiver {
		return true
	}
	theirs := settingOf(declared, nil).with(wanted, nil)
	ours := s.with(given, nil)
	for i, param := range wanted.Params {
		if r.isUnfit(r.typeOf(theirs, param.Type), r.typeOf(ours, given.Params[i].Type), 0) {
			return true
		}
	}
	return r.isUnfit(r.resultOf(theirs, wanted), r.resultOf(ours, given), 0)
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
