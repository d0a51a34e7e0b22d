package similar

import (
	"math"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/paths"
	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/words"
)

// synonymCredit is the worth of a synonym in stage two, beside the word itself.
const synonymCredit = 0.9

// side is one function of a pair, each of its facts linked to the other function.
type side struct {
	*Profile
	path   string
	plain  string   // its plainName
	tokens int      // in its sketch
	around []string // the terms of its place
	// isShared is set if a word of the path says that its code is there for others.
	isShared bool
	links    []link
}

// bareSide has no terms.
func bareSide(of Function) side {
	return side{Profile: of.Profile, path: of.Path, plain: plainName(of.Profile.name), tokens: len(of.Sketch)}
}

type link struct {
	fact
	rarity  float64
	weight  float64 // rarity and emphasis together
	same    place   // where the other function has this term
	synonym place   // where it has a synonym
}

// credit says how well the other function has the term in the given places, from 0 to 1.
func (l *link) credit(there place) float64 {
	switch {
	case l.same&there != 0:
		return 1
	case l.synonym&there != 0:
		return synonymCredit
	}
	return 0
}

// pair is a query beside one candidate.
type pair struct {
	query, candidate side
	namesakes        int // functions that have the query's name
	functions        int // in the code that is searched
	crowd            crowd
	common           int // tokens that both have in one order
}

func (p *pair) both(t trait) bool   { return p.query.traits&p.candidate.traits&t != 0 }
func (p *pair) either(t trait) bool { return (p.query.traits|p.candidate.traits)&t != 0 }

// comparer lays candidates beside one query.
type comparer struct {
	corpus    *Corpus
	query     side
	namesakes int
	functions int
	common    func(shape.Sketch) int
	same      map[string]int   // a term to its link in the query
	synonyms  map[string][]int // a term to the links of its synonyms
}

func newComparer(query Function, corpus *Corpus) *comparer {
	c := &comparer{corpus: corpus, functions: corpus.Functions(), same: map[string]int{}, synonyms: map[string][]int{}}
	c.query = corpus.side(query, query.Profile.facts)
	c.namesakes = corpus.Frequency(nameMark + c.query.plain)
	c.common = query.Sketch.Common()
	for i, l := range c.query.links {
		c.same[l.term] = i
		for _, synonym := range words.Related(l.term) {
			c.synonyms[synonym] = append(c.synonyms[synonym], i)
		}
	}
	return c
}

func (c *comparer) pair(candidate Function) *pair {
	p := &pair{query: c.query, candidate: c.corpus.candidateSide(candidate), functions: c.functions}
	p.candidate.links = slices.Clone(p.candidate.links)
	p.common = c.common(candidate.Sketch)
	p.namesakes = c.namesakes
	p.query.links = slices.Clone(c.query.links)
	for i := range p.candidate.links {
		theirs := &p.candidate.links[i]
		if j, ok := c.same[theirs.term]; ok {
			ours := &p.query.links[j]
			ours.same = theirs.places
			theirs.same = ours.places
		}
		for _, j := range c.synonyms[theirs.term] {
			ours := &p.query.links[j]
			ours.synonym |= theirs.places
			theirs.synonym |= ours.places
		}
	}
	return p
}

// withFileName adds the words of a file's name to a function's facts: "parse" in umask.js parses a umask.
func withFileName(f Function) []fact {
	where := inContext
	if isAnonymous(f.Profile.name) {
		where = inName
	}
	facts := slices.Clone(f.Profile.facts)
	for _, term := range words.Terms(moduleName(f.Path)) {
		if i := slices.IndexFunc(facts, func(f fact) bool { return f.term == term }); i >= 0 {
			facts[i].places |= where
		} else {
			facts = append(facts, fact{term, where})
		}
	}
	return facts
}

// moduleName is what other files would call a file.
func moduleName(file string) string {
	stem := paths.Stem(file)
	if language.IsEntryFile(stem) || stem == "main" {
		return path.Base(strings.TrimSuffix(strings.TrimSuffix(path.Dir(file), "/lib"), "/src"))
	}
	return stem
}

// mass adds up the rarity of the side's terms in the places here: of all, and of those that the other has there.
func (s *side) mass(here, there place) (shared, all float64) {
	for i := range s.links {
		if l := &s.links[i]; l.places&here != 0 {
			shared += l.rarity * l.credit(there)
			all += l.rarity
		}
	}
	return shared, all
}

// slack is added to each whole, so that one common term in common is no full agreement.
const slack = 5

// covered is the share of the side's terms here that the other has there.
func (s *side) covered(here, there place) float64 {
	shared, all := s.mass(here, there)
	return shared / (all + slack)
}

// missing grows with the side's terms here that the other lacks there, from 0 to 1.
func (s *side) missing(here, there place) float64 {
	shared, all := s.mass(here, there)
	return saturate(all-shared, 10)
}

// found grows with the side's terms here that the other has there, from 0 to 1.
func (s *side) found(here, there place) float64 {
	shared, _ := s.mass(here, there)
	return saturate(shared, 12)
}

// agreement is the geometric mean of how far each function covers the other in the places.
func (p *pair) agreement(where place) float64 {
	return math.Sqrt(p.query.covered(where, where) * p.candidate.covered(where, where))
}

// overall is the share of all the side's terms that the other has, each by its rarity and emphasis.
func (s *side) overall() float64 {
	shared := 0.0
	all := float64(slack)
	for i := range s.links {
		l := &s.links[i]
		shared += l.weight * l.credit(anywhere)
		all += l.weight
	}
	return shared / all
}

// rareShared grows with the rare terms that both have in the places, whatever else they have.
func (p *pair) rareShared(where place) float64 {
	const common = 3.5 // the rarity of a term that one function in 33 has
	var sum float64
	for i := range p.query.links {
		if l := &p.query.links[i]; l.places&where != 0 && l.same&where != 0 {
			sum += max(0, l.rarity-common)
		}
	}
	return saturate(sum, 8)
}

// saturate maps 0 to 0, half to 0.5, and anything large to nearly 1.
func saturate(x, half float64) float64 { return x / (x + half) }
