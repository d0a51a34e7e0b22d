package similar

import (
	"slices"
	"strings"

	"golang.org/x/text/language"

	"gitgm/gates/internal/code/paths"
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
	return slices.DeleteFunc(words.Split(paths.WithoutExtension(s.path)+" "+s.owner+" "+s.name), func(word string) bool {
		return !slices.Contains(platforms, word)
	})
}

// translations reports whether the two are one function in two locales, as in locales/pt.ts and locales/pt-BR.ts.
func (p *pair) translations() bool {
	ours := strings.Split(p.query.path, "/")
	theirs := strings.Split(p.candidate.path, "/")
	if len(ours) != len(theirs) {
		return false
	}
	for i := 1; i < len(ours); i++ {
		if ours[i] != theirs[i] {
			return slices.Contains(localeFolders, strings.ToLower(ours[i-1])) && slices.Equal(ours[i+1:], theirs[i+1:]) && namesLocale(ours[i]) && namesLocale(theirs[i])
		}
	}
	return false
}

var localeFolders = strings.Fields("locale locales i18n l10n lang translations")

// namesLocale takes such as "de", "pt-BR.ts" and "zh_Hant". Most words of three letters are some language's code, so those do not count.
func namesLocale(name string) bool {
	code, _, _ := strings.Cut(strings.ReplaceAll(paths.WithoutExtension(name), "_", "-"), "-")
	_, err := language.ParseBase(code)
	return len(code) == 2 && err == nil
}

// syncAndAsync reports whether the two are one method of a blocking type and of its asynchronous double.
func (p *pair) syncAndAsync() bool { return p.oneInterface() && p.either(async) && !p.both(async) }
