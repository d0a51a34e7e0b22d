package rust

import (
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
	"gitgm/gates/internal/code/source"
)

// maxTwins is how many earlier items of its name an item is compared with.
const maxTwins = 8

func (r *review) addDoubled(symbol string, line int, twin checker.Place) {
	r.add(checker.Fault{Kind: checker.Doubled, Line: line, Symbol: symbol, Twin: twin})
}

// areCompiledTogether reports whether some build has both of two things, as far as their conditions plainly say.
func areCompiledTogether(a, b string) bool { return a == b || a == "" || b == "" }

// checkDoubledNames finds the names that a module, a type, a trait or an impl has twice.
func (r *review) checkDoubledNames(s *scope, block *syntax.Block, owner string) {
	for _, item := range block.Items {
		twins := block.Named[item.Name]
		for _, twin := range twins[:min(len(twins), maxTwins)] {
			if twin == item {
				break
			}
			if areCompiledTogether(item.Condition, twin.Condition) && r.shareNamespace(s, item, twin) {
				r.addDoubled(qualified(owner, item.Name), item.Line, checker.Place{Path: s.file.Path, Line: twin.Line})
			}
		}
	}
}

func (r *review) shareNamespace(s *scope, a, b *syntax.Item) bool {
	if a.Kind == syntax.Use && b.Kind == syntax.Use && a.Path.String() == b.Path.String() {
		return a.IsModuleOnly == b.IsModuleOnly || r.itemAs(s, a, values).item == nil
	}
	// A later macro shadows an earlier one, and what lies outside may be in any namespace.
	isSurelyIn := func(item *syntax.Item, space namespace) bool {
		if item.Kind != syntax.Use {
			return isIn(item, space)
		}
		target := r.importAs(s, item, space)
		return target.item != nil || target.module != nil
	}
	return slices.ContainsFunc([]namespace{types, values}, func(space namespace) bool { return isSurelyIn(a, space) && isSurelyIn(b, space) })
}

// claim is something that a type can have once: an impl of a trait, or an inherent member.
type claim struct {
	// word is the name of the trait or the member.
	symbol, word, condition string
	line                    int
}

// claimsOf lists what an item claims, by the text of the type and the trait.
func claimsOf(file *syntax.File, item *syntax.Item) []claim {
	var claims []claim
	for _, derive := range item.Derives {
		if plainDerives.Has(derive.Last()) && derive.IsBare() && item.Generics == nil {
			claims = append(claims, claim{"impl " + derive.Last() + " for " + item.Name, derive.Last(), item.Condition, item.FirstLine})
		}
	}
	if item.Kind != syntax.Impl || item.IsRewritten {
		return claims
	}
	if item.Traits != nil {
		return []claim{{"impl " + implHead(file, item), item.Traits[0].Path.Last(), item.Condition, item.Line}}
	}
	for _, member := range item.MemberList() {
		if member.Name != "" && member.Name != "_" {
			claims = append(claims, claim{qualified(file.Text(item.Head), member.Name), member.Name, item.Condition + member.Condition, member.Line})
		}
	}
	return claims
}

// implHead gives "Trait for Type", with the trait's usual name if it is a plain one of the standard library.
func implHead(file *syntax.File, impl *syntax.Item) string {
	head := impl.Head
	if libraryItem(impl.Traits[0].Path.Last()).is(syntax.Trait) {
		for head.From+2 < head.To && file.Tokens[head.From+1].Text == "::" {
			head.From += 2
		}
	}
	return file.Text(head)
}

// checkDoubledImpls finds a trait that a module implements twice for a type, and a member that two impls have.
func (r *review) checkDoubledImpls(s *scope) {
	first := map[string]claim{}
	for _, item := range s.Items {
		for _, next := range claimsOf(s.file, item) {
			twin, isTaken := first[next.symbol]
			if !isTaken {
				first[next.symbol] = next
			} else if areCompiledTogether(twin.condition, next.condition) {
				r.addDoubled(next.symbol, next.line, checker.Place{Path: s.file.Path, Line: twin.line})
			}
		}
	}
}

// checkDoubledElsewhere looks for an impl's claims in the other files where its type's name or a member's has changed.
func (r *review) checkDoubledElsewhere(s *scope, impl *syntax.Item) {
	target := r.implTarget(s, impl)
	if !target.isOwn() || s.isConditional() {
		return
	}
	for _, own := range claimsOf(s.file, impl) {
		if !r.focus.Touches(own.line, own.line) {
			continue
		}
		for _, name := range r.changedWith(own.word) {
			if name == s.file.Path || !declaresWord(r.text(name), "", target.name()) {
				continue
			}
			twin, isTaken := r.claimIn(r.moduleAt(name), target, own)
			if isTaken {
				r.addDoubled(own.symbol, own.line, checker.Place{Path: name, Line: twin.line})
			}
		}
	}
}

func (r *review) claimIn(module *scope, target *typ, wanted claim) (claim, bool) {
	if module == nil || module.isConditional() {
		return claim{}, false
	}
	for _, item := range module.Items {
		for _, other := range claimsOf(module.file, item) {
			if other.symbol != wanted.symbol || !areCompiledTogether(other.condition, wanted.condition) {
				continue
			}
			if item == target.item || item.Kind == syntax.Impl && r.implTarget(module, item).has(named) && r.implTarget(module, item).item == target.item {
				return other, true
			}
		}
	}
	return claim{}, false
}

// checkDoubledValues finds two variants that are given one number.
func (r *review) checkDoubledValues(file *syntax.File, enum *syntax.Item) {
	holders := map[string]*syntax.Item{}
	for _, variant := range enum.MemberList() {
		number := file.Text(variant.Body)
		twin := holders[number]
		holders[number] = variant
		if number != "" && twin != nil && twin.Name != variant.Name && areCompiledTogether(twin.Condition, variant.Condition) {
			r.add(checker.Fault{
				Kind: checker.Taken, Line: variant.Line, Symbol: "value " + number + " of " + enum.Name,
				Twin: checker.Place{Path: file.Path, Line: twin.Line}, Holders: [2]string{variant.Name, twin.Name},
			})
		}
	}
}

// checkDoubledEntries finds a string that stands twice in a constant that is a list of strings.
func (r *review) checkDoubledEntries(file *syntax.File, constant *syntax.Item) {
	c := file.Cursor(constant.Body)
	c.Take("&")
	if !c.Is("[") {
		return
	}
	lines := map[string]int{}
	var doubled []checker.Fault
	c.List(func() {
		if c.Token().Kind != source.String {
			c.Fail()
			return
		}
		line := c.Line()
		entry := c.Skip()
		twin := lines[entry]
		lines[entry] = line
		if twin != 0 {
			place := checker.Place{Path: file.Path, Line: twin}
			doubled = append(doubled, checker.Fault{Kind: checker.Doubled, Line: line, Symbol: entry + " in " + constant.Name, Twin: place})
		}
	})
	// A list that repeats several entries is a sequence, and no set.
	if !c.Failed && len(doubled) <= len(lines)/2 {
		r.faults = append(r.faults, doubled...)
	}
}
