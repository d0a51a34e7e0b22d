package rust

import (
	"cmp"
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

// review collects the faults of one file.
type review struct {
	*project
	focus  checker.Focus
	faults []checker.Fault
	// nesting counts the functions around the one that is being read.
	nesting int
	// isUnderCondition is set within what some builds leave out, apart from modules.
	isUnderCondition bool
	// isExample is set for the code in a doc comment.
	isExample bool
	// implemented names the trait whose impl is being read.
	implemented string
}

func (r *review) add(fault checker.Fault) { r.faults = append(r.faults, fault) }

// distinctFaults gives each fault once, at a line in focus if it has one: that is the line that a side has written.
func (r *review) distinctFaults() []checker.Fault {
	type identity struct {
		kind     checker.FaultKind
		symbol   string
		isUnsure bool
	}
	isInFocus := func(fault checker.Fault) bool { return r.focus.Touches(fault.Line, fault.Line) }
	positions := map[identity]int{}
	var distinct []checker.Fault
	for _, fault := range r.faults {
		key := identity{fault.Kind, fault.Symbol, fault.Unsure}
		i, isKnown := positions[key]
		if !isKnown {
			positions[key] = len(distinct)
			distinct = append(distinct, fault)
		} else if isInFocus(fault) && !isInFocus(distinct[i]) {
			distinct[i] = fault
		}
	}
	slices.SortStableFunc(distinct, func(a, b checker.Fault) int { return cmp.Compare(a.Line, b.Line) })
	return distinct
}

func (r *review) checkScope(s *scope) {
	if s.IsBroken {
		return
	}
	r.checkDoubledNames(s, s.Block, "")
	r.checkDoubledImpls(s)
	for _, item := range s.Items {
		switch {
		case item.Kind == syntax.Module:
			r.checkModule(s, item)
		case !s.isBlock && !r.focus.Touches(item.FirstLine, item.EndLine):
			// That goes for imports too: each takes other files to read, and in Rust no cycle of them fails.
		case item.Kind == syntax.Use || item.Kind == syntax.Glob || item.Kind == syntax.ExternCrate:
			r.checkImport(s, item)
		default:
			r.checkItem(setting{scope: s}, nil, item)
		}
	}
}

func (r *review) checkModule(s *scope, item *syntax.Item) {
	switch {
	case item.IsRewritten:
	case item.Members != nil:
		r.checkScope(r.child(s, item))
	case !slices.ContainsFunc(s.moduleFiles(item), r.mayExist):
		r.add(checker.Fault{Kind: checker.Unresolved, Line: item.Line, Symbol: item.Name, Files: s.moduleFiles(item)})
	}
}

func (r *review) checkImport(s *scope, item *syntax.Item) {
	defer r.under(item.Attributes)()
	spaces := []namespace{types, values, macros}
	if item.Kind != syntax.Use || item.IsModuleOnly {
		spaces = spaces[:1]
	}
	var failure route
	for i, space := range spaces {
		result := r.importRoute(s, item, space)
		if !result.isFailure() {
			r.checkPathBuilt(s, result, item.Path)
			return
		}
		if i == 0 || result.state == private {
			failure = result
		}
	}
	fault := failure.fault(item.Path)
	fault.Symbol = item.Path.String()
	r.addUnresolved(fault, failure.answer)
}

// checkItem checks an item, or a member of one.
func (r *review) checkItem(s setting, owner, item *syntax.Item) {
	defer r.under(item.Attributes)()
	s = r.inside(s, item)
	switch item.Kind {
	case syntax.Impl:
		s = s.withSelf(r.typeOf(s, item.Type))
		if item.Traits != nil {
			defer func(outer string) { r.implemented = outer }(r.implemented)
			r.implemented = item.Traits[0].Path.Last()
		}
		r.checkImplMembers(s, item)
		r.checkDoubledElsewhere(s.scope, item)
	case syntax.Macro, syntax.MacroCall:
		if !s.scope.isBlock && !quotingMacros.Has(item.Path.Last()) {
			r.checkLoosely(s, locals{}, item.Body)
		}
	case syntax.Trait:
		s = s.withSelf(&typ{kind: bounded, traits: []definition{{item: item, home: s.scope}}})
	case syntax.Struct, syntax.Enum, syntax.Union:
		s = s.withSelf(nil)
		r.checkDoubledValues(s.scope.file, item)
	}
	r.checkHead(s, item)
	if item.Members != nil && !item.Members.IsBroken {
		r.checkDoubledNames(s.scope, item.Members, ownerName(item))
	}
	for _, member := range item.MemberList() {
		if member.Kind != syntax.Function || s.scope.isBlock || r.focus.Touches(member.FirstLine, member.EndLine) {
			r.checkItem(s, item, member)
		}
	}
	if item.HasBody && (item.Kind == syntax.Function || item.Kind == syntax.Constant) {
		r.checkBody(s, owner, item)
	}
}

// ownerName is the name under which an item's members go.
func ownerName(item *syntax.Item) string {
	switch {
	case item == nil:
		return ""
	case item.Kind == syntax.Impl:
		return item.Type.Path.Last()
	}
	return item.Name
}

// resolve follows a path, and notes a fault if it leads nowhere.
func (r *review) resolve(s *scope, path syntax.Path, space namespace) route {
	result := r.follow(s, path, space)
	if result.isFailure() {
		r.addUnresolved(result.fault(path), result.answer)
	}
	r.checkPathBuilt(s, result, path)
	return result
}

// noteUnsure cancels, if this tree is a side, what the merge may say of a symbol.
func (r *review) noteUnsure(symbol string, line int) {
	r.add(checker.Fault{Kind: checker.Unresolved, Line: line, Symbol: symbol, Unsure: true})
}

// addUnresolved notes a search that has failed for the fault's first cause.
func (r *review) addUnresolved(fault checker.Fault, failure answer) {
	fault.Unsure = !r.isSurelyGone(failure, fault.Causes[0])
	r.add(fault)
}
