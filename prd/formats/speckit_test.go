package formats_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"gitgm/prd"
	"gitgm/prd/formats"
)

const featureTasks = "specs/001-albums/tasks.md"

func readFeature(text string) (*prd.Plan, error) {
	return formats.Load(project(featureTasks, text), formats.LoadOptions{Name: formats.Name{File: featureTasks}})
}

func loadFeature(t *testing.T, text string) *prd.Plan {
	t.Helper()
	p, err := readFeature(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

var featureShapes = []struct{ name, text, want string }{
	{"in order", "- [X] T001 A\n- [ ] T002 [P] B\n- [ ] T003 [P] [US1] C\n- [ ] T004 D", "T001! T002<T001 T003<T001 T004<T002,T003"},
	{"a heading ends a run", "### Tests\n- [ ] T001 [P] A\n### Code\n- [ ] T002 [P] B", "T001 T002<T001"},
	{"a tick in the middle", "- [ ] T001 A\n- [x] T002 B\n- [ ] T003 C", "T001 T002!<T001 T003<T001,T002"},
	{"ids", "- [ ] **T001** [P] A\n- [ ] [P] T-002: B\n- [ ] T002a[P] C\n- [ ] [T003] [P] D\n- [ ] **T003-FIX [P] E**", "T001 T-002 T002a T003 T003-FIX"},
	{"marks", "- [-] T001 [P] A\n- [~] T002 [P] B\n- [o] T003 [P] C\n- [WIP] T004 [P] D\n- [✓] T005 [P] E",
		"T001:unknown T002:unknown T003:unknown T004~ T005! (status:1) (status:2) (status:3)"},
	{"holds", "- [ ] T001 ~~A~~\n- [ ] T002 B (deferred)\n<!--\n- [ ] T003 C\n-->\n- [x] T004 D (skipped)\n## Phase 9 (deferred)\n- [ ] T005 E",
		"T001:cancelled T002:deferred T003:deferred T004! T005:deferred<T004"},
	{"a draft in a comment", "<!--\n- [ ] T001 Old\n-->\n- [ ] T001 New", "T001"},
	{"no holds", "## Phase 3: User Story 1 - Paused\n- [ ] T001 Rename \"a\" | \"blocked\" to \"b\"\n  - Status: 204", "T001"},
	{"headings", "### T001: A ✅\n### T002 [P]: B ⚠️\n### T003 [P]: ⚠️ C must fail\n### T004 D\n**Status**: done\n### [x] T005 E",
		"T001! T002:unknown<T001 T003<T001 T004!<T002,T003 T005!<T004 (status:2)"},
	{"a doubted tick", "### T001: A ✅ (not tested)", "T001:unknown (status:1)"},
	{"a heading and a box", "### T001: A\n### T002: B ✅\n## Progress\n- [x] T001 Other words\n- [ ] T002 B", "T001! T002<T001"},
	{"listed again", "- [x] T001 Add the form\n- [ ] T002 B\n## Summary\n- [x] T001 the form", "T001! T002<T001"},
	{"one id twice", "- [x] T001 A\n- [ ] T001 B\n- [ ] T002 C", "T001! T001-3e23<T001 T002<T001-3e23 (repeated:2)"},
	{"headings and a table", "| T001 | A | [X] |\n| T002 | B | [ ] |\n## T001: A\n## T002: B", "T001! T002<T001"},
	{"only a table", "| ID | Task |\n|---|---|\n| T001 | [P] | A | ✅ |\n| T002 | [P] | B | |", "T001! T002"},
	{"only lines", "## Setup\nT001 [P] A\n**T002** [P] B\n## Order\nT001 → T002", "T001 T002"},
	{"boxes of no list", "- [ ] T001 A\n[x] T002 B\n\n> - [ ] T003 C\n\n\x1b[32m- [ ] T004 D\x1b[0m\n- [ ] T005 E", "T001 T002!<T001 T003<T001,T002 T004<T003 T005<T004"},
	{"only bullets", "- T001 A\n- ✅ T002 B\n## Notes\n- T001 is easy", "T001 T002!<T001"},
	{"added by hand", "- [ ] T001 A\n  - [ ] a step\n- [ ] Fix the header\n- T002 B", "T001 fix-the-header<T001 T002<fix-the-header"},
	{"no tasks among these", "- [ ] T001 A\n## Notes\n- [P] tasks = other files\n- [P] T001 A\n- T009 was dropped\n- [ ] All have tests (T001)\n" +
		"- [ ] T001-T005 are done\n```\n# T014: x\n- [ ] T015 y\n```\n### T001-T005: Setup", "T001"},
	{"an open fence", "- [ ] T001 A\n```sh\nmake\n- [ ] T002 B", "T001 T002<T001"},
	{"another kind of file", "# Tasks\n- [ ] Write the tests\n- [ ] 1.1 Ship", "(prose:1)"},
	{"stated in a run", "- [ ] T001 [P] A\n- [ ] T002 [P] B (depends on T001, needs Node 20)\n- [ ] T003 [P] C\n  - **Dependencies**: Requires T001-T002",
		"T001 T002<T001 T003<T001,T002"},
	{"stated below", "- [ ] T001 [P] A\n- [ ] T002 [P] B\n- [ ] T003 [P] C\n## Dependencies\n- T001 (model) blocks T002\n- T003 requires T002", "T001 T002<T001 T003<T002"},
	{"not stated", "- [ ] T001 [P] A\n- [ ] T002 [P] B, to be removed after T003\n  - Dependencies: None (parallel with T001)\n- [ ] T003 C (depends on T099)",
		"T001 T002 T003<T001,T002"},
	{"against the order", "- [ ] T001 A (depends on T003)\n- [ ] T002 B\n- [ ] T003 C", "T001<T003 T002 T003<T002"},
	{"a true cycle", "- [ ] T001 [P] A (depends on T002)\n- [ ] T002 [P] B (depends on T001)", "T001<T002 T002<T001 (cycle:1)"},
}

func TestSpecKitShapes(t *testing.T) {
	for _, c := range featureShapes {
		if got := outline(loadFeature(t, c.text)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestSpecKitTask(t *testing.T) {
	p := loadFeature(t, `# Tasks: Albums

## Phase 3: User Story 1

**Goal**: People see their albums, as in docs/goal.md

### Models

- [ ] T010 [P] [US1] Add Album in src/album.py per contracts/api.md
  - It has a title
- [ ] T011 [P] [US1] Add Photo
  **File**: src/photo.py
- [ ] T012 [US1] Join them

**Checkpoint**: All is well
`)
	album, photo, join := p.Items[0], p.Items[1], p.Items[2]
	got := fmt.Sprintln(album.Subject, album.Heading, album.Source, album.Line, album.Files, album.Reads, photo.Files, join.Files)
	if want := "Add Album in src/album.py per contracts/api.md Models " + featureTasks + " 9 [src/album.py] [contracts/api.md] [src/photo.py] []\n"; got != want {
		t.Errorf("got %swant %s", got, want)
	}
	phase := "Part of: Phase 3: User Story 1\n**Goal**: People see their albums, as in docs/goal.md\n\nPart of: Models\n\n" +
		"The feature's spec and design are in specs/001-albums/."
	if album.Text != "- It has a title\n\n"+phase || join.Text != phase {
		t.Errorf("the texts are %q and %q", album.Text, join.Text)
	}
	if album.Wave == "" || album.Wave != photo.Wave || join.Wave != "" {
		t.Errorf("the waves are %q, %q and %q", album.Wave, photo.Wave, join.Wave)
	}
}

func TestSpecKitKeepsTheIDOfARepeat(t *testing.T) {
	before := loadFeature(t, "- [ ] T001 A\n- [ ] T001 B\n")
	after := loadFeature(t, "# Tasks\n- [x] T001 A\n- [ ] T001 New\n- [x] T001 B\n")
	if before.Items[1].ID != after.Items[2].ID {
		t.Errorf("%s became %s", before.Items[1].ID, after.Items[2].ID)
	}
}

func TestSpecKitNamesTheLineOfAConflict(t *testing.T) {
	_, err := readFeature("# Tasks\n<<<<<<< HEAD\n- [x] T001 A\n=======\n- [ ] T001 A\n>>>>>>> other\n")
	if fault, ok := errors.AsType[*prd.Error](err); !ok || fault.File != featureTasks || fault.Line != 2 {
		t.Errorf("got %v", err)
	}
}

func TestSpecKitFindsOnlyItsOwn(t *testing.T) {
	for want, files := range map[string][]string{
		"":                 {"specs/x/tasks.md", "", "specs/001-a/tasks.md", "", "specs/x/spec.md", "", "specs/x/plan.md", ""},
		"specs/x/tasks.md": {"specs/x/tasks.md", "", "specs/y/spec.md", "", "specs/README.md", "", ".specify/memory/constitution.md", ""},
		featureTasks:       {featureTasks, "", "specs/001-albums/spec.md", "", "specs/001-albums/plan.md", ""},
	} {
		if got, err := formats.Find(project(files...)); err != nil || strings.Join(got, " ") != want {
			t.Errorf("got %v, %v, want %s", got, err, want)
		}
	}
}

func TestSpecKitCurrent(t *testing.T) {
	const directory, feature = "SPECIFY_FEATURE_DIRECTORY=", "SPECIFY_FEATURE="
	for _, c := range []struct{ env, pointer, branch, want string }{
		{directory + "/repo/specs/002-b/", "specs/001-a", "001-a", "002-b"},
		{feature + "002-b", "specs/001-a", "002-b", "001-a"},
		{"", `C:\\work\\clone\\specs\\002-b`, "main", "002-b"},
		{"", "specs/009-gone", "001-a", ""},
		{"", "../elsewhere/specs/001-a", "main", ""},
		{feature + "002-b", "", "001-a", "002-b"},
		{"", "", "001-fix", "001-a"},
		{"", "", "feature/002-b", "002-b"},
		{"", "", "003-d", "003-d"},
		{"", "", "003-either", ""},
		{"", "", "main", ""},
		{"", "", "", ""},
	} {
		files := project(".specify/feature.json", `{"feature_directory":"`+c.pointer+`"}`,
			"specs/001-a/tasks.md", "", "specs/002-b/tasks.md", "", "specs/003-c/tasks.md", "", "specs/003-d/tasks.md", "")
		getenv := func(key string) string {
			if value, isSet := strings.CutPrefix(c.env, key+"="); isSet {
				return value
			}
			return ""
		}
		var want []formats.Name
		if c.want != "" {
			want = append(want, formats.Name{File: "specs/" + c.want + "/tasks.md"})
		}
		if got, _, err := formats.Current(files, formats.Here{Root: "/repo", Branch: c.branch, Getenv: getenv}); err != nil || !slices.Equal(got, want) {
			t.Errorf("%+v: got %v, %v", c, got, err)
		}
	}
}

// Whatever the file says, every task can be named, and nothing waits for what is not there.
func FuzzSpecKit(f *testing.F) {
	for _, c := range featureShapes {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		p, err := readFeature(text)
		if err != nil {
			return
		}
		for _, item := range p.Items {
			if named, _ := p.Item(item.ID); item.ID == "" || named.Line != item.Line {
				t.Errorf("the id %q is not that of line %d alone", item.ID, item.Line)
			}
			for _, id := range item.BlockedBy {
				if _, known := p.Item(id); !known {
					t.Errorf("%s waits for %q", item.ID, id)
				}
			}
		}
	})
}
