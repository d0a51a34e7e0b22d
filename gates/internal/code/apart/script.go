package apart

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/paths"
	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/code/words"
)

const (
	// scriptFolders hold programs that are run by hand or by a build. Below src and the like, they are part of the product.
	scriptFolders list = `scripts script tools tooling hack ci etc misc contrib dev devtools dev-tools scripts-dev maint maintenance
		build build-aux build_tools packaging release deploy deployment docker infra ops evals`
	// shippedFolders hold programs that are copied elsewhere, or that another program starts. So do hidden folders, such as .github.
	shippedFolders list = `hooks githooks git-hooks skills skill templates template scaffold scaffolds boilerplate
		assets resources install installer installers`
	// servedFolders hold files that a browser loads as they are.
	servedFolders list = "static _static public www wwwroot assets media resources templates themes extension"
	// entryStems name the way into a package, which can import the rest of it.
	entryStems list = "cli main __main__ __init__ index app server manage"
	// libraryWords name what other scripts take in.
	libraryWords list = "lib libs common shared util utils helper helpers functions"
	// buildFiles run before the project's code can be imported.
	buildFiles list = "build.rs setup.py hatch_build.py noxfile.py"
)

var (
	// mainGuards let a file be both run and imported.
	mainGuards = []string{"__name__ == __main__", "require . main === module", "import . meta . main", "__FILE__ == $0", "__FILE__ == $PROGRAM_NAME"}
	// exportMarks show that JavaScript is written to be imported.
	exportMarks = []string{"export", "module . exports", "exports ."}
	// workerMarks show a web worker or a service worker.
	workerMarks  = []string{"importScripts (", "self . addEventListener (", "self . onmessage =", "registerProcessor ("}
	browserMarks = []string{"document .", "window .", "chrome . runtime"}
)

// isStandalone reports whether a function's file is a program by itself. The other file only helps to tell what is the project's.
func (r *Reader) isStandalone(fn, other shape.Function) bool {
	if fn.File.Component != nil {
		return fn.Inline
	}
	return r.runsAlone(fn) && !importsProject(fn, other) && !importsFile(other, fn.Path)
}

func runsAlone(name string, file *source.File) bool {
	if saysSo(name, file) {
		return true
	}
	switch file.Language.FamilyName() {
	case "shell":
		return !isShellLibrary(name, file)
	case "javascript":
		return isBrowserScript(name, file) || isPlacedScript(name, file, !spells(file, exportMarks...))
	case "python", "ruby", "php":
		return isPlacedScript(name, file, false)
	}
	return file.Script
}

// saysSo knows the marks that only a script has, wherever it lies.
func saysSo(name string, file *source.File) bool {
	declaresDependencies := slices.ContainsFunc(file.Comments, func(c source.Comment) bool {
		return strings.TrimSpace(c.Text) == "# /// script" // PEP 723
	})
	isIgnored := file.Constraint == "ignore" && file.Package == "main"
	return declaresDependencies || isIgnored || isBuildFile(name, file)
}

// isBuildFile tells a crate's build.rs and a project's setup.py from modules of those names.
func isBuildFile(name string, file *source.File) bool {
	if !buildFiles.Has(path.Base(name)) || isInProduct(name) {
		return false
	}
	hasMain := slices.ContainsFunc(file.Functions, func(fn source.Function) bool { return fn.Name == "main" })
	isCrates := hasMain && path.Ext(name) == ".rs"
	return isCrates || imports(file, "setuptools") || imports(file, "hatchling") || imports(file, "nox")
}

func isInProduct(name string) bool {
	return path.Dir(name) != "." && len(source.OuterFolders(name)) < len(foldersOf(name))
}

// isPlacedScript asks for a program's mark and a script's place, since a package's modules have #! lines and main guards too.
func isPlacedScript(name string, file *source.File, exportsNothing bool) bool {
	folders := foldersOf(name)
	isMarked := file.Script || spells(file, mainGuards...)
	isShipped := hasAny(shippedFolders, folders) || slices.ContainsFunc(folders, isHidden)
	isTool := hasAny(scriptFolders, folders) && !isInProduct(name)
	switch {
	case hasAny(libraryWords, words.Split(paths.Stem(name))) && !isMarked:
		return false
	case isShipped:
		return isMarked || exportsNothing && (!isInProduct(name) || path.Ext(name) != ".ts")
	case isTool:
		return isMarked || exportsNothing
	case entryStems.Has(paths.Stem(name)):
		return false
	case hasNoModuleName(name, file):
		return isMarked
	}
	return file.Script && len(folders) == 0
}

func isHidden(folder string) bool { return strings.HasPrefix(folder, ".") }

// hasNoModuleName reports whether no import statement could spell the file's name.
func hasNoModuleName(name string, file *source.File) bool {
	return file.Language.Name == "python" && (path.Ext(name) == "" || strings.Contains(paths.Stem(name), "-"))
}

// isBrowserScript knows a classic script or worker, which no bundler reads.
func isBrowserScript(name string, file *source.File) bool {
	isModule := len(file.Imports) > 0 || spells(file, exportMarks...)
	if isModule || file.Language.Name != "javascript" {
		return false
	}
	return spells(file, workerMarks...) || hasAny(servedFolders, foldersOf(name)) || !isInProduct(name) && spells(file, browserMarks...)
}

// isShellLibrary knows a file that is there to be sourced. Many have a #! line for the sake of editors.
func isShellLibrary(name string, file *source.File) bool {
	isNamedSo := hasAny(libraryWords, words.Split(paths.Stem(name))) || libraryWords.Has(path.Base(path.Dir(name)))
	return isNamedSo || !callsOwnFunction(file)
}

// callsOwnFunction reports whether code outside any function names one of the file's.
func callsOwnFunction(file *source.File) bool {
	var outside []source.Token
	from := 0
	for _, fn := range file.Functions {
		if fn.Start >= from {
			outside = append(outside, file.Tokens[from:fn.Start]...)
			from = fn.BodyStart + len(fn.Body)
		}
	}
	outside = append(outside, file.Tokens[from:]...)
	return slices.ContainsFunc(file.Functions, func(fn source.Function) bool {
		return slices.ContainsFunc(outside, func(token source.Token) bool {
			return token.Text == fn.Name || token.Kind == source.String && strings.Contains(token.Text, "$("+fn.Name)
		})
	})
}
