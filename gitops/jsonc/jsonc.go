// Package jsonc reads JSON that may have comments and trailing commas.
package jsonc

import (
	"fmt"
	"iter"
	"strings"
	"text/scanner"
	"unicode"
	"unicode/utf8"

	"github.com/tailscale/hujson"
)

// MaxDepth bounds how deep values nest. hujson has no limit, and running out of stack ends the process.
const MaxDepth = 64

// TooDeepError names the line on which values pass MaxDepth.
type TooDeepError struct{ Line int }

func (e *TooDeepError) Error() string {
	return fmt.Sprintf("line %d: values are nested more than %d deep", e.Line, MaxDepth)
}

// Parse keeps every byte, so that the value can be edited and written back.
func Parse(text string) (hujson.Value, error) {
	if err := refuseDeep(text); err != nil {
		return hujson.Value{}, err
	}
	return hujson.Parse([]byte(text))
}

func refuseDeep(text string) error {
	if strings.Count(text, "[")+strings.Count(text, "{") <= MaxDepth {
		return nil
	}
	depth := 0
	for offset, token := range Tokens(text) {
		switch token {
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
		if depth > MaxDepth {
			return &TooDeepError{Line: strings.Count(text[:offset], "\n") + 1}
		}
	}
	return nil
}

// PlainSpaces puts spaces in place of what JSON forbids and editors leave: a no-break space in an indent,
// a tab in a string. Offsets hold. It adds a line end, which closes a last comment.
func PlainSpaces(text string) string {
	data := []byte(text + "\n")
	for i, r := range text {
		isControl := r < ' ' && r != '\n'
		if isControl || r >= utf8.RuneSelf && unicode.IsSpace(r) {
			copy(data[i:], strings.Repeat(" ", utf8.RuneLen(r)))
		}
	}
	return string(data)
}

// Tokens yields each string and each other character of a text, valid or not, with its offset.
// It passes over white space and comments, which are written as Go's are.
func Tokens(text string) iter.Seq2[int, rune] {
	return func(yield func(int, rune) bool) {
		var s scanner.Scanner
		s.Init(strings.NewReader(text))
		s.Mode = scanner.ScanStrings | scanner.ScanComments | scanner.SkipComments
		s.Error = func(*scanner.Scanner, string) {} // faults are hujson's to report
		for token := s.Scan(); token != scanner.EOF; token = s.Scan() {
			if !unicode.IsSpace(token) && !yield(s.Offset, token) {
				return
			}
		}
	}
}
