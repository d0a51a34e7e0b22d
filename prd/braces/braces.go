// Package braces writes out the choices of a glob such as *.{ts,js}, for the plan and for the settings.
//
// No library fits. doublestar expands braces only while it matches, which costs exponential time between
// stars, and a shell's expansion reads {a} and {1..3} otherwise than a glob does.
package braces

import (
	"errors"
	"fmt"
)

// MaxChoices keeps matching a pattern cheap.
const MaxChoices = 256

// The errors of [Expand]. Each completes a sentence about the pattern.
var (
	ErrUnpaired = errors.New("its braces do not pair up")
	ErrTooMany  = fmt.Errorf("its braces give more than %d choices", MaxChoices)
)

// Syntax says which braces in a pattern are only characters.
type Syntax int

const (
	// NoEscapes takes every brace as one. Square brackets and backslashes mean nothing.
	NoEscapes Syntax = iota
	// Escapes leaves a brace alone after a backslash, or in square brackets.
	Escapes
)

// Expand returns the patterns without braces that a pattern stands for.
func Expand(pattern string, syntax Syntax) ([]string, error) {
	var choices []string
	for pending := []string{pattern}; len(pending) > 0; {
		text := pending[0]
		pending = pending[1:]
		marks, err := firstBraces(text, syntax)
		if err != nil {
			return nil, err
		}
		if marks == nil {
			choices = append(choices, text)
			continue
		}
		before := text[:marks[0]]
		after := text[marks[len(marks)-1]+1:]
		if len(choices)+len(pending)+len(marks)-1 > MaxChoices {
			return nil, ErrTooMany
		}
		for i := 1; i < len(marks); i++ {
			pending = append(pending, before+text[marks[i-1]+1:marks[i]]+after)
		}
	}
	return choices, nil
}

// firstBraces returns the offsets of the first opening brace, its own commas and its closing one, or nil.
func firstBraces(pattern string, syntax Syntax) (marks []int, err error) {
	depth := 0
	inClass := false
	for i := 0; i < len(pattern); i++ {
		switch char := pattern[i]; {
		case syntax == Escapes && char == '\\':
			i++
		case syntax == Escapes && (inClass || char == '['):
			inClass = char != ']'
		case char == '{':
			depth++
			if depth == 1 {
				marks = append(marks, i)
			}
		case char == ',' && depth == 1:
			marks = append(marks, i)
		case char == '}' && depth == 0:
			return nil, ErrUnpaired
		case char == '}':
			depth--
			if depth == 0 {
				return append(marks, i), nil
			}
		}
	}
	if depth > 0 {
		return nil, ErrUnpaired
	}
	return nil, nil
}
