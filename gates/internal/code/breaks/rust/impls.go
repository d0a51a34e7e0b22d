package rust

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

// implSearch looks for one member of one type. An impl may stand anywhere in a crate, so it reads the likely files first.
type implSearch struct {
	*project
	memberQuery
	self    *typ
	scanned map[*syntax.Block]bool
	// inherent are the matches in the type's own impls, which go before those fromTraits.
	inherent, fromTraits []definition
	// rest is what is known apart from the matches.
	rest answer
	// isOthersMember is set when another type has a member of the name.
	isOthersMember bool
}

func (p *project) newImplSearch(self *typ, query memberQuery) *implSearch {
	return &implSearch{project: p, memberQuery: query, self: self, scanned: map[*syntax.Block]bool{}, rest: answer{state: missing}}
}

// scanScope reads a scope with all else that its file holds.
func (q *implSearch) scanScope(s *scope) {
	q.scanBlock(s)
	if s.isInline() {
		q.scanScope(s.parent)
	}
}

func (q *implSearch) scanBlock(s *scope) {
	if q.scanned[s.Block] {
		return
	}
	q.scanned[s.Block] = true
	if s.IsBroken {
		q.rest = answer{}
	}
	for _, item := range q.holdersIn(s) {
		if !q.canAfford(1 + (item.Body.To-item.Body.From)/tokensInStep) {
			q.giveUp()
			return
		}
		switch item.Kind {
		case syntax.Module:
			q.scanBlock(q.child(s, item))
		case syntax.Impl:
			q.scanImpl(s, item)
		default:
			q.scanMacro(s, item)
		}
	}
}

// tokensInStep is how many tokens of a macro are read in the time of one step.
const tokensInStep = 32

// giveUp drops the matches, as one that goes before them may be unread.
func (q *implSearch) giveUp() {
	q.inherent = nil
	q.fromTraits = nil
	q.rest = answer{}
}

type holdersKey struct{ block *syntax.Block }

// holdersIn lists the items that may hold members.
func (p *project) holdersIn(s *scope) []*syntax.Item {
	return checker.Remember(p.tree, holdersKey{s.Block}, func() []*syntax.Item {
		return slices.DeleteFunc(slices.Clone(s.Items), func(item *syntax.Item) bool {
			hasItems := (item.Kind == syntax.Module || item.Kind == syntax.Impl) && item.Members != nil
			return !hasItems && item.Kind != syntax.Macro && item.Kind != syntax.MacroCall
		})
	})
}

func (q *implSearch) scanMacro(s *scope, item *syntax.Item) {
	tokens := s.file.Tokens[item.Body.From:item.Body.To]
	for i, token := range tokens {
		switch {
		case token.Text == q.name && i > 0 && slices.Contains(memberKeywords, tokens[i-1].Text+" "):
			q.rest = answer{}
		case token.Text == q.self.name() && item.Kind == syntax.MacroCall && s.Mentions[q.name]:
			q.rest = answer{}
		case token.Text == q.self.name() && item.Kind == syntax.MacroCall:
			q.rest.openers = append(q.rest.openers, s.openedByCall(item))
		}
	}
}

func (q *implSearch) scanImpl(s *scope, impl *syntax.Item) {
	members := impl.Member(q.name)
	target := q.implTarget(s, impl)
	isOurs := target.has(named) && target.item == q.self.item
	if !isOurs {
		q.isOthersMember = q.isOthersMember || len(members) > 0
		// An impl for a type parameter, a reference or a Box may serve our type too.
		mayBeOurs := !target.has(named) || target.isNamed("Box", "Arc", "Rc") && !q.self.isLibrary()
		if mayBeOurs && !q.self.isLibrary() && (len(members) > 0 || q.inTraits(q.traitsOf(s, impl.Traits), q.name).state == found) {
			q.rest = answer{}
		}
		return
	}
	q.rest = q.rest.or(unseenMembers(impl, s, q.name))
	q.rest.files = append(q.rest.files, s.file.Path)
	for _, item := range members {
		match := definition{item: item, owner: impl, home: s}
		if impl.Traits == nil {
			q.inherent = append(q.inherent, match)
		} else {
			q.fromTraits = append(q.fromTraits, match)
		}
	}
	if len(members) > 0 || impl.Traits == nil || q.name == "Target" {
		return
	}
	traits := q.traitsOf(s, impl.Traits)
	if traits == nil && !plainDerives.Has(impl.Traits[0].Path.Last()) {
		q.rest.openers = append(q.rest.openers, s.openedBy(impl.Traits[0].Path))
	}
	q.addTraitMember(q.inTraits(traits, q.name))
}

type targetKey struct{ impl *syntax.Item }

// implTarget is the type that an impl is for.
func (p *project) implTarget(s *scope, impl *syntax.Item) *typ {
	return checker.Remember(p.tree, targetKey{impl}, func() *typ { return p.typeOf(setting{scope: s}.with(impl, nil), impl.Type) })
}

func (q *implSearch) addDerives() {
	for _, derive := range q.self.item.Derives {
		trait := libraryItem(derive.Last())
		switch {
		case q.isCall && itemlessDerives.Has(derive.Last()):
		case !plainDerives.Has(derive.Last()):
			q.rest.openers = append(q.rest.openers, q.self.home.openedBy(derive))
		case trait.state == found:
			q.addTraitMember(q.inTraits([]definition{trait.definition}, q.name))
		}
	}
}

func (q *implSearch) addTraitMember(match answer) {
	if match.state != found {
		q.rest = q.rest.or(match)
	} else if !slices.Contains(q.fromTraits, match.definition) {
		q.fromTraits = append(q.fromTraits, match.definition)
	}
}

func (q *implSearch) hasResult() bool {
	return len(q.inherent) > 0 || len(q.fromTraits) > 0 || q.rest.state == unknown
}

// result is unknown if there are several matches, among which a cfg or the generic arguments decide.
func (q *implSearch) result() answer {
	matches := q.inherent
	if len(matches) == 0 {
		matches = q.fromTraits
	}
	if len(matches) == 0 {
		return q.rest
	}
	match := matches[0]
	isHidden := len(q.inherent) > 0 && !isVisible(match.item, match.home, q.from)
	isOther := func(other definition) bool { return other.item != match.item }
	// A trait's method goes first if it takes the receiver as it is, and the type's own does not.
	isRival := func(other definition) bool { return other.item.Receiver != match.item.Receiver }
	switch {
	case slices.ContainsFunc(matches, isOther), slices.ContainsFunc(q.fromTraits, isRival), match.owner.IsRewritten:
		return answer{}
	case q.isOneOfMany(match), !q.isForItsArgs(match):
		return answer{}
	case isHidden && len(q.fromTraits) == 0 && q.rest.state != unknown:
		return answer{state: private, files: []string{match.home.file.Path}, openers: q.rest.openers}
	case isHidden:
		return answer{}
	}
	isTestOnly := len(q.inherent) > 0 && len(q.fromTraits) == 0 && (match.item.Condition == testCondition || match.owner.Condition == testCondition)
	return answer{state: found, definition: match, isTestOnly: isTestOnly}
}

// isOneOfMany reports whether an impl is of a trait with arguments, such as From, which the type may have again elsewhere.
func (p *project) isOneOfMany(match definition) bool {
	impl := match.owner
	if impl.Kind != syntax.Impl || impl.Traits == nil {
		return false
	}
	hasArgs := slices.ContainsFunc(impl.Traits[0].Path.Segments, func(segment syntax.Segment) bool { return segment.Args != nil })
	// The arguments may all have defaults.
	return hasArgs || slices.ContainsFunc(p.traitsOf(match.home, impl.Traits), func(trait definition) bool { return trait.item.Generics != nil })
}

// isForItsArgs reports whether a member surely serves the type with the generic arguments that it has. An impl for
// other arguments, in any file, may have a member of the same name.
func (q *implSearch) isForItsArgs(match definition) bool {
	if match.owner.Kind != syntax.Impl {
		return true
	}
	for i, arg := range q.implTarget(match.home, match.owner).argList() {
		if arg != nil && (q.self.arg(i) == nil || !hasSameHead(arg, q.self.arg(i))) {
			return false
		}
	}
	return true
}
