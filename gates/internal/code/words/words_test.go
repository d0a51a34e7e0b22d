package words

import (
	"slices"
	"strings"
	"testing"
)

func TestSplit(t *testing.T) {
	for text, want := range map[string]string{
		"parseHTTPServer":  "parse http server",
		"__max_line_len__": "max line len",
		"listURLs":         "list urls",
		"isIPv6Address":    "is ipv6 address",
		"sha256Sum":        "sha256 sum",
		"kebab-case, too!": "kebab case too",
		"größeÄndern":      "größe ändern",
		"\xffbad\xff":      "bad",
		"":                 "",
	} {
		if got := strings.Join(Split(text), " "); got != want {
			t.Errorf("Split(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestSpellingsOfOneThingAgree(t *testing.T) {
	for _, row := range [][]string{
		{"parseCfg", "parse_config", "parsing the configuration", "ParserConfigs"},
		{"makedirs", "mkdir", "make directories"},
		{"retry", "retries", "retried", "retrying"},
		{"validate", "validation", "validator", "validated"},
		{"stop", "stopped", "stopping"},
		{"str", "string", "strings"},
		{"filename", "fileName", "file names"},
	} {
		for _, other := range row[1:] {
			if want, got := Terms(row[0]), Terms(other); len(want) == 0 || !slices.Equal(got, want) {
				t.Errorf("%q gives %q, but %q gives %q", row[0], want, other, got)
			}
		}
	}
}

func TestWholeWordsAreNotCutUp(t *testing.T) {
	for _, word := range []string{"password", "format", "timeout", "readable", "record", "token"} {
		if got := Terms(word); len(got) != 1 {
			t.Errorf("Terms(%q) = %q", word, got)
		}
	}
}

func TestQuery(t *testing.T) {
	wants := Query("delete the folders, deleting")
	if len(wants) != 2 || wants[0].Word != "delete" || wants[1].Word != "folders" {
		t.Fatalf("got %v, want one entry for delete and one for folders", wants)
	}
	for i, term := range Terms("rmdir") {
		if !slices.Contains(wants[i].Terms, term) {
			t.Errorf("%q is not satisfied by %q", wants[i].Word, term)
		}
	}
	if got := Synonyms("folders"); !slices.Contains(got, "directory") || slices.Contains(got, "folder") {
		t.Errorf("Synonyms(folders) = %q", got)
	}
	if got := Spell(Canonical("removing")); got != "remove" {
		t.Errorf("Spell gives %q, want remove", got)
	}
}

func TestOpposite(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"encode", "decoding"}: true, {"parse", "format"}: true, {"unquote", "quote"}: true, {"max", "min"}: true,
		{"parse", "decode"}: false, {"unit", "it"}: false, {"read", "read"}: false,
	} {
		if got := Opposite(Canonical(pair[0]), Canonical(pair[1])); got != want {
			t.Errorf("Opposite(%q) = %v", pair, got)
		}
	}
}

func TestOfCall(t *testing.T) {
	for _, c := range []struct {
		library, qualifier, name string
		want                     bool
	}{
		{"python", "os", "remove", true},
		{"python", "items", "remove", false},
		{"javascript", "", "unlink", true},
		{"shell", "", "unlink", false},
	} {
		if got := slices.Contains(OfCall(c.library, c.qualifier, c.name), Canonical("remove")); got != c.want {
			t.Errorf("%v: got %v", c, got)
		}
	}
}

func FuzzTerms(f *testing.F) {
	f.Add("parseHTTPURLs_v2 größe \xff")
	f.Fuzz(func(t *testing.T, text string) {
		if slices.Contains(Terms(text), "") || slices.Contains(Split(text), "") {
			t.Errorf("an empty word in %q", text)
		}
	})
}
