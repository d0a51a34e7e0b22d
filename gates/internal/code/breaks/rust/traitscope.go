package rust

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

// outsideTraits are common traits of other crates, with those of their methods that hardly any type has by itself.
// Any one of a row's traits will do.
var outsideTraits = []struct{ traits, methods syntax.WordList }{
	{"Context WrapErr ContextCompat ResultExt OptionExt", "with_context context"},
	{"Write AsyncWriteExt", "write_all flush"},
	{"BufRead AsyncBufReadExt", "read_until fill_buf"},
	{"Seek AsyncSeekExt", "stream_position"},
	{"Read AsyncReadExt", "read_to_end read_to_string read_exact"},
	{"IsTerminal", "is_terminal"},
	{"PermissionsExt", "set_mode"},
	{"Itertools", "collect_vec sorted_by sorted_by_key sorted_unstable unique_by tuple_windows exactly_one"},
	{"StreamExt", "buffer_unordered for_each_concurrent"},
	{"TryStreamExt Itertools StreamExt", "try_collect"},
	{"OwoColorize Colorize Stylize", "cyan green magenta red yellow"},
}

// traitLookup looks for the import of a trait, which a method's call needs and never names.
func (p *project) traitLookup(from *scope, name string) answer {
	result := p.inScope(from, name, types)
	isRenamed := func(file string) bool { return strings.Contains(p.text(file), name+" as ") }
	if slices.ContainsFunc(result.files, isRenamed) {
		return answer{}
	}
	return result
}

// isUsable reports whether a member is the type's own, or of a trait that is in scope. It notes a trait that is not.
func (w *walker) isUsable(m member, line int) bool {
	isFromBound := m.self.has(bounded) && !m.self.isAssociated
	if isFromBound || m.isLibrary() || m.owner.Kind == syntax.Impl && m.owner.Traits == nil || universalMembers.Has(m.item.Name) {
		return true
	}
	trait := m.owner.Name
	if m.owner.Kind == syntax.Impl {
		trait = m.owner.Traits[0].Path.Last()
	}
	// The impl's module may have its own name for the trait, which the user need not share.
	isRenamed := func(item *syntax.Item) bool { return item.Kind == syntax.Use && item.Path.Last() != trait }
	if slices.ContainsFunc(m.home.Named[trait], isRenamed) {
		return true
	}
	lookup := w.traitLookup(w.setting.scope, trait)
	if lookup.state == found || trait == w.implemented {
		return true
	}
	// Without the trait, the call may go on through Deref.
	_, derefs := w.derefTarget(m.self, true)
	if derefs || lookup.state != missing {
		return !derefs
	}
	fault := checker.Fault{Kind: checker.Unresolved, Line: line, Symbol: trait, Causes: []string{trait, m.item.Name}, Files: lookup.files}
	// A side may have moved the method to a trait that it has made, and that no macro or library imports yet.
	home := []string{m.home.file.Path}
	if m.owner.Kind == syntax.Trait && w.isChangedIn(home, trait) && w.isChangedIn(home, m.item.Name) {
		lookup.files = slices.Concat(lookup.files, home)
		fault.Symbol = m.item.Name
	}
	w.addUnresolved(fault, lookup)
	return false
}

// checkOutsideTrait notes a method of a common trait that is not in scope.
func (w *walker) checkOutsideTrait(receiver *typ, method string, line int) {
	if receiver.peeled().has(bounded) || receiver.peeled().isOwn() || receiver.peeled().isNamed("Box", "Arc", "Rc", "Guard") {
		return
	}
	for _, row := range outsideTraits {
		if row.methods.Has(method) {
			w.requireTrait(strings.Fields(string(row.traits)), line)
		}
	}
}

// requireTrait notes that none of some traits is in scope. The fault is sure only for one whose name a side has changed there.
func (w *walker) requireTrait(traits []string, line int) {
	lookups := make([]answer, len(traits))
	for i, trait := range traits {
		lookups[i] = w.traitLookup(w.setting.scope, trait)
		if lookups[i].state != missing {
			return
		}
	}
	for i, trait := range traits {
		fault := checker.Fault{Kind: checker.Unresolved, Line: line, Symbol: trait, Causes: []string{trait}, Files: lookups[i].files}
		w.addUnresolved(fault, answer{state: missing, openers: anything}.or(lookups[i]))
	}
}

type importedTraitsKey struct{ scope *scope }

// importsTraitWith reports whether a scope or one around it imports a trait of the project that has a member of a name.
// Such a trait may be implemented in a crate that no search reads.
func (p *project) importsTraitWith(from *scope, name string, isElsewhere func(trait definition) bool) bool {
	for s := from; s != nil; s = s.parent {
		traits := checker.Remember(p.tree, importedTraitsKey{s}, func() []definition { return p.traitsIn(s) })
		if slices.ContainsFunc(traits, func(trait definition) bool { return trait.item.Member(name) != nil && isElsewhere(trait) }) {
			return true
		}
		if !s.isBlock && len(s.Globs) == 0 {
			break
		}
	}
	return false
}

func (p *project) traitsIn(s *scope) []definition {
	return traitsAmong(s.Items, func(item *syntax.Item) definition {
		if item.Kind != syntax.Use && item.Kind != syntax.Trait {
			return definition{}
		}
		return p.itemAs(s, item, types).definition
	})
}

// traitsAmong resolves each of some names, and keeps the traits.
func traitsAmong[Name any](names []Name, resolve func(Name) definition) []definition {
	var traits []definition
	for _, name := range names {
		target := resolve(name)
		if target.is(syntax.Trait) {
			traits = append(traits, target)
		}
	}
	return traits
}
