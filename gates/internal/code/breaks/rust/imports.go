package rust

import "gitgm/gates/internal/code/breaks/rust/internal/syntax"

// maxDepth is how many imports or aliases in a row are followed.
const maxDepth = 40

type importKey struct {
	scope *scope
	item  *syntax.Item
	space namespace
}

// imported follows an import or a glob. It returns nil while that is under way, as an import cannot lead through itself.
func (p *project) imported(s *scope, item *syntax.Item, space namespace) *answer {
	key := importKey{s, item, space}
	known, isKnown := p.imports[key]
	if isKnown {
		return known
	}
	if p.depth >= maxDepth {
		return &answer{}
	}
	result := p.importRoute(s, item, space)
	if result.stop < len(item.Path.Segments)-1 {
		result.answer = answer{}
	}
	p.imports[key] = &result.answer
	return &result.answer
}

// importRoute follows an import's path, without that import.
func (p *project) importRoute(s *scope, item *syntax.Item, space namespace) route {
	key := importKey{s, item, space}
	earlier, isKnown := p.imports[key]
	p.imports[key] = nil
	p.depth++
	result := p.follow(s, item.Path, space)
	p.depth--
	delete(p.imports, key)
	if isKnown {
		p.imports[key] = earlier
	}
	goesOn := result.state == found && result.stop < len(item.Path.Segments)-1
	switch {
	case goesOn && result.is(syntax.Enum):
		return route{variantOf(result.definition, item.Path.Segments[result.stop+1].Name), result.stop + 1}
	case goesOn:
		return route{}
	}
	return result
}

// importAs says what an import's name stands for. One that leads nowhere is a fault of its own, and its users are not blamed.
func (p *project) importAs(s *scope, item *syntax.Item, space namespace) answer {
	if item.IsModuleOnly && space != types {
		return answer{state: missing}
	}
	result := p.imported(s, item, space)
	switch {
	case result == nil:
		return answer{state: missing}
	case result.state == found || result.state == unknown:
		return *result
	}
	for _, other := range []namespace{types, values, macros} {
		elsewhere := p.imported(s, item, other)
		if elsewhere == nil || elsewhere.state == found {
			return answer{state: missing}
		}
	}
	return answer{}
}
