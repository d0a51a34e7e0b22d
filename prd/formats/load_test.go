package formats_test

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"gitgm/gitops/gittest"
	"gitgm/prd"
	"gitgm/prd/formats"
)

// project makes a file system from names and contents in turn.
func project(files ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(files); i += 2 {
		fsys[files[i]] = &fstest.MapFile{Data: []byte(files[i+1])}
	}
	return fsys
}

func load(t testing.TB, files ...string) *prd.Plan {
	t.Helper()
	p, err := formats.Load(project(files...), formats.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// outline gives "a! b<a c:deferred" for a done item, one that waits for it and one that is held, and then
// the problems' kinds and lines.
func outline(p *prd.Plan) string {
	var words []string
	for _, item := range p.Items {
		word := item.ID + map[prd.Status]string{prd.Completed: "!", prd.InProgress: "~"}[item.Status]
		if item.IsHeld() {
			word += ":" + string(item.Held.Reason)
		}
		words = append(words, strings.TrimSuffix(word+"<"+strings.Join(item.BlockedBy, ","), "<"))
	}
	for _, problem := range p.Problems {
		words = append(words, fmt.Sprintf("(%s:%d)", problem.Kind, problem.Line))
	}
	return strings.Join(words, " ")
}

const yml = ".gm/prd.yml"

var shapes = []struct{ name, file, text, want string }{
	{"empty", ".prd", " \n", ""},
	{"only comments", yml, "# nothing yet\n", ""},
	{"json", ".prd", `[{"id":"a","status":"DONE"},{"id":"b","blockedBy":["a"],"status":"In Progress"}]`, "a! b~<a"},
	{"json by hand", ".prd", "// plan\n{\"items\": [\n{\"id\": 1, \"done\": true,},\n/* x */ {\"id\": 2, \"depends_on\": [1,], \"status\": \"odd\"},\n]}", "1! 2:unknown<1 (status:4)"},
	{"spellings", ".prd", `[{"id":"a-b","status":"✅ Done."},{"id":"c","status":"not done","needs":["A_B"]}]`, "a-b! c<a-b"},
	{"completed list", ".prd", `{"completed":["a"],"items":[{"id":"b","blocking":["c"]},{"title":"C"}]}`, "a! b c<b"},
	{"yaml", yml, "items:\n  - id: 03\n  - id: b\n    Blocked-By: 03\n", "03 b<03"},
	{"yaml in .prd", ".prd", "# plan\n- id: a\n  description: |\n    - [ ] no item\n", "a"},
	{"yaml by id", yml, "items:\n  a: {title: A}\n  b: {needs: a}\n", "a b<a"},
	{"yaml merge", yml, "base: &b {status: done}\nitems:\n- <<: *b\n  id: a\n- <<: *b\n  id: b\n  status: pending\n", "a! b"},
	{"bare colon", yml, "- id: a\n  subject: Fix: it\n  status: done\n- id: b\n  blockedBy:\n  - a\n", "a! b<a (loose:2)"},
	{"backtick", yml, "items:\n  - id: a\n    acceptance:\n      - `x` runs\n      - Note: y\n    blocking: [b]\n  - id: b\n    description: |\n      - id: no\n      status: done\n", "a b<a (loose:4)"},
	{"key at the margin", yml, "- id: a\n- id: b\n  subject: B\n\nblockedBy:\n  - a\n- id: c\n", "a b<a c (loose:5)"},
	{"item out of line", yml, "- id: a\n  acceptance:\n    - x\n  - id: b\n     status: done\n- id: c\n\tblockedBy: [b]\n", "a b! c<b (loose:4)"},
	{"key out of line", yml, "- id: a\n  acceptance:\n    - x\n   status: done\n", "a! (loose:4)"},
	{"key far out of line", yml, "- id: a\n  subject: A\n        status: done\n", "a! (loose:3)"},
	{"nested status", yml, "- id: a\n  subject: `x`\n  review:\n    by: me\n    status: done\n  subtasks:\n    - id: a1\n      status: done\n", "a (loose:2)"},
	{"loose sections", yml, "items:\n- id: a\n  subject: `x`\ncompleted:\n- id: b\n", "a b! (loose:3)"},
	{"empty key at the margin", yml, "items:\n  - id: a\n    subject: `x`\nblockedBy:\n  - id: b\nnotes:\n  - by: me\n", "a b (loose:3)"},
	{"missing dash", yml, "- id: a\n  subject: A\n  id: b\n", "a b (loose:3)"},
	{"two documents", yml, "- id: a\n---\n- id: b\n", "a b (loose:3)"},
	{"checklist", ".prd", "Goal: x\n- [ ] Add login\n  1. [X] Do it\n[x] 1.1 - Third\n- [x](link)\n```\n- [ ] sample\n```\n* [ ] Add login\n", "add-login do-it! 1.1! add-login-2"},
	{"odd boxes", ".prd", "\x1b[32m- [x] One\x1b[0m\n- [?] Two\n", "one! two:person"},
	{"box first", ".prd", "[ ] One\n", "one"},
	{"prose", ".prd", "Status: all done\n", "(prose:1)"},
	{"report in prd.yml", yml, "# Done\n\nAll is done.\n- `a.go`: new\n", "(prose:1)"},
	{"list of another name", yml, "title: T\nrepos: [x]\nwork:\n  - id: a\n", "a"},
	{"path outside", ".prd", `[{"id":"a","files":["C:\\dev\\a.go"]}]`, "a (outside:1)"},
	{"json under a heading", ".prd", "# Plan\n\nHere it is:\n```json\n[{\"id\": \"a\", \"title\": \"A\"}]\n```\nDone.\n", "a"},
	{"sample in prose", ".prd", "# API\n\nIt returns:\n```json\n[{\"id\": 7, \"price\": 1}]\n```\n", "(prose:1)"},
	{"named tasks in .prd", ".prd", "tasks:\n  - name: Add login\n", "add-login"},
	{"ids at the root", ".prd", "a:\n  title: A\nb:\n  title: B\n  requires: a\n", "a b<a"},
	{"phases", ".prd", `{"phases":[{"id":"p1","tasks":[{"id":"a"},{"id":"b"}]},{"id":"p2","needs":"p1","tasks":[{"id":"c"}]}]}`, "a b c<a,b"},
	{"unnamed groups", yml, "- name: One\n  status: done\n  tasks: [{id: a}]\n- name: Two\n  tasks: [{id: b}]\n", "a! b"},
	{"steps of an item", yml, "- id: a\n  tasks: [{id: a1}]\n", "a"},
	{"backlog", yml, "items: [{id: a}]\nbacklog: [{id: b, title: B}]\nblocked: [{id: a, why: x}]\n", "a:blocked b:backlog"},
	{"ticked off", ".prd", `{"items":[{"id":"a"},{"id":"b"}],"completed":["a","z"]}`, "a! b z!"},
	{"dependencies in words", yml, "- {id: '01', title: Add users, blocks: [B]}\n- {id: b}\n- {id: c, needs: 1 and b}\n- {id: d, needs: [Add users, 'b (for the form)']}\n- id: e\n  needs:\n  - c: its table\n", "01 b<01 c<01,b d<01,b e<c"},
	{"dependencies of boxes", ".prd", "[ ] 1.1 - A\n[ ] 1.2 - B (depends on 1.1)\n- [ ] C\n  - **Blocked by:** 1.1, 1.2\n", "1.1 1.2<1.1 c<1.1,1.2"},
	{"outline numbers with no dash", ".prd", "- [ ] 1.1 Add A\n- [ ] 1.2. add B (depends on 1.1)\n- [ ] 2.5 x\n", "1.1 1.2<1.1 2-5-x"},
	{"no-break spaces", ".prd", "- [ ]\u00a01.1 - A\n- [ ] 1.2 - B (depends\u00a0on\u00a01.1)\n", "1.1 1.2<1.1"},
	{"no-break space after the first key", ".prd", "- id:\u00a0a\n  status: done\n- id: b\n  needs: a\n", "a! b<a (loose:1)"},
	{"no-break space after each key", yml, "items:\n- id: a\n- id:\u00a0b\n  status:\u00a0done\n", "a b! (loose:3)"},
	{"no-break spaces as indents", yml, "items:\n\u00a0\u00a0- id: a\n\u00a0\u00a0\u00a0\u00a0status: done\n", "a! (loose:2)"},
	{"no-break space after each dash", ".prd", "-\u00a0id: a\n-\u00a0id: b\n", "a b (loose:1)"},
	{"no-break spaces in values", yml, "- id: a\n  title: Note:\u00a0x\n  acceptance:\n  - Note:\u00a0y\n  notes: |\n    id:\u00a0z\n- 'Note:\u00a0b'\n", "a note-b"},
	{"no-break space in front matter", ".planning/phases/01-a/01-01-PLAN.md", "---\nstatus:\u00a0superseded\n---\n# A\n", "01-01:superseded (loose:2)"},
	{"deleted dependency", ".prd", `[{"id":"a","blockedBy":["gone"]}]`, "a<gone (deleted:1)"},
	{"faults", yml, "- {id: a, needs: b}\n- {id: b, needs: a}\n- {id: b}\n- {id: c, files: ['x/{']}\n", "a<b b<a b c (invalid:3) (invalid:4) (cycle:1)"},
}

func TestShapesHoweverSaved(t *testing.T) {
	for _, c := range shapes {
		for saved, text := range map[string]string{
			"plain": c.text, "BOM": "\ufeff" + c.text, "UTF-16": gittest.UTF16(c.text),
			"CRLF": strings.ReplaceAll(c.text, "\n", "\r\n"), "CR": strings.ReplaceAll(c.text, "\n", "\r"),
		} {
			if got := outline(load(t, c.file, text)); got != c.want {
				t.Errorf("%s, %s: got %q, want %q", c.name, saved, got, c.want)
			}
		}
	}
}

func TestJSONWithSpacesThatItForbids(t *testing.T) {
	item := load(t, ".prd", "[\n\u00a0\u00a0{\"id\": \"a\", \"verify\": \"cut -d '\t'\u00a0\"},\n] // the end").Items[0]
	if item.Line != 2 || item.Verify != "cut -d '\t'" {
		t.Errorf("line %d has the command %q", item.Line, item.Verify)
	}
}

func TestFenceKeepsLines(t *testing.T) {
	if item := load(t, ".prd", "\n```json\n[\n{\"id\":\"a\"}]\n```\n").Items[0]; item.Line != 4 {
		t.Errorf("line %d, want 4", item.Line)
	}
}

func TestUnreadable(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x]\n"
	for i := 1; i < 14; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d, *a%[2]d]\n", i, i-1)
	}
	for _, c := range []struct{ file, text, want string }{
		{".prd", "[\n{\"id\": \"a\"},\n{\"id\": ", ".prd:3: the JSON ends"},
		{".prd", "[\n{\"id\": \"a\"}\n{\"id\": \"b\"}]", ".prd:3: the JSON has an invalid character '{'"},
		{".prd", `{"project": "x"}`, ".prd:1: a plan is a list"},
		{".prd", "[\n{\"effort\": 1}]", ".prd:2: an item needs an id"},
		{".prd", strings.Repeat("[", 100), "nested more than"},
		{".prd", strings.Repeat(`["]", /*]*/ `, 1<<20), "nested more than"},
		{".prd", "[\n{\"id\": \"a},\n{\"id\": \"b\"}]", `.prd:2: the JSON has an invalid literal: "a},`},
		{".prd", "- [ ] a\n<<<<<<< HEAD\n=======\n>>>>>>> x\n", ".prd:2: a merge conflict"},
		{".prd", "PK\x03\x04\x00", "not text"},
		{".prd", strings.Repeat(" ", 16<<20+1), "larger than"},
		{yml, "just words", "a plan is a list"},
		{yml, "a: b: c", ":1: not valid YAML"},
		{yml, bomb + "items: []\n", "aliases expand"},
		{yml, "items: &a [*a]\n", "nested more than"},
	} {
		_, err := formats.Load(project(c.file, c.text), formats.LoadOptions{})
		if _, typed := errors.AsType[*prd.Error](err); !typed || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.30q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestChecklistIDsOutliveALineAbove(t *testing.T) {
	const line = "- [ ] Add the login form to the app\n"
	alone := load(t, ".prd", line).Items[0].ID
	if below := load(t, ".prd", "- [ ] Add the login form to the site\n"+line).Items[1].ID; below != alone {
		t.Errorf("%s became %s", alone, below)
	}
}

func TestDeclares(t *testing.T) {
	item := load(t, yml, `- id: a
  files: ["./api/a.go (new)", 'web\lib\', docs, "app/[id]/page.tsx", "x/*.{ts,tsx}", "notes (old).txt"]`).Items[0]
	for path, want := range map[string]bool{
		"api/a.go": true, "web/lib/x/y.ts": true, "docs/a.md": true, "app/[id]/page.tsx": true, "x/a.tsx": true,
		"notes (old).txt": true, "app/i/page.tsx": false, "docs2/a.md": false, "x/y/a.ts": false,
	} {
		if item.Declares(path) != want {
			t.Errorf("Declares(%q) is not %v", path, want)
		}
	}
}

func TestFilesHoweverWrittenCollide(t *testing.T) {
	for written, want := range map[string]prd.Reason{
		"files: api/b.go api/a.go": prd.SameFile, "files: ['api/b.go, api/a.go']": prd.SameFile, "files: ['api/a.go:12-40']": prd.SameFile,
		"files: {create: [b.go], modify: [api/a.go]}": prd.SameFile, "files: {api/a.go: a new route}": prd.SameFile,
		"files: ['NEW: api/a.go']": prd.SameFile, "files: [b.go], files_created: [api/a.go]": prd.SameFile,
		"files: [/api/a.go]": prd.SameFile, `files: ['C:\dev\shop\api\a.go']`: prd.SameFile,
		"files: [TBD]": prd.NoFiles, "files: [b.go, all the handlers]": prd.NoFiles,
		"files: [/tmp/**]": "", "files: [old api/a.go]": "", "files: ['api/{b.go, c.go}']": "",
	} {
		p := load(t, yml, "- {id: a, files: [api/a.go]}\n- {id: b, "+written+"}\n")
		if conflict, found := p.Conflict("a", "b", prd.WaveOptions{}); found != (want != "") || found && conflict.Reason != want {
			t.Errorf("%s: got %v, %q; want %q", written, found, conflict.Reason, want)
		}
	}
}

const phases = ".planning/phases/"

func TestGSDDependencies(t *testing.T) {
	for written, want := range map[string]string{
		"01": "03-01", "1": "03-01", "03-01": "03-01", "3-1": "03-01", "03-01-PLAN": "03-01", "03-01-auth-PLAN.md": "03-01",
		"03-01-auth": "03-01", "03.01": "03-01", "Plan 01": "03-01", "03-01b": "03-01b", "01b": "03-01b",
		"02-01": "02-01", "phase 2": "02-01", "02-base": "02-01", "01-04": "02-01",
		"99": "99,02-01 (invalid:1)", "03-07": "03-07,02-01 (invalid:1)",
	} {
		for _, name := range []string{"03-02-PLAN.md", "03-PLAN-02-x.md"} {
			got := outline(load(t,
				".planning/milestones/v1-phases/01-old/01-04-PLAN.md", "",
				phases+"02-base/02-01-PLAN.md", "",
				phases+"03-auth/03-01-auth-PLAN.md", "---\nwave: 0\n---\n",
				phases+"03-auth/03-01b-PLAN.md", "---\nwave: 0\n---\n",
				phases+"03-auth/03-PLAN-SUMMARY.md", "",
				phases+"03-auth/"+name, "\ufeff---\r\ndepends_on: ["+written+"]\r\n---\r\n"))
			if want := "02-01 03-01<02-01 03-01b<02-01 03-02<" + want; got != want {
				t.Errorf("%s in %s: got %q, want %q", written, name, got, want)
			}
		}
	}
}

func TestGSDPhasesAndSummaries(t *testing.T) {
	fsys := project(
		phases+"10-c/10-01-PLAN.md", "# No front matter", phases+"10-c/10-02-PLAN.md", "# Nor here",
		phases+"2.1-b/2.1-01-PLAN.md", "", phases+"2.1-b/2.1-01-SUMMARY.md", "",
		phases+"2-a/2-01-PLAN.md", "", phases+"2-a/2-01-SUMMARY.md", "")
	p, err := formats.Load(fsys, formats.LoadOptions{SummaryCounts: func(_, summary string) bool { return summary == phases+"2-a/2-01-SUMMARY.md" }})
	if want := "2-01! 2.1-01<2-01 10-01<2.1-01 10-02<10-01"; err != nil || outline(p) != want {
		t.Errorf("got %q, %v; want %q", outline(p), err, want)
	}
}

func TestGSDContent(t *testing.T) {
	for _, truth := range []string{`"Login works"`, "`login` works"} {
		item := load(t, phases+"01-a/01-CONTEXT.md", "<decisions>\nUse JWT\n</decisions>", phases+"01-a/01-01-PLAN.md", `---
must_haves:
  truths:
    - `+truth+`
  artifacts:
    - path: a.go
      exports: [A, B]
      min_lines: 3
    - path: b.go
  key_links:
    - from: a.go
      to: b.go
      pattern: "b\\.Do"
wave: 0
---
<objective>
Add login. It matters.
</objective>
<success_criteria>
- It builds
</success_criteria>`).Items[0]
		got := fmt.Sprint(item.Subject, item.Decisions, item.Acceptance, item.Wave)
		if want := "Add login[Use JWT] [It builds]0"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		want := prd.MustHaves{
			Truths:    []string{strings.Trim(truth, `"`)},
			Artifacts: []prd.Artifact{{Path: "a.go", Exports: []string{"A", "B"}, MinLines: 3}, {Path: "b.go"}},
			Links:     []prd.Link{{From: "a.go", To: "b.go", Pattern: `b\.Do`}},
		}
		if must := item.MustHaves(); !reflect.DeepEqual(must, want) {
			t.Errorf("got %+v, want %+v", must, want)
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, c := range shapes {
		f.Add(c.text)
	}
	f.Add("---\ndepends_on: [01]\nmust_haves:\n  artifacts:\n    - path: `a`\n---\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range []string{".prd", yml, phases + "01-a/01-01-PLAN.md"} {
			p, err := formats.Load(project(name, text), formats.LoadOptions{})
			if err != nil {
				continue
			}
			p.Waves(prd.WaveOptions{})
			for _, item := range p.Items {
				item.MustHaves()
				if item.ID == "" {
					t.Errorf("%s: an item has no id", name)
				}
			}
		}
	})
}

func BenchmarkLoadChecklist(b *testing.B) {
	var text strings.Builder
	text.WriteString("- [ ] T000 Begin\n")
	for i := range 500 {
		fmt.Fprintf(&text, "- [ ] T%03d [P] Add the part w%[1]d to `src/a.go` (depends on T%03d)\n  - A note that is a sentence\n", i+1, i)
	}
	files := project(".prd", text.String())
	for b.Loop() {
		if p, err := formats.Load(files, formats.LoadOptions{}); err != nil || len(p.Problems) > 0 {
			b.Fatal(err)
		}
	}
}

func BenchmarkLoadGSD(b *testing.B) {
	text := "---\nwave: 1\ndepends_on: []\nfiles_modified:\n" + strings.Repeat("  - src/some/file.ts\n", 8) +
		"must_haves:\n  truths:\n" + strings.Repeat("    - Something holds\n", 40) + "---\n" + strings.Repeat("A line of the plan's body.\n", 800)
	var files []string
	for i := range 100 {
		files = append(files, fmt.Sprintf("%s%02d-x/%02[2]d-%02d-PLAN.md", phases, i/5, i%5), text)
	}
	dir := b.TempDir()
	if err := os.CopyFS(dir, project(files...)); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if p, err := formats.Load(os.DirFS(dir), formats.LoadOptions{}); err != nil || len(p.Items) != 100 {
			b.Fatal(err)
		}
	}
}
