package similar

import (
	"math"
	"slices"
	"sync"

	"gitgm/gates/internal/code/words"
)

// signal is one measure of a pair. Each speaks for a duplicate as it grows, so
// that no fitted weight is below zero: a difference is measured with a minus sign.
type signal struct {
	group, name string
	measure     func(*pair) float64
}

var signals = [...]signal{
	{"words", "query-covered", func(p *pair) float64 { return p.query.overall() }},
	{"words", "candidate-covered", func(p *pair) float64 { return p.candidate.overall() }},
	{"words", "both-covered", func(p *pair) float64 { return math.Sqrt(p.query.overall() * p.candidate.overall()) }},
	{"words", "rare-words", func(p *pair) float64 { return p.rareShared(anyWord) }},
	{"words", "code-words", func(p *pair) float64 { return p.agreement(codeWord) }},
	{"words", "query-code-missing", func(p *pair) float64 { return -p.query.missing(inMember|inText, anyWord) }},
	{"words", "variables-agree", func(p *pair) float64 { return p.agreement(inVariable) }},
	{"words", "query-code-found", func(p *pair) float64 {
		return p.query.covered(deed, anywhere)
	}},
	{"words", "deeds-agree", func(p *pair) float64 {
		return p.agreement(deed | inText)
	}},

	{"name", "names-agree", func(p *pair) float64 { return p.agreement(inName) }},
	{"name", "query-name-found", func(p *pair) float64 { return p.query.covered(inName, anyWord) }},
	{"name", "names-contrast", func(p *pair) float64 { return -p.contrast() }},
	{"name", "names-swapped", func(p *pair) float64 { return -p.swapped(inName, inName) }},
	{"name", "opposite", func(p *pair) float64 { return -is(p.opposite(purpose)) }},
	{"name", "query-topic-missing", func(p *pair) float64 { return -p.query.topicMissing() }},
	{"name", "candidate-topic-missing", func(p *pair) float64 { return -p.candidate.topicMissing() }},

	{"doc", "rare-purpose", func(p *pair) float64 { return p.query.found(purpose, anyWord) }},
	{"doc", "purposes-agree", func(p *pair) float64 { return p.agreement(purpose) }},
	{"doc", "comments-agree", func(p *pair) float64 { return p.agreement(inDoc | inComment) }},
	{"doc", "query-purpose-found", func(p *pair) float64 { return p.query.covered(purpose, anyWord) }},
	{"doc", "candidate-purpose-found", func(p *pair) float64 { return p.candidate.covered(purpose, anyWord) }},

	{"calls", "calls-agree", func(p *pair) float64 { return p.agreement(asCall) }},
	{"calls", "rare-calls", func(p *pair) float64 { return p.rareShared(asCall) }},
	{"calls", "candidate-calls-missing", func(p *pair) float64 { return -p.candidate.missing(asCall, asCall) }},

	{"concepts", "opposite-calls", func(p *pair) float64 { return -is(p.opposite(inConcept | inName)) }},
	{"concepts", "candidate-concepts-missing", func(p *pair) float64 { return -p.candidate.missing(inConcept, anyWord) }},
	{"concepts", "effects-differ", func(p *pair) float64 { return -saturate(p.query.effectsMissing()+p.candidate.effectsMissing(), 1) }},

	{"literals", "query-symbols-missing", func(p *pair) float64 { return -p.query.missing(asSymbol, asSymbol) }},
	{"literals", "candidate-symbols-missing", func(p *pair) float64 { return -p.candidate.missing(asSymbol, asSymbol) }},
	{"literals", "rare-literals", func(p *pair) float64 { return p.rareShared(asLiteral) }},
	{"literals", "symbols-agree", func(p *pair) float64 { return p.agreement(asSymbol) }},
	{"literals", "query-text-found", func(p *pair) float64 { return p.query.covered(inText, anyWord) }},
	{"literals", "query-literals-missing", func(p *pair) float64 { return -p.query.missing(asLiteral, asLiteral) }},
	{"literals", "candidate-literals-missing", func(p *pair) float64 { return -p.candidate.missing(asLiteral, asLiteral) }},

	{"types", "arity-same", func(p *pair) float64 { return is(p.query.required == p.candidate.required) }},
	{"types", "results-agree", func(p *pair) float64 { return is(p.query.gives&p.candidate.gives != 0) }},
	{"types", "results-differ", func(p *pair) float64 { return -is(p.query.gives.excludes(p.candidate.gives)) }},
	{"types", "one-is-predicate", func(p *pair) float64 { return -is((p.query.gives^p.candidate.gives)&truth != 0) }},
	{"types", "parameters-differ", func(p *pair) float64 {
		return -is(p.query.takes != 0 && p.candidate.takes != 0 && p.query.takes != p.candidate.takes)
	}},
	{"types", "subjects-agree", func(p *pair) float64 { return is(p.query.first&p.candidate.first != 0) }},
	{"types", "subjects-differ", func(p *pair) float64 { return -is(p.query.first.excludes(p.candidate.first)) }},
	{"types", "uses-differ", func(p *pair) float64 { return -is(p.query.uses.excludes(p.candidate.uses)) }},
	{"types", "result-count-differs", func(p *pair) float64 { return -is((p.query.traits^p.candidate.traits)&givesSeveral != 0) }},
	{"types", "arity-differs", func(p *pair) float64 { return -saturate(p.arityGap(), 1) }},

	{"shape", "only-candidate-method", func(p *pair) float64 { return -is(p.query.owner == "" && p.candidate.owner != "") }},
	{"shape", "candidate-tiny", func(p *pair) float64 { return -10 / float64(10+p.candidate.size) }},
	{"shape", "failing-agrees", func(p *pair) float64 { return is(p.both(fails)) }},
	{"shape", "operators-agree", func(p *pair) float64 { return p.agreement(asOperator) }},
	{"shape", "query-operators-missing", func(p *pair) float64 { return -p.query.missing(asOperator, asOperator) }},
	{"shape", "query-longer", func(p *pair) float64 { return -max(0, p.sizeRatio()) / 2 }},
	{"shape", "candidate-longer", func(p *pair) float64 { return -max(0, -p.sizeRatio()) / 2 }},
	{"shape", "both-loop", func(p *pair) float64 { return is(p.both(loops)) }},
	{"shape", "only-query-fails", func(p *pair) float64 { return -is(p.query.traits&^p.candidate.traits&fails != 0) }},
	{"shape", "state-differs", func(p *pair) float64 { return -is((p.query.traits^p.candidate.traits)&usesState != 0) }},

	{"tokens", "likeness", (*pair).likeness},
	{"tokens", "long-and-alike", (*pair).longAndAlike},
	{"tokens", "same-code", (*pair).sameCode},
	{"tokens", "query-contained", func(p *pair) float64 { return float64(p.common) / float64(p.query.tokens+slack) }},
	{"tokens", "candidate-contained", func(p *pair) float64 { return float64(p.common) / float64(p.candidate.tokens+slack) }},
	{"tokens", "words-swapped", func(p *pair) float64 { return -p.swapped(inName|inMember|inText, anywhere) }},
	{"tokens", "variables-swapped", func(p *pair) float64 { return -p.swapped(inVariable, anywhere) }},
	{"tokens", "siblings", func(p *pair) float64 { return -saturate(p.crowd.siblings, 2) }},

	{"namesakes", "same-name", func(p *pair) float64 { return is(p.sameName() && !p.bothMethods() && !isAnonymous(p.query.name)) }},
	{"namesakes", "one-interface", func(p *pair) float64 { return -is(p.oneInterface()) }},
	{"namesakes", "conventional-name", func(p *pair) float64 { return -is(p.sameName()) * saturate(max(0, float64(p.namesakes-2)), 4) }},
	{"namesakes", "unlike-namesakes", func(p *pair) float64 { return -is(p.sameName()) * saturate(p.crowd.unlikeNamesakes, 2) }},

	{"place", "same-file", func(p *pair) float64 { return -is(p.sameFile()) }},
	{"place", "same-folder", func(p *pair) float64 { return -is(p.sameFolder()) }},
	{"place", "parallel-files", func(p *pair) float64 { return -is(p.parallelFiles()) }},
	{"place", "one-family", func(p *pair) float64 { return -is(p.oneFamily()) }},
	{"place", "candidate-shared", func(p *pair) float64 { return is(!p.sameFile() && p.candidate.isShared) }},
	{"place", "query-place-missing", func(p *pair) float64 { return -p.query.placeMissing() }},
	{"place", "places-swapped", func(p *pair) float64 { return -math.Sqrt(p.query.placeMissing() * p.candidate.placeMissing()) }},

	{"helper", "candidate-exported", func(p *pair) float64 { return is(p.candidate.traits&exported != 0) }},
	{"helper", "query-method", func(p *pair) float64 { return -is(p.query.owner != "") }},
	{"helper", "own-state", func(p *pair) float64 { return -is(p.both(usesState)) }},
	{"helper", "plain-signature", func(p *pair) float64 { return is((p.query.takes|p.query.gives)&(object|action) == 0) }},
	{"helper", "library-work", func(p *pair) float64 { return p.query.found(inConcept, inConcept) }},
	{"helper", "wiring", func(p *pair) float64 { return -is(namesWiring(p.query.name)) }},
	{"helper", "query-tiny", func(p *pair) float64 { return -20 / float64(10+p.query.size) }},
	{"helper", "query-huge", func(p *pair) float64 { return -saturate(float64(p.query.size), 300) }},

	// Among few functions, a likeness is seldom chance.
	{"margin", "few-rivals", func(p *pair) float64 { return 1 - saturate(float64(p.functions), 100) }},
	// Known only once the candidates are in order.
	{"margin", "margin", func(*pair) float64 { return 0 }},
}

const marginSignal = len(signals) - 1

func (p *pair) measure() (v vector) {
	for i, s := range signals {
		v[i] = s.measure(p)
	}
	return v
}

func is(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

func (k kind) excludes(other kind) bool { return k != 0 && other != 0 && k&other == 0 }

// arityGap is how many arguments a call of one would lack or have over, for the other.
func (p *pair) arityGap() float64 {
	q := p.query
	c := p.candidate
	return float64(max(0, q.required-c.required-c.optional, c.required-q.required-q.optional))
}

func (p *pair) sizeRatio() float64 {
	return math.Log(float64(p.query.size+10) / float64(p.candidate.size+10))
}

// wiringVerbs open the names of functions that plug things together, and so look alike by trade.
var wiringVerbs = []string{"new", "create", "with", "on", "handle", "run", "render", "set"}

func namesWiring(name string) bool {
	parts := words.Split(name)
	return len(parts) > 0 && slices.Contains(wiringVerbs, parts[0])
}

// contrast is high for names that share a word and then part ways, as rgbToHSV and rgbToCMYK do.
func (p *pair) contrast() float64 {
	return 2 * is(p.shareNameWord()) * p.query.missing(inName, purpose) * p.candidate.missing(inName, purpose)
}

// opposite reports whether each function has, in the places, a word that the other has only the opposite of.
func (p *pair) opposite(where place) bool {
	for _, ours := range p.query.links {
		if ours.places&where == 0 || ours.same&where != 0 {
			continue
		}
		for _, theirs := range p.candidate.links {
			if theirs.places&where != 0 && theirs.same&where == 0 && words.Opposite(ours.term, theirs.term) {
				return true
			}
		}
	}
	return false
}

// topicMissing grows with the words of the name that the function's doc or code repeats, and the other lacks.
func (s *side) topicMissing() float64 {
	var sum float64
	for _, l := range s.links {
		if l.places&inName != 0 && l.places&(inDoc|codeWord) != 0 && l.credit(anyWord) == 0 {
			sum += l.rarity
		}
	}
	return saturate(sum, 5)
}

// effects are the terms of the concepts that show what a function touches.
var effects = sync.OnceValue(func() []string {
	return words.Terms("read write walk remove move exist temporary environment run print time wait random hash sort")
})

// effectsMissing counts the effects of the side that the other function shows no sign of.
func (s *side) effectsMissing() (n float64) {
	for _, l := range s.links {
		if l.places&inConcept != 0 && l.credit(anyWord) == 0 && slices.Contains(effects(), l.term) {
			n++
		}
	}
	return n
}
