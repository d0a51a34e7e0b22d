// Package alnum says what words are made of, in any script.
package alnum

import "unicode"

// Is reports whether r is a letter or a digit.
func Is(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// IsNot reports whether r stands between words. It suits strings.FieldsFunc.
func IsNot(r rune) bool { return !Is(r) }
