package config

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"gitgm/gitops/gittest"
)

var rules = []string{"overlap/file", "overlap/conflict"}

const clean = "profile: strict\nwave-size: 2\nstale-after: 2w\npush: false\nshared: [CHANGES]\nrules:\n  overlap/file: off\n"

func TestFilesAsPeopleSaveThemReadAlike(t *testing.T) {
	want := defaults()
	want.Profile = "strict"
	want.Stop = "always"
	want.WaveSize = 2
	want.Push = false
	want.StaleAfter = Duration(14 * 24 * time.Hour)
	want.Shared = Globs{"CHANGES"}
	want.Rules = map[string]string{"overlap/file": "off"}
	for name, content := range map[string]string{
		"clean":     clean,
		"BOM":       "\ufeff" + clean,
		"CRLF":      strings.ReplaceAll(clean, "\n", "\r\n"),
		"UTF-16":    gittest.UTF16(clean),
		"markers":   "# settings\n---\n" + clean + "ignore:\n---\n",
		"spellings": "Profile: STRICT\nwaveSize: '2'\nstale_after: 14 days\npush: no\nshared: CHANGES\nrules: {overlap/file: false}\n",
	} {
		if got, err := Parse([]byte(content), rules); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestMistakesNameTheLineAndTheCause(t *testing.T) {
	for content, want := range map[string]string{
		"\nprofile: strcit":                       `.gm.yml:2: profile: "strcit" is not one of standard, strict`,
		"wave-size: 0":                            `.gm.yml:1: wave-size: "0" is not a whole number of at least 1`,
		"stale-after: 14":                         `.gm.yml:1: stale-after: "14" is not a length of time`,
		"```yaml\npush: true\n```":                ".gm.yml:1: this is Markdown's code fence",
		"push: true\nbase:\u00a0main\nstop: auto": ".gm.yml:2: this line has a no-break space",
		"base:\u00a0main":                         ".gm.yml:1: this line has a no-break space",
		"push: maybe":                             `.gm.yml:1: push: "maybe" is neither true nor false`,
		"ignore: ['a[']":                          `.gm.yml:1: ignore: "a[" is not a valid pattern`,
		"base: a\nignore:\n  - *.log":             `put quotes around a pattern`,
		"rules:\n  overlap/fiel: off":             `.gm.yml:2: unknown rule "overlap/fiel": did you mean "overlap/file"?`,
		"rules:\n  overlap/file: fatal":           `.gm.yml:2: overlap/file: "fatal" is not one of`,
		"wave-size: 1\nwave_size: 2":              `.gm.yml:2: wave-size is already set on line 1`,
		"base: a\npush: true\ntest: 'a' b\n":      `.gm.yml:3: did not find expected key (check`,
		"push: true\ntest: echo a: b":             `.gm.yml:2: mapping values are not allowed in this context (put quotes`,
		"- a":                                     `.gm.yml:1: expected lines of "key: value"`,
		"base: [a]":                               `.gm.yml:1: base takes one value`,
		strings.Repeat("#", MaxSize+1):            `larger than the limit`,

		"ignore: '" + strings.Repeat("{a,b}", 40) + "'": `past the limit of 1024 bytes and 256 choices`,
	} {
		if _, err := Parse([]byte(content), rules); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", content, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(clean))
	f.Add([]byte("ignore: &a [*a]\nshared: *a"))
	f.Fuzz(func(t *testing.T, content []byte) {
		if config, err := Parse(content, rules); err == nil && config.WaveSize < 1 || err != nil && !strings.HasPrefix(err.Error(), File) {
			t.Errorf("got %+v, %v", config, err)
		}
	})
}
