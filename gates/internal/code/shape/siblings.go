package shape

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/code/words"
)

// Siblings share a shape and do different things. These are the signs of them.

// doOtherThings weighs what was put in the place of something else against what stayed.
func (c *comparison) doOtherThings() bool {
	const perSubstitution, perRewrite = 6, 4
	return len(c.substitutions) > 2+len(c.common)/300 ||
		perSubstitution*len(c.substitutions)+perRewrite*c.rewrites > len(c.shared)+len(c.common)/25
}

func (c *comparison) sameFile() bool { return c.sides[0].Path == c.sides[1].Path }

// neighbours reports whether the author, with the first in plain sight, made the second do something else.
// Two of one name in one file are overloads, or are built under different conditions.
func (c *comparison) neighbours() bool {
	if !c.sameFile() {
		return false
	}
	ours := words.Stems(c.sides[0].Name)
	theirs := words.Stems(c.sides[1].Name)
	adds := slices.ContainsFunc(c.edits, func(e edit) bool { return len(e.ours) > 0 })
	drops := slices.ContainsFunc(c.edits, func(e edit) bool { return len(e.theirs) > 0 })
	switch {
	case c.sides[0].Name == c.sides[1].Name:
		return true
	case adds && drops, c.changed(), c.places() > 1 && c.likeness < 0.8:
		return c.related() || len(c.common) < short
	}
	// As with print and verbosePrint, the longer name says what its body adds.
	extends := func(long, base []string) bool {
		return len(without(base, long)) == 0 && len(without(without(long, base), words.Stems(copyMarks))) > 0
	}
	if !adds && !drops {
		return false
	}
	return extends(ours, theirs) || extends(theirs, ours)
}

// copyMarks make a name new without saying how the function differs.
const copyMarks = "copy clone dup duplicate again other another alt my v2 v3 helper"

// opposites reports whether the two differ, under names such as setBefore and setAfter.
func (c *comparison) opposites() bool { return len(c.edits) > 0 && c.opposedNames() }

func (c *comparison) opposedNames() bool {
	theirs := words.Stems(c.sides[1].Name)
	return slices.ContainsFunc(without(words.Stems(c.sides[0].Name), theirs), func(word string) bool {
		return slices.ContainsFunc(theirs, func(other string) bool { return words.Opposite(word, other) })
	})
}

// related reports whether the names have a word in common.
func (c *comparison) related() bool {
	return words.Share(words.Stems(c.sides[0].Name), words.Stems(c.sides[1].Name))
}

// otherTypes reports whether the two take or give different things, so that neither could stand in for the other.
func (c *comparison) otherTypes() bool {
	eachHasItsOwn := len(without(c.types[0], c.types[1])) > 0 && len(without(c.types[1], c.types[0])) > 0
	return eachHasItsOwn && (len(c.common) < short || c.sameFile())
}

func without(all, others []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(word string) bool { return slices.Contains(others, word) })
}

// typesOf gives the words that follow the function's name in its head, less the names that it chose.
func typesOf(fn Function, own map[string]bool) []string {
	head := fn.File.Head(fn.Function)
	head = head[1+slices.IndexFunc(head, func(t source.Token) bool { return t.Text == fn.Name }):]
	var found []string
	for _, token := range head {
		// One letter is a type parameter, whose name is free.
		namesType := token.Kind == source.Identifier && !own[token.Text] && len(token.Text) > 1
		if namesType || slices.Contains(typeKeywords, token.Text) {
			found = append(found, words.Stems(token.Text)...)
		}
	}
	return found
}

var typeKeywords = []string{"mut", "async", "int", "long", "short", "char", "float", "double", "byte", "bool", "boolean"}

// namedForDifference reports whether words that tell the two names apart also tell the
// bodies apart, as in readUsers and readGroups. Between related names, one such word is enough.
func (c *comparison) namedForDifference() bool {
	var common []string
	for _, t := range c.common {
		if t.role >= name {
			common = append(common, words.Stems(t.loose)...)
		}
	}
	differing := [2][]string{without(c.types[0], c.types[1]), without(c.types[1], c.types[0])}
	for _, e := range c.edits {
		for side, atoms := range [][]atom{e.ours, e.theirs} {
			for _, t := range atoms {
				if t.role >= name {
					differing[side] = append(differing[side], words.Stems(t.loose)...)
				}
			}
		}
	}
	var echoes [2]bool
	alone := false
	for side, fn := range c.sides {
		for _, word := range without(words.Stems(fn.Symbol()), words.Stems(c.sides[1-side].Symbol())) {
			if slices.Contains(differing[side], word) && !slices.Contains(differing[1-side], word) {
				echoes[side] = true
				if !slices.Contains(common, word) && (c.changed() || c.sameFile()) {
					alone = true
				}
			}
		}
	}
	bothEcho := echoes[0] && echoes[1]
	return bothEcho || alone && c.related()
}

// isDeprecated reports whether a function is marked to go, so that nobody should be told to use it.
func isDeprecated(fn Function) bool {
	doc := strings.ToLower(fn.Doc)
	return strings.Contains(doc, "deprecated:") || strings.Contains(doc, "@deprecated") ||
		slices.ContainsFunc(fn.Decorators, func(mark string) bool {
			return strings.HasSuffix(strings.ToLower(mark), "deprecated") || mark == "Obsolete"
		})
}
