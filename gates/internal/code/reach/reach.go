// Package reach tells whether one function can call another, how, and else what would make that possible.
//
// It reads only the manifests and imports on the way between the two, each once, and up to a budget.
package reach

import (
	"path"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
)

// Way is what it takes to call a function.
type Way int

// The ways, the easiest first. Callers sort by this order.
const (
	Call   Way = iota // nothing but an import, at most
	Export            // see Route.Export
	Depend            // see Route.Dependency
	Detach            // it is a method of a type that the caller has no value of
	Move              // see Route.Barrier
)

// Route is how one function gets to another.
type Route struct {
	Way Way
	// Import is the statement that the caller's file lacks, if any, and Call the name to call once the way is clear.
	// Call is empty if Export must first give it a new name.
	Import, Call string
	// Receiver is the caller's parameter on which Call is made, if any.
	Receiver string
	// NeedsValue is set for a method of a type that the caller has no value of, whatever else is in the way.
	NeedsValue bool
	// Export is the change that makes the function visible, such as "make it pub(crate)". It is empty if it is visible.
	Export     string
	Dependency Dependency
	Barrier    Barrier
	// Inherited is set when the caller overrides the function, and so need only go.
	Inherited bool
	// Shared is set when the function lies beside the caller or in a module for common code, and not in another feature.
	Shared bool
	// MayCycle is set when the imports were too many to follow, or could not be read.
	MayCycle bool
}

// Dependency is a project of the repository that a manifest would have to list.
type Dependency struct{ Name, Manifest string }

// link is what stands between two files, whatever functions they hold.
type link struct {
	barrier    Barrier
	dependency Dependency
	mayCycle   bool
}

// dialect is one language's rules. A unit is what an import names: a folder in Go, and a file elsewhere.
type dialect interface {
	link(from, to string) link
	// spell gives Import, Call and Export, as if theirs needed no receiver. It may find a Barrier too.
	spell(ours, theirs shape.Function) Route
	// resolve finds the unit that an import means, or "" if it is not the repository's.
	resolve(from string, imported source.Import) string
	// loaded lists the imports that take effect when a file is loaded.
	loaded(file *checker.File) []source.Import
}

// Finder answers for one tree. One goroutine uses it.
type Finder struct {
	tree *checker.Tree
	// spent is how much of the budget has gone into reading files for their imports.
	spent int
	paid  map[string]bool
}

// New returns a Finder for a tree that holds both the callers and what they would call.
func New(tree *checker.Tree) *Finder { return &Finder{tree: tree, paid: map[string]bool{}} }

func (f *Finder) dialectOf(lang *language.Language) dialect {
	switch lang.FamilyName() {
	case language.Go.Name:
		return goRules{f}
	case language.JavaScript.FamilyName():
		return scriptRules{f}
	case language.Python.Name:
		return pythonRules{f}
	case language.Rust.Name:
		return rustRules{f}
	}
	return plainRules{f, factsOf(lang)}
}

// Route tells how ours could call theirs.
func (f *Finder) Route(ours, theirs shape.Function) Route {
	if !ours.File.Language.CanCall(theirs.File.Language) {
		return Route{Way: Move, Barrier: Barrier{OtherLanguage, theirs.File.Language.Name}}
	}
	if theirs.Test || source.IsOnlyTest(theirs.Path) {
		return Route{Way: Move, Barrier: Barrier{TestCode, theirs.Path}}
	}
	if route, isAtHand := f.throughOwnValue(ours, theirs); isAtHand {
		return route
	}
	rules := f.dialectOf(theirs.File.Language)
	route := rules.spell(ours, theirs)
	between := f.linkOf(rules, ours.Path, theirs.Path)
	if between.barrier.Kind != NoBarrier {
		route.Barrier = between.barrier
	}
	route.Dependency = between.dependency
	route.MayCycle = between.mayCycle
	route.Shared = path.Dir(ours.Path) == path.Dir(theirs.Path) || isShared(theirs.Path, ours.Path)
	route.NeedsValue = needsReceiver(theirs)
	switch {
	case route.Barrier.Kind != NoBarrier:
		route.Way = Move
	case route.NeedsValue:
		route.Way = Detach
	case route.Dependency != Dependency{}:
		route.Way = Depend
	case route.Export != "":
		route.Way = Export
	}
	return route
}

type linkKey struct{ from, to string }

func (f *Finder) linkOf(rules dialect, from, to string) link {
	if from == to {
		return link{}
	}
	return checker.Remember(f.tree, linkKey{from, to}, func() link { return rules.link(from, to) })
}
