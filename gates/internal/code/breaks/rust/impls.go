package rust

import (
	"path"
	"slices"
	"strings"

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

type nearKey struct {
	item  *syntax.Item
	query memberQuery
}

// searchNear reads the type's file, the user's, those of the type's submodules, and those where the name has changed.
func (p *project) searchNear(self *typ, query memberQuery) *implSearch {
	if self.kind == bounded {
		search := p.newImplSearch(self, query)
		search.rest.openers = anything // the bounds that cannot be seen
		search.addTraitMember(p.inTraits(self.traits, query.name))
		return search
	}
	remembered := *checker.Remember(p.tree, nearKey{self.item, query}, func() *implSearch {
		search := p.newImplSearch(self, query)
		search.scanNear()
		return search
	})
	search := p.newImplSearch(self, query)
	search.inherent = slices.Clone(remembered.inherent)
	search.fromTraits = slices.Clone(remembered.fromTraits)
	search.rest = search.rest.or(remembered.rest)
	return search
}

func (q *implSearch) scanNear() {
	home := q.self.home
	q.rest.files = []string{home.file.Path}
	q.addDerives()
	q.scanScope(home)
	if q.self.isLibrary() || len(q.inherent) > 0 {
		return
	}
	q.scanScope(q.from)
	if q.hasResult() || universalMembers.Has(q.name) {
		return
	}
	children, _ := q.tree.List(home.folder)
	if home.parent == nil {
		children = nil // which would be most of the crate
	}
	for _, name := range slices.Concat(children, q.changedWith(q.name)) {
		if len(q.inherent) == 0 && q.mayHoldImpl(name) {
			q.scanFile(name)
		}
	}
}

func (q *implSearch) mayHoldImpl(name string) bool {
	text := q.text(name)
	return isCode(name) && (declaresWord(text, "impl ", q.self.name()) || declaresWord(text, "> ", q.self.name()) || declaresWord(text, " for ", q.self.name()))
}

// scanCrates reads each file of the type's crate and of the user's that may declare the member.
func (q *implSearch) scanCrates() {
	names := slices.Concat(q.changedWith(q.name), q.crateFiles(q.from.crate))
	if q.self.home != nil {
		names = slices.Concat(q.crateFiles(q.self.home.crate), names)
	}
	for _, name := range names {
		if len(q.inherent) > 0 {
			return
		}
		text := q.text(name)
		declares := slices.ContainsFunc(memberKeywords, func(keyword string) bool { return declaresWord(text, keyword, q.name) })
		if isCode(name) && (declares || declaresWord(text, " for ", q.self.name())) {
			q.scanFile(name)
		}
	}
}

var memberKeywords = []string{"fn ", "const ", "type "}

// declaresWord reports whether a text has a whole word after a keyword.
func declaresWord(text, keyword, word string) bool {
	phrase := keyword + word
	for {
		_, after, isFound := strings.Cut(text, phrase)
		if !isFound || after == "" || !isWordByte(after[0]) {
			return isFound
		}
		text = after
	}
}

func isWordByte(b byte) bool {
	return b == '_' || b >= '0' && b <= '9' || b|0x20 >= 'a' && b|0x20 <= 'z'
}

type crateFilesKey string

// crateFiles lists the Rust files in the folder of a crate's root and below it.
func (p *project) crateFiles(c *crate) []string {
	return checker.Remember(p.tree, crateFilesKey(c.root.folder), func() []string {
		var all []string
		for queue := []string{c.root.folder}; len(queue) > 0; queue = queue[1:] {
			files, folders := p.tree.List(queue[0])
			isOtherPackage := queue[0] != c.root.folder && slices.Contains(files, path.Join(queue[0], "Cargo.toml"))
			if !isOtherPackage {
				all = append(all, files...)
				queue = append(queue, folders...)
			}
		}
		return slices.DeleteFunc(all, func(name string) bool { return !isCode(name) })
	})
}

func (q *implSearch) scanFile(name string) {
	module := q.moduleAt(name)
	if module != nil {
		q.scanScope(module)
	} else if declaresWord(q.text(name), "fn ", q.name) {
		q.rest = answer{} // a macro may include it
	}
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
	case isOneOfMany(match.owner), !q.isForItsArgs(match):
		return answer{}
	case isHidden && len(q.fromTraits) == 0:
		return answer{state: private, files: []string{match.home.file.Path}, openers: q.rest.openers}
	case isHidden:
		return answer{}
	}
	isTestOnly := len(q.inherent) > 0 && len(q.fromTraits) == 0 && (match.item.Condition == testCondition || match.owner.Condition == testCondition)
	return answer{state: found, definition: match, isTestOnly: isTestOnly}
}

// isOneOfMany reports whether an impl is of a trait with arguments, such as From, which the type may have again elsewhere.
func isOneOfMany(impl *syntax.Item) bool {
	if impl.Kind != syntax.Impl || impl.Traits == nil {
		return false
	}
	return slices.ContainsFunc(impl.Traits[0].Path.Segments, func(segment syntax.Segment) bool { return segment.Args != nil })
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
