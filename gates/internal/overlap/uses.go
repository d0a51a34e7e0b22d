package overlap

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/source"
	"gitgm/gitops"
)

// brokenUse is new code that relies on a name as it was before another lane changed it.
type brokenUse struct {
	name changedName
	use  place
}

// brokenUses finds the first such use of each name in each file.
func brokenUses(s *gate.Scene, changer, user outline) []brokenUse {
	var broken []brokenUse
	for _, name := range changer.Broken {
		if len(user.NewUses[name.Name]) == 0 || !seesOldForm(s, user.lane, name) {
			continue
		}
		for _, change := range user.changes {
			if !slices.Contains(user.NewUses[name.Name], change.Path) {
				continue
			}
			if line := firstBrokenUse(s, change, name); line > 0 {
				broken = append(broken, brokenUse{name, place{change.Path, line}})
			}
		}
	}
	return broken
}

// seesOldForm reports whether a lane still has the declaration as it was: not if it builds on the change.
func seesOldForm(s *gate.Scene, lane *gitops.Lane, name changedName) bool {
	blob, _ := s.Repo.BlobIn(lane, name.Place.Path)
	file, _ := s.Parse(name.Place.Path, blob)
	return file != nil && slices.ContainsFunc(file.Declarations(), func(d source.Declaration) bool {
		if d.Name != name.Name || d.Owner != name.Owner {
			return false
		}
		return name.Old == nil || d.Function == nil || name.Old.equals(&signature{d.Function.Params, d.Function.Results})
	})
}

func firstBrokenUse(s *gate.Scene, change gitops.Change, name changedName) int {
	file, _ := s.Parse(change.Path, change.New)
	language, _ := source.LanguageOf(name.Place.Path)
	if file == nil || family(file.Language) != family(language) {
		return 0
	}
	var old []byte
	if change.Old.IsFile() {
		old, _ = s.Repo.ReadBlob(change.Old.ID)
	}
	content, _ := s.Repo.ReadBlob(change.New.ID)
	hunks := gitops.Hunks(old, content)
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
	qualified := slices.Contains([]string{".", "?.", "::", "->"}, u.text(i-1))
	qualifier := u.text(i - 2)
	sameFile := u.path == name.Place.Path
	samePackage := u.Language == source.Go && path.Dir(u.path) == path.Dir(name.Place.Path) && u.Package == name.Package
	imports := func(match func(source.Import) bool) bool {
		return slices.ContainsFunc(u.Imports, func(imp source.Import) bool { return match(imp) && u.importsFileOf(imp, name) })
	}
	switch {
	case u.declaresAt(i), !sameFile && !qualified && u.declares(name.Name), !qualified && u.text(i+1) == ":" && u.Language != source.Python:
		return false
	case name.Owner != "":
		ofModule := slices.ContainsFunc(u.Imports, func(imp source.Import) bool {
			return imp.Name == qualifier && qualifier != name.Owner && imp.Member == ""
		})
		inReach := sameFile || samePackage || !slices.Contains(importing, family(u.Language)) || imports(func(source.Import) bool { return true })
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
	if family(u.Language) == source.JavaScript && strings.HasPrefix(imp.Path, ".") {
		target := path.Join(path.Dir(u.path), imp.Path)
		bare := func(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }
		return target == bare(name.Place.Path) || bare(target) == bare(name.Place.Path) || target+"/index" == bare(name.Place.Path)
	}
	words := strings.FieldsFunc(imp.Path, func(r rune) bool { return strings.ContainsRune(`/.:\`, r) })
	if len(words) == 0 {
		words = []string{path.Base(path.Dir(u.path))}
	}
	return slices.ContainsFunc(moduleNames(name), func(module string) bool { return module == words[len(words)-1] || module == imp.Member })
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

// untyped languages do not check the types that a signature states.
var untyped = []source.Language{source.Python, source.JavaScript, source.Ruby, source.Shell}

// callFits reports whether the call at i still suits a function's new signature.
func (u userFile) callFits(i int, name changedName) bool {
	if u.text(i+1) != "(" {
		return u.Language != source.Go || slices.Equal(name.Old.types(), name.New.types()) && slices.Equal(name.Old.Results, name.New.Results)
	}
	count, keywords, spread := u.arguments(i + 1)
	required, takesRest := 0, false
	for _, param := range name.New.Params {
		if !param.Optional {
			required++
		}
		takesRest = takesRest || param.Optional && len(name.New.Params) >= len(name.Old.Params)
	}
	if !spread && (count < required || count > len(name.New.Params) && !takesRest) {
		return false
	}
	for _, keyword := range keywords {
		named := func(p source.Param) bool { return p.Name == keyword }
		if slices.ContainsFunc(name.Old.Params, named) && !slices.ContainsFunc(name.New.Params, named) {
			return false
		}
	}
	used := min(count, len(name.Old.Params), len(name.New.Params))
	if slices.Contains(untyped, u.Language) {
		return true
	}
	return slices.Equal(name.Old.types()[:used], name.New.types()[:used]) &&
		(len(name.Old.Results) == 0 || slices.Equal(name.Old.Results, name.New.Results))
}

// arguments reads the call whose bracket is at open.
func (u userFile) arguments(open int) (count int, keywords []string, spread bool) {
	starts := true
	for i := open + 1; i < u.After(open)-1; i = max(u.After(i), i+1) {
		if starts {
			count++
			if u.text(i+1) == "=" || u.text(i+1) == ":" {
				keywords = append(keywords, u.text(i))
			}
			spread = spread || slices.Contains(untyped, u.Language) && (u.text(i) == "*" || u.text(i) == "**")
		}
		starts, spread = u.text(i) == ",", spread || u.text(i) == "..."
	}
	return count, keywords, spread
}
