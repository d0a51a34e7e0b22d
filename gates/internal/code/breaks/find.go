package breaks

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sync"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/once"
	"gitgm/gitops"
	"gitgm/gitops/store"
)

// Finder compares sides. It is safe for concurrent use.
type Finder struct {
	Library  *checker.Library
	Checkers []*checker.Checker

	// verdicts has a *store.Table of breaks for each state of our side.
	verdicts sync.Map
}

// Request is one comparison.
type Request struct {
	Ours, Theirs *Side
	// Judged picks those of our changes that are to be compared. Nil takes all.
	Judged func(path string) bool
	// Merged gives the merge of the two, as [Merge] does. A fault counts only if each of its versions has it.
	Merged func() ([]gitops.Files, error)
	// IsOneSide, if not nil, reports whether a version of the merge is known to be just one side's files, and so has no new fault.
	IsOneSide func() bool
	// MergedIn is set when we have merged their side already. Merged then gives our files as they are,
	// and Ours has them as they would be without theirs.
	MergedIn bool
	// Key gives all that the result depends on: the two sides' files, and what is judged. If it is nil, nothing is cached.
	Key func() (ours, theirs string)
}

// Find returns the breaks, by our path and line. With an error, it returns those that it could find.
func (f *Finder) Find(req Request) ([]Break, error) {
	var comparisons []*comparison
	var versions []string
	var failures []error
	for _, c := range f.checkersFor(req.Ours) {
		compared := &comparison{Request: req, finder: f, checker: c}
		compared.suspected = compared.suspects()
		failures = append(failures, compared.failures...)
		compared.failures = nil
		if len(compared.suspected) > 0 {
			comparisons = append(comparisons, compared)
			versions = append(versions, versionOf(c))
		}
	}
	if len(comparisons) == 0 || req.IsOneSide != nil && req.IsOneSide() {
		return nil, errors.Join(failures...)
	}
	if req.Key == nil || errors.Join(failures...) != nil {
		found, err := judge(req, comparisons)
		return found, errors.Join(append(failures, err)...)
	}
	ours, theirs := req.Key()
	table := f.verdictsOf(ours)
	key := store.RowKey(append(versions, theirs)...)
	if found, isKnown := table.Get(key); isKnown {
		return found, nil
	}
	found, err := judge(req, comparisons)
	if err == nil {
		table.Put(key, found)
	}
	return found, err
}

func (f *Finder) verdictsOf(ours string) *store.Table[[]Break] {
	table, isOpen := f.verdicts.Load(ours)
	if !isOpen {
		table, _ = f.verdicts.LoadOrStore(ours, store.OpenTable[[]Break](f.Library.Repo.Store, "breaks", ours))
	}
	return table.(*store.Table[[]Break])
}

// Save puts in the cache what Find has worked out.
func (f *Finder) Save() {
	for _, table := range f.verdicts.Range {
		table.(*store.Table[[]Break]).Save()
	}
}

type checkersKey struct{ finder *Finder }

// checkersFor picks the checkers that read one of a side's changes.
func (f *Finder) checkersFor(side *Side) []*checker.Checker {
	return once.Value(side.read, checkersKey{f}, func() []*checker.Checker {
		return slices.DeleteFunc(slices.Clone(f.Checkers), func(c *checker.Checker) bool { return len(side.changesFor(c)) == 0 })
	})
}

// MayBreak is the first step of Find alone: it is false only if the two sides have no break.
func (f *Finder) MayBreak(req Request) bool {
	return slices.ContainsFunc(f.checkersFor(req.Ours), func(c *checker.Checker) bool {
		compared := &comparison{Request: req, finder: f, checker: c}
		return len(compared.suspects()) > 0 || len(compared.failures) > 0
	})
}

func judge(req Request, comparisons []*comparison) ([]Break, error) {
	merged, err := req.Merged()
	if err != nil {
		return nil, fmt.Errorf("cannot try the merge: %w", err)
	}
	var found []Break
	var failures []error
	for _, c := range comparisons {
		found = append(found, c.breaksIn(merged)...)
		failures = append(failures, c.failures...)
	}
	slices.SortStableFunc(found, func(a, b Break) int {
		return cmp.Or(cmp.Compare(a.Ours.Path, b.Ours.Path), cmp.Compare(a.Ours.Line, b.Ours.Line))
	})
	return found, errors.Join(failures...)
}

// comparison is one checker's work on a request.
type comparison struct {
	Request
	finder    *Finder
	checker   *checker.Checker
	suspected []suspect
	trees     map[*Side]*checker.Tree
	failures  []error
}

// note keeps a failure, once.
func (c *comparison) note(err error) {
	if err != nil && !slices.Contains(c.failures, err) {
		c.failures = append(c.failures, err)
	}
}

func (c *comparison) other(side *Side) *Side {
	if side == c.Ours {
		return c.Theirs
	}
	return c.Ours
}

func (c *comparison) newTree(files gitops.Files) *checker.Tree {
	linesWith := func(word string) []string { return union(c.changedWith(c.Ours, word), c.changedWith(c.Theirs, word)) }
	tree := checker.NewTree(c.finder.Library, files, func(word string) []string {
		return union(linesWith(word), c.touching(c.Ours, word), c.touching(c.Theirs, word))
	})
	tree.LinesWith = linesWith
	return tree
}

func union(lists ...[]string) []string {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return slices.Compact(all)
}

// treeOf returns nil if the side's files cannot be had.
func (c *comparison) treeOf(side *Side) *checker.Tree {
	if c.trees[side] == nil {
		files, err := side.files()
		if err != nil {
			c.note(err)
			return nil
		}
		c.trees[side] = c.newTree(files)
	}
	return c.trees[side]
}

// changedWith lists the files in which a side adds or removes a line with each word of a name.
func (c *comparison) changedWith(side *Side, name string) []string {
	all, err := c.finder.mentionsOf(side, c.checker)
	c.note(err)
	// Each tree asks for the same words, and a side may have thousands of files.
	return once.Value(side.read, wordKey{c.checker, name}, func() []string {
		words := appendWords(nil, name)
		var paths []string
		for _, file := range all {
			lacks := func(word uint32) bool { return !file.Facts.Added.has(word) && !file.Facts.Removed.has(word) }
			if !slices.ContainsFunc(words, lacks) {
				paths = append(paths, file.Path)
			}
		}
		return slices.Clip(paths)
	})
}

type wordKey struct {
	checker *checker.Checker
	name    string
}

// touching lists the files in which a side changes what a name means, if it has few enough to be outlined.
// A signature of several lines can change on a line that lacks the name.
func (c *comparison) touching(side *Side, name string) []string {
	if len(side.changesFor(c.checker)) > manyFiles {
		return nil
	}
	all, err := c.finder.outlinesOf(side, c.checker)
	c.note(err)
	words := appendWords(nil, name)
	var paths []string
	for _, file := range all {
		if slices.ContainsFunc(words, file.Facts.Touched.has) {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

// breaksIn checks the suspects.
func (c *comparison) breaksIn(merged []gitops.Files) []Break {
	c.trees = map[*Side]*checker.Tree{}
	var versions []*checker.Tree
	for _, files := range merged {
		versions = append(versions, c.newTree(files))
	}
	var found []Break
	for _, t := range c.targets(versions[0]) {
		for _, fault := range c.newFaults(t, versions) {
			traced, isTraced := c.trace(t, fault, versions[0])
			if isTraced && !slices.ContainsFunc(found, traced.isLike) {
				found = append(found, traced)
			}
		}
	}
	for _, tree := range append(versions, c.trees[c.Ours], c.trees[c.Theirs]) {
		if tree != nil && tree.Err() != nil {
			c.note(tree.Err())
			return nil
		}
	}
	return joinCycles(found)
}

// isLike reports whether two breaks tell of one thing in the same two files.
func (b Break) isLike(other Break) bool {
	if b.Ours.Path != other.Ours.Path || b.Theirs.Path != other.Theirs.Path || b.User != other.User {
		return false
	}
	// Each member of a type that is gone is gone too.
	hasOneCause := b.Change == other.Change && b.Change.Action != Edited
	return hasOneCause || b.Symbol == other.Symbol
}

// newFaults returns the faults that a file has in each version of the merge, and on neither side.
func (c *comparison) newFaults(t *target, merged []*checker.Tree) []checker.Fault {
	whole := checker.Focus{Whole: true}
	faults := slices.DeleteFunc(c.check(merged[0], t.path, t.focus), func(fault checker.Fault) bool { return fault.Unsure })
	for _, tree := range merged[1:] {
		if len(faults) > 0 {
			others := c.check(tree, t.path, whole)
			faults = slices.DeleteFunc(faults, func(fault checker.Fault) bool { return !holds(others, fault) })
		}
	}
	for _, side := range []*Side{c.Ours, c.Theirs} {
		if len(faults) == 0 || c.treeOf(side) == nil {
			return nil
		}
		old := c.check(c.treeOf(side), t.pathIn(side), whole)
		faults = slices.DeleteFunc(faults, func(fault checker.Fault) bool { return holds(old, fault) })
	}
	return faults
}

func (c *comparison) check(tree *checker.Tree, path string, focus checker.Focus) []checker.Fault {
	file := tree.File(path)
	if file == nil || file.TooLarge || !c.checker.Reads(path) {
		return nil
	}
	return slices.Clone(c.checker.Check(tree, file, focus))
}

func holds(faults []checker.Fault, fault checker.Fault) bool {
	return slices.ContainsFunc(faults, func(other checker.Fault) bool {
		return other.Kind == fault.Kind && other.Symbol == fault.Symbol && other.IsPath == fault.IsPath
	})
}
