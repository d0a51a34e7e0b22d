package rust

import (
	"slices"

	"gitgm/gates/internal/code/breaks/rust/internal/syntax"
)

// namespace tells apart things that may share a name.
type namespace int

const (
	types namespace = iota // and modules
	values
	macros
)

// definition is what a name stands for.
type definition struct {
	item *syntax.Item
	// owner is the enum, trait or impl around a member.
	owner *syntax.Item
	// home is where the item is declared.
	home *scope
	// module is set for a module, and outside for what lies in no file of the repository.
	module  *scope
	outside outside
}

type outside int

const (
	inStandardLibrary outside = iota + 1
	inOtherCrate
)

func (d definition) is(kinds ...syntax.Kind) bool {
	return d.item != nil && slices.Contains(kinds, d.item.Kind)
}

// answer is the result of looking for a name.
type answer struct {
	definition
	state state
	// isTestOnly is set if it, or an import on the way to it, stands under "#[cfg(test)]".
	isTestOnly bool
	// files are those that were searched in vain, and openers what may declare the name unseen.
	files   []string
	openers []opener
}

type state int

const (
	unknown state = iota // it may well be there
	found
	missing
	private
)

func foundOutside(where outside) answer {
	return answer{state: found, definition: definition{outside: where}}
}

func foundModule(module *scope) answer {
	if module == nil {
		return answer{}
	}
	return answer{state: found, definition: definition{module: module}}
}

func (a answer) isFailure() bool { return a.state == missing || a.state == private }

// or joins to a failed search the result of the next one.
func (a answer) or(next answer) answer {
	switch {
	case next.state == found:
		return next
	case a.state == unknown || next.state == unknown:
		return answer{}
	}
	return answer{state: max(a.state, next.state), files: append(a.files, next.files...), openers: append(a.openers, next.openers...)}
}
