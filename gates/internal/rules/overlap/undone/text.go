package undone

import (
	"bytes"
	"hash/fnv"
	"math/bits"

	"gitgm/gitops/textfile"
)

// text is a file as two bags. Indentation, line endings and blank lines make no difference.
type text struct {
	lines bag
	// joints are the pairs of lines that follow each other. They tell lines that were taken out, whose
	// neighbours meet again, from lines that were edited, and they give a line as common as "}" a place.
	joints bag
}

// bag counts things by their hash.
type bag map[uint64]int

// joint is the hash of two lines in this order. Hashes are cached, so they are the same in every process.
func joint(first, second uint64) uint64 { return bits.RotateLeft64(first, 17) ^ second }

func hashOf(content []byte) uint64 {
	hasher := fnv.New64a()
	hasher.Write(content)
	return hasher.Sum64()
}

func readText(content []byte) text {
	count := bytes.Count(content, []byte("\n"))
	read := text{lines: make(bag, count), joints: make(bag, count)}
	var previous uint64
	for line := range bytes.Lines(textfile.UTF8(content)) {
		line = bytes.TrimSpace(line)
		if len(line) == 0 {
			continue
		}
		hash := hashOf(line)
		read.lines[hash]++
		read.joints[joint(previous, hash)]++
		previous = hash
	}
	if previous != 0 {
		read.joints[joint(previous, 0)]++
	}
	return read
}

// without is what a bag has more of than another.
func (b bag) without(other bag) bag {
	rest := bag{}
	for hash, count := range b {
		if count > other[hash] {
			rest[hash] = count - other[hash]
		}
	}
	return rest
}

// common is what two bags both have.
func (b bag) common(other bag) bag { return b.without(b.without(other)) }

// shared counts what two bags both have.
func (b bag) shared(other bag) int {
	total := 0
	for hash, count := range b {
		total += min(count, other[hash])
	}
	return total
}

func (b bag) size() int { return b.shared(b) }

func (b bag) add(other bag) {
	for hash, count := range other {
		b[hash] += count
	}
}

func distance(a, b text) int {
	return a.joints.size() + b.joints.size() - 2*a.joints.shared(b.joints)
}

// share is the part of a bag that another has too. Of an empty bag, that is all.
func share(of, in bag) float64 {
	if len(of) == 0 {
		return 1
	}
	return float64(of.shared(in)) / float64(of.size())
}
