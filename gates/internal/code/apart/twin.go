package apart

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/paths"
)

// namesTwin reports whether the cue's object is the other function or its file.
// A pasted comment that gives the name is only the original speaking of itself.
func (m mention) namesTwin(isPasted bool) bool {
	words := m.object
	if m.claim == isKept { // "Shared with a.go, keep in sync"
		words = m.sentence
	}
	if slices.ContainsFunc(words, m.isTwinsFile) {
		return true
	}
	if isPasted {
		return false
	}
	if m.fn.Name == m.twin.Name {
		words = m.object
	}
	return slices.ContainsFunc(words, m.isTwinsName) || m.namesTwinsUnit()
}

func (m mention) isTwinsName(w word) bool {
	parts := strings.FieldsFunc(w.written, func(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return (w.isCode || m.isAboutCode()) && slices.Contains(parts, m.twin.Name)
}

// isTwinsFile knows the file by the end of its path, also as a dotted module.
func (m mention) isTwinsFile(w word) bool {
	if !w.isCode || m.fn.Path == m.twin.Path {
		return false
	}
	written, _, _ := strings.Cut(strings.TrimLeft(w.written, "./"), ":")
	if endsPath(m.twin.Path, written) {
		return path.Ext(written) != "" || strings.Contains(written, "/")
	}
	module := paths.WithoutExtension(m.twin.Path)
	slashed := strings.ReplaceAll(written, ".", "/")
	return strings.Contains(slashed, "/") && (endsPath(module, slashed) || endsPath(path.Dir(module), slashed))
}

func endsPath(name, end string) bool { return strings.HasSuffix("/"+name, "/"+end) }

// namesTwinsUnit knows "the config package". Alone, such a word is more likely a value.
func (m mention) namesTwinsUnit() bool {
	names := []string{paths.Stem(m.twin.Path), path.Base(path.Dir(m.twin.Path))}
	isName := func(w word) bool { return slices.Contains(names, w.written) }
	return m.object.has(unitNouns) && slices.ContainsFunc(m.object, isName)
}

func isSourceFile(w word) bool {
	name, _, _ := strings.Cut(path.Base(w.written), ":")
	name, _, _ = strings.Cut(name, "#")
	return language.IsSource(name)
}
