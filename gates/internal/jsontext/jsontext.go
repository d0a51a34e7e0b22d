// Package jsontext writes JSON that people read too, so <, > and & stay as they are.
package jsontext

import (
	"bytes"
	"encoding/json"
)

// Marshal encodes a value with no closing line break. With no indent it is one line.
func Marshal(value any, indent string) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	err := encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes()), err
}

// MapStrings rewrites every string in well-formed JSON, and keeps the rest as it is.
func MapStrings(text []byte, change func(string) string) []byte {
	var out []byte
	for {
		start := bytes.IndexByte(text, '"')
		if start < 0 {
			return append(out, text...)
		}
		var value string
		decoder := json.NewDecoder(bytes.NewReader(text[start:]))
		_ = decoder.Decode(&value)
		quoted, _ := Marshal(change(value), "")
		out = append(append(out, text[:start]...), quoted...)
		text = text[start+int(decoder.InputOffset()):]
	}
}
