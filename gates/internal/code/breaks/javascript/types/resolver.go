package types

import (
	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/javascript/syntax"
)

const (
	// maxDepth bounds the recursion of one question.
	maxDepth = 150
	// The steps bound the work for one file, and keep it linear in the file's size.
	stepsPerFile  = 40_000
	stepsPerToken = 20
)

// Resolver answers for one tree.
type Resolver struct {
	tree *checker.Tree
	// values, named and expected are by expression or binding, by a type's declaration, and by expression.
	values, named, expected map[*syntax.Node]*Type
	narrows                 map[*syntax.Node]bool
	exports                 map[exportKey]Found
	schemas                 map[*syntax.Node]schema
	depth, steps, maxSteps  int
}

type resolverKey struct{}

// For returns a tree's resolver, ready for a file's worth of work.
func For(tree *checker.Tree, file *syntax.File) *Resolver {
	r := checker.Remember(tree, resolverKey{}, func() *Resolver {
		return &Resolver{
			tree: tree, values: map[*syntax.Node]*Type{}, named: map[*syntax.Node]*Type{}, expected: map[*syntax.Node]*Type{},
			narrows: map[*syntax.Node]bool{}, exports: map[exportKey]Found{}, schemas: map[*syntax.Node]schema{},
		}
	})
	r.steps = 0
	r.maxSteps = stepsPerFile + stepsPerToken*len(file.Source.Tokens)
	return r
}

func (r *Resolver) isSpent() bool { return r.steps > r.maxSteps }

// bounded gives the zero value, which is always "unknown", once the work has gone too deep or too far.
func bounded[T any](r *Resolver, compute func() T) (value T) {
	r.steps++
	if r.depth >= maxDepth || r.isSpent() {
		return value
	}
	r.depth++
	value = compute()
	r.depth--
	return value
}

// remembered computes a value once. To a question that leads back to itself, it is unknown.
func remembered[K comparable, T any](r *Resolver, known map[K]T, key K, compute func() T) T {
	value, isKnown := known[key]
	if !isKnown {
		known[key] = value
		value = bounded(r, compute)
		known[key] = value
	}
	return value
}

// lazily is remembered for a value with no key.
func lazily[T any](r *Resolver, compute func() T) func() T {
	var value T
	isStarted := false
	return func() T {
		if !isStarted {
			isStarted = true
			value = bounded(r, compute)
		}
		return value
	}
}

func known(t *Type) func() *Type { return func() *Type { return t } }
