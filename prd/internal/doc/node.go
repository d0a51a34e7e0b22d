// Package doc reads and edits the file formats that plans are written in: JSON,
// YAML and checklists. It knows their syntax, and nothing of what an item means.
package doc

import (
	"fmt"
	"strings"

	"gitgm/gitops/jsonc"
)

// Limits on one file.
const (
	MaxBytes = 16 << 20
	MaxDepth = jsonc.MaxDepth
	// MaxAliased is how many values YAML aliases may add to a file.
	MaxAliased = 100_000
)

// Kind is the shape of a value.
type Kind int

// The shapes. Numbers and booleans are scalars, kept as written.
const (
	Null Kind = iota
	Scalar
	List
	Map
)

// Node is a value, and the place where it was written.
type Node struct {
	Kind   Kind
	Text   string  // of a Scalar
	Keys   []*Node // of a Map
	Values []*Node // of a List or a Map

	Line       int
	Column     int  // YAML only, from 1
	Flow       bool // YAML only: written in brackets or braces
	Start, End int  // JSON only: byte offsets
}

// Error says where and why a file cannot be read.
type Error struct {
	Line  int
	Cause string
	// Limit is set when the file is refused for its size, not its syntax.
	Limit bool
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Cause) }

func tooDeep(line int) *Error {
	return &Error{Line: line, Cause: fmt.Sprintf("values are nested more than %d deep", MaxDepth), Limit: true}
}

// Fold makes the spellings of a key or a status equal: blockedBy, blocked_by
// and "Blocked By" all give blockedby.
func Fold(key string) string {
	return strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(strings.TrimSpace(key)))
}

// foldsTo spares most keys the folding, since a large export has a million to compare.
func foldsTo(text, folded string) bool {
	startsInLowerCase := text != "" && 'a' <= text[0] && text[0] <= 'z'
	if startsInLowerCase && !strings.HasPrefix(folded, text[:1]) {
		return false
	}
	return Fold(text) == folded
}

// Index returns the position of the first of the folded keys that a map has, or
// -1. Of a repeated key, the last counts.
func (n *Node) Index(keys ...string) int {
	if n == nil {
		return -1
	}
	for _, key := range keys {
		for i := len(n.Keys) - 1; i >= 0; i-- {
			if foldsTo(n.Keys[i].Text, key) {
				return i
			}
		}
	}
	return -1
}

// Get returns the value at Index, or nil.
func (n *Node) Get(keys ...string) *Node {
	if i := n.Index(keys...); i >= 0 {
		return n.Values[i]
	}
	return nil
}

// String returns a value as prose. YAML takes a sentence with a colon in it for
// a map; here it is a sentence again.
func (n *Node) String() string {
	if n == nil {
		return ""
	}
	if n.Kind == Scalar {
		return strings.TrimSpace(n.Text)
	}
	parts := make([]string, len(n.Values))
	for i, value := range n.Values {
		parts[i] = value.String()
		if n.Kind == Map {
			parts[i] = n.Keys[i].Text + ": " + parts[i]
		}
	}
	return strings.Join(parts, "\n")
}

// Elements returns a list's values, or a lone value as a list of one.
func (n *Node) Elements() []*Node {
	switch {
	case n == nil || n.Kind == Null:
		return nil
	case n.Kind == List:
		return n.Values
	}
	return []*Node{n}
}

// Strings returns the Elements as prose, without the empty ones.
func (n *Node) Strings() []string {
	var texts []string
	for _, element := range n.Elements() {
		if text := element.String(); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

func (n *Node) put(key, value *Node) {
	n.Keys = append(n.Keys, key)
	n.Values = append(n.Values, value)
}

func scalar(text string, line int) *Node { return &Node{Kind: Scalar, Text: text, Line: line} }
