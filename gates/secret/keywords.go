package secret

import (
	"slices"
	"strings"
)

// keywordIndex finds many keywords in one pass, and costs next to nothing to build.
// A keyword is in lower case, and has at least two characters.
type keywordIndex[T any] struct {
	// bucketOf goes by a keyword's first two bytes. Bucket 0 is empty.
	bucketOf [1 << 16]uint16
	buckets  [][]keyword[T]
}

type keyword[T any] struct {
	text  string
	value T
}

func newKeywordIndex[T any]() *keywordIndex[T] {
	return &keywordIndex[T]{buckets: make([][]keyword[T], 1)}
}

func firstTwo(text string) uint16 { return uint16(text[0])<<8 | uint16(text[1]) }

func (x *keywordIndex[T]) add(value T, keywords ...string) {
	for _, text := range keywords {
		bucket := &x.bucketOf[firstTwo(text)]
		if *bucket == 0 {
			*bucket = uint16(len(x.buckets))
			x.buckets = append(x.buckets, nil)
		}
		x.buckets[*bucket] = append(x.buckets[*bucket], keyword[T]{text, value})
	}
}

func (x *keywordIndex[T]) each(lower string, visit func(at int, value T)) {
	for at := 0; at+1 < len(lower); at++ {
		for _, k := range x.buckets[x.bucketOf[firstTwo(lower[at:])]] {
			if strings.HasPrefix(lower[at:], k.text) {
				visit(at, k.value)
			}
		}
	}
}

// firstGroup returns the bounds of the first group that took part in a match, or else of the match.
func firstGroup(match []int) (start, end int) {
	for i := 2; i < len(match); i += 2 {
		if match[i] >= 0 {
			return match[i], match[i+1]
		}
	}
	return match[0], match[1]
}

func containsAny(text string, parts []string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

func hasAnySuffix(text string, suffixes []string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(text, suffix) })
}
