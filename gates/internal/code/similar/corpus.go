package similar

import "sync"

// Corpus ranks functions by how common their terms are in some code. It remembers what
// it has made of each candidate, as searches for many functions meet the same ones. It is safe for concurrent use.
type Corpus struct {
	Stats
	rarities   sync.Map // by term
	candidates sync.Map // a side, by its placedProfile
}

type placedProfile struct {
	path    string
	profile *Profile
}

// NewCorpus takes statistics that no longer change.
func NewCorpus(stats Stats) *Corpus { return &Corpus{Stats: stats} }

func (c *Corpus) rarity(term string) float64 {
	known, isKnown := c.rarities.Load(term)
	if !isKnown {
		known = rarity(term, c.Frequency(term), c.Functions())
		c.rarities.Store(term, known)
	}
	return known.(float64)
}

// side has links to no other function yet.
func (c *Corpus) side(of Function, facts []fact) side {
	s := bareSide(of)
	s.around = placeTerms(of)
	s.isShared = isSharedPath(of.Path)
	s.links = make([]link, len(facts))
	for i, f := range facts {
		r := c.rarity(f.term)
		s.links[i] = link{fact: f, rarity: r, weight: r * f.places.weight()}
	}
	return s
}

// candidateSide has links that the caller must not change.
func (c *Corpus) candidateSide(of Function) side {
	key := placedProfile{of.Path, of.Profile}
	known, isKnown := c.candidates.Load(key)
	if !isKnown {
		known = c.side(of, withFileName(of))
		c.candidates.Store(key, known)
	}
	return known.(side)
}
