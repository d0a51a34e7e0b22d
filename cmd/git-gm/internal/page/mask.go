package page

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"gitgm/gates/secret"
)

// maskedLines masks the whole file at once, since a secret may be known only by the line above it.
func maskedLines(path string, content []byte) []string {
	return splitLines([]byte(secret.RedactFile(path, string(content))))
}

// maskedJSON masks every string: an item, a finding or an old event may quote a secret too.
func maskedJSON(data []byte) ([]byte, error) {
	var masked []byte
	var copied int64
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	for {
		start := decoder.InputOffset()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return append(masked, data[copied:]...), nil
		}
		if err != nil {
			return nil, err
		}
		text, isString := token.(string)
		if !isString {
			continue
		}
		redacted := secret.Redact(text)
		if redacted == text {
			continue
		}
		quoted, err := json.Marshal(redacted)
		if err != nil {
			return nil, err
		}
		// A comma or a colon comes before the string.
		start += int64(bytes.IndexByte(data[start:], '"'))
		masked = append(masked, data[copied:start]...)
		masked = append(masked, quoted...)
		copied = decoder.InputOffset()
	}
}
