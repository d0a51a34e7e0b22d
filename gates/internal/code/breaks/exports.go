package breaks

import (
	"slices"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
)

// stillImported reports whether a name that moved away can still be had from its old file.
func stillImported(edits []Edit, name changedName) bool {
	return slices.ContainsFunc(edits, func(edit Edit) bool {
		if edit.Path != name.Place.Path || edit.After == nil || edit.After.Language.Modules.Unit == language.Package {
			return false
		}
		return slices.ContainsFunc(edit.After.Imports, func(i source.Import) bool { return i.Name == name.Name || i.Member == name.Name })
	})
}

// exportsByName reports whether a script's file exports a name apart from its declaration.
func exportsByName(edits []Edit, name changedName) bool {
	return slices.ContainsFunc(edits, func(edit Edit) bool {
		if edit.Path != name.Place.Path || edit.After == nil {
			return false
		}
		file := userFile{File: edit.After}
		for i := 0; i < len(file.Tokens); i = file.After(i) {
			listsExports := file.text(i) == "exports" || file.text(i) == "export" && file.isAny(i+1, "{", "default", "=")
			if !listsExports {
				continue
			}
			for j := i + 1; j == i+1 || !file.StartsLine(j); j = file.After(j) {
				if slices.ContainsFunc(file.Tokens[j:min(file.After(j), len(file.Tokens))], func(t source.Token) bool { return t.Text == name.Name }) {
					return true
				}
			}
		}
		return false
	})
}

// staysTheDefault reports whether a script's default export only got another name, which no import sees.
func staysTheDefault(edits []Edit, name changedName) bool {
	return slices.ContainsFunc(edits, func(edit Edit) bool {
		return edit.Path == name.Place.Path && defaultExport(edit.Before) == name.Name && defaultExport(edit.After) != ""
	})
}

func defaultExport(file *source.File) string {
	for i := 0; file != nil && i+2 < len(file.Tokens); i = file.After(i) {
		if file.Tokens[i].Text == "export" && file.Tokens[i+1].Text == "default" {
			rest := file.Tokens[i+2:]
			return rest[max(0, slices.IndexFunc(rest, func(t source.Token) bool { return t.Kind != source.Keyword }))].Text
		}
	}
	return ""
}
