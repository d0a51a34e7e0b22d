package breaks

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
)

// outlineVersion is part of the cache's key: raise it when an outline's meaning changes.
const outlineVersion = "5"

// outline is what some changes do to names. It is small and cached, so that
// sides are compared by it, and their files are parsed only where names meet.
type outline struct {
	Added   []changedName
	Broken  []changedName       // removed, renamed, or given another signature
	NewUses map[string][]string // by name, the files that mention it more often than before
}

func (o outline) isEmpty() bool { return len(o.Added)+len(o.Broken)+len(o.NewUses) == 0 }

// changedName is a declaration that came, went or changed.
type changedName struct {
	Name, Owner string
	Key         string // equal for two declarations that cannot both stand
	Place       Place
	Origin      string // the file that had it before; Place follows it when it moves
	Package     string
	RenamedTo   string
	MovedTo     string // the file that has it now
	Hidden      bool   // it is still there, and no longer exported
	// Old and New are the signatures of a function. New is nil when the name is gone.
	Old, New *signature

	exported bool // not cached: only newOutline needs it
}

func (n changedName) symbol() string {
	return source.Declaration{Name: n.Name, Owner: n.Owner}.Symbol()
}

// withoutParameters is the part of the key that all overloads of a function share.
func (n changedName) withoutParameters() string {
	key, _, _ := strings.Cut(n.Key, "\x00")
	return key
}

// unknownLanguage stands for that of a script with no extension. No other file can call into one.
var unknownLanguage = &language.Language{}

func (n changedName) language() *language.Language {
	if known, ok := language.Of(n.Place.Path); ok {
		return known
	}
	return unknownLanguage
}

func (n changedName) change() Change {
	switch {
	case n.New != nil:
		return Change{Action: SignatureChanged}
	case n.Hidden:
		return Change{Action: Unexported}
	case n.MovedTo != "":
		return Change{Action: Moved, To: n.MovedTo}
	case n.RenamedTo != "":
		return Change{Action: Renamed, To: n.RenamedTo}
	}
	return Change{Action: Removed}
}

// asCalled gives a changed constructor the name by which it is called: its type's.
func (n changedName) asCalled() changedName {
	functions := n.language().Functions
	if n.New == nil || n.Owner == "" || functions.NoConstructors {
		return n
	}
	if n.Name == n.Owner || n.Name == functions.Constructor {
		n.Name = n.Owner
		n.Owner = ""
	}
	return n
}

func newOutline(edits []Edit) outline {
	o := outline{NewUses: map[string][]string{}}
	before := map[string]changedName{}
	after := map[string]changedName{}
	bodies := map[string]string{}
	for _, edit := range edits {
		collect(before, bodies, edit.Path, edit.Before)
		collect(after, bodies, edit.Path, edit.After)
		for _, name := range newlyMentioned(edit.Before, edit.After) {
			o.NewUses[name] = append(o.NewUses[name], edit.Path)
		}
	}
	overloads := map[string]changedName{}
	addedByBody := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(after)) {
		name := after[key]
		overloads[name.withoutParameters()] = name
		if before[key].Name == "" {
			o.Added = append(o.Added, name)
			addedByBody[bodies[key]] = name.Name
		}
	}
	for _, key := range slices.Sorted(maps.Keys(before)) {
		old := before[key]
		now, kept := after[key]
		if !kept {
			now, kept = overloads[old.withoutParameters()]
		}
		if !kept {
			now, kept = o.successor(&old)
		}
		lostExport := old.exported && !now.exported
		sameSignature := old.Old == nil || now.Old == nil || old.Old.equals(now.Old)
		isField := old.Owner != "" && old.Old == nil
		switch {
		case kept && lostExport && !exportsByName(edits, now):
			old.Hidden = true
			old.Place = now.Place
		case kept && sameSignature:
			continue
		case kept:
			old.New = now.Old
			old.Place = now.Place
		case stillImported(edits, old), staysTheDefault(edits, old):
			continue
		case isField && after[strings.TrimSuffix(key, "."+old.Name)].Name == "": // it went with its type
			continue
		case bodies[key] != "" && addedByBody[bodies[key]] != old.Name:
			old.RenamedTo = addedByBody[bodies[key]]
		}
		o.Broken = append(o.Broken, old)
	}
	return o
}

// successor finds where a name went, if its users need not follow: to another type, which its
// own may inherit from, or to another file where names are global. Any other move it notes in old.
func (o outline) successor(old *changedName) (changedName, bool) {
	global := old.language().Modules.Reach == language.Global
	for _, added := range o.Added {
		if added.Name != old.Name || !added.language().CanCall(old.language()) {
			continue
		}
		switch {
		case added.Owner == old.Owner && global && added.Package == old.Package:
			return added, true
		case added.Owner == old.Owner:
			old.MovedTo = added.Place.Path
		case added.Owner != "" && old.Owner != "" && !language.IsConstructor(old.Name):
			return added, true
		}
	}
	return changedName{}, false
}

// repeatable names may be declared any number of times in one scope.
var repeatable = []string{"_", "init", "main", "__all__"}

// collect adds a file's declarations to names, and the bodies of its functions to bodies, each under its key.
func collect(names map[string]changedName, bodies map[string]string, filePath string, file *source.File) {
	if file == nil {
		return
	}
	scope := scopeOf(filePath, file)
	for _, declared := range file.Declarations() {
		if slices.Contains(repeatable, declared.Name) && declared.Owner == "" {
			continue
		}
		name := changedName{
			Name: declared.Name, Owner: declared.Owner, Key: scope + " " + declared.Symbol(),
			Place: Place{filePath, declared.Line}, Origin: filePath, Package: file.Package,
		}
		if fn := declared.Function; fn != nil {
			name.Old = signatureOf(file, fn)
			name.exported = fn.Exported && fn.Owner == "" && file.Language.Modules.ExplicitExports
			if file.Language.Functions.Overloads {
				name.Key += "\x00" + fmt.Sprint(name.Old.types())
			}
			bodies[name.Key] = file.Spell(fn.BodyRange())
		}
		names[name.Key] = name
	}
}

// scopeOf is equal for the files among which a name may be declared only once.
func scopeOf(filePath string, file *source.File) string {
	modules := file.Language.Modules
	stem := withoutExtension(filePath)
	switch modules.Unit {
	case language.Package:
		endings := strings.Split(path.Base(stem), "_")[1:]
		platforms := slices.DeleteFunc(endings, func(word string) bool { return !modules.Platforms.Has(word) })
		return fmt.Sprint(path.Dir(filePath), " ", file.Package, " ", file.Constraint, platforms)
	case language.Module: // a.js, a.ts and a/index.ts are imported alike
		if language.IsEntryFile(path.Base(stem)) {
			stem = path.Dir(stem)
		}
		return stem + " " + file.Language.FamilyName()
	}
	return filePath
}

func withoutExtension(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }

// newlyMentioned lists the names that a file mentions more often than before.
func newlyMentioned(before, after *source.File) []string {
	counts := map[string]int{}
	for sign, file := range map[int]*source.File{-1: before, 1: after} {
		if file == nil {
			continue
		}
		for _, token := range file.Tokens {
			if token.Kind == source.Identifier {
				counts[token.Text] += sign
			}
		}
	}
	maps.DeleteFunc(counts, func(_ string, count int) bool { return count <= 0 })
	return slices.Collect(maps.Keys(counts))
}
