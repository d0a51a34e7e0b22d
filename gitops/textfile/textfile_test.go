package textfile_test

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"gitgm/gitops/textfile"
)

func TestDecodeAndEncode(t *testing.T) {
	for content, want := range map[string]string{
		"": "", "\xef\xbb\xbf": "", "\xff\xfe": "", "é\r\n": "é\r\n", "\xef\xbb\xbfé": "é",
		"\xff\xfe\xe9\x00\x3d\xd8\x00\xde": "é😀", "\xfe\xff\x00\xe9\xff\xfd": "é\ufffd",
	} {
		text, saved, err := textfile.Decode([]byte(content))
		if err != nil || text != want || string(saved.Encode(text)) != content {
			t.Errorf("%q is read as %q, and saved as %q: %v", content, text, saved.Encode(text), err)
		}
	}
}

func TestDecodeRefuses(t *testing.T) {
	for content, want := range map[string]textfile.Error{
		"a\ncaf\xe9\n":                       {Line: 2, Found: "the byte 0xE9"},
		"\xef\xbb\xbfa\n\n\xc3":              {Line: 3, Found: "the byte 0xC3"},
		"a\x00\n\x00":                        {Line: 1, Found: "a NUL byte"},
		"\xff\xfe\x00\x00a\x00\x00\x00":      {Line: 1, Found: "a NUL byte"},
		"\xff\xfea\x00\n\x00\x3d\xd8a\x00":   {Line: 2, Found: "half of a UTF-16 character"},
		"\xff\xfea\x00\n\x00b\x00\n\x00\x41": {Line: 3, Found: "half of a UTF-16 character"},
	} {
		_, _, err := textfile.Decode([]byte(content))
		if got, ok := errors.AsType[*textfile.Error](err); !ok || *got != want {
			t.Errorf("%q gives %#v, want %+v", content, err, want)
		}
	}
}

func TestStrayBytesStay(t *testing.T) {
	const text = "// caf\xe9\n\x00\xff"
	for _, mark := range []string{"", "\uFEFF"} {
		streamed, err := io.ReadAll(textfile.NewReader(iotest.OneByteReader(strings.NewReader(mark + text))))
		results := []string{string(streamed), string(textfile.UTF8([]byte(mark + text))), textfile.WithoutMark(mark + text)}
		for _, got := range results {
			if got != text || err != nil {
				t.Errorf("got %q: %v", got, err)
			}
		}
	}
}

func FuzzNothingIsGarbled(f *testing.F) {
	f.Add([]byte("\xff\xfea\x00"))
	f.Add([]byte("\xef\xbb\xbf\xef\xbb\xbfa"))
	f.Fuzz(func(t *testing.T, content []byte) {
		text, saved, err := textfile.Decode(content)
		if err == nil && !bytes.Equal(saved.Encode(text), content) {
			t.Errorf("%q is saved as %q", content, saved.Encode(text))
		}
	})
}
