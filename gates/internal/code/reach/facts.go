package reach

import (
	"cmp"

	"gitgm/gates/internal/code/language"
)

// extent is how far a function can be seen.
type extent int

const (
	everywhere extent = iota
	inProject
	inPackage
	inFile
	inClass
)

// facts are what calls across files depend on in one language.
type facts struct {
	// unit is the language's word for a place that code can move to.
	unit string
	// self stands before a method of the caller's own object, member after a value, and scope after a type.
	self, member, scope string
	// static marks a method that needs no receiver, and singletons declare a type whose methods need none.
	static, singletons language.Words
	// explicitSelf is set when a method that needs a receiver has self among its parameters.
	explicitSelf bool
	// methodsInFolder is set when a type's methods may lie in any file of its folder.
	methodsInFolder bool
	// basesInBrackets and headOnOneLine say where the list of a class's bases ends.
	basesInBrackets, headOnOneLine bool

	// The rest is for the languages that have no dialect of their own.

	// unmarked is the extent of a function with no modifier.
	unmarked extent
	// export is the change that makes a function visible.
	export string
	// projects are patterns for the files that make a folder a project.
	projects []string
	// importName formats the import of a package (1) and a name in it (2), and importFile that of a path.
	importName, importFile string
	// headers are the extensions of the files through which a function is shared.
	headers []string
	// scriptsRun is set when loading a file that starts with #! runs a program.
	scriptsRun bool
}

var jvmProjects = []string{"pom.xml", "build.gradle", "build.gradle.kts"}

var scriptFacts = facts{unit: "module", self: "this.", static: "static", singletons: "const let var namespace"}

var cFacts = facts{
	unit: "file", scope: "::", static: "static", singletons: "namespace", export: "drop static and declare it in a header",
	importFile: `#include "%s"`, headers: []string{".h", ".hpp", ".hh", ".hxx"},
}

var factsByLanguage = map[*language.Language]facts{
	language.Go:         {unit: "package", methodsInFolder: true},
	language.JavaScript: scriptFacts,
	language.TypeScript: scriptFacts,
	language.Python:     {unit: "module", self: "self.", static: "staticmethod classmethod", basesInBrackets: true},
	language.Rust:       {unit: "module", self: "self.", scope: "::", explicitSelf: true},
	language.Java: {
		unit: "class", static: "static", unmarked: inPackage, export: "make it public", projects: jvmProjects, importName: "import %s.%s",
	},
	language.Kotlin: {unit: "file", singletons: "object", export: "make it public", projects: jvmProjects, importName: "import %s.%s"},
	language.CSharp: {
		unit: "class", static: "static", unmarked: inClass, export: "make it public", projects: []string{"*.csproj"}, importName: "using %[1]s",
	},
	language.C:   cFacts,
	language.CPP: cFacts,
	language.Ruby: {
		unit: "module", static: "self", headOnOneLine: true, export: "make it public",
		projects: []string{"*.gemspec"}, importFile: `require_relative "%s"`, scriptsRun: true,
	},
	language.PHP: {
		unit: "class", self: "$this->", member: "->", scope: "::", static: "static", export: "make it public",
		projects: []string{"composer.json"}, importName: `use %s\%s`, importFile: `require_once __DIR__ . '/%s'`, scriptsRun: true,
	},
	language.Swift: {unit: "file", static: "static class", unmarked: inProject, export: "make it public", projects: []string{"Package.swift"}},
	language.Shell: {unit: "file", importFile: `source "$(dirname "${BASH_SOURCE[0]}")/%s"`, scriptsRun: true},
}

func factsOf(lang *language.Language) facts {
	row := factsByLanguage[lang]
	row.unit = cmp.Or(row.unit, "file")
	row.member = cmp.Or(row.member, ".")
	row.scope = cmp.Or(row.scope, ".")
	row.export = cmp.Or(row.export, "export it")
	return row
}
