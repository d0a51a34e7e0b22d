package glob

import (
	"hash/crc32"
	"strings"
)

// Area is a rough picture of where some patterns lie. It tells most lists that cannot meet without a look at their patterns.
type Area struct {
	// at has a bit for the deepest path that holds all matches of a pattern, and within also one for each folder above that.
	at, within bitSet
}

type bitSet [4]uint64

func (s *bitSet) add(path string) {
	bit := crc32.ChecksumIEEE([]byte(path)) % 256
	s[bit/64] |= 1 << (bit % 64)
}

func (s *bitSet) meets(other *bitSet) bool {
	return s[0]&other[0]|s[1]&other[1]|s[2]&other[2]|s[3]&other[3] != 0
}

// Add widens the area by a pattern.
func (a *Area) Add(p *Pattern) {
	place := p.Text
	if wild := strings.IndexAny(place, "*?{}"); wild >= 0 {
		place = place[:wild]
	}
	if !p.literal || place != p.Text {
		place = place[:max(0, strings.LastIndexByte(place, '/'))]
	}
	place = strings.ToLower(place)
	a.at.add(place)
	a.within.add(place)
	a.within.add("")
	for i := range len(place) {
		if place[i] == '/' {
			a.within.add(place[:i])
		}
	}
}

// MayMeet is false only if no path, in any case, matches a pattern of each area.
func (a *Area) MayMeet(other *Area) bool {
	return a.at.meets(&other.within) || other.at.meets(&a.within)
}
