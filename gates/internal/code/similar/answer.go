package similar

import (
	"math"
	"path"
	"slices"

	"gitgm/gates/internal/code/paths"
	"gitgm/gates/internal/code/words"
)

// Answer is how well a function answers a query of words.
type Answer struct {
	Score float64 // from 0 to 1
	// Has, Purpose and Name tell for each word of the query whether the function has it at all,
	// in its name, doc, owner or path, and in its name. A synonym in the body alone does not count.
	Has, Purpose, Name []bool
	// Whole is set when the function has every word, and is about them.
	Whole bool
}

// A function of more facts than this has many words in passing.
const focused = 60

// Answers sets a function against a query.
func Answers(f Function, wants []words.Want, stats Stats) Answer {
	places := map[string]place{}
	for _, fact := range f.Profile.facts {
		places[fact.term] = fact.places
	}
	folder, file := path.Split(paths.WithoutExtension(f.Path))
	for _, term := range words.Terms(path.Base(folder) + " " + file) {
		places[term] |= inContext
	}
	a := Answer{Has: make([]bool, len(wants)), Purpose: make([]bool, len(wants)), Name: make([]bool, len(wants))}
	var got, most float64
	for i, want := range wants {
		where, weight := find(want, places)
		a.Has[i] = where != 0
		a.Purpose[i] = where&(purpose|inContext) != 0
		a.Name[i] = where&inName != 0
		worth := rarity(want.Terms[0], stats.Frequency(want.Terms[0]), stats.Functions())
		got += worth * weight
		most += worth * anyWord.weight()
	}
	a.Whole = !slices.Contains(a.Has, false) && (slices.Contains(a.Purpose, true) || len(f.Profile.facts) <= focused)
	// Of two that have the words, the one whose name says little else and whose body is shorter is more about them.
	named := 0.0
	nameTerms := words.Terms(f.Profile.name)
	for _, term := range nameTerms {
		if slices.ContainsFunc(wants, func(w words.Want) bool { return slices.Contains(w.Terms, term) }) {
			named += 1 / float64(len(nameTerms))
		}
	}
	a.Score = 0.75*got/math.Max(most, 1e-9) + 0.15*named + 0.1*focused/float64(focused+len(f.Profile.facts))
	return a
}

// find gives the places in which a function has a word or a synonym, and the weight of the best.
func find(want words.Want, places map[string]place) (where place, weight float64) {
	for i, term := range want.Terms {
		found := places[term] & anyWord
		credit := 1.0
		if i > 0 {
			found &= purpose | inConcept | inContext
			credit = synonymCredit
		}
		where |= found
		weight = max(weight, credit*found.weight())
	}
	return where, weight
}
