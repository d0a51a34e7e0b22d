package source

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
	terms "gitgm/gates/internal/code/words"
)

// MayHoldCode reports whether a file of this name is worth handing to Parse. One with no extension may be a script.
func MayHoldCode(name string) bool {
	return language.IsSource(name) || path.Ext(name) == ""
}

func interpreterOf(text string) (*language.Language, bool) {
	line, _, _ := strings.Cut(text, "\n")
	command, ok := strings.CutPrefix(line, "#!")
	if !ok {
		return nil, false
	}
	for word := range strings.FieldsSeq(command) {
		if l, ok := language.RunBy(strings.TrimRight(path.Base(word), "0123456789.")); ok {
			return l, true
		}
	}
	return nil, false
}

func anyAffix(text string, affixes []string, has func(text, affix string) bool) bool {
	return slices.ContainsFunc(affixes, func(affix string) bool { return has(text, affix) })
}

// showcases are the folders whose programs are each meant to be read alone.
var showcases = []string{"example", "examples", "_examples", "samples", "demos", "tutorials"}

// IsShowcase reports whether a slash-separated path is that of code that must stand alone, such as an example.
// Within the product a folder's name is not enough, since examples may be what the product is about.
func IsShowcase(name string) bool {
	folders := strings.Split(path.Dir(name), "/")
	if folders[0] == "docs" { // a deeper docs is code about docs
		return true
	}
	isProgram := strings.HasPrefix(path.Base(name), "main.")
	if !isProgram {
		folders = OuterFolders(name)
	}
	// In Java and its kin, com/example is a package's name.
	isPackage := terms.Share(folders, []string{"com", "org"})
	return !isPackage && terms.Share(folders, showcases)
}

// IsNumberedMigration knows one by the number, date or revision in its path. The code that runs migrations has none.
// Package apart knows more of them, from their code.
func IsNumberedMigration(name string) bool {
	_, below, found := strings.Cut("/"+strings.ToLower(name), "/migrations/")
	return found && strings.ContainsAny(below, "0123456789")
}

// SharedNames name the files and folders that hold common code, the plainest first.
var SharedNames = []string{"shared", "common", "utils", "util", "helpers", "helper", "utilities", "support", "lib", "libs", "base", "core"}
