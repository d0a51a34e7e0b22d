// Package similar finds the functions that do the same job as a given one, in
// other words. It needs no model and touches no disk.
//
// An index stores each function's [Profile] and posts its [Profile.Terms]. A search has two
// stages: [Probes] says which posting lists to add up for a [Shortlist] of candidates,
// and [Rank] orders those with every signal and decides which are duplicates.
package similar

import (
	"math"
	"math/bits"

	"gitgm/gates/internal/code/language"
)

// Version changes whenever a stored Profile or its terms would differ.
const Version = 8

// Profile is a summary of what one function does. It does not depend on the file's path.
type Profile struct {
	name, owner string
	language    *language.Language
	size        int // tokens in the body, with what its patterns stand for
	traits      trait
	required    int  // parameters that a caller must give
	optional    int  // and those that it may
	takes       kind // of the parameters, where stated
	uses        kind // the same, with what their use shows
	first       kind // likewise, of the first parameter
	gives       kind // of the results, where known
	facts       []fact
	spellings   map[string]string // only from DescribeQuery
}

// fact is one term of a function, and where in the function it stands.
type fact struct {
	term   string
	places place
}

// place is a set of parts of a function.
type place uint16

const (
	inName     place = 1 << iota
	inDoc            // the doc's first sentences
	inComment        // the rest of the doc, and comments in the body
	inContext        // the owner's name, or the file's
	inVariable       // parameters, locals and types
	inMember         // words of the names that are called or selected
	inConcept        // what the library calls do
	inText           // words in strings
	asCall           // a whole called or selected name
	asLiteral        // a whole string or number
	asSymbol         // a punctuation mark in a string or a pattern
	asOperator
	asName       // the function's whole name, to count its namesakes
	asDirectCall // a call with no qualifier but the receiver

	purpose  = inName | inDoc
	anyWord  = purpose | inComment | inContext | inVariable | inMember | inConcept | inText
	codeWord = inVariable | inMember | inConcept | inText
	deed     = asCall | asLiteral | asSymbol | asOperator | inConcept
	anywhere = ^place(0)
)

// The marks that open the terms which are not words.
const (
	callMark     = "("
	literalMark  = `"`
	symbolMark   = "'"
	operatorMark = "+"
	nameMark     = "="
)

// emphasis is how much a term says of a function's job, by the place where it stands, in the order of the places.
var emphasis = [16]float64{2, 1.2, 0.5, 0.5, 0.45, 0.7, 0.7, 0.7, 0.8, 1, 0.5, 0.4, 0.1}

// weight grows with each place that a term stands in, but slowly.
func (p place) weight() float64 {
	var sum float64
	for rest := uint16(p); rest != 0; rest &= rest - 1 {
		e := emphasis[bits.TrailingZeros16(rest)]
		sum += e * e
	}
	return math.Sqrt(sum)
}

// trait is a set of facts about a function's form.
type trait uint16

const (
	loops trait = 1 << iota
	branches
	fails       // it throws, or returns an error
	usesState   // it reads or writes its receiver
	overrides   // marked as implementing an inherited method
	isTest      // by its own marks, whatever its path
	isTable     // mostly literals
	constrained // its file is built only under a condition
	generated
	givesSeveral
	besideTests // its file holds tests
	static      // a method in name only
	exported
	async
)

// Exported reports whether the function is meant for other files to call.
func (p *Profile) Exported() bool { return p.traits&exported != 0 }

// Term is an entry for the inverted index. A term that starts with a letter or a digit
// is a word in the form of words.Canonical; the others serve only this package.
type Term struct {
	Text   string
	Weight uint8 // from 1; already scaled by the function's length
}

// Terms lists what to post for the function, each term once.
func (p *Profile) Terms() []Term {
	// The padding keeps a function of three terms from outscoring all others.
	squares := 8.0
	for _, f := range p.facts {
		w := f.places.weight()
		squares += w * w
	}
	scale := 400 / math.Sqrt(squares)
	terms := make([]Term, len(p.facts))
	for i, f := range p.facts {
		terms[i] = Term{f.term, uint8(min(255, max(1, scale*f.places.weight())))}
	}
	return terms
}
