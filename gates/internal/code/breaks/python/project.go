package python

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
	"gitgm/gates/internal/code/paths"
)

// maxDepth bounds how far one answer may lead through aliases, re-exports, results and bases.
const maxDepth = 100

// project is what has been worked out about one tree.
type project struct {
	tree    *checker.Tree
	modules map[string]*module
	places  map[string]location
	scopes  map[*syntax.Stmt]*scope
	classes map[*syntax.Stmt]*class
	values  map[*syntax.Expr]value
	depth   int
}

type projectKey struct{}

func projectOf(tree *checker.Tree) *project {
	return checker.Remember(tree, projectKey{}, func() *project {
		return &project{
			tree: tree, places: map[string]location{}, modules: map[string]*module{}, scopes: map[*syntax.Stmt]*scope{},
			classes: map[*syntax.Stmt]*class{}, values: map[*syntax.Expr]value{},
		}
	})
}

// lazy is an answer that is worked out once. One that needs itself, or lies too deep, is zero, which must stand for "unknown".
type lazy[T any] struct {
	isStarted bool
	answer    T
}

func (l *lazy[T]) get(p *project, compute func() T) T {
	if !l.isStarted && p.depth < maxDepth {
		l.isStarted = true
		p.depth++
		l.answer = compute()
		p.depth--
	}
	return l.answer
}

type changedKey string

// changedWith lists the files in which a side has changed a line with this word. With "", it lists all changed files.
func (p *project) changedWith(word string) []string {
	return checker.Remember(p.tree, changedKey(word), func() []string { return p.tree.LinesWith(word) })
}

func (p *project) isChangedIn(file, word string) bool {
	_, isChanged := slices.BinarySearch(p.changedWith(word), file)
	return isChanged
}

// changedModules reads the modules in which a side has changed or moved a name, as far as this tree has them.
func (p *project) changedModules(word string) []*module {
	var modules []*module
	for _, file := range p.tree.ChangedWith(word) {
		m := p.moduleAt(file)
		if m.syntax() != nil && strings.Contains(m.text(), word) {
			modules = append(modules, m)
		}
	}
	return modules
}

type placesKey struct{}

// changedPlaces has each changed module and each folder above one, without ".py", by its last name.
func (p *project) changedPlaces() map[string][]string {
	return checker.Remember(p.tree, placesKey{}, func() map[string][]string {
		places := map[string][]string{}
		seen := map[string]bool{".": true}
		for _, file := range p.changedWith("") {
			for place := strings.TrimSuffix(file, ".py"); !seen[place]; place = path.Dir(place) {
				seen[place] = true
				places[path.Base(place)] = append(places[path.Base(place)], place)
			}
		}
		return places
	})
}

type fieldsKey struct{ formatted *syntax.Expr }

// fieldsOf parses the fields of an f-string once, so that each has one value and one set of guards.
func (p *project) fieldsOf(formatted *syntax.Expr) []*syntax.Expr {
	return checker.Remember(p.tree, fieldsKey{formatted}, formatted.Fields)
}

func (p *project) exists(file string) bool { return p.tree.Mode(file) != 0 }

func (p *project) isPackage(folder string) bool { return !p.packageAt(folder).isNamespace }

// foldersAbove lists the folder of a file and each one above it, up to the repository's root.
func foldersAbove(file string) []string { return paths.Upwards(file)[1:] }

// wordsOf splits a text into the names in it.
func wordsOf(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool {
		isLetter := r|0x20 >= 'a' && r|0x20 <= 'z' || r >= 0x80
		isDigit := r >= '0' && r <= '9'
		return !isLetter && !isDigit && r != '_'
	})
}

func isSpecial(name string) bool {
	return strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__")
}
