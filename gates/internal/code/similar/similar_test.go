package similar

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
)

const (
	original = `
// Do calls op until it succeeds, doubling the delay after each failure.
func Do(attempts int, op func() error) error {
	delay := 100 * time.Millisecond
	var err error
	for i := 0; i < attempts; i++ {
		if err = op(); err == nil {
			return nil
		}
		time.Sleep(delay)
		delay *= 2
	}
	return err
}`
	rewritten = `
// withRetries runs task again when it fails, with exponential backoff.
func withRetries(tries int, task func() error) (last error) {
	for pause := 100 * time.Millisecond; tries > 0; tries, pause = tries-1, pause*2 {
		if last = task(); last == nil {
			break
		}
		time.Sleep(pause)
	}
	return last
}`
	unrelated = `
func sumLines(text string) (total int) {
	for _, line := range strings.Split(text, "\n") {
		n, _ := strconv.Atoi(line)
		total += n
	}
	return total
}`
)

func goFunction(path, code string) Function { return functionsOf(path, "package p\n"+code)[0] }

func TestRewriteIsNamedWithEvidence(t *testing.T) {
	var base corpus
	base.add(goFunction("sum/sum.go", unrelated), goFunction("backoff/do.go", original))
	file := source.Parse("api/retry.go", []byte("package api\n"+rewritten))
	profile := DescribeQuery(file, &file.Functions[0])
	matches := Rank(Function{"api/retry.go", &profile, shape.SketchOf(&file.Functions[0])}, base.all, NewCorpus(&base))
	if first := matches[0]; first.Candidate != 1 || !first.Duplicate || !strings.Contains(first.Evidence, "Sleep") {
		t.Errorf("first match is %+v, want the original as a duplicate that shares Sleep", first)
	}
	if matches[1].Duplicate || matches[1].Score >= matches[0].Score {
		t.Errorf("the unrelated function is %+v", matches[1])
	}
}

func TestExemptions(t *testing.T) {
	method := func(owner string) string { return strings.Replace(original, "func Do", "func (x "+owner+") Do", 1) }
	short := func(owner string) string {
		return "func (x " + owner + ") release() { for _, f := range x.files { f.Close() } }"
	}
	named := func(name string) string { return strings.ReplaceAll(original, "Do", name) }
	for _, c := range []struct{ want, path, code, otherPath, other string }{
		{"", "a/a.go", rewritten, "b/b.go", original},
		{"", "a/a.go", original, "b/b.go", original},
		{"", "a/a.go", strings.Replace(rewritten, "task()", "client.Do(task)", 1), "backoff/b.go", original},
		{"one calls the other", "a/a.go", strings.Replace(rewritten, "task()", "backoff.Do(1, task)", 1), "backoff/b.go", original},
		{"one calls the other", "a/a.go", strings.Replace(rewritten, "task()", "Do(1, task)", 1), "a/b.go", original},
		{"", "a/a.go", strings.Replace(original, "op()", "Do(1, op)", 1), "backoff/b.go", original},
		{"", "a/a.go", rewritten, "load/test.go", original},
		{"not a helper", "a/a_test.go", rewritten, "b/b.go", original},
		{"not a helper", "a/a.go", rewritten, "b/b_test.go", original},
		{"platform variants", "a/do_windows.go", original, "a/do_linux.go", original},
		{"inverse", "a/a.go", named("encodeName"), "b/b.go", named("decodeName")},
		{"inverse", "a/a.go", named("hexToRGB"), "b/b.go", named("rgbToHex")},
		{"", "a/a.go", rewritten, "a/a.go", original},
		{"platform variants", "a/enabled.go", original, "a/disabled.go", original},
		{"platform variants", "a/do_unix.go", original, "a/do.go", original},
		{"", "a/browser_open.go", original, "a/request.go", original},
		{"translations", "locales/pt-BR.go", original, "locales/pt.go", original},
		{"translations", "i18n/de/plural.go", original, "i18n/nl/plural.go", original},
		{"", "i18n/src/format.go", original, "i18n/src/clock.go", original},
		{"", "lang/go.go", original, "lang/py.go", original},
		{"", "i18n/de/dates.go", original, "i18n/nl/plural.go", original},
		{"", "i18n/loader.go", original, "i18n/de/plural.go", original},
		{"alike by role", "a/a.go", short("A"), "b/b.go", short("B")},
		{"", "a/a.go", method("A"), "b/b.go", method("B")},
		{"samples", "examples/a/a.go", rewritten, "b/b.go", original},
		{"migrations", "a/migrations/0007_a.go", rewritten, "b/b.go", original},
		{"inverse", "a/a.go", named("fromWire"), "b/b.go", named("toWire")},
	} {
		got := newComparer(goFunction(c.path, c.code), NewCorpus(&Memory{})).pair(goFunction(c.otherPath, c.other)).exemption()
		if got != c.want {
			t.Errorf("%s beside %s: exempt as %q, want %q\n%s", c.path, c.otherPath, got, c.want, c.code)
		}
	}
}

func TestExcuses(t *testing.T) {
	const brief = "{ for f in FILES.iter() { if f.open() { f.close(); } } }"
	const keeping = "{ for f in self.files.iter() { if f.open() { f.close(); } } }"
	long := "{" + strings.Repeat(brief, 5) + "}"
	for _, c := range []struct {
		want                         Excuse
		path, head, otherPath, other string
		body                         string
	}{
		{NoExcuse, "a.rs", "impl A { fn stop()", "b.rs", "impl B { fn stop()", brief},
		{Excused, "a.rs", "impl A { fn stop(&self)", "b.rs", "impl B { fn stop(&self)", brief},
		{Doubtful, "a.rs", "impl A { fn stop(&self)", "b.rs", "impl B { fn stop(&self)", long},
		{Excused, "a.rs", "impl Job for A { fn stop()", "b.rs", "impl Job for B { fn stop()", brief},
		{Doubtful, "a.rs", "impl A { fn stop(&self)", "b.rs", "impl B { fn halt(&self)", keeping},
		{Excused, "a.rs", "impl A { async fn stop(&self)", "b.rs", "impl B { fn stop(&self)", long},
		{Excused, "linux.rs", "mod a { fn stop()", "macos.rs", "mod a { fn stop()", brief},
		{Doubtful, "linux.rs", "mod a { fn stop()", "macos.rs", "mod a { fn stop()", long},
	} {
		if got := Excuses(functionsOf(c.path, c.head+c.body+"}")[0])(functionsOf(c.otherPath, c.other+c.body+"}")[0]); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestFamilies(t *testing.T) {
	for _, c := range []struct {
		path, name, otherPath, otherName string
		want                             bool
	}{
		{"a/a.go", "retryUpload", "a/a.go", "retryQuery", true},
		{"a/a.go", "whenHasSize", "a/a.go", "whenHasOwner", true},
		{"upload/a.go", "retryUpload", "query/a.go", "retryQuery", true},
		{"a/upload.go", "retryUpload", "a/query.go", "retryQuery", false},
		{"a/a.go", "retryUpload", "a/a.go", "persist", false},
	} {
		ours := goFunction(c.path, strings.ReplaceAll(original, "Do", c.name))
		theirs := goFunction(c.otherPath, strings.ReplaceAll(original, "Do", c.otherName))
		if got := newComparer(ours, NewCorpus(&Memory{})).pair(theirs).oneFamily(); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestResultKindIsGuessed(t *testing.T) {
	for body, want := range map[string]kind{
		"return a.length > 0":                     truth,
		"return a < 1 ? 'none' : a + ' items'":    text,
		"const out = []; out.push(a); return out": list,
		"return { a }":                            mapping,
		"return a.x / 2":                          number,
		"if (a) { log(a) }\n log(a)":              nothing,
		"return lookUp(a)":                        0,
	} {
		if got := functionsOf("a.js", "function f (a) {\n"+body+"\n}")[0].Profile.gives; got != want {
			t.Errorf("%s: got kind %d, want %d", body, got, want)
		}
	}
}

func TestConstantsCountAsLiterals(t *testing.T) {
	f := functionsOf("a.py", "MARKER = 'go.mod'\nOTHER = 'unused'\n\ndef f(d):\n    return exists(d + MARKER)\n")[0]
	s := side{Profile: f.Profile}
	if s.placesOf(literalMark+"go.mod") == 0 || s.placesOf(literalMark+"unused") != 0 {
		t.Errorf("facts are %v, want only the literal that f names", s.facts)
	}
}

func TestEverySignalHasAWeight(t *testing.T) {
	for _, s := range signals {
		if !strings.Contains(weightsTable, "\n"+s.name+" ") {
			t.Errorf("%s is not in fitted/weights.txt: refit", s.name)
		}
	}
}

func TestProfileSurvivesStorage(t *testing.T) {
	for _, c := range ownCases(t) {
		want := functionsOf("a"+extensions[c.Base], c.Code)[0].Profile
		stored, _ := want.AppendBinary(nil)
		var got Profile
		if err := got.UnmarshalBinary(stored); err != nil || !reflect.DeepEqual(&got, want) {
			t.Fatalf("%s: got %+v, %v; want %+v", c.ID, got, err, want)
		}
		if got.UnmarshalBinary(stored[:len(stored)-1]) == nil {
			t.Fatalf("%s: a profile cut short was read", c.ID)
		}
	}
}

func FuzzStoredProfile(f *testing.F) {
	query := goFunction("a.go", rewritten)
	stored, _ := query.Profile.AppendBinary(nil)
	f.Add(stored)
	f.Fuzz(func(_ *testing.T, stored []byte) {
		if p := new(Profile); p.UnmarshalBinary(stored) == nil {
			Rank(query, []Function{{Path: "b.go", Profile: p}}, NewCorpus(&Memory{}))
		}
	})
}

func FuzzDescribe(f *testing.F) {
	f.Add("const A = /x/\nfunction f (a) { return a ? `\\` : A }")
	f.Add("def f(a):\n    '''Doc. More'''\n    return '%\n")
	f.Add("package p\n" + original)
	f.Fuzz(func(_ *testing.T, code string) {
		for _, name := range []string{"a.js", "a.py", "a.go", "a.rb", "a.sh", "a.java"} {
			for _, query := range functionsOf(name, code) {
				Rank(query, []Function{query}, NewCorpus(&Memory{}))
			}
		}
	})
}

func BenchmarkDescribe(b *testing.B) {
	content, err := os.ReadFile("describe.go")
	if err != nil {
		b.Fatal(err)
	}
	file := source.Parse("describe.go", content)
	for i := 0; b.Loop(); i++ {
		p := Describe(file, &file.Functions[i%len(file.Functions)])
		p.Terms()
	}
}

func BenchmarkRank(b *testing.B) {
	var base corpus
	for _, c := range ownCases(b) {
		base.add(functionsOf(c.ID+extensions[c.Base], c.Code)...)
	}
	query := goFunction("a.go", rewritten)
	candidates := base.shortlist(query)
	for b.Loop() {
		Rank(query, candidates, NewCorpus(&base))
	}
}
