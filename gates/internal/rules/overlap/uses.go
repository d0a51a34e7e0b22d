package overlap

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/code/words"
	"gitgm/gates/internal/gate"
	"gitgm/gitops"
)

// brokenUse is new code that relies on a name as it was before another lane changed it.
type brokenUse struct {
	name changedName
	use  place
}

// brokenUses finds the first such use of each name in each file.
func brokenUses(s *gate.Inputs, changer, user outline) []brokenUse {
	var broken []brokenUse
	for _, name := range changer.Broken {
		called := name.asCalled()
		if len(user.NewUses[called.Name]) == 0 || !seesOldForm(s, user.lane, name) {
			continue
		}
		for _, change := range user.changes {
			if !slices.Contains(user.NewUses[called.Name], change.Path) {
				continue
			}
			if line := firstBrokenUse(s, change, called); line > 0 {
				broken = append(broken, brokenUse{name, place{change.Path, line}})
			}
		}
	}
	return broken
}

var constructors = []string{"__init__", "constructor", "__construct", "init"}

// asCalled gives a changed constructor the name by which it is called: its type's.
func (n changedName) asCalled() changedName {
	if n.New != nil && n.Owner != "" && path.Ext(n.Place.Path) != ".go" && (n.Name == n.Owner || slices.Contains(constructors, n.Name) && (n.Name != "init" || path.Ext(n.Place.Path) == ".swift")) {
		n.Name = n.Owner
		n.Owner = ""
	}
	return n
}

// seesOldForm reports whether a lane still has the declaration as it was: not if it builds on the change.
func seesOldForm(s *gate.Inputs, lane *gitops.Lane, name changedName) bool {
	blob, _ := s.Repo.FilesOf(lane).Blob(name.Origin)
	file, _ := s.Parse(name.Origin, blob)
	return file != nil && slices.ContainsFunc(file.Declarations(), func(d source.Declaration) bool {
		if d.Name != name.Name || d.Owner != name.Owner {
			return false
		}
		return name.Old == nil || d.Function == nil || name.Old.equals(signatureOf(file, d.Function)) && (!name.Hidden || d.Function.Exported)
	})
}

func firstBrokenUse(s *gate.Inputs, change gitops.Change, name changedName) int {
	file, _ := s.Parse(change.Path, change.New)
	language, _ := source.LanguageOf(name.Place.Path)
	if file == nil || family(file.Language) != family(language) || name.Hidden && change.Path == name.Place.Path {
		return 0
	}
	// The outline has reported a version that cannot be read.
	before, _ := textOf(s, change.Old)
	after, _ := textOf(s, change.New)
	hunks := gitops.Hunks([]byte(before), []byte(after))
	user := userFile{file, change.Path}
	for i, token := range file.Tokens {
		line := int(token.Line)
		isNew := func(h gitops.Hunk) bool { return h.NewStart <= line && line < h.NewStart+h.NewLines }
		if token.Text == name.Name && token.Kind == source.Identifier && slices.ContainsFunc(hunks, isNew) &&
			user.refersTo(i, name) && (name.New == nil || !user.callFits(i, name)) {
			return line
		}
	}
	return 0
}

// family joins the languages that call each other directly.
func family(language source.Language) source.Language {
	switch language {
	case source.TypeScript:
		return source.JavaScript
	case source.CPP:
		return source.C
	case source.Kotlin:
		return source.Java
	}
	return language
}

// importing languages reach another file's names only through an import.
var importing = []source.Language{source.Go, source.JavaScript, source.Python}

// userFile is a file that may use a changed name.
type userFile struct {
	*source.File
	path string
}

func (u userFile) text(i int) string {
	if i < 0 || i >= len(u.Tokens) {
		return ""
	}
	return u.Tokens[i].Text
}

// refersTo judges, with no types to go by, whether the token at i means that declaration.
func (u userFile) refersTo(i int, name changedName) bool {
	qualified := source.Selects(u.text(i - 1))
	qualifier := u.text(i - 2)
	sameFile := u.path == name.Place.Path
	samePackage := u.Language == source.Go && path.Dir(u.path) == path.Dir(name.Place.Path) && u.Package == name.Package
	imports := func(match func(source.Import) bool) bool {
		return slices.ContainsFunc(u.Imports, func(imp source.Import) bool { return match(imp) && u.importsFileOf(imp, name) })
	}
	inReach := sameFile || samePackage || !slices.Contains(importing, family(u.Language)) || imports(func(source.Import) bool { return true })
	switch {
	case name.Owner != "" && name.Old == nil:
		return inReach && (qualified && u.holds(i-2, name) || !qualified && u.setsField(i, name.Owner))
	case u.declaresAt(i), !sameFile && !qualified && u.declares(name.Name), !qualified && u.text(i+1) == ":" && u.Language != source.Python:
		return false
	case name.Owner != "":
		ofModule := slices.ContainsFunc(u.Imports, func(imp source.Import) bool {
			return imp.Name == qualifier && qualifier != name.Owner && imp.Member == ""
		})
		// A field such as s.store needs no import, so there the two names together are the evidence.
		inReach = inReach || strings.EqualFold(qualifier, name.Owner) && u.text(i-3) == "." && len(words.Split(name.Name)) > 1
		return u.text(i+1) == "(" && inReach && u.mentions(name.Owner) &&
			(qualified && !ofModule || sameFile && !slices.Contains(importing, family(u.Language)))
	case qualified:
		return imports(func(imp source.Import) bool { return imp.Name == qualifier }) || slices.Contains(moduleNames(name), qualifier) && u.text(i-1) == "::"
	case sameFile || samePackage || imports(func(imp source.Import) bool {
		return imp.Member == name.Name || imp.Name == name.Name || imp.Member == "*"
	}):
		return true
	}
	// Elsewhere names are global, and only a telling one is evidence.
	return !slices.Contains(importing, family(u.Language)) && u.Language != source.Rust &&
		(len(name.Name) >= 8 || strings.Contains(name.Name, "_") || strings.ToLower(name.Name) != name.Name)
}

// moduleNames are the words by which an import may name a declaration's file.
func moduleNames(name changedName) []string {
	file := name.Place.Path
	stem, _, _ := strings.Cut(path.Base(file), ".")
	if path.Ext(file) == ".go" {
		return []string{path.Base(path.Dir(file)), name.Package}
	}
	if slices.Contains([]string{"index", "__init__", "mod", "lib"}, stem) {
		return []string{stem, path.Base(path.Dir(file))}
	}
	return []string{stem}
}

func (u userFile) importsFileOf(imp source.Import, name changedName) bool {
	folder := path.Dir(name.Place.Path)
	if u.Language == source.Go && folder != "." {
		return strings.HasSuffix("/"+imp.Path, "/"+path.Base(folder)) && strings.Contains(imp.Path, "/") &&
			!slices.Contains(strings.Split(standardParents, " "), path.Dir(imp.Path)) || strings.HasSuffix("/"+imp.Path, "/"+folder)
	}
	// A folder's index may hand the name on, and would follow a move.
	handedOn := name.MovedTo == "" && imp.Member != "" && (imp.Member == name.Name || imp.Member == name.Owner)
	if family(u.Language) == source.JavaScript && strings.HasPrefix(imp.Path, ".") {
		target := path.Join(path.Dir(u.path), imp.Path)
		bare := func(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }
		return target == bare(name.Place.Path) || bare(target) == bare(name.Place.Path) || target+"/index" == bare(name.Place.Path) ||
			handedOn && strings.HasPrefix(name.Place.Path, strings.TrimSuffix(bare(target), "/index")+"/")
	}
	steps := strings.FieldsFunc(imp.Path, func(r rune) bool { return strings.ContainsRune(`/.:\`, r) })
	if len(steps) == 0 {
		steps = []string{path.Base(path.Dir(u.path))}
	}
	last := steps[len(steps)-1]
	return handedOn && last == path.Base(folder) || slices.ContainsFunc(moduleNames(name), func(module string) bool { return module == last || module == imp.Member })
}

// standardParents hold the packages of Go's library whose last name a project often shares.
const standardParents = "encoding net crypto os io path text html go database log math"

func (u userFile) declaresAt(i int) bool {
	return slices.ContainsFunc(u.Functions, func(fn source.Function) bool { return fn.Name == u.text(i) && fn.Start <= i && i < fn.BodyStart })
}

// declares reports whether the file has a name of its own by that spelling: a function, a parameter or a local.
func (u userFile) declares(name string) bool {
	for _, fn := range u.Functions {
		if fn.Name == name && (fn.Owner == "" || !slices.Contains(importing, family(u.Language))) ||
			slices.ContainsFunc(fn.Params, func(p source.Param) bool { return p.Name == name }) {
			return true
		}
	}
	for i, token := range u.Tokens {
		if token.Text == name && u.text(i-1) != "." && (u.text(i+1) == ":=" || u.text(i+1) == "=" && u.text(i+2) != "require") {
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
