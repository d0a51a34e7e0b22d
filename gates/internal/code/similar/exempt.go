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
	// A name that this many free functions have is a convention, such as "run" or "setUp".
	conventionalName = 5
)

// Judged reports whether a function could be a duplicate at all, so that a caller may spare the search.
func Judged(f Function) bool { return f.Profile.size >= minQuerySize && reusable(f.Path, f.Profile) }

func reusable(path string, p *Profile) bool {
	return p.traits&(isTest|isTable|generated|overrides) == 0 && !inTests(path, p) && !isHook(p)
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
		return !Judged(Function{p.query.path, p.query.Profile}) || p.candidate.size < minCandidateSize || !reusable(p.candidate.path, p.candidate.Profile)
	}},
	{"another language", func(p *pair) bool { return !p.query.language.CanCall(p.candidate.language) }},
	{"one calls the other", func(p *pair) bool { return p.query.calls(&p.candidate) || p.candidate.calls(&p.query) }},
	{"one interface", func(p *pair) bool {
		return p.sameName() && (p.bothMethods() || p.namesakes >= conventionalName)
	}},
	{"each keeps its own state", func(p *pair) bool { return p.query.traits&p.candidate.traits&usesState != 0 }},
	{"platform variants", (*pair).platformVariants},
	{"inverse", func(p *pair) bool { return p.opposite(inName) || p.reversedNames() }},
	{"samples", func(p *pair) bool { return source.IsShowcase(p.query.path) || source.IsShowcase(p.candidate.path) }},
	{"migrations", func(p *pair) bool {
		return source.IsNumberedMigration(p.query.path) || source.IsNumberedMigration(p.candidate.path)
	}},
	{"mocks", func(p *pair) bool { return isMock(p.query.path) || isMock(p.candidate.path) }},
	{"one family", (*pair).oneFamily},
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

func (p *pair) sameName() bool { return plainName(p.query.name) == plainName(p.candidate.name) }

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

// oneFamily reports whether the two follow one pattern for different things: side by side in
// a file, or each in a folder of its own, as renderLicense in license/ and renderIgnore in ignore/.
func (p *pair) oneFamily() bool {
	if p.sameFile() {
		sameOwner := p.query.owner != "" && p.query.owner == p.candidate.owner
		return sameOwner || p.shareNameWord() || p.shareNameStart()
	}
	return p.shareNameWord() && p.query.namedForFolder(&p.candidate) && p.candidate.namedForFolder(&p.query)
}

func (p *pair) sameFile() bool { return p.query.path == p.candidate.path }

func (p *pair) shareNameWord() bool {
	return slices.ContainsFunc(p.query.links, func(l link) bool { return l.places&l.same&inName != 0 })
}

// shareNameStart reports whether two names open with the same two words, even such as say nothing: whenHasSize, whenHasLength.
func (p *pair) shareNameStart() bool {
	ours := words.Split(p.query.name)
	theirs := words.Split(p.candidate.name)
	return len(ours) > 2 && len(theirs) > 2 && slices.Equal(ours[:2], theirs[:2])
}

// namedForFolder reports whether a word of the name is in the function's folder, and neither in the other's name nor its folder.
// A file's name would prove nothing: a new helper's file is often named after it.
func (s *side) namedForFolder(other *side) bool {
	ours := strings.ToLower(path.Dir(s.path))
	theirs := strings.ToLower(path.Dir(other.path) + "/" + other.name)
	return slices.ContainsFunc(words.Split(s.name), func(word string) bool {
		return len(word) > 2 && strings.Contains(ours, word) && !strings.Contains(theirs, word)
	})
}

// isMock reports whether a file's name says that it stands in for the real thing.
func isMock(file string) bool {
	name := words.Split(moduleName(file))
	return len(name) > 1 && (slices.Contains(name, "mock") || slices.Contains(name, "fake"))
}

// platforms are the words that tell one build's variant of a function from another's.
var platforms = strings.Fields(`windows win win32 win64 nt unix posix linux darwin mac macos osx ios android bsd freebsd openbsd netbsd
	solaris sunos illumos haiku cygwin os390 ibmi dragonfly qnx fuchsia aix plan9 wasm wasi js browser node deno bun jvm native amd64 arm arm64 x86 x64 386 riscv64 s390x ppc64 sse2 avx2 neon
	enabled disabled stub noop unsupported`)

// platformVariants reports whether the two are for different platforms, by build constraint, path or name.
func (p *pair) platformVariants() bool {
	sameFolder := path.Dir(p.query.path) == path.Dir(p.candidate.path)
	if p.query.traits&p.candidate.traits&constrained != 0 && sameFolder {
		return true
	}
	ours := p.query.platforms()
	theirs := p.candidate.platforms()
	besideDefault := p.sameName() && sameFolder
	bothNameOne := len(ours) > 0 && len(theirs) > 0
	return !slices.Equal(ours, theirs) && (besideDefault || bothNameOne)
}

func (s *side) platforms() []string {
	return slices.DeleteFunc(words.Split(strings.TrimSuffix(s.path, path.Ext(s.path))+" "+s.owner+" "+s.name), func(word string) bool {
		return !slices.Contains(platforms, word)
	})
}
