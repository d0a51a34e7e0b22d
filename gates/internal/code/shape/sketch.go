// Package shape tells whether one function is a copy of another: the same
// tokens, but for the names of variables, the layout and a few statements.
//
// An index stores each function's [Sketch] and posts its [Sketch.Marks], which
// finds the few functions worth reading again for [Compare] to decide.
package shape

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"gitgm/gates/internal/code/source"
)

// Version changes whenever a stored Sketch or its marks would differ.
const Version = 2

const (
	gramSize  = 4    // tokens
	markCount = 16   // grams posted for one function
	maxTokens = 3000 // a longer function is known by its head
)

// Sketch is a function's body with one byte a token, and the same byte for all variables.
type Sketch []byte

// SketchOf draws a function's sketch.
func SketchOf(fn *source.Function) Sketch {
	sketch := make(Sketch, 0, min(len(fn.Body), maxTokens))
	for i, token := range fn.Body[:cap(sketch)] {
		switch {
		case isLayout(fn.Body, i):
		case token.Kind == source.Identifier && !isSelected(fn.Body, i) && source.TextAt(fn.Body, i+1) != "(":
			sketch = append(sketch, 0)
		default:
			sketch = append(sketch, byteOf(plainText(token)))
		}
	}
	return sketch
}

func byteOf(text string) byte {
	var sum uint32
	for i := range min(len(text), 32) {
		sum = (sum ^ uint32(text[i])) * 0x9E3779B1
	}
	return byte(1 + (sum>>8)%255)
}

// Grams hashes every run of a few tokens, and returns each value once, in rising order.
func (s Sketch) Grams() []uint32 {
	grams := make([]uint32, 0, len(s))
	for i := 0; i+gramSize <= len(s); i++ {
		grams = append(grams, s.gram(i))
	}
	slices.Sort(grams)
	return slices.Compact(grams)
}

func (s Sketch) gram(i int) uint32 {
	mixed := (binary.LittleEndian.Uint32(s[i:]) + 1) * 0x9E3779B1
	return (mixed ^ mixed>>15) * 0x85EBCA6B
}

// Marks are the lowest Grams: a fair sample, of which a copy keeps most.
func (s Sketch) Marks() []uint32 {
	marks := make([]uint32, 0, markCount+1)
	for i := 0; i+gramSize <= len(s); i++ {
		gram := s.gram(i)
		if len(marks) == markCount && gram >= marks[markCount-1] {
			continue
		}
		if at, found := slices.BinarySearch(marks, gram); !found {
			marks = slices.Insert(marks, at, gram)
			marks = marks[:min(len(marks), markCount)]
		}
	}
	return marks
}

// Fits reports whether a sketch of this length could be a copy's.
func (s Sketch) Fits(length int) bool {
	return likeness(min(len(s), length), len(s), length) >= minLikeness
}

// Screen returns a quick test of other sketches. It gives the share of tokens that the two
// have in the same order, or 0 where that is too little for a copy.
func (s Sketch) Screen() func(other Sketch) float64 {
	common := s.Common()
	return func(other Sketch) float64 {
		if !s.Fits(len(other)) {
			return 0
		}
		if share := likeness(common(other), len(s), len(other)); share >= minLikeness {
			return share
		}
		return 0
	}
}

// Common returns a count of the tokens that another sketch has in the same order.
func (s Sketch) Common() func(other Sketch) int {
	words := (len(s) + 63) / 64
	places := make([]uint64, 256*words)
	for i, b := range s {
		places[int(b)*words+i/64] |= 1 << (i % 64)
	}
	row := make([]uint64, words)
	return func(other Sketch) int {
		// The longest common subsequence, 64 cells at a time: each zero bit of the row is a token in common.
		for w := range row {
			row[w] = ^uint64(0)
		}
		for _, b := range other {
			var sum, carry uint64
			for w, match := range places[int(b)*words:][:words] {
				sum, carry = bits.Add64(row[w], row[w]&match, carry)
				row[w] = sum | row[w]&^match
			}
		}
		common := 0
		for _, cells := range row {
			common += bits.OnesCount64(^cells)
		}
		return common
	}
}

func likeness(common, a, b int) float64 { return 2 * float64(common) / float64(max(a+b, 1)) }
