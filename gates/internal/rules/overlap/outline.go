package overlap

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/managed"
	"gitgm/gitops"
)

// outlineVersion is part of the cache's key: raise it when an outline's meaning changes.
const outlineVersion = "4"

// outline is what some changes do to names. It is small and cached, so that
// lanes are compared by it, and their files are parsed only where names meet.
type outline struct {
	Added   []changedName
	Broken  []changedName       // removed, renamed, or given another signature
	NewUses map[string][]string // by name, the files that mention it more often than before

	lane    *gitops.Lane
	changes []gitops.Change
}

type place struct {
	Path string
	Line int
}

func (p place) String() string {
	if p.Line == 0 {
		return p.Path
	}
	return fmt.Sprintf("%s:%d", p.Path, p.Line)
}

// changedName is a declaration that came, went or changed.
type changedName struct {
	Name, Owner string
	Key         string // equal for two declarations that cannot both stand
	Place       place
	Origin      string // the file that had it before; Place follows it when it moves
	Package     string
	RenamedTo   string
	MovedTo     string // the file that has it now
	Hidden      bool   // it is still there, and no longer exported
	exported    bool
	// Old and New are the signatures of a function. New is nil when the name is gone.
	Old, New *signature
}

type signature struct {
	Params  []source.Param
	Results []string
	Async   bool
}

func signatureOf(file *source.File, fn *source.Function) *signature {
	head := file.Tokens[min(fn.Start, fn.BodyStart):fn.BodyStart]
	async := slices.ContainsFunc(head, func(t source.Token) bool { return t.Text == "async" })
	return &signature{fn.Params, fn.Results, async && slices.Contains(importing, family(file.Language))}
}

func (o outline) isEmpty() bool { return len(o.Added)+len(o.Broken)+len(o.NewUses) == 0 }

func (n changedName) symbol() string {
	return source.Declaration{Name: n.Name, Owner: n.Owner}.Symbol()
}

func (n changedName) deed() string {
	switch {
	case n.New != nil:
		return "changes the signature of " + n.symbol()
	case n.Hidden:
		return "stops exporting " + n.symbol()
	case n.MovedTo != "":
		return "moves " + n.symbol() + " to " + n.MovedTo
	case n.RenamedTo != "":
		return "renames " + n.symbol() + " to " + n.RenamedTo
	}
	return "removes " + n.symbol()
}

func outlineOf(s *gate.Inputs, lane *gitops.Lane, changes []gitops.Change) (outline, error) {
	changes = slices.DeleteFunc(slices.Clone(changes), func(change gitops.Change) bool {
		return !source.MayHoldCode(change.Path) || s.Config.Ignores(change.Path)
	})
	if len(changes) == 0 {
		return outline{lane: lane}, nil
	}
	// The lane's commit and uncommitted files stand for the evidence of who wrote each file.
	entry := s.Repo.Store.Cache("outline", outlineVersion, fmt.Sprint(source.Version, lane.Head, changes, evidenceChanges(lane)))
	o, err := gate.Shared(s, entry, func() (outline, error) {
		var o outline
		if entry.Load(&o) {
			return o, nil
		}
		sources, err := s.SourcesOf(lane, changes)
		o = newOutline(sources)
		if err == nil {
			entry.Store(o)
		}
		return o, err
	})
	o.lane = lane
	o.changes = changes
	return o, err
}

type wholeOutlineKey struct{ lane *gitops.Lane }

// wholeOutline is the outline of all of a lane's changes. Every other lane asks for it, and even its key is costly to make.
func wholeOutline(s *gate.Inputs, lane *gitops.Lane) (outline, error) {
	return gate.Shared(s, wholeOutlineKey{lane}, func() (outline, error) { return outlineOf(s, lane, lane.Changes) })
}

func evidenceChanges(lane *gitops.Lane) []gitops.Change {
	return slices.DeleteFunc(slices.Clone(lane.SinceHead()), func(c gitops.Change) bool {
		return path.Base(c.Path) != ".gitattributes" && !managed.IsAffectedBy(c)
	})
}

func newOutline(sources []gate.SourceChange) outline {
	o := outline{NewUses: map[string][]string{}}
	before := map[string]changedName{}
	after := map[string]changedName{}
	bodies := map[string]string{}
	for _, change := range sources {
		collect(before, bodies, change.Path, change.Before)
		collect(after, bodies, change.Path, change.After)
		for _, name := range newlyMentioned(change.Before, change.After) {
			o.NewUses[name] = append(o.NewUses[name], change.Path)
		}
	}
	bySymbol := map[string]changedName{}
	addedByBody := map[string]string{}
	for _, key := range slices.Sorted(maps.Keys(after)) {
		name := after[key]
		bySymbol[name.scopedSymbol()] = name
		if before[key].Name == "" {
			o.Added = append(o.Added, name)
			addedByBody[bodies[key]] = name.Name
		}
	}
	for _, key := range slices.Sorted(maps.Keys(before)) {
		old := before[key]
		now, kept := after[key]
		if !kept {
			now, kept = bySymbol[old.scopedSymbol()] // an overload with other parameters
		}
		if !kept {
			now, kept = o.successor(&old)
		}
		switch {
		case kept && old.exported && !now.exported && !exportsByName(sources, now):
			old.Hidden = true
			old.Place = now.Place
		case kept && (old.Old == nil || now.Old == nil || old.Old.equals(now.Old)):
			continue
		case kept:
			old.New = now.Old
			old.Place = now.Place
		case stillImported(sources, old), staysTheDefault(sources, old):
			continue
		case old.Owner != "" && old.Old == nil && after[strings.TrimSuffix(key, "."+old.Name)].Name == "": // it went with its type
			continue
		case bodies[key] != "" && addedByBody[bodies[key]] != old.Name:
			old.RenamedTo = addedByBody[bodies[key]]
		}
		o.Broken = append(o.Broken, old)
	}
	return o
}

// successor finds where a name went, if its users need not follow: to another type, which its
// own may inherit from, or to another file where names are global. Any other move it notes.
func (o outline) successor(old *changedName) (changedName, bool) {
	language, _ := source.LanguageOf(old.Place.Path)
	global := !slices.Contains(importing, family(language)) && language != source.Rust
	for _, added := range o.Added {
		if added.Name != old.Name {
			continue
		}
		switch other, _ := source.LanguageOf(added.Place.Path); {
		case family(other) != family(language):
		case added.Owner == old.Owner && global && added.Package == old.Package:
			return added, true
		case added.Owner == old.Owner:
			old.MovedTo = added.Place.Path
		case added.Owner != "" && old.Owner != "" && !slices.Contains(constructors, old.Name):
			return added, true
		}
	}
	return changedName{}, false
}

func (n changedName) scopedSymbol() string { key, _, _ := strings.Cut(n.Key, "\x00"); return key }

// overloading languages tell functions of one name apart by their parameters.
var overloading = []source.Language{source.Java, source.CSharp, source.CPP, source.Kotlin, source.Swift}

// repeatable names may be declared any number of times in one scope.
var repeatable = []string{"_", "init", "main", "__all__"}

func collect(names map[string]changedName, bodies map[string]string, filePath string, file *source.File) {
	if file == nil {
		return
	}
	scope := filePath
	switch language := family(file.Language); language {
	case source.Go:
		scope = fmt.Sprint(path.Dir(filePath), " ", file.Package, " ", file.Constraint, platformSuffix(filePath))
	case source.JavaScript, source.Python, source.Rust: // a.js, a.ts and a/index.ts are imported alike
		scope = strings.TrimSuffix(filePath, path.Ext(filePath))
		if slices.Contains([]string{"index", "__init__", "mod"}, path.Base(scope)) {
			scope = path.Dir(scope)
		}
		scope += " " + string(language)
	}
	for _, declared := range file.Declarations() {
		if slices.Contains(repeatable, declared.Name) && declared.Owner == "" {
			continue
		}
		name := changedName{
			Name: declared.Name, Owner: declared.Owner, Key: scope + " " + declared.Symbol(),
			Place: place{filePath, declared.Line}, Origin: filePath, Package: file.Package,
		}
		if fn := declared.Function; fn != nil {
			name.Old = signatureOf(file, fn)
			name.exported = fn.Exported && fn.Owner == "" && family(file.Language) == source.JavaScript
			if slices.Contains(overloading, file.Language) {
				name.Key += "\x00" + fmt.Sprint(name.Old.types())
			}
			bodies[name.Key] = file.Spell(source.Range{From: fn.BodyStart, To: fn.BodyStart + len(fn.Body)})
		}
		names[name.Key] = name
	}
}

// goPlatforms are the endings of a file's name that make Go build it on one platform only.
var goPlatforms = strings.Fields(`aix android darwin dragonfly freebsd illumos ios js linux netbsd openbsd plan9 solaris
	wasip1 windows 386 amd64 arm arm64 loong64 mips mips64 ppc64 ppc64le riscv64 s390x wasm`)

func platformSuffix(file string) []string {
	words := strings.Split(strings.TrimSuffix(path.Base(file), ".go"), "_")[1:]
	return slices.DeleteFunc(words, func(word string) bool { return !slices.Contains(goPlatforms, word) })
}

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

func (s *signature) types() []string {
	types := make([]string, len(s.Params))
	for i, param := range s.Params {
		types[i] = param.Type
	}
	return types
}

func (s *signature) equals(other *signature) bool {
	return slices.Equal(s.Params, other.Params) && slices.Equal(s.Results, other.Results) && s.Async == other.Async
}
