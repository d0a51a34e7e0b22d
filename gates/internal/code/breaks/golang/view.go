package golang

import (
	"go/ast"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
)

// packageView is the files of a package that can be built with the subject.
type packageView struct {
	folder, name string
	indexes      []*index
	build        *build
}

// newView takes in the tests only of a test's own folder.
func (s *subject) newView(folder, name string) *packageView {
	view := &packageView{folder: folder, name: name, build: s.build, indexes: []*index{indexOf(s.tree, folder, false)}}
	if folder == s.folder && isTest(s.path) {
		view.indexes = append(view.indexes, indexOf(s.tree, folder, true))
	}
	return view
}

// imported returns nil for a package that is not the project's, or that cannot be read in full.
func (s *subject) imported(path string) *packageView {
	found := s.module.find(path)
	if found.origin != inProject {
		return nil
	}
	view, isKnown := s.views[found.folder]
	if isKnown {
		return view
	}
	view = s.newView(found.folder, s.packageIn(found.folder))
	closesCycle := view.folder == s.folder && view.name == s.own.name
	if view.name == "" || closesCycle || !view.isWhole() {
		view = nil
	}
	s.views[found.folder] = view
	return view
}

// packageIn names the package that an import of a folder gives. It is empty if there is none, or more than one.
func (s *subject) packageIn(folder string) string {
	name := ""
	for _, file := range indexOf(s.tree, folder, false).files {
		if s.build.with(file.Constraint) == never {
			continue
		}
		if name != "" && name != file.Package {
			return ""
		}
		name = file.Package
	}
	return name
}

func (v *packageView) isWhole() bool {
	return !slices.ContainsFunc(v.indexes, func(x *index) bool {
		return slices.ContainsFunc(x.files, func(file *summary) bool { return file.Package == "" })
	})
}

// declarer returns the file that declares a symbol, or nil. Of several, it takes the one for the usual platform.
func (v *packageView) declarer(symbol string) *summary {
	var best *summary
	most := never
	for _, x := range v.indexes {
		for _, file := range x.filled().declarers[symbol] {
			together := v.build.with(file.Constraint)
			if file.Package == v.name && together > most {
				best = file
				most = together
			}
		}
	}
	return best
}

func (v *packageView) methodsOf(owner string) []string {
	var names []string
	for _, x := range v.indexes {
		names = append(names, x.filled().methods[owner]...)
	}
	return names
}

// packageClauseFaults finds a file whose package has another name by now.
func (s *subject) packageClauseFaults() []checker.Fault {
	name := s.own.name
	if isTest(s.path) {
		name = strings.TrimSuffix(name, "_test")
	}
	var others []string
	for _, file := range indexOf(s.tree, s.folder, false).files {
		isStranger := file.Package != "" && file.Package != name && file.Package != s.own.name
		if isStranger && file.Constraint == "" {
			others = append(others, file.Path)
		}
	}
	if len(others) == 0 {
		return nil
	}
	clause := "package " + name
	return []checker.Fault{{Kind: checker.Unresolved, Line: s.line(s.syntax.Name.Pos()), Symbol: clause, Causes: []string{clause}, Files: others}}
}

// doubledNames finds the names in focus that their package declares once more.
func (s *subject) doubledNames(focused []ast.Decl) []checker.Fault {
	var faults []checker.Fault
	for _, unit := range focused {
		for _, n := range namesOf(unit) {
			if twin := s.twinOf(n); twin != nil {
				faults = append(faults, s.doubled(n.symbol(), n.name.Pos(), twin.Pos()))
			}
		}
	}
	return faults
}

func (s *subject) twinOf(n named) *ast.Ident {
	symbol := n.symbol()
	if first := s.bySymbol[symbol].name; first != n.name {
		return first
	}
	return s.twinElsewhere(symbol)
}

// twinElsewhere finds a symbol in the package's other files.
func (s *subject) twinElsewhere(symbol string) *ast.Ident {
	for _, ofTests := range []bool{false, true} {
		for _, file := range indexOf(s.tree, s.folder, ofTests).filled().declarers[symbol] {
			if file.Path != s.path && file.Package == s.own.name && s.isEverBuiltWith(file) {
				return file.parse(s.tree).bySymbol[symbol].name
			}
		}
	}
	return nil
}

// isEverBuiltWith also counts the tags that only the other file names.
func (s *subject) isEverBuiltWith(file *summary) bool {
	if s.build.with(file.Constraint) != never {
		return true
	}
	other := buildFor(s.tree, file.Constraint)
	return len(other.settings) > 0 && other.with(s.build.constraint) != never
}
