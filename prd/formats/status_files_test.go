package formats_test

import (
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"gitgm/prd"
	"gitgm/prd/formats"
)

const (
	stateFile   = ".planning/STATE.md"
	roadmapFile = ".planning/ROADMAP.md"
)

func statusFiles(t *testing.T, state, roadmap string) map[string][]byte {
	files := fstest.MapFS{stateFile: {Data: []byte(state)}, roadmapFile: {Data: []byte(roadmap)}}
	for _, name := range []string{"01-a/01-01-PLAN", "01-a/01-01-SUMMARY", "02-new-api/02-01-PLAN", "02-new-api/02-02-PLAN"} {
		files[".planning/phases/"+name+".md"] = &fstest.MapFile{Data: []byte("---\nwave: 1\n---\n")}
	}
	plan, err := formats.Load(files, formats.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	item, _ := plan.Item("02-01")
	written, err := formats.SummaryAndStatusFiles(files, prd.Completion{Item: item, Date: time.Date(2026, 3, 4, 0, 0, 0, 0, time.UTC)})
	if err != nil {
		t.Fatal(err)
	}
	return written
}

func TestStatusFilesKeepTheirAuthorsForm(t *testing.T) {
	saved := func(lines ...string) string { return "\uFEFF" + strings.Join(lines, "\r\n") }
	written := statusFiles(t,
		saved("---", "status: executing", "progress:", "  completed_plans: 1", "---", "**Phase:** 1 of 6 (A)", "Status: Ready", "## Old", "Status: kept"),
		saved("- [ ] **Phase 2: API**", "- [ ] 02-01-PLAN.md", "- [ ] 02-01b-PLAN.md", "| 2. API | v1 | 0/TBD | Planned | - |", "| 2.1 Fix | v1 | 0/1 | Planned | - |"))
	for name, want := range map[string]string{
		stateFile:   saved("---", "status: executing", "progress:", "  completed_plans: 2", "---", "**Phase:** 2 of 6 (new api)", "Status: In progress", "## Old", "Status: kept"),
		roadmapFile: saved("- [ ] **Phase 2: API**", "- [x] 02-01-PLAN.md", "- [ ] 02-01b-PLAN.md", "| 2. API | v1 | 1/2 | In progress | - |", "| 2.1 Fix | v1 | 0/1 | Planned | - |"),
	} {
		if got := string(written[name]); got != want {
			t.Errorf("%s:\n got %q\nwant %q", name, got, want)
		}
	}
}

func FuzzBooks(f *testing.F) {
	f.Add("Phase: 1\n| 2 | 0/1 |")
	f.Fuzz(func(t *testing.T, text string) {
		for name, content := range statusFiles(t, text, text) {
			if formats.IsStatusFile(name) && strings.Count(string(content), "\n") != strings.Count(text, "\n") {
				t.Errorf("%s gained or lost a line: %q", name, content)
			}
		}
	})
}
