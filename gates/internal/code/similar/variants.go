package similar

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gitgm/gates/internal/code/words"
)

// platforms are the words that tell one build's variant of a function from another's.
var platforms = strings.Fields(`windows win win32 win64 nt unix posix linux darwin mac macos osx ios android bsd freebsd openbsd netbsd
	solaris sunos illumos haiku cygwin os390 ibmi dragonfly qnx fuchsia aix plan9 wasm wasi js browser node deno bun jvm native amd64 arm arm64 x86 x64 386 riscv64 s390x ppc64 sse2 avx2 neon
	enabled disabled stub noop unsupported`)

// platformVariants reports whether the two are for different platforms, by build constraint, path or name.
func (p *pair) platformVariants() bool {
	if p.both(constrained) && p.sameFolder() {
		return true
	}
	ours := p.query.platforms()
	theirs := p.candidate.platforms()
	besideDefault := p.sameName() && p.sameFolder() && slices.Equal(p.query.bareName(), p.candidate.bareName())
	bothNameOne := len(ours) > 0 && len(theirs) > 0
	return !slices.Equal(ours, theirs) && (besideDefault || bothNameOne)
}

// portable reports whether two variants are so long, and so nearly the same, that their platforms are beside the point.
func (p *pair) portable() bool {
	const long, nearlyAll = 100, 0.95
	return p.common >= long && p.likeness() >= nearlyAll
}

// bareName is the words of the file's name that name no platform.
func (s *side) bareName() []string {
	return slices.DeleteFunc(words.Split(moduleName(s.path)), func(word string) bool { return slices.Contains(platforms, word) })
}

func (s *side) platforms() []string {
	return slices.DeleteFunc(words.Split(strings.TrimSuffix(s.path, path.Ext(s.path))+" "+s.owner+" "+s.name), func(word string) bool {
		return !slices.Contains(platforms, word)
	})
}

// translations reports whether the two are one function of two locales, as in locales/pt.ts and locales/pt-BR.ts.
func (p *pair) translations() bool {
	return !p.sameFile() && isLocale(p.query.path) && isLocale(p.candidate.path)
}

var localeFolders = strings.Fields("locale locales i18n l10n lang translations")

// localeName matches such as "de", "pt-BR" and "zh_Hant".
var localeName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[a-z]{2,3}([-_][A-Za-z]{2,4}){0,2}$`) })

// isLocale reports whether a file, or a folder above it, bears a language's code in a folder of locales.
func isLocale(file string) bool {
	parts := strings.Split(strings.TrimSuffix(file, path.Ext(file)), "/")
	for i, folder := range parts[:len(parts)-1] {
		if slices.Contains(localeFolders, strings.ToLower(folder)) && localeName().MatchString(parts[i+1]) {
			return true
		}
	}
	return false
}
