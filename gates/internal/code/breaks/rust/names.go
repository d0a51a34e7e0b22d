package rust

import (
	"slices"

	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

func isIn(item *syntax.Item, space namespace) bool {
	switch item.Kind {
	case syntax.Function, syntax.Constant:
		return space == values
	case syntax.Struct, syntax.Variant:
		return space == types || space == values && item.Shape != syntax.Braced
	case syntax.Macro:
		return space == macros
	}
	return space == types
}

// isVisible reports whether code in one scope may name an item of another.
func isVisible(item *syntax.Item, home, from *scope) bool {
	module := home.module()
	switch {
	case item.Visibility == syntax.Public || item.Kind == syntax.Macro:
		return true
	case item.Visibility == syntax.InCrate:
		return home.crate == from.crate
	case item.Visibility == syntax.InParent && module.parent != nil:
		return from.isWithin(module.parent.module())
	}
	return from.isWithin(module)
}

// search is one look for a name in a scope and in all that its globs lead to.
type search struct {
	*project
	name  string
	space namespace
	// staysInFile leaves out the globs of modules in other files, except those around the user.
	staysInFile bool
	visited     map[*syntax.Block]bool
}

// nameIn finds a name in a module or block, as code in another scope sees it.
func (p *project) nameIn(s, from *scope, name string, space namespace) answer {
	return (&search{project: p, name: name, space: space}).in(s, from)
}

func (q *search) in(s, from *scope) answer {
	if !q.canAfford(len(s.Named[q.name]) + len(s.Globs) + len(q.openersOf(s))) {
		return answer{}
	}
	result := q.declared(s, from)
	if result.state != missing {
		return result
	}
	if q.space == types && (s.isImplied || s.Mentions[q.name]) {
		result = result.or(foundModule(q.undeclaredChild(s, q.name)))
	}
	if result.state == found {
		return result
	}
	if s.IsBroken || s.isImplied || s.Mentions[q.name] {
		result = answer{}
	}
	result = result.or(answer{state: missing, files: []string{s.file.Path}, openers: q.openersOf(s)})
	for _, glob := range s.Globs {
		if !isVisible(glob, s, from) {
			continue
		}
		next := q.throughGlob(s, glob)
		if !q.canAfford(len(next.files) + len(next.openers)) {
			return answer{}
		}
		result = result.or(next)
		if result.state == found {
			break
		}
	}
	return result
}

// declared looks among a scope's own items and named imports.
func (q *search) declared(s, from *scope) answer {
	var matches []answer
	result := answer{state: missing}
	for _, item := range s.Named[q.name] {
		match := q.itemAs(s, item, q.space)
		// A glob may supply the name to other builds.
		isOnlySource := len(s.Named[q.name]) == 1 && len(s.Globs) == 0 && q.space != macros
		match.isTestOnly = isOnlySource && match.state == found && (match.isTestOnly || item.Condition == testCondition)
		switch {
		case match.state == missing:
		case !isVisible(item, s, from):
			// An import from outside may be of another namespace, and so hide nothing.
			if match.item != nil || match.module != nil {
				result = answer{state: private, files: []string{s.file.Path}}
			}
		case match.outside != 0 && item.Condition == "" && result.state != private:
			result = match
		default:
			matches = append(matches, match)
		}
	}
	if len(matches) == 0 {
		return result
	}
	// With several, a cfg decides.
	if slices.ContainsFunc(matches, func(other answer) bool { return other.definition != matches[0].definition }) {
		return answer{}
	}
	return matches[0]
}

// itemAs says what an item stands for in a namespace.
func (p *project) itemAs(s *scope, item *syntax.Item, space namespace) answer {
	switch {
	case item.Kind == syntax.Use:
		return p.importAs(s, item, space)
	case !isIn(item, space):
		return answer{state: missing}
	case item.Kind == syntax.ExternCrate:
		return answer{}.or(p.externCrate(s.crate, item.Path.Last()))
	case item.IsRewritten && item.Kind != syntax.Function:
		return answer{}
	case item.Kind == syntax.Module:
		return foundModule(p.child(s, item))
	}
	return answer{state: found, definition: definition{item: item, home: s}}
}

func (q *search) throughGlob(s *scope, glob *syntax.Item) answer {
	target := q.imported(s, glob, types)
	switch {
	case target == nil:
		return answer{state: missing}
	case target.is(syntax.Enum):
		return variantOf(target.definition, q.name)
	case target.outside != 0:
		return answer{state: missing, openers: []opener{s.openedBy(glob.Path)}}
	case target.module == nil:
		return answer{}
	case q.visited[target.module.Block], q.staysInFile && target.module.file != s.file && !s.isWithin(target.module):
		return answer{state: missing}
	}
	if q.visited == nil {
		q.visited = map[*syntax.Block]bool{}
	}
	q.visited[target.module.Block] = true
	return q.in(target.module, s)
}

func variantOf(enum definition, name string) answer {
	variants := enum.item.Member(name)
	switch len(variants) {
	case 0:
		return answer{state: missing, files: []string{enum.home.file.Path}}
	case 1:
		return answer{state: found, definition: definition{item: variants[0], owner: enum.item, home: enum.home}}
	}
	return answer{}
}
