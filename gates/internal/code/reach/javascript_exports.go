package reach

import (
	"path"

	"gitgm/gates/internal/code/paths"
	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
)

const defaultExport = "default"

// maxReexports bounds a chain of files that pass a name on.
const maxReexports = 3

// exportedAs is the name under which a module exports a function or its owner, or "".
func exportedAs(fn shape.Function) string {
	file := fn.File
	top := topName(fn)
	if isComponent(fn.Path) && (!fn.Exported || fn.Owner != "") {
		return ""
	}
	for i := 0; i < len(file.Tokens); i = file.After(i) {
		var name string
		switch {
		case spells(file, i, "export", "{"):
			name = inExportList(file, i+1, top)
		case spells(file, i, "export", "default"), spells(file, i, "export", "="):
			name = ifDeclares(file, i+2, top, defaultExport)
		case spells(file, i, "export"):
			name = ifDeclares(file, i+1, top, top)
		case spells(file, i, "exports", "=", "{"):
			name = inExportsObject(file, i+2, top)
		case spells(file, i, "exports", "="):
			name = ifDeclares(file, i+2, top, defaultExport)
		case spells(file, i, "exports", ".", top, "="):
			name = top
		case spells(file, i, "exports", ".") && spells(file, i+3, "=", top):
			name = textAt(file, i+2)
		}
		if name != "" {
			return name
		}
	}
	if fn.Exported && fn.Owner == "exports" {
		return defaultExport
	}
	return ""
}

// ifDeclares returns as if the words from an index on declare or name top.
func ifDeclares(file *source.File, i int, top, as string) string {
	for {
		switch textAt(file, i) {
		case top:
			return as
		case "async", "function", "*", "class", "abstract", "const", "let", "var", "namespace":
			i++
		default:
			return ""
		}
	}
}

// inExportList reads "{ a, b as c }".
func inExportList(file *source.File, open int, top string) string {
	end := file.After(open)
	if textAt(file, end) == "from" {
		return ""
	}
	for i := open + 1; i < end; i++ {
		switch {
		case spells(file, i, top, "as"):
			return textAt(file, i+2)
		case spells(file, i, top) && !spells(file, i-1, "as"):
			return top
		}
	}
	return ""
}

// inExportsObject reads "{ a, c: b, d() {} }".
func inExportsObject(file *source.File, open int, top string) string {
	for i := open + 1; i < file.After(open); i = file.After(i) {
		switch {
		case spells(file, i-1, ":", top):
			return textAt(file, i-2)
		case spells(file, i, top):
			return top
		}
	}
	return ""
}

// passesOn reports whether a file is another, or exports a name of it again.
func (s scriptRules) passesOn(entry, to, name string, depth int) bool {
	if entry == to {
		return true
	}
	file := s.source(entry)
	if file == nil || depth == maxReexports {
		return false
	}
	for i := range file.Tokens {
		isAll := spells(file, i, "export", "*", "from")
		isNamed := spells(file, i, "export", "{") && holds(file.Tokens[i:file.After(i+1)], name)
		if !isAll && !isNamed {
			continue
		}
		from := file.After(i + 1)
		if textAt(file, from) != "from" {
			continue
		}
		next := s.resolve(entry, source.Import{Path: source.Unquote(textAt(file, from+1))})
		// Only a file on the way to it is opened, so that a large index costs little.
		if next != "" && isIn(to, path.Dir(next)) && (next == to || paths.Stem(next) == "index") && s.passesOn(next, to, name, depth+1) {
			return true
		}
	}
	return false
}
