package data

import (
	"hash/fnv"
	"slices"
	"strings"
)

// node is a value of any format.
type node struct {
	kind kind
	// key is set for a member of a mapping.
	key string
	// line is that of the key, if there is one.
	line int
	// text is a scalar's, without quotes and escapes.
	text     string
	children []*node
}

type kind int

const (
	word     kind = iota // a string
	constant             // a number, a date, a truth value or null
	dangling             // a YAML alias with no anchor above it
	mapping
	list
	stream // entries that may repeat, such as the documents or the lines of one file
)

// deepest bounds how far values are followed into each other.
const deepest = 64

func (n *node) add(child *node) *node {
	n.children = append(n.children, child)
	return child
}

// member returns nil if there is no such key, or no mapping.
func (n *node) member(key string) *node {
	if n == nil || n.kind != mapping {
		return nil
	}
	for _, child := range n.children {
		if child.key == key {
			return child
		}
	}
	return nil
}

// scalar returns the text of a member, or "" if that is absent or no scalar.
func (n *node) scalar(key string) string {
	if member := n.member(key); member != nil {
		return member.text
	}
	return ""
}

// digest is equal for equal values, whatever the order of a mapping's keys.
func (n *node) digest() uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(n.key + "\x00" + n.text))
	sum := hash.Sum64()
	for _, child := range n.children {
		if n.kind != mapping {
			sum *= 31
		}
		sum += child.digest()
	}
	return sum * (sum>>32 | 1) // so that the sums of two levels do not mix
}

// lineStarts holds the offset of each line of a text.
type lineStarts []int

func lineStartsOf(text string) lineStarts {
	var starts lineStarts
	offset := 0
	for line := range strings.Lines(text) {
		starts = append(starts, offset)
		offset += len(line)
	}
	return starts
}

func (s lineStarts) lineAt(offset int) int {
	line, _ := slices.BinarySearch(s, offset+1)
	return line
}
