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
