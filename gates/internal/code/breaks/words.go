package breaks

import (
	"encoding/binary"
	"iter"
	"slices"
	"sort"
	"strings"
	"unicode/utf8"
)

// hashSet is a sorted list of the hashes of words. It is a string, so that a cache loads it in one piece.
// Two words with one hash only make a file a suspect for nothing.
type hashSet string

const hashSize = 4

// hashOf is FNV-1a. The standard library's allocates for each word.
func hashOf(word string) uint32 {
	hash := uint32(2166136261)
	for i := range len(word) {
		hash = (hash ^ uint32(word[i])) * 16777619
	}
	return hash
}

func newHashSet(hashes []uint32) hashSet {
	slices.Sort(hashes)
	var set []byte
	for _, hash := range slices.Compact(hashes) {
		set = binary.BigEndian.AppendUint32(set, hash)
	}
	return hashSet(set)
}

func (s hashSet) size() int { return len(s) / hashSize }

func (s hashSet) at(i int) uint32 {
	return binary.BigEndian.Uint32([]byte(s[i*hashSize : (i+1)*hashSize]))
}

func (s hashSet) has(hash uint32) bool {
	i := sort.Search(s.size(), func(i int) bool { return s.at(i) >= hash })
	return i < s.size() && s.at(i) == hash
}

func (s hashSet) list() []uint32 {
	hashes := make([]uint32, s.size())
	for i := range hashes {
		hashes[i] = s.at(i)
	}
	return hashes
}

// common lists the hashes that both sets hold.
func (s hashSet) common(other hashSet) []uint32 {
	if len(s) > len(other) {
		return other.common(s)
	}
	var both []uint32
	for i := range s.size() {
		if other.has(s.at(i)) {
			both = append(both, s.at(i))
		}
	}
	return both
}

// meets reports whether the sets have a hash in common.
func (s hashSet) meets(other hashSet) bool { return len(s.common(other)) > 0 }

// wordsOf yields each run of letters, digits and underscores. Those in strings count, for the sake of imports' paths.
func wordsOf(text string) iter.Seq[string] {
	return strings.FieldsFuncSeq(text, func(r rune) bool {
		isLetter := r|0x20 >= 'a' && r|0x20 <= 'z' || r >= utf8.RuneSelf
		isDigit := r >= '0' && r <= '9'
		return !isLetter && !isDigit && r != '_'
	})
}

func appendWords(hashes []uint32, texts ...string) []uint32 {
	for _, text := range texts {
		for word := range wordsOf(text) {
			hashes = append(hashes, hashOf(word))
		}
	}
	return hashes
}

// changedLines lists the lines that stand more often after than before, and those that stand less often, whatever their indent.
// It is no diff: a line that only moves is in neither list.
func changedLines(before, after string) (added, removed []string) {
	counts := map[string]int{}
	for line := range strings.Lines(before) {
		counts[strings.TrimSpace(line)]--
	}
	for line := range strings.Lines(after) {
		counts[strings.TrimSpace(line)]++
	}
	for line, count := range counts {
		if count > 0 {
			added = append(added, line)
		} else if count < 0 {
			removed = append(removed, line)
		}
	}
	return added, removed
}
