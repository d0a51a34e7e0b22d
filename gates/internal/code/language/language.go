// Package language is the table of what git gm knows about each programming language.
//
// It holds data only. Code elsewhere asks a [Language] for a fact, and never which language it is.
// To add a language, write a row like [Java] or [Swift] and list it in [All]. A fact that
// is left out has the value that suits a plain language with braces.
package language

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"path"
	"slices"
	"strings"
	"sync"
)

// All lists the languages that git gm reads.
var All = []*Language{Go, JavaScript, TypeScript, Python, Rust, Java, CSharp, C, CPP, Ruby, PHP, Kotlin, Swift, Shell}

// Language is one row of the table.
type Language struct {
	// Name is in lower case. The index of functions stores it.
	Name string
	// Family names the language whose code this one calls directly, as Kotlin calls Java's. Empty for its own.
	Family string
	// Library names the rows of calls.txt in package words that describe its standard library. Empty for its own name.
	Library string

	Files     Files
	Syntax    Syntax
	Functions Functions
	Modules   Modules
	Names     Names
	Manifest  Manifest
	Tests     Tests
	Debug     Debug
	Stubs     Stubs
}

func (l *Language) String() string { return l.Name }

// FamilyName is the same for languages that call each other directly.
func (l *Language) FamilyName() string { return cmp.Or(l.Family, l.Name) }

// LibraryName is the same for languages whose standard libraries use the same names.
func (l *Language) LibraryName() string { return cmp.Or(l.Library, l.Name) }

// CanCall reports whether code in the language calls code in the other directly.
func (l *Language) CanCall(other *Language) bool { return l.FamilyName() == other.FamilyName() }

// Digest changes with any row. It is part of the name of each cache that depends on the table.
func Digest() string { return digest() }

var digest = sync.OnceValue(func() string { return digestOf(All) })

func digestOf(rows []*Language) string {
	sum := crc32.NewIEEE()
	for _, row := range rows {
		fmt.Fprint(sum, *row)
	}
	for _, format := range Components {
		fmt.Fprint(sum, *format)
	}
	return fmt.Sprintf("%08x", sum.Sum32())
}

var byExtension = sync.OnceValue(func() map[string]*Language {
	languages := map[string]*Language{}
	for _, l := range All {
		for _, extension := range l.Files.Extensions {
			languages[extension] = l
		}
	}
	return languages
})

// Of tells a file's language by its extension. For a script that has none, see [RunBy], and for markup with scripts, [ComponentOf].
func Of(file string) (*Language, bool) {
	l, known := byExtension()[strings.ToLower(path.Ext(file))]
	return l, known
}

// RunBy finds the language of a program that a #! line names, such as "python".
func RunBy(program string) (*Language, bool) {
	return find(func(l *Language) bool { return slices.Contains(l.Files.Interpreters, program) })
}

// Named finds a language by its name.
func Named(name string) (*Language, bool) {
	return find(func(l *Language) bool { return l.Name == name })
}

// IsEntryFile reports whether, in any language, a file with this stem stands for its folder in an import.
func IsEntryFile(stem string) bool {
	return stem != "" && slices.ContainsFunc(All, func(l *Language) bool { return l.Modules.EntryFile == stem })
}

func find(matches func(*Language) bool) (*Language, bool) {
	i := slices.IndexFunc(All, matches)
	if i < 0 {
		return nil, false
	}
	return All[i], true
}

// Words is a list of words with white space between them.
type Words string

// Has reports whether the word is in the list.
func (w Words) Has(word string) bool {
	// Most words are not there, and this tells so without splitting the list.
	if !strings.Contains(string(w), word) {
		return false
	}
	for listed := range strings.FieldsSeq(string(w)) {
		if listed == word {
			return true
		}
	}
	return false
}
