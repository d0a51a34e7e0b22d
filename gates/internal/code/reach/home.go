package reach

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/paths"
	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
)

// HomeKind says what sort of place a Home is.
type HomeKind int

// The kinds of home.
const (
	NewProject HomeKind = iota // a package or crate, still to be made in Path, on which both would depend
	NewUnit                    // a Unit still to be made in Path
	Importable                 // both may import it
	Imported                   // both import it already
	Here                       // the caller's own, which the other side can import
	BaseClass                  // Class, from which both inherit
)

// Home is a place where code can serve two functions' files.
type Home struct {
	Kind HomeKind
	// Path is a file, or a folder with a closing slash.
	Path string
	// Unit is the language's word for it, such as "package".
	Unit  string
	Class string
	// IsHidden is set when the function is to stay Here, and is not exported yet.
	IsHidden bool
	// IsPreferred is set when staying Here is better than exporting the other function.
	IsPreferred bool
}

// maxHomes bounds the places that are tried.
const maxHomes = 12

// Home finds where the code of two functions could live, for the files of both to use.
func (f *Finder) Home(ours, theirs shape.Function) Home {
	if base, isFound := f.commonBase(ours, theirs); isFound {
		return Home{Kind: BaseClass, Path: base.path, Class: base.name}
	}
	h := homeSearch{Finder: f, rules: f.dialectOf(ours.File.Language), ours: ours, theirs: theirs}
	here, isFit := h.here()
	isSharedHere := isPlainlyShared(h.unitOf(ours.Path)) || isPlainlyShared(path.Dir(ours.Path))
	if here.IsPreferred || isFit && isSharedHere {
		return here
	}
	if place := h.firstFit(h.importedByBoth()); place != "" {
		return Home{Kind: Imported, Path: place}
	}
	if isFit {
		return here
	}
	if place := h.firstFit(h.packagesOfParameters()); place != "" {
		return Home{Kind: Imported, Path: place}
	}
	if place := h.firstFit(h.sharedNearby()); place != "" {
		return Home{Kind: Importable, Path: place}
	}
	return h.newHome()
}

type homeSearch struct {
	*Finder
	rules        dialect
	ours, theirs shape.Function
}

func (h homeSearch) isGo() bool { return h.ours.File.Language == language.Go }

func (h homeSearch) unitOf(file string) string {
	if h.isGo() {
		return path.Dir(file)
	}
	return file
}

func (h homeSearch) isFile(unit string) bool { return h.tree.Blob(unit).IsFile() }

func (h homeSearch) shown(unit string) string {
	if h.isFile(unit) {
		return unit
	}
	return unit + "/"
}

// here tells whether the new function is the better one to keep: the other side imports it already, or it is common code.
func (h homeSearch) here() (home Home, isFit bool) {
	isComponent := isComponent(h.ours.Path)
	if h.ours.Owner != "" || isComponent || h.unitOf(h.ours.Path) == h.unitOf(h.theirs.Path) {
		return home, false
	}
	back := h.Route(h.theirs, h.ours)
	if back.Way > Export || back.MayCycle {
		return home, false
	}
	isNamedShared := slices.ContainsFunc(partsBelow(CommonFolder(h.ours.Path, h.theirs.Path), h.ours.Path), isPlainlyShared)
	isImported := slices.Contains(h.importsOf(h.rules, h.unitOf(h.theirs.Path)).list, h.unitOf(h.ours.Path))
	isOwnLibrary := h.ours.File.Language == language.Rust && h.Route(h.ours, h.theirs).Barrier.Kind == Program
	home = Home{Kind: Here, Path: h.shown(h.unitOf(h.ours.Path)), IsHidden: back.Way == Export}
	home.IsPreferred = !home.IsHidden && back.Shared && h.isOursAloneCommon() && h.Route(h.ours, h.theirs).Export != ""
	return home, isImported || isOwnLibrary || isNamedShared && back.Shared
}

// isOursAloneCommon reports whether, from where the two paths part, only the new function's is named for common code.
func (h homeSearch) isOursAloneCommon() bool {
	parent := CommonFolder(h.ours.Path, h.theirs.Path)
	isCommon := func(file string) bool {
		return slices.ContainsFunc(partsBelow(parent, h.unitOf(file)), func(part string) bool { return sharedness(part) > 0 })
	}
	return isCommon(h.ours.Path) && !isCommon(h.theirs.Path)
}

// importedByBoth lists the places for common code from which both sides import.
func (h homeSearch) importedByBoth() []string {
	theirs := h.sharedPlaces(h.importsOf(h.rules, h.unitOf(h.theirs.Path)).list)
	both := h.sharedPlaces(h.importsOf(h.rules, h.unitOf(h.ours.Path)).list)
	both = slices.DeleteFunc(both, func(unit string) bool {
		inside := h.sampleOf(unit)
		isOfOtherFeature := !isShared(inside, h.ours.Path) || !isShared(inside, h.theirs.Path)
		return isOfOtherFeature || !slices.Contains(theirs, unit)
	})
	return plainestFirst(both)
}

// dataPackages hold declarations, and are no home for code that acts.
const dataPackages language.Words = "type types model models entity entities const consts constant constants enums dto schema schemas pb proto"

// packagesOfParameters lists the Go packages on whose types both functions work.
func (h homeSearch) packagesOfParameters() []string {
	if !h.isGo() {
		return nil
	}
	namedIn := func(fn shape.Function) []string {
		return h.unitsOf(fn, func(name string) bool {
			return slices.ContainsFunc(fn.Params, func(p source.Param) bool { return strings.Contains(p.Type, name+".") })
		})
	}
	theirs := namedIn(h.theirs)
	return slices.DeleteFunc(namedIn(h.ours), func(unit string) bool {
		return !slices.Contains(theirs, unit) || dataPackages.Has(path.Base(unit))
	})
}

// sharedPlaces picks the units that are plainly for common code, and puts its folder for a file that lies in such a one.
func (h homeSearch) sharedPlaces(imported []string) []string {
	var places []string
	for _, unit := range imported {
		switch {
		case isPlainlyShared(unit):
			places = append(places, unit)
		case !h.isGo() && isPlainlyShared(path.Dir(unit)):
			places = append(places, path.Dir(unit))
		}
	}
	return places
}

// isPlainlyShared leaves out a name such as "testutil" or "date-utils", which is for one subject.
func isPlainlyShared(name string) bool { return sharedness(name) > len(source.SharedNames) }

func plainestFirst(places []string) []string {
	slices.SortFunc(places, func(a, b string) int { return cmp.Or(sharedness(b)-sharedness(a), strings.Compare(a, b)) })
	places = slices.Compact(places)
	return places[:min(len(places), maxHomes)]
}

// needs lists the units whose names a function uses.
func (h homeSearch) needs(fn shape.Function) []string {
	return h.unitsOf(fn, func(name string) bool { return holds(fn.Body, name) || holds(fn.File.Head(fn.Function), name) })
}

// unitsOf lists the units that a function's file imports under some of its names.
func (h homeSearch) unitsOf(fn shape.Function, isWanted func(name string) bool) []string {
	var found []string
	for _, imported := range fn.File.Imports {
		if !isWanted(imported.Name) {
			continue
		}
		if unit := h.rules.resolve(fn.Path, imported); unit != "" {
			found = append(found, unit)
		}
	}
	return found
}

// sharedNearby lists the places for common code in the folders above both files, the nearest first.
func (h homeSearch) sharedNearby() []string {
	var found []string
	for _, above := range paths.Upwards(CommonFolder(h.ours.Path, h.theirs.Path)) {
		found = append(found, h.sharedIn(above)...)
	}
	return found[:min(len(found), maxHomes)]
}

type sharedInKey struct {
	folder string
	lang   *language.Language
}

func (h homeSearch) sharedIn(folder string) []string {
	lang := h.ours.File.Language
	return checker.Remember(h.tree, sharedInKey{folder, lang}, func() []string {
		var places []string
		for _, inner := range append([]string{"."}, strings.Fields(string(containers))...) {
			files, folders := h.tree.List(path.Join(folder, inner))
			places = append(places, folders...)
			for _, file := range files {
				if !h.isGo() && isCodeFor(lang, file) && path.Base(file) != "lib.rs" {
					places = append(places, file)
				}
			}
		}
		return plainestFirst(slices.DeleteFunc(places, func(place string) bool { return !isPlainlyShared(place) }))
	})
}

func isCodeFor(lang *language.Language, file string) bool {
	other, isCode := language.Of(file)
	return isCode && lang.CanCall(other) && !source.IsOnlyTest(file)
}

func (h homeSearch) firstFit(places []string) string {
	i := slices.IndexFunc(places, h.isFit)
	if i < 0 {
		return ""
	}
	return h.shown(places[i])
}

// isFit reports whether both sides may import a place, and what the function needs does not.
func (h homeSearch) isFit(unit string) bool {
	file := h.sampleOf(unit)
	if file == "" || unit == h.unitOf(h.theirs.Path) {
		return false
	}
	// In a folder the code gets a file of its own, which nothing leads back from.
	isNewFile := !h.isGo() && file != unit
	for _, user := range []string{h.ours.Path, h.theirs.Path} {
		between := h.linkOf(h.rules, user, file)
		if isNewFile && between.barrier.Kind == Cycle {
			continue
		}
		if between.barrier.Kind != NoBarrier || between.dependency != (Dependency{}) {
			return false
		}
	}
	return isNewFile || !slices.ContainsFunc(h.needs(h.ours), func(needed string) bool {
		return needed != unit && slices.Contains(h.closureOf(h.rules, needed).list, unit)
	})
}

// sampleOf is a file of the language that stands for a place, or "".
func (h homeSearch) sampleOf(unit string) string {
	if h.isFile(unit) {
		return unit
	}
	folders := []string{unit}
	if !h.isGo() {
		folders = append(folders, path.Join(unit, "src"))
	}
	for _, folder := range folders {
		files, _ := h.tree.List(folder)
		if i := slices.IndexFunc(files, func(name string) bool { return isCodeFor(h.ours.File.Language, name) }); i >= 0 {
			return files[i]
		}
	}
	return ""
}

func (h homeSearch) newHome() Home {
	parent := CommonFolder(h.ours.Path, h.theirs.Path)
	unit := factsOf(h.ours.File.Language).unit
	if !h.isOneProject() {
		return Home{Kind: NewProject, Path: parent + "/"}
	}
	switch rules := h.rules.(type) {
	case goRules:
		if path.Base(parent) == "cmd" {
			parent = path.Dir(parent)
		}
		if !slices.Contains(strings.Split(parent, "/"), "internal") {
			parent = path.Join(parent, "internal")
		}
	case rustRules:
		if ours := rules.crateOf(h.ours.Path); ours.root != rules.crateOf(h.theirs.Path).root && ours.manifest.LibraryRoot != "" {
			return Home{Kind: Importable, Path: ours.manifest.LibraryRoot}
		}
	}
	return Home{Kind: NewUnit, Path: parent + "/", Unit: unit}
}

func (h homeSearch) isOneProject() bool {
	ours := h.ours.Path
	theirs := h.theirs.Path
	switch rules := h.rules.(type) {
	case goRules:
		return rules.moduleOf(path.Dir(ours)) == rules.moduleOf(path.Dir(theirs))
	case scriptRules:
		return rules.packageOf(ours) == rules.packageOf(theirs)
	case pythonRules:
		return rules.distributionOf(ours) == rules.distributionOf(theirs)
	case rustRules:
		return rules.manifestOf(ours).Path == rules.manifestOf(theirs).Path
	case plainRules:
		return rules.projectOf(ours) == rules.projectOf(theirs)
	}
	return true
}
