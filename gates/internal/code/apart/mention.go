package apart

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"gitgm/gates/internal/code/shape"
)

// How many words before and after a cue are read with it.
const (
	reachBefore = 3
	reachNear   = 2
	reachAfter  = 8
)

// mention is one cue in a comment of a function.
type mention struct {
	fn, twin shape.Function
	passage  passage
	sentence sentence
	claim    claim
	// A subject is the cue's clause up to it, and an object the words that follow it.
	subject, cue, object sentence
	// leads is set when that clause is the first of its sentence or line.
	leads bool
}

// mentionsIn yields the cues that are not denied, regretted or about a value.
func mentionsIn(passages []passage, fn, twin shape.Function) iter.Seq[mention] {
	return func(yield func(mention) bool) {
		for _, p := range passages {
			for _, s := range p.sentences {
				for i := range s {
					kind, end := cueAt(s, i)
					if end < 0 {
						continue
					}
					m := mention{
						fn: fn, twin: twin, passage: p, sentence: s, claim: kind,
						subject: s.clauseBefore(i), cue: s[i:end], object: s[end:].first(reachAfter),
					}
					m.leads = len(m.subject) == i || s[i-len(m.subject)].isCapital()
					if !m.isVoid() && !yield(m) {
						return
					}
				}
			}
		}
	}
}

// cueStarts holds the first words of the cues, to pass the other words quickly.
var cueStarts = sync.OnceValue(func() map[string]bool {
	starts := map[string]bool{}
	for _, phrase := range slices.Concat(cues[:]...) {
		choices, _, _ := strings.Cut(phrase, " ")
		for choice := range strings.SplitSeq(choices, "|") {
			starts[choice] = true
		}
	}
	return starts
})

// cueAt finds the strongest cue that starts at i. Its end is -1 if there is none.
func cueAt(s sentence, i int) (kind claim, end int) {
	if s[i].isCode || !cueStarts()[s[i].text] {
		return isAlike, -1
	}
	for strength, phrases := range slices.Backward(cues[:]) {
		for _, phrase := range phrases {
			if end := s.match(i, phrase); end >= 0 {
				return claim(strength), end
			}
		}
	}
	return isAlike, -1
}

func (m mention) isVoid() bool {
	near := m.subject.last(reachBefore)
	isTurned := near.has(negations) || near.has(dataVerbs) || m.sentence.says(homonyms)
	if isTurned || m.sentence.has(pastWords) || m.sentence.has(taskWords) {
		return true
	}
	isMergeTask := func(s sentence) bool { return s.has(taskWords) && s.has(mergeWords) }
	return slices.ContainsFunc(m.passage.sentences, isMergeTask)
}
