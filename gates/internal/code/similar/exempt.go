package similar

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/code/words"
)

const (
	// A body of fewer tokens is as short as a call of the helper would be.
	minQuerySize     = 12
	minCandidateSize = 6
	boilerplate      = 45 // tokens
)

// Judged reports whether a function could be a duplicate at all, so that a caller may spare the search.
func Judged(f Function) bool { return isHelper(f.Path, f.Profile, minQuerySize) }

func isHelper(path string, p *Profile, minSize int) bool {
	return p.size >= minSize && p.traits&overrides == 0 && reusable(path, p)
}

func reusable(path string, p *Profile) bool {
	return p.traits&(isTest|generated) == 0 && !inTests(path, p) && !isHook(p)
}

func inTests(path string, p *Profile) bool {
	return source.IsOnlyTest(path) || p.traits&besideTests != 0 && source.IsTest(path)
}

// hooks are the names that a language or its runtime calls.
var hooks = []string{"main", "init", "constructor", "initialize", "new", "__construct"}

func isHook(p *Profile) bool {
	isDunder := strings.HasPrefix(p.name, "__") && strings.HasSuffix(p.name, "__")
	return p.name == p.owner || isDunder || slices.Contains(hooks, p.name)
}

// exemptions are the ways in which two functions are alike on purpose.
var exemptions = []struct {
	reason  string
	applies func(*pair) bool
}{
	{"not a helper", func(p *pair) bool {
		return !isHelper(p.query.path, p.query.Profile, minQuerySize) || !isHelper(p.candidate.path, p.candidate.Profile, minCandidateSize)
	}},
	{"another language", func(p *pair) bool { return !p.query.language.CanCall(p.candidate.language) }},
	{"one calls the other", func(p *pair) bool { return p.query.calls(&p.candidate) || p.candidate.calls(&p.query) }},
	{"platform variants", (*pair).platformVariants},
	{"translations", (*pair).translations},
	{"sync and async", (*pair).syncAndAsync},
	{"inverse", func(p *pair) bool { return p.opposite(inName) || p.reversedNames() }},
	{"samples", func(p *pair) bool { return source.IsShowcase(p.query.path) || source.IsShowcase(p.candidate.path) }},
	{"migrations", func(p *pair) bool {
		return source.IsNumberedMigration(p.query.path) || source.IsNumberedMigration(p.candidate.path)
	}},
	{"mocks", func(p *pair) bool { return isMock(p.query.path) || isMock(p.candidate.path) }},
	{"alike by role", func(p *pair) bool {
		return p.shareLittle() && (p.oneInterface() || p.both(usesState) || p.either(isTable) || p.oneFamily())
	}},
}

// exemption says why the pair is no duplicate however alike it is, or nothing.
func (p *pair) exemption() string {
	for _, e := range exemptions {
		if e.applies(p) {
			return e.reason
		}
	}
	return ""
}

// shareLittle reports whether the two have no more in common than a role asks for. Past that, a role is only a signal.
func (p *pair) shareLittle() bool { return p.common < boilerplate }

func (p *pair) sameName() bool { return p.query.plain == p.candidate.plain }

func (p *pair) oneInterface() bool { return p.sameName() && p.bothMethods() }

// bothMethods reports whether both belong to a type, and are not both static.
func (p *pair) bothMethods() bool {
	return p.query.owner != "" && p.candidate.owner != "" && p.query.traits&p.candidate.traits&static == 0
}

// calls reports whether s seems to call the other. "os.Stat" is no call of every function named stat.
func (s *side) calls(other *side) bool {
	name := other.name
	if isAnonymous(name) {
		name = strings.Join(words.Split(moduleName(other.path)), "")
	}
	where := s.placesOf(callMark + plainName(strings.TrimSuffix(name, "Sync")))
	switch {
	case where == 0:
		return false
	case where&asDirectCall != 0:
		return true
	case other.owner != "":
		return true
	}
	return s.mentions(moduleName(other.path)) || s.mentions(path.Base(path.Dir(other.path)))
}

func (s *side) mentions(name string) bool {
	terms := words.Terms(name)
	return len(terms) > 0 && !slices.ContainsFunc(terms, func(term string) bool { return s.placesOf(term)&(inVariable|inMember) == 0 })
}

func (s *side) placesOf(term string) place {
	if i := slices.IndexFunc(s.facts, func(f fact) bool { return f.term == term }); i >= 0 {
		return s.facts[i].places
	}
	return 0
}

// reversedNames reports whether the names are like hexToRGB and rgbToHex, or toJSON and fromJSON.
func (p *pair) reversedNames() bool {
	ours := words.Split(p.query.name)
	theirs := words.Split(p.candidate.name)
	return reverses(ours, theirs) || reverses(theirs, ours)
}

// reverses reports whether what one name converts to is what the other converts from.
func reverses(name, other []string) bool {
	to := slices.Index(name, "to")
	if to < 0 || to+1 == len(name) {
		return false
	}
	target := slices.Index(other, name[to+1])
	from := slices.Index(other, "from")
	followsFrom := from >= 0 && from < target
	return target >= 0 && (followsFrom || slices.Index(other, "to") > target)
}

// isMock reports whether a file's name says that it stands in for the real thing.
func isMock(file string) bool {
	name := words.Split(moduleName(file))
	return len(name) > 1 && (slices.Contains(name, "mock") || slices.Contains(name, "fake"))
}
