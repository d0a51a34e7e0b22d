package formats_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"gitgm/gitops/gittest"
	"gitgm/prd"
	"gitgm/prd/formats"
)

func editorOf(t *testing.T, files ...string) formats.Editor {
	t.Helper()
	e := formats.Editor{Root: t.TempDir(), LockFile: filepath.Join(t.TempDir(), "lock")}
	if err := os.CopyFS(e.Root, project(files...)); err != nil {
		t.Fatal(err)
	}
	return e
}

func content(t *testing.T, e formats.Editor, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(e.Root, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func reload(t *testing.T, e formats.Editor) *prd.Plan {
	t.Helper()
	p, err := formats.Load(os.DirFS(e.Root), formats.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// Each file has items a, b and c. The test removes a, edits b, and adds d.
func TestEditsKeepTheRest(t *testing.T) {
	for _, c := range []struct{ name, file, before, after string }{
		{"json", ".prd", `{"x": 1.50, "items": [
	// first
	{"id": "a"},
	{"id": "b", "title": "B", "depends_on": ["a"], "effort": 3}, // why
	{
		"id": "c"
	} // last
]}`, `{"x": 1.50, "items": [
	// first
	{"id": "b", "title": "New: b", "depends_on": [], "effort": 3, "files": ["x.go", "*.ts"]}, // why
	{
		"id": "c"
	}, // last
	{
		"id": "d",
		"title": "D & <d>",
		"status": "pending",
		"depends_on": ["b"]
	}
]}`},
		{"yaml", yml, `# top
items:
  - id: a
    blocking: [b]

  # about b
  - subject: B # short
    id: b
    files:
      - x.go # keep
      - y.go
    odd:   {k:   v}

  - id: c
    description: |
      # no comment
other: 1
`, `# top
items:

  # about b
  - subject: 'New: b' # short
    id: b
    files:
      - x.go # keep
      - '*.ts'
    odd:   {k:   v}

  - id: c
    description: |
      # no comment

  - id: d
    subject: D & <d>
    status: pending
    blockedBy: [b]
other: 1
`},
		{"checklist", ".prd", "# Plan\n1. [ ] A\n   note\n2. [ ] B\n3. [x] C\n   - more\n\nEnd\n",
			"# Plan\n2. [ ] New: b <!-- gm {\"id\": \"b\", \"files\": [\"x.go\", \"*.ts\"]} -->\n3. [x] C\n   - more\n" +
				"4. [ ] D & <d> <!-- gm {\"id\": \"d\", \"blockedBy\": [\"b\"]} -->\n\nEnd\n"},
	} {
		for saved, save := range map[string]func(string) string{
			"plain":   func(s string) string { return s },
			"fenced":  func(s string) string { return "```\n" + strings.TrimSuffix(s, "\n") + "\n```\n" },
			"windows": func(s string) string { return gittest.UTF16(strings.ReplaceAll(s, "\n", "\r\n")) },
		} {
			e := editorOf(t, c.file, save(c.before))
			_, errRemove := e.Remove(t.Context(), "a")
			_, errEdit := e.Edit(t.Context(), "b", prd.Change{Subject: new("New: b"), Files: &[]string{"x.go", "*.ts"}})
			_, errAdd := e.Add(t.Context(), prd.Item{ID: "d", Subject: "D & <d>", BlockedBy: []string{"b"}})
			if got := content(t, e, c.file); got != save(c.after) {
				t.Errorf("%s, %s: %v, %v, %v, and got\n%s", c.name, saved, errRemove, errEdit, errAdd, got)
			}
		}
	}
}

func TestAddEditRemoveInEveryShape(t *testing.T) {
	more := [][2]string{{yml, "[]\n"}, {yml, "items: []\n"}, {yml, "items:\n"}, {yml, "completed:\n- id: a\n"}, {".prd", "{}"}, {".prd", "[ ]"}, {yml, "[{id: a}]"}}
	for _, c := range shapes {
		if !strings.Contains(c.want, "loose") && c.name != "yaml by id" && c.name != "ids at the root" {
			more = append(more, [2]string{c.file, c.text})
		}
	}
	for _, c := range more {
		e := editorOf(t, c[0], c[1])
		count := len(load(t, c[0], c[1]).Items)
		_, errAdd := e.Add(t.Context(), prd.Item{ID: "007", Subject: "true", Verify: "a --> b\n# c"})
		_, errEdit := e.Edit(t.Context(), "007", prd.Change{Status: new(prd.Completed), Reads: &[]string{"*.go"}})
		item, _ := load(t, c[0], content(t, e, c[0])).Item("007")
		if item.Subject != "true" || item.Verify != "a --> b\n# c" || !item.Done() || !slices.Equal(item.Reads, []string{"*.go"}) {
			t.Errorf("%q: %v, %v, and got\n%s", c[1], errAdd, errEdit, content(t, e, c[0]))
		}
		if _, err := e.Remove(t.Context(), "007"); err != nil || len(load(t, c[0], content(t, e, c[0])).Items) != count {
			t.Errorf("%q: remove gave %v and\n%s", c[1], err, content(t, e, c[0]))
		}
	}
}

func TestRefusedEditsChangeNothing(t *testing.T) {
	const plain = "- id: a\n- id: b\n  needs: a\n"
	for _, c := range []struct {
		file, text, id string
		change         prd.Change
		want           string
	}{
		{yml, plain, "z", prd.Change{}, `no item "z"`},
		{yml, plain, "a", prd.Change{BlockedBy: &[]string{"z"}}, `no item "z"`},
		{yml, plain, "a", prd.Change{BlockedBy: &[]string{"b"}}, "a -> b -> a"},
		{yml, plain, "a", prd.Change{Files: &[]string{"{"}}, "bad path"},
		{yml, "- id: a\n  subject: `x`\n", "a", prd.Change{}, "never rewritten"},
		{yml, "- id: a\n  files: &f [x]\n- id: b\n  files: *f\n", "a", prd.Change{Files: &[]string{"y"}}, "other items"},
		{phases + "01-a/01-01-PLAN.md", "", "01-01", prd.Change{}, "no front matter"},
		{phases + "01-a/01-01-PLAN.md", "---\nwave: 1\ntitle: `x`\n---\n", "01-01", prd.Change{}, "never rewritten"},
	} {
		e := editorOf(t, c.file, c.text)
		if _, err := e.Edit(t.Context(), c.id, c.change); err == nil || !strings.Contains(err.Error(), c.want) || content(t, e, c.file) != c.text {
			t.Errorf("%q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestConcurrentWritersLoseNothing(t *testing.T) {
	e := editorOf(t)
	var writers sync.WaitGroup
	for i := range 16 {
		writers.Go(func() {
			if _, err := e.Add(t.Context(), prd.Item{ID: fmt.Sprint("t", i), Subject: "S"}); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	files, _ := os.ReadDir(e.Root)
	if items := load(t, ".prd", content(t, e, ".prd")).Items; len(items) != 16 || len(files) != 1 {
		t.Errorf("%d items in %d files", len(items), len(files))
	}
}

func TestLinkOutOfTheProjectIsNotFollowed(t *testing.T) {
	e := editorOf(t)
	outside := editorOf(t, ".prd", "[]")
	if err := os.Symlink(filepath.Join(outside.Root, ".prd"), filepath.Join(e.Root, ".prd")); err != nil {
		t.Skip("no symbolic links here")
	}
	if _, err := e.Add(t.Context(), prd.Item{ID: "a", Subject: "A"}); err == nil || content(t, outside, ".prd") != "[]" {
		t.Errorf("wrote through the link: %v", err)
	}
}

// Whatever a file holds, an edit is refused or leaves every other item in place.
func FuzzEdit(f *testing.F) {
	for _, c := range shapes {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		before, err := formats.Load(project(yml, text), formats.LoadOptions{})
		if err != nil {
			return
		}
		e := editorOf(t, yml, text)
		want := len(before.Items)
		if _, err := e.Add(t.Context(), prd.Item{ID: "new", Subject: "New"}); err == nil {
			want++
		}
		if len(before.Items) > 0 {
			id := before.Items[0].ID
			_, _ = e.Edit(t.Context(), id, prd.Change{Subject: new("Other"), AddFiles: []string{"x"}})
			if _, err := e.Remove(t.Context(), id); err == nil {
				want--
			}
		}
		if after := content(t, e, yml); len(load(t, yml, after).Items) != want {
			t.Errorf("want %d items in\n%s", want, after)
		}
	})
}

func TestEditFrontMatter(t *testing.T) {
	const name = phases + "01-a/01-02-PLAN.md"
	const tail = "must_haves:\n  truths:\n    - `x`: y: z\n"
	crlf := func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }
	e := editorOf(t, phases+"01-a/01-01-PLAN.md", "---\n---\nBody\n",
		name, crlf("---\nwave: 1 # first\nfiles_modified:\n  - a.go # why\n"+tail+"---\n\nBody\n---\n"))
	_, err := e.Edit(t.Context(), "01-02", prd.Change{AddFiles: []string{"b.go"}, Wave: new("2"), BlockedBy: &[]string{"01-01"}})
	want := crlf("---\nwave: 2 # first\nfiles_modified:\n  - a.go # why\n  - b.go\n" + tail + "depends_on: [01-01]\n---\n\nBody\n---\n")
	if got := content(t, e, name); err != nil || got != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
	if _, err := e.Edit(t.Context(), "01-01", prd.Change{BlockedBy: &[]string{"01-02"}}); err == nil || !strings.Contains(err.Error(), "wait for each other") {
		t.Errorf("a cycle gave %v", err)
	}
}

func TestEditReplacesEverySpelling(t *testing.T) {
	e := editorOf(t, ".prd", "Our plan:\n```yaml\n- id: a\n  title: A\n  files: [a.go]\n  files_created: [b.go]\n```\nThanks\n")
	for _, step := range []struct {
		change prd.Change
		want   string
	}{
		{prd.Change{AddFiles: []string{"c.go"}}, "files: [a.go, c.go]\n  files_created: [b.go]"},
		{prd.Change{Files: &[]string{"d.go"}}, "files: [d.go]\n  files_created: []"},
	} {
		_, err := e.Edit(t.Context(), "a", step.change)
		if got, want := content(t, e, ".prd"), "Our plan:\n```yaml\n- id: a\n  title: A\n  "+step.want+"\n```\nThanks\n"; err != nil || got != want {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
	}
}
