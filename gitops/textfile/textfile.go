// Package textfile is the one place where bytes become text. A byte order mark
// says whether they are UTF-8 or UTF-16, and with none they are UTF-8. Nothing is guessed.
//
// Decode is for a file whose every word counts, such as a plan, and refuses what it cannot read.
// UTF8 and NewReader are for files that are only searched, such as source code, and refuse nothing.
package textfile

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"gitgm/gitops/shellword"
	"gitgm/gitops/store"
)

func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }

// UTF8 returns content without its byte order mark, and converted if that names UTF-16. Any other bytes stay as they are.
func UTF8(content []byte) []byte {
	text, _, _ := transform.Bytes(decoder(), content) // it replaces broken UTF-16, and never fails
	return text
}

// NewReader is UTF8 for a stream.
func NewReader(content io.Reader) io.Reader { return transform.NewReader(content, decoder()) }

// WithoutMark takes off UTF-8's byte order mark, and converts nothing. It is for what
// must be UTF-8 whatever it starts with: one line of a file, or a file that git reads too.
func WithoutMark[T string | []byte](text T) T {
	const mark = "\uFEFF"
	if len(text) >= len(mark) && string(text[:len(mark)]) == mark {
		return text[len(mark):]
	}
	return text
}

// Decode returns a file's text, and the encoding that gives the same bytes back. Its error is an *Error.
func Decode(content []byte) (string, Encoding, error) {
	text := UTF8(content)
	if at := bytes.IndexByte(text, 0); at >= 0 {
		return "", Encoding{}, errorAt(text, at, "a NUL byte")
	}
	if !utf8.Valid(text) {
		_, valid, _ := transform.Bytes(encoding.UTF8Validator, text) // it fails, and tells where
		return "", Encoding{}, errorAt(text, valid, fmt.Sprintf("the byte 0x%02X", text[valid]))
	}
	decoded := string(text)
	if bytes.Equal(text, content) {
		return decoded, Encoding{}, nil // the usual case, with no further copy
	}
	for _, saved := range encodings {
		if bytes.Equal(saved.Encode(decoded), content) {
			return decoded, saved, nil
		}
	}
	return "", Encoding{}, errorAt(text, max(0, bytes.IndexRune(text, utf8.RuneError)), "half of a UTF-16 character")
}

// Encoding is the way that a file was saved. The zero value is UTF-8 with no byte order mark.
type Encoding struct{ marked encoding.Encoding }

var encodings = []Encoding{
	{unicode.UTF8BOM},
	{unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)},
	{unicode.UTF16(unicode.BigEndian, unicode.UseBOM)},
}

// Encode returns the bytes to save for a text.
func (e Encoding) Encode(text string) []byte {
	if e.marked == nil {
		return []byte(text)
	}
	content, _ := e.marked.NewEncoder().Bytes([]byte(text)) // Unicode's encodings hold every character
	return content
}

// Error says where a file stops being text that can be read.
type Error struct {
	Line int
	// Found is what stands there, such as "the byte 0xE9".
	Found string
}

func errorAt(text []byte, offset int, found string) *Error {
	return &Error{Line: 1 + bytes.Count(text[:offset], []byte("\n")), Found: found}
}

func (e *Error) Error() string {
	return "the file holds " + e.Found + ", so it is not text in UTF-8, or in UTF-16 with a byte order mark"
}

// Explain is the cause and the way out, for the file at this path from the worktree's root.
// The command leaves the encoding for the user to fill in, since a wrong one would garble the text.
func (e *Error) Explain(file string) string {
	old := shellword.Quote(file)
	if strings.HasPrefix(file, "-") {
		old = "./" + old
	}
	return fmt.Sprintf("%s: save it as UTF-8, or put its encoding, such as WINDOWS-1252, CP932, UTF-16LE or UTF-32, "+
		"in this command: iconv -f ENCODING -t UTF-8 %[2]s > %[2]s%[3]s && mv %[2]s%[3]s %[2]s", e, old, store.DraftSuffix)
}
