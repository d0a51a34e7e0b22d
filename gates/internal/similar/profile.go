// Package similar finds the functions that do the same job as a given one, in
// other words. It needs no model and touches no disk.
//
// An index stores each function's [Profile] and posts its [Profile.Terms]. A search has two
// stages: [Probes] says which posting lists to add up for a [Shortlist] of candidates,
// and [Rank] orders those with every signal and decides which are duplicates.
package similar

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"gitgm/gates/internal/source"
	"gitgm/gates/internal/words"
)

// Version changes whenever a stored Profile or its terms would differ.
const Version = 1

// Profile is a summary of what one function does. It does not depend on the file's path.
type Profile struct {
	terms []Term
}

// Term is an entry for the inverted index. A term that starts with a letter or a digit
// is a word in the form of words.Canonical; the others serve only this package.
type Term struct {
	Text   string
	Weight uint8 // from 1; already scaled by the function's length
}

// Describe summarizes a function of a file. It is safe for concurrent use.
func Describe(file *source.File, fn *source.Function) Profile {
	counts := map[string]float64{}
	add := func(text string, weight float64) {
		words.EachTerm(text, func(_, term string) { counts[term] += weight })
	}
	add(fn.Name, 6)
	add(fn.Owner, 1)
	add(fn.Doc, 2)
	for _, token := range fn.Body {
		if token.Kind == source.Identifier || token.Kind == source.String {
			add(token.Text, 1)
		}
	}
	var total float64
	var texts []string
	for text, count := range counts {
		total += count
		texts = append(texts, text)
	}
	slices.Sort(texts)
	var p Profile
	for _, text := range texts {
		p.terms = append(p.terms, Term{text, uint8(max(1, 255*math.Sqrt(counts[text]/total)))})
	}
	return p
}

// Terms lists what to post for the function, each term once.
func (p *Profile) Terms() []Term { return p.terms }

// AppendBinary appends the stored form of the profile. It never fails.
func (p *Profile) AppendBinary(b []byte) ([]byte, error) {
	for _, t := range p.terms {
		b = append(append(binary.AppendUvarint(b, uint64(len(t.Text))), t.Text...), t.Weight)
	}
	return b, nil
}

// UnmarshalBinary reads exactly what AppendBinary wrote, and keeps no reference to b.
func (p *Profile) UnmarshalBinary(b []byte) error {
	*p = Profile{}
	for len(b) > 0 {
		size, n := binary.Uvarint(b)
		if n <= 0 || size >= uint64(len(b)-n) {
			return errors.New("damaged function profile")
		}
		end := n + int(size)
		p.terms = append(p.terms, Term{string(b[n:end]), b[end]})
		b = b[end+1:]
	}
	return nil
}
