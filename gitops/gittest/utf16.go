package gittest

import "unicode/utf16"

// UTF16 returns text as Windows saves it: little-endian, after a byte order mark.
// It does not use the product's encoder, so that tests can check that one.
func UTF16(text string) string {
	encoded := []byte{0xFF, 0xFE}
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
}
