package shape

import (
	"slices"

	"gitgm/gates/internal/code/source"
)

const (
	minTokens   = 14
	minLikeness = 0.7
	// The more a copy is edited, the more substance the rest must have.
	minSubstance, minWithEdits, minWithChanges = 22, 25, 30
	// The very same tokens in another file need less: two authors seldom meet by chance.
	minVerbatim = 18
	// Two functions with fewer tokens in common are alike easily.
	short = 70
)

// Function is a function and the file that it stands in.
type Function struct {
	Path string
	File *source.File
	*source.Function
}

// Judged reports whether a function holds enough to be a copy, so that a caller may spare the search.
func Judged(fn Function) bool {
	return fn.Size() >= minTokens && verbatimSubstance(atomsOf(fn, ownNames(fn))) >= minVerbatim
}

// Grade is how surely one function is a copy of another.
type Grade int

// The grades, from the least sure.
const (
	NoCopy Grade = iota
	// Near is mostly the same tokens, as a sibling might have too.
	Near
	// Sure is the other function, renamed or lightly edited.
	Sure
)

// Compare tells whether our function is a copy of theirs, and in how many places statements were added, dropped or changed.
func Compare(ours, theirs Function) (grade Grade, edits int) {
	c := compare(ours, theirs)
	return c.grade(), c.places()
}

func (c *comparison) grade() Grade {
	switch {
	case c.objection() == "" && !c.couldBeSibling():
		return Sure
	case c.objection() == "", c.outweighsObjections():
		return Near
	}
	return NoCopy
}

// couldBeSibling reports whether what passes for a copy may yet be another job in the same skeleton.
func (c *comparison) couldBeSibling() bool {
	isSkeleton := len(c.common) < short && !c.holdsOriginal()
	return c.opposedNames() || c.worksOnOtherData() || c.places() > 0 && (isSkeleton || c.sameFile())
}

// worksOnOtherData reports whether, in a few lines, one takes as a parameter what the other reads from around it.
func (c *comparison) worksOnOtherData() bool {
	if len(c.common) >= short/2 || len(c.sides[0].Params) == len(c.sides[1].Params) {
		return false
	}
	return slices.ContainsFunc(c.pairs, func(pair [2]atom) bool { return (pair[0].role == variable) != (pair[1].role == variable) })
}

// holdsOriginal reports whether ours is all of theirs, untouched and more than a few lines, with one statement added.
func (c *comparison) holdsOriginal() bool {
	const fewLines = 45 // tokens
	return len(c.common) >= fewLines && c.places() == 1 && !slices.ContainsFunc(c.edits, func(e edit) bool { return len(e.theirs) > 0 })
}

// outweighsObjections reports whether the two are so long and alike that one function with a parameter would serve, though their jobs differ.
func (c *comparison) outweighsObjections() bool {
	const nearlyAll, most = 0.95, 0.9
	if len(c.common) < short || c.tooLittle() || c.opposites() || isDeprecated(c.sides[1]) {
		return false
	}
	return c.likeness >= nearlyAll || c.likeness >= most && !c.doOtherThings()
}

// comparison is two functions, aligned.
type comparison struct {
	alignment
	sides    [2]Function
	types    [2][]string // the words of the types that each takes and gives
	likeness float64
	common   []atom
	// shared are the names and literals in common.
	shared map[string]bool
	// A substitution puts one name, literal or operator for another, as siblings do. A rewrite changes a statement's form too.
	substitutions map[[2]string]bool
	rewrites      int
	// losses are the edits that take a name or a literal out of the original.
	losses int
}

func compare(ours, theirs Function) *comparison {
	c := &comparison{sides: [2]Function{ours, theirs}, shared: map[string]bool{}, substitutions: map[[2]string]bool{}}
	var atoms [2][]atom
	for side, fn := range c.sides {
		own := ownNames(fn)
		atoms[side] = atomsOf(fn, own)
		c.types[side] = typesOf(fn, own)
	}
	c.alignment = align(atoms[0], atoms[1])
	c.likeness = likeness(len(c.pairs), len(atoms[0]), len(atoms[1]))
	for _, pair := range c.pairs {
		c.common = append(c.common, pair[0])
		if min(pair[0].role, pair[1].role) >= name {
			c.shared[pair[0].text] = true
		}
	}
	for _, e := range c.edits {
		c.classify(e)
	}
	return c
}

func (c *comparison) classify(e edit) {
	telling := func(t atom) bool { return t.role >= operator }
	if slices.ContainsFunc(e.theirs, func(t atom) bool { return t.role >= name }) {
		c.losses++
	}
	both := slices.Concat(e.ours, e.theirs)
	switch {
	case len(both) <= 2 && slices.ContainsFunc(both, func(t atom) bool { return t.role == operator }),
		e.startsWithValueOrOperator():
		// Another sign, factor or message makes another function, whatever follows it.
		c.substitutions[[2]string{both[0].text, both[len(both)-1].text}] = true
	case !slices.ContainsFunc(e.ours, telling) || !slices.ContainsFunc(e.theirs, telling):
	case slices.EqualFunc(e.ours, e.theirs, func(a, b atom) bool { return a.matches(b) || telling(a) && telling(b) }):
		for i, t := range e.ours {
			if !t.matches(e.theirs[i]) {
				c.substitutions[[2]string{t.text, e.theirs[i].text}] = true
			}
		}
	default:
		c.rewrites++
	}
}

func (c *comparison) changed() bool { return len(c.substitutions)+c.rewrites > 0 }

// objections are the reasons why two functions that look alike are no copies.
var objections = []struct {
	reason  string
	applies func(*comparison) bool
}{
	{"too different", (*comparison).tooDifferent},
	{"too little in common", (*comparison).tooLittle},
	{"other variables", func(c *comparison) bool { return c.crossings() > c.places()+len(c.common)/30 }},
	{"other calls or literals", (*comparison).doOtherThings},
	{"other types", (*comparison).otherTypes},
	{"an idiom", (*comparison).idiom},
	{"neighbours", (*comparison).neighbours},
	{"its successor", func(c *comparison) bool { return isDeprecated(c.sides[1]) }},
	{"opposites", (*comparison).opposites},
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

func (c *comparison) tooDifferent() bool {
	shortAndCut := len(c.common) < short/2 && c.losses > 1
	return c.likeness < minLikeness || c.places() > 2+len(c.common)/100 || shortAndCut
}

// idiom reports whether the two share only a few lines that everyone writes, such as a loop
// that collects or counts, and put other things in them.
func (c *comparison) idiom() bool {
	if len(c.common) >= short/2 {
		return false
	}
	return c.changed() || c.places() > 1 || slices.ContainsFunc(c.edits, c.withinStatement)
}

// withinStatement reports whether an edit puts a name or a literal into a line that the two mostly share.
func (c *comparison) withinStatement(e edit) bool {
	const mostly = 5
	for side, atoms := range [2][]atom{e.ours, e.theirs} {
		i := slices.IndexFunc(atoms, func(t atom) bool { return t.role >= name })
		if i >= 0 && len(slices.DeleteFunc(slices.Clone(c.pairs), func(pair [2]atom) bool { return pair[side].line != atoms[i].line })) >= mostly {
			return true
		}
	}
	return false
}

func (c *comparison) tooLittle() bool {
	needed := minSubstance
	if c.changed() {
		needed = minWithChanges
	} else if c.places() > 0 {
		needed = minWithEdits
	} else if len(c.edits) == 0 && c.crossings() == 0 && !c.sameFile() {
		return verbatimSubstance(c.common) < minVerbatim
	}
	return substance(c.common) < needed
}

// logic is what a keyword adds to a function's substance.
var logic = map[string]int{
	"for": 8, "while": 8, "foreach": 8, "loop": 8, "each": 8, "forEach": 8,
	"if": 5, "elif": 5, "elsif": 5, "unless": 5, "?": 4, "try": 5, "rescue": 5, "case": 1,
}

// substance measures how much logic the tokens hold, in patterns too. Passing an error on adds little.
func substance(atoms []atom) int {
	const passingOn = 6
	total := 0
	calls := 0
	decisions := 0
	for i := 0; i < len(atoms); i++ {
		if n := errorCheck(atoms[i:]); n > 0 {
			if slices.ContainsFunc(atoms[i:i+n], func(t atom) bool { return t.role == literal }) {
				decisions += logic["if"]
			}
			total += passingOn
			i += n - 1
			continue
		}
		isTypeArgument := i > 0 && atoms[i-1].text == "<" // the ? of List<?>
		if atoms[i].role != literal && atoms[i].role != variable && !isTypeArgument {
			decisions += logic[atoms[i].text]
		}
		decisions += atoms[i].bulk
		if atoms[i].role == name && i+1 < len(atoms) && atoms[i+1].text == "(" {
			calls++
		}
		total++
	}
	switch {
	case decisions > 0:
		return total + decisions
	case calls < 2: // a constructor, a table or a forwarder
		return 0
	case calls == 2:
		return total - 3
	}
	return total
}

// verbatimSubstance also credits a function that is one compound condition. Edited, that is another condition.
func verbatimSubstance(atoms []atom) int {
	if slices.ContainsFunc(atoms, func(t atom) bool { return slices.Contains([]string{"&&", "||", "and", "or"}, t.text) }) {
		return max(substance(atoms), len(atoms))
	}
	return substance(atoms)
}

// errorCheck gives the length of a leading "if err != nil { return ... err }", or 0.
func errorCheck(atoms []atom) int {
	if len(atoms) < 7 || atoms[0].text != "if" {
		return 0
	}
	if atoms[2].text != "!=" || atoms[3].text != "nil" || atoms[5].text != "return" {
		return 0
	}
	length := 1 + slices.IndexFunc(atoms, func(t atom) bool { return t.text == "}" })
	if length < 7 || !slices.ContainsFunc(atoms[6:length], func(t atom) bool { return t.text == atoms[1].text }) {
		return 0
	}
	return length
}

// startsWithValueOrOperator reports whether an edit has sides of two lengths, which both start with a literal or both with an operator.
func (e edit) startsWithValueOrOperator() bool {
	if len(e.ours) == 0 || len(e.theirs) == 0 || len(e.ours) == len(e.theirs) {
		return false
	}
	first := e.ours[0].role
	return first == e.theirs[0].role && (first == literal || first == operator)
}
