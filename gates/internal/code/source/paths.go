package source

import (
	"path"
	"slices"
	"strings"

	terms "gitgm/gates/internal/code/words"
)

var extensions = map[string]Language{
	".go": Go,
	".js": JavaScript, ".jsx": JavaScript, ".mjs": JavaScript, ".cjs": JavaScript,
	".ts": TypeScript, ".tsx": TypeScript, ".mts": TypeScript, ".cts": TypeScript,
	".py": Python, ".pyw": Python,
	".rs": Rust, ".java": Java, ".cs": CSharp,
	".c": C, ".h": C,
	".cc": CPP, ".cpp": CPP, ".cxx": CPP, ".c++": CPP, ".hh": CPP, ".hpp": CPP, ".hxx": CPP, ".ipp": CPP, ".inl": CPP,
	".rb": Ruby, ".rake": Ruby, ".php": PHP,
	".kt": Kotlin, ".kts": Kotlin, ".swift": Swift,
	".sh": Shell, ".bash": Shell, ".zsh": Shell, ".ksh": Shell,
}

var interpreters = map[string]Language{
	"sh": Shell, "bash": Shell, "dash": Shell, "zsh": Shell, "ksh": Shell, "ash": Shell,
	"python": Python, "pypy": Python, "uv": Python, "ruby": Ruby, "php": PHP,
	"node": JavaScript, "nodejs": JavaScript, "zx": JavaScript,
	"deno": TypeScript, "bun": TypeScript, "tsx": TypeScript, "ts-node": TypeScript,
}

// LanguageOf tells a file's language from its name. A script with no extension
// is unknown here, though Parse reads it: see MayHoldCode.
func LanguageOf(name string) (Language, bool) {
	language, ok := extensions[strings.ToLower(path.Ext(name))]
	return language, ok
}

// MayHoldCode reports whether a file of this name is worth handing to Parse.
func MayHoldCode(name string) bool {
	_, known := LanguageOf(name)
	return known || path.Ext(name) == ""
}

func interpreterOf(text string) (Language, bool) {
	line, _, _ := strings.Cut(text, "\n")
	command, ok := strings.CutPrefix(line, "#!")
	if !ok {
		return "", false
	}
	for word := range strings.FieldsSeq(command) {
		if language, ok := interpreters[strings.TrimRight(path.Base(word), "0123456789.")]; ok {
			return language, true
		}
	}
	return "", false
}

func anyAffix(text string, affixes []string, has func(text, affix string) bool) bool {
	return slices.ContainsFunc(affixes, func(affix string) bool { return has(text, affix) })
}

// showcases are the folders whose programs are each meant to be read alone.
var showcases = []string{"example", "examples", "_examples", "samples", "demos", "tutorials"}

// IsShowcase reports whether a slash-separated path is that of code that must stand alone, such as an example.
// Within the product a folder's name is not enough, since examples or migrations may be what the product is about.
func IsShowcase(name string) bool {
	folders := strings.Split(path.Dir(name), "/")
	if folders[0] == "docs" || isMigration(name) { // a deeper docs is code about docs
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

// isMigration knows one by its number, date or revision. The code that runs migrations has none.
func isMigration(name string) bool {
	_, below, found := strings.Cut("/"+strings.ToLower(name), "/migrations/")
	return found && strings.ContainsAny(below, "0123456789")
}
