package client

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func FuzzLinesBackward(f *testing.F) {
	f.Add("\uFEFFa\n\nb\r\nc")
	name := filepath.Join(f.TempDir(), "transcript")
	f.Fuzz(func(t *testing.T, content string) {
		file, err := os.Create(name)
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		if _, err := file.WriteString(content); err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, line := range linesBackward(file, 0, int64(len(content))) {
			if len(line) > 0 {
				got = slices.Insert(got, 0, string(line))
			}
		}
		if want := strings.FieldsFunc(strings.TrimPrefix(content, "\uFEFF"), func(r rune) bool { return r == '\n' }); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}
