package breaks

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
)

// importsFileOf reports whether an import may mean the file that declares a name.
func (u userFile) importsFileOf(imp source.Import, name changedName) bool {
	modules := u.Language.Modules
	folder := path.Dir(name.Place.Path)
	if modules.Paths == language.ModulePath && folder != "." {
		isStandard := !strings.Contains(imp.Path, "/") || modules.StandardParents.Has(path.Dir(imp.Path))
		return strings.HasSuffix("/"+imp.Path, "/"+folder) || !isStandard && strings.HasSuffix(imp.Path, "/"+path.Base(folder))
	}
	// A folder's entry file may export the name again, and would follow a move.
	namesMember := imp.Member != "" && (imp.Member == name.Name || imp.Member == name.Owner)
	reexported := namesMember && name.MovedTo == ""
	if modules.Paths == language.RelativePath && strings.HasPrefix(imp.Path, ".") {
		target := path.Join(path.Dir(u.path), imp.Path)
		entry := "/" + modules.EntryFile
		if slices.Contains([]string{target, withoutExtension(target), target + entry}, withoutExtension(name.Place.Path)) {
			return true
		}
		return reexported && strings.HasPrefix(name.Place.Path, strings.TrimSuffix(withoutExtension(target), entry)+"/")
	}
	last := path.Base(path.Dir(u.path)) // for "from . import name"
	steps := strings.FieldsFunc(imp.Path, func(r rune) bool { return strings.ContainsRune(`/.:\`, r) })
	if len(steps) > 0 {
		last = steps[len(steps)-1]
	}
	if reexported && last == path.Base(folder) {
		return true
	}
	return slices.ContainsFunc(moduleNames(name), func(module string) bool { return module == last || module == imp.Member })
}

// moduleNames are the words by which an import may name a declaration's file.
func moduleNames(name changedName) []string {
	folder := path.Base(path.Dir(name.Place.Path))
	if name.language().Modules.Unit == language.Package {
		return []string{folder, name.Package}
	}
	stem, _, _ := strings.Cut(path.Base(name.Place.Path), ".")
	if language.IsEntryFile(stem) || language.IsRootFile(stem) {
		return []string{stem, folder}
	}
	return []string{stem}
}
