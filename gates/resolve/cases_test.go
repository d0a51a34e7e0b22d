package resolve

import (
	"errors"
	"maps"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

type testCase struct {
	name, path string
	texts      versions[string]
	want       string
}

func readCases(t testing.TB, file string) []testCase {
	archive, err := txtar.ParseFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var cases []testCase
	for _, f := range archive.Files {
		with := func(marks string) string {
			var text strings.Builder
			for line := range strings.Lines(string(f.Data)) {
				if line == "\n" {
					text.WriteString(line)
				} else if strings.Contains(marks, line[:1]) {
					text.WriteString(line[1:])
				}
			}
			return text.String()
		}
		path, _, _ := strings.Cut(f.Name, ":")
		cases = append(cases, testCase{f.Name, path, versions[string]{with(" -"), with(" <(="), with(" >)=")}, with(" <>+=")})
	}
	return cases
}

func turned(v versions[string]) versions[string] { return versions[string]{v.base, v.theirs, v.ours} }

// wordCounts is what stays the same when entries are put in another order.
func wordCounts(text string) map[string]int {
	counts := map[string]int{}
	for _, w := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n\uFEFF,()[]{}", r) }) {
		counts[w]++
	}
	return counts
}

func TestKept(t *testing.T) {
	savedAs := map[string]func(string) string{
		"LF":              func(text string) string { return text },
		"CRLF":            func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"BOM":             func(text string) string { return "\uFEFF" + text },
		"no last newline": func(text string) string { return strings.TrimSuffix(text, "\n") },
	}
	for _, c := range readCases(t, "testdata/kept.txtar") {
		t.Run(c.name, func(t *testing.T) {
			for form, save := range savedAs {
				got, err := keepBoth(c.path, each(c.texts, save))
				if err != nil || got != save(c.want) {
					t.Fatalf("with %s: %v\n%s\nwant:\n%s", form, err, got, save(c.want))
				}
			}
			got, err := keepBoth(c.path, turned(c.texts))
			if err != nil || !maps.Equal(wordCounts(got), wordCounts(c.want)) || strings.Count(got, "\n") != strings.Count(c.want, "\n") {
				t.Errorf("with the sides changed over: %v\n%s", err, got)
			}
		})
	}
}

func TestLeft(t *testing.T) {
	reasons := map[string]error{
		"unreadable": errUnreadable, "created": errCreated, "edited": errEdited, "order": errOrdered,
		"name": errSameName, "alike": errAlike, "unsound": errUnsound,
	}
	for _, c := range readCases(t, "testdata/left.txtar") {
		t.Run(c.name, func(t *testing.T) {
			want := reasons[c.name[strings.LastIndexByte(c.name, ' ')+1:]]
			for _, texts := range []versions[string]{c.texts, turned(c.texts)} {
				got, err := keepBoth(c.path, texts)
				if err == nil || !errors.Is(err, want) {
					t.Errorf("got %v, want %v\n%s", err, want, got)
				}
			}
		})
	}
}

func TestLeftForItsBytes(t *testing.T) {
	for name, added := range map[string]string{"mixed line ends": "- b\r\n", "a NUL": "- b\x00\n"} {
		_, err := keepBoth("CHANGELOG.md", versions[string]{"- a\n", "- a\n" + added, "- a\n- c\n"})
		if !errors.Is(err, errUnreadable) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// Whatever is resolved has each letter of both sides, and none more often than the two together add it.
func FuzzKeepBoth(f *testing.F) {
	for _, file := range []string{"testdata/kept.txtar", "testdata/left.txtar"} {
		for _, c := range readCases(f, file) {
			f.Add(c.path, c.texts.base, c.texts.ours, c.texts.theirs)
		}
	}
	f.Fuzz(func(t *testing.T, path, base, ours, theirs string) {
		texts := versions[string]{base, ours, theirs}
		merged, err := keepBoth(path, texts)
		if err != nil {
			return
		}
		counts := each(texts, letterCounts)
		got := letterCounts(merged)
		for letter := range got {
			least := max(counts.ours[letter], counts.theirs[letter])
			most := counts.ours[letter] + counts.theirs[letter] - counts.base[letter]
			if got[letter] < least || got[letter] > most {
				t.Fatalf("%q occurs %d times, and not %d to %d, in\n%s", rune(letter), got[letter], least, most, merged)
			}
		}
		mustParse(t, path, merged)
	})
}

func letterCounts(text string) (counts [128]int) {
	for _, b := range []byte(text) {
		if b >= '0' && b <= '9' || b|0x20 >= 'a' && b|0x20 <= 'z' {
			counts[b]++
		}
	}
	return counts
}
