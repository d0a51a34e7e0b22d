package breaks

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/code/words"
)

// userFile is a file that may use a changed name.
type userFile struct {
	*source.File
	path string
}

func (u userFile) text(i int) string { return source.TextAt(u.Tokens, i) }

func (u userFile) isAny(i int, texts ...string) bool { return slices.Contains(texts, u.text(i)) }

func (u userFile) isQualified(i int) bool { return source.Selects(u.text(i - 1)) }

// needsImports reports whether the file reaches another's names only through an import.
func (u userFile) needsImports() bool { return u.Language.Modules.Reach == language.ByImport }

// refersTo judges, with no types to go by, whether the token at i means that declaration.
func (u userFile) refersTo(i int, name changedName) bool {
	switch {
	case name.Owner != "" && name.Old == nil:
		return u.refersToField(i, name)
	case u.isOwnName(i, name):
		return false
	case name.Owner != "":
		return u.refersToMethod(i, name)
	case u.isQualified(i):
		qualifier := u.text(i - 2)
		byPath := u.text(i-1) == "::" && slices.Contains(moduleNames(name), qualifier)
		return byPath || u.imports(name, func(imp source.Import) bool { return imp.Name == qualifier })
	}
	bringsName := func(imp source.Import) bool {
		return imp.Member == name.Name || imp.Name == name.Name || imp.Member == "*"
	}
	if u.sharesScope(name) || u.imports(name, bringsName) {
		return true
	}
	return u.Language.Modules.Reach == language.Global && isTelling(name.Name)
}

// isTelling reports whether a name is unusual enough that a use of it is evidence by itself.
func isTelling(name string) bool {
	return len(name) >= 8 || strings.Contains(name, "_") || strings.ToLower(name) != name
}

// isOwnName reports whether the token at i is a declaration, a key, or a use of the file's own name of that spelling.
func (u userFile) isOwnName(i int, name changedName) bool {
	if u.declaresAt(i) {
		return true
	}
	if u.isQualified(i) {
		return false
	}
	colonOpensBlock := u.Language.Syntax.Grammar == language.PythonGrammar
	isKey := u.text(i+1) == ":" && !colonOpensBlock
	return isKey || u.path != name.Place.Path && u.declares(name.Name)
}

func (u userFile) refersToField(i int, name changedName) bool {
	if !u.reaches(name) {
		return false
	}
	if u.isQualified(i) {
		return u.hasOwnersType(i-2, name)
	}
	return u.setsField(i, name.Owner)
}

func (u userFile) refersToMethod(i int, name changedName) bool {
	qualifier := u.text(i - 2)
	// A field such as s.store needs no import, so there the two names together are the evidence.
	throughField := strings.EqualFold(qualifier, name.Owner) && u.text(i-3) == "." && len(words.Split(name.Name)) > 1
	inReach := throughField || u.reaches(name)
	if u.text(i+1) != "(" || !inReach || !u.mentions(name.Owner) {
		return false
	}
	ofModule := slices.ContainsFunc(u.Imports, func(imp source.Import) bool {
		return imp.Name == qualifier && qualifier != name.Owner && imp.Member == ""
	})
	needsNoReceiver := u.path == name.Place.Path && !u.needsImports()
	return needsNoReceiver || u.isQualified(i) && !ofModule
}

// sharesScope reports whether the name is declared in this file, or in its package.
func (u userFile) sharesScope(name changedName) bool {
	if u.path == name.Place.Path {
		return true
	}
	sameFolder := path.Dir(u.path) == path.Dir(name.Place.Path)
	return u.Language.Modules.Unit == language.Package && sameFolder && u.Package == name.Package
}

// reaches reports whether the file can use anything of the name's file.
func (u userFile) reaches(name changedName) bool {
	return u.sharesScope(name) || !u.needsImports() || u.imports(name, func(source.Import) bool { return true })
}

// imports reports whether an import of the name's file matches.
func (u userFile) imports(name changedName, matches func(source.Import) bool) bool {
	return slices.ContainsFunc(u.Imports, func(imp source.Import) bool { return matches(imp) && u.importsFileOf(imp, name) })
}

func (u userFile) declaresAt(i int) bool {
	return slices.ContainsFunc(u.Functions, func(fn source.Function) bool { return fn.Name == u.text(i) && fn.Start <= i && i < fn.BodyStart })
}

// declares reports whether the file has a name of its own by that spelling: a function, a parameter or a local.
func (u userFile) declares(name string) bool {
	for _, fn := range u.Functions {
		if fn.Name == name && (fn.Owner == "" || !u.needsImports()) {
			return true
		}
		if slices.ContainsFunc(fn.Params, func(p source.Param) bool { return p.Name == name }) {
			return true
		}
	}
	for i, token := range u.Tokens {
		if token.Text != name || u.text(i-1) == "." {
			continue
		}
		if u.text(i+1) == ":=" || u.text(i+1) == "=" && u.text(i+2) != "require" {
			return true
		}
	}
	return false
}

// mentions reports whether the file names a type, or something like its constructor.
func (u userFile) mentions(owner string) bool {
	owner = strings.ToLower(owner)
	return slices.ContainsFunc(u.Tokens, func(token source.Token) bool {
		return token.Kind == source.Identifier && strings.HasSuffix(strings.ToLower(token.Text), owner)
	})
}
