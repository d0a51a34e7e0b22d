package rust

import (
	"maps"
	"slices"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

// shape is a pattern, as far as it picks variants. An empty one may match anything.
type shape struct {
	// constructor is the struct or the variant that it names.
	constructor definition
	isTuple     bool
	// parts are the inner patterns, by their fields' names or positions.
	parts        map[string]*shape
	alternatives []*shape

	span syntax.Span
	line int
}

// choices lists the alternatives, or the pattern itself.
func (s *shape) choices() []*shape {
	if s.alternatives == nil {
		return []*shape{s}
	}
	return s.alternatives
}

// checkExhaustive finds a variant that none of the patterns for one value names, where none is a wildcard.
// It goes on into the values that they hold. It does not judge combinations.
func (r *review) checkExhaustive(patterns []*shape, line int) {
	var choices []*shape
	for _, pattern := range patterns {
		if pattern == nil {
			return
		}
		choices = append(choices, pattern.choices()...)
	}
	byConstructor := map[*syntax.Item][]*shape{}
	for _, choice := range choices {
		isWildcard := choice.constructor.item == nil && !choice.isTuple
		if isWildcard || choice.constructor.owner != choices[0].constructor.owner {
			return
		}
		byConstructor[choice.constructor.item] = append(byConstructor[choice.constructor.item], choice)
	}
	if len(choices) > 0 && choices[0].constructor.is(syntax.Variant) && !choices[0].constructor.isLibrary() {
		enum := constructed(choices[0].constructor).definition
		for _, variant := range enum.item.MemberList() {
			if byConstructor[variant] == nil && isRequired(enum.item, variant) {
				r.add(memberOrigin(enum, variant.Name).fault(checker.Incomplete, line))
			}
		}
	}
	for _, choice := range choices {
		alike := byConstructor[choice.constructor.item]
		if alike[0] == choice {
			r.checkParts(alike, line)
		}
	}
}

func (r *review) checkParts(alike []*shape, line int) {
	for _, name := range slices.Sorted(maps.Keys(alike[0].parts)) {
		var column []*shape
		for _, pattern := range alike {
			column = append(column, pattern.parts[name])
			if pattern.parts[name] == nil {
				break
			}
		}
		r.checkExhaustive(column, line)
	}
}
