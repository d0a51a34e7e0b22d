package shape

import (
	"slices"
	"strings"

	"gitgm/gates/internal/source"
	"gitgm/gates/internal/words"
)

const (
	minTokens    = 14
	minSubstance = 26
	minLikeness  = 0.7
)

// Function is a function and the file that it stands in.
type Function struct {
	Path string
	File *source.File
	*source.Function
}

// Copy says how a copy differs from its original.
type Copy struct {
	Edits    int     // places where statements were added, dropped or changed
	Likeness float64 // the share of tokens in common
}

// Copies reports whether one function is the other, renamed or lightly edited.
func Copies(ours, theirs Function) (Copy, bool) {
	c := compare(ours, theirs)
	return c.Copy, c.objection() == ""
}

// comparison is two functions, aligned.
type comparison struct {
	Copy
	alignment
	ours, theirs Function
	common       []atom
	// shared are the names and literals in common; swapped are those that stand in each other's places.
	shared  map[string]bool
	swapped [2]map[string]bool
}

func compare(ours, theirs Function) *comparison {
	a, b := atomsOf(ours.File, ours.Function), atomsOf(theirs.File, theirs.Function)
	c := &comparison{alignment: align(a, b), ours: ours, theirs: theirs, shared: map[string]bool{}, swapped: [2]map[string]bool{{}, {}}}
	c.Copy = Copy{Edits: c.places(), Likeness: likeness(len(c.pairs), len(a), len(b))}
	for _, pair := range c.pairs {
		if c.common = append(c.common, pair[0]); pair[0].role >= name {
			c.shared[pair[0].text] = true
		}
	}
	for _, e := range c.edits {
		if len(e.ours) == 0 || len(e.theirs) == 0 {
			continue
		}
		for side, atoms := range [][]atom{e.ours, e.theirs} {
			for _, t := range atoms {
				if t.role >= operator {
					c.swapped[side][t.text] = true
				}
			}
		}
	}
	return c
}

func (c *comparison) swaps() int { return min(len(c.swapped[0]), len(c.swapped[1])) }

// objections are the reasons why two functions that look alike are no copies.
var objections = []struct {
	reason  string
	applies func(*comparison) bool
}{
	{"too different", func(c *comparison) bool { return c.Likeness < minLikeness || c.Edits > 2+len(c.common)/100 }},
	{"too little in common", func(c *comparison) bool { return substance(c.common) < minSubstance+4*c.Edits }},
	{"other variables", func(c *comparison) bool { return c.crossings() > len(c.common)/30 }},
	{"other calls or literals", func(c *comparison) bool { return c.swaps()*6 > len(c.shared) }},
	{"other types", func(c *comparison) bool { return c.otherTypes() }},
	{"named for their difference", (*comparison).namedForDifference},
}

func (c *comparison) objection() string {
	for _, o := range objections {
		if o.applies(c) {
			return o.reason
		}
	}
	return ""
}

// otherTypes reports whether the two take or give different things, so that neither could stand in for the other.
func (c *comparison) otherTypes() bool {
	ours, theirs := typesOf(c.ours.Function), typesOf(c.theirs.Function)
	lacks := func(a, b []string) bool {
		return slices.ContainsFunc(a, func(t string) bool { return !slices.Contains(b, t) })
	}
	return lacks(ours, theirs) && lacks(theirs, ours)
}

func typesOf(fn *source.Function) []string {
	stated := slices.Clone(fn.Results)
	for _, param := range fn.Params {
		stated = append(stated, param.Type)
	}
	// One capital letter is a type parameter, whose name is free.
	return slices.DeleteFunc(words.Split(strings.Join(stated, " ")), func(word string) bool { return len(word) < 2 })
}

// namedForDifference reports whether a word that tells the two names apart also tells
// the bodies apart, as in readUsers and readGroups: they are siblings on purpose.
func (c *comparison) namedForDifference() bool {
	names := [2][]string{words.Terms(c.ours.Symbol()), words.Terms(c.theirs.Symbol())}
	var differing [2][]string
	for _, e := range c.edits {
		for side, atoms := range [][]atom{e.ours, e.theirs} {
			for _, t := range atoms {
				if t.role >= name {
					differing[side] = append(differing[side], words.Terms(t.loose)...)
				}
			}
		}
	}
	for side := range 2 {
		for _, term := range names[side] {
			if !slices.Contains(names[1-side], term) && slices.Contains(differing[side], term) && !slices.Contains(differing[1-side], term) {
				return true
			}
		}
	}
	return false
}

// logic is what a keyword adds to a function's substance.
var logic = map[string]int{
	"for": 8, "while": 8, "foreach": 8, "loop": 8, "each": 8,
	"if": 5, "elif": 5, "elsif": 5, "unless": 5, "?": 4, "try": 5, "rescue": 5, "case": 1,
}

// substance measures how much logic the tokens hold. Passing an error on adds none.
func substance(atoms []atom) int {
	total, calls, decisions := 0, 0, 0
	for i := 0; i < len(atoms); i++ {
		if n := errorCheck(atoms[i:]); n > 0 {
			i += n - 1
			continue
		}
		if atoms[i].role != literal && atoms[i].role != variable {
			decisions += logic[atoms[i].text]
		}
		if atoms[i].role == name && i+1 < len(atoms) && atoms[i+1].text == "(" {
			calls++
		}
		total++
	}
	// Assignments and literals with hardly a call are a constructor or a table.
	if decisions == 0 && calls < 3 {
		return 0
	}
	return total + decisions
}

// errorCheck gives the length of a leading "if err != nil { return ... }", or 0.
func errorCheck(atoms []atom) int {
	if len(atoms) < 7 || atoms[0].text != "if" || atoms[2].text != "!=" || atoms[3].text != "nil" || atoms[5].text != "return" {
		return 0
	}
	return 1 + slices.IndexFunc(atoms, func(t atom) bool { return t.text == "}" })
}

// Judged reports whether a function holds enough to be a copy, so that a caller may spare the search.
func Judged(fn Function) bool {
	return len(fn.Body) >= minTokens && substance(atomsOf(fn.File, fn.Function)) >= minSubstance
}
