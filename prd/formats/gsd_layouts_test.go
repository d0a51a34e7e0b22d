package formats_test

import (
	"strings"
	"testing"

	"gitgm/prd"
	"gitgm/prd/formats"
)

const (
	quick   = ".planning/quick/"
	billing = ".planning/workstreams/billing/"
	search  = ".planning/workstreams/search/"
)

// planning takes a path, or a path, a colon and front matter, for each file.
func planning(dir string, files ...string) []string {
	var pairs []string
	for _, file := range files {
		name, front, _ := strings.Cut(file, ": ")
		pairs = append(pairs, dir+name, gsdPlan("type: execute\n"+front))
	}
	return pairs
}

func TestGSDLayouts(t *testing.T) {
	for _, c := range []struct {
		name, dir string
		files     []string
		want      string
	}{
		{"a project's code", phases, []string{
			"CK-10-ui/PLAN.md", "CK-02-api/CK-02-01-routes-PLAN.md", "CK-02-api/CK-02-01-SUMMARY.md", "CK-02-api/02-02-PLAN.md: depends_on: [ck-02-01]",
			"CK-02-api/03-PLAN.md: depends_on: [CK-02-02]", "CK-01-db/01-PLAN.md", "CK-01-db/01-SUMMARY.md", "CK-999.1-idea/01-PLAN.md",
		}, "01-01! CK-02-01!<01-01 02-02<CK-02-01 02-03<02-02 10<CK-02-01,02-02,02-03 999.1-01:backlog"},
		{"several codes", phases, []string{
			"API-01-a/PLAN.md", "WEB-UI-01-b/PLAN.md", "WEB-UI-02-c/PLAN.md: depends_on: [API-01-a]",
			"WEB-UI-04-e/PLAN.md: depends_on: [WEB-UI-01-b when merged]", "WEB-UI-03-d/PLAN.md: depends_on: [API-01]",
		}, "01 WEB-UI-01-b 02<01,WEB-UI-01-b 03<01,02 04<WEB-UI-01-b,03"},
		{"a gap's own numbers", phases + "04-a/", []string{"04-01-PLAN.md", "04-GAP-01-PLAN.md", "04-GAP-02-PLAN.md: depends_on: ['01']"}, "04-GAP-01 04-GAP-02<04-01 04-01"},
		{"phases within milestones", phases, []string{
			"CK-02-01-ui/PLAN.md: depends_on: [1-02-01]", "CK-01-10-docs/01-PLAN.md: depends_on: [phase 1-02]",
			"CK-01-02-db/01-02-01-PLAN.md", "CK-01-02-db/01-02-01-SUMMARY.md", "CK-01-02-db/01-02-02-seed-PLAN.md: depends_on: ['01']",
		}, "01-02-01! 01-02-02<01-02-01 01-10-01<01-02-01,01-02-02 02-01<01-02-01,01-10-01"},
		{"a milestone in brackets", phases, []string{"CK.02-01-ui/02-01-01-PLAN.md", "CK.01-05-db/05-01-PLAN.md"}, "05-01 02-01-01<05-01"},
		{"numbers in a slug", phases, []string{
			"08-24-hour-clock/08-01-PLAN.md", "08-24-hour-clock/08-02-12-hour-mode-PLAN.md: depends_on: ['01']", "09-b/09-01-PLAN.md: depends_on: [phase 8]",
		}, "08-01 08-02<08-01 09-01<08-01,08-02"},
		{"three numbers", phases, []string{
			"13-a/13-01-01-PLAN.md", "13-a/13-01-01-SUMMARY.md", "13-a/13-01-02-PLAN.md", "13-a/13-02a-01-PLAN.md: depends_on: [13-01-02]",
		}, "13-01-01! 13-01-02 13-02a-01<13-01-02"},
		{"letters and decimals", phases, []string{"12A-c/12A-01-PLAN.md", "12.10-b/12.10-01-PLAN.md", "12.2-a/12.2-01-PLAN.md", "12-a/12-01-PLAN.md"},
			"12-01 12.2-01<12-01 12.10-01<12.2-01 12A-01<12.10-01"},
		{"nested plans", phases + "01-a/", []string{
			"plans/PLAN-01-db.md", "plans/SUMMARY-01-db.md", "plans/PLAN-02.md: depends_on: [PLAN-01-db]", "plans/PLAN-02-OUTLINE.md", "plans/PLAN-03.pre-bounce.md", "plans/notes.md",
		}, "01-01! 01-02<01-01"},
		{"files about a plan", phases + "01-a/", []string{
			"01-01-PLAN.md", "01-01-PLAN.pre-bounce.md", "01-PLAN-OUTLINE.md", "01-PLAN-REVIEW.md", "01-PLAN-REVIEW-QUESTIONS.md", "REPLAN-INPUTS.md", "old/01-02-PLAN.md",
		}, "01-01"},
		{"a summary is one plan's", phases + "02-a/", []string{
			"02-01-PLAN.md", "02-01-SUMMARY.md", "02-01-FIX-PLAN.md", "02-02-PLAN.md", "02-SUMMARY.md", "02-PLAN-03-ui.md", "02-PLAN-03-ui-SUMMARY.md", "02-09-SUMMARY.md",
		}, "02-01! 02-01-FIX 02-02 02-03!"},
		{"quick tasks", ".planning/", []string{
			"phases/01-a/01-01-PLAN.md", "quick/260612-70t-typo/260612-70t-PLAN.md", "quick/260612-70t-typo/SUMMARY.md", "quick/007-logo/7-PLAN.md",
			"quick/260613-abc-lint/260613-abc-01-PLAN.md", "quick/260613-abc-lint/260613-abc-02-PLAN.md: depends_on: ['01', 260612-70t]",
			"quick/20260614-a/PLAN.md", "quick/20260614-b/PLAN.md", "quick/007-icon/PLAN.md",
		}, "01-01 quick-007 quick-007-logo quick-260612-70t! quick-260613-abc-01 quick-260613-abc-02<quick-260613-abc-01,quick-260612-70t quick-20260614-a quick-20260614-b"},
		{"workstreams", ".planning/", []string{
			"phases/01-a/01-01-PLAN.md", "phases/01-a/01-07-PLAN.md", "milestones/v1-phases/00-old/00-09-PLAN.md",
			"workstreams/billing/phases/01-a/01-01-PLAN.md", "workstreams/billing/phases/02-b/02-01-PLAN.md", "workstreams/billing/quick/001-x/PLAN.md",
			"workstreams/search/milestones/v1-phases/CK-01-old/CK-01-01-PLAN.md", "workstreams/search/phases/02-a/02-01-PLAN.md: depends_on: [01-01, billing-02-01]",
			"workstreams/search/phases/02-a/02-02-PLAN.md: depends_on: [01-07]",
		}, "01-01 01-07 billing-01-01 billing-02-01<billing-01-01 billing-quick-001 search-02-01<billing-02-01 search-02-02<search-01-07 (invalid:1)"},
		{"a phase that was renumbered", phases, []string{
			"02-a/02-01-PLAN.md: phase: 03-a\nplan: P01", "02-a/02-02-PLAN.md: phase: 03-a\ndepends_on: [03-01]", "02-a/02-03-PLAN.md: depends_on: [P01]", "03-b/03-01-PLAN.md",
		}, "02-01 02-02<02-01 02-03<02-01 03-01<02-01,02-02,02-03"},
		{"GSD went on past a summary", phases, []string{
			"01-a/01-01-PLAN.md", "01-a/01-01-SUMMARY.md: status: awaiting-checkpoint", "01-a/01-02-PLAN.md", "01-a/01-02-SUMMARY.md: status: Halted # a stop",
			"01-a/01-03-PLAN.md", "01-a/01-03-SUMMARY.md: status: deferred", "01-a/01-04-PLAN.md", "01-a/01-04-SUMMARY.md: status: partial\nresume: true",
			"02-b/02-01-PLAN.md", "02-b/02-01-SUMMARY.md: status: partial", "02-b/02-02-PLAN.md: depends_on: [02-01]", "02-b/02-02-SUMMARY.md",
			"02-b/02-03-PLAN.md: depends_on: [02-02]", "02-b/02-03-SUMMARY.md: status: awaiting-checkpoint",
		}, "01-01! 01-02:blocked 01-03:deferred 01-04 02-01!<01-01,01-02,01-04 02-02!<02-01 02-03:person<02-02,01-01,01-02,01-04"},
		{"GSD verified the phase", phases + "01-a/", []string{
			"01-VERIFICATION.md", "01-01-PLAN.md", "01-01-SUMMARY.md: status: draft", "01-02-PLAN.md: gap_closure: true", "01-02-SUMMARY.md: status: draft",
		}, "01-01! 01-02:person"},
	} {
		if got := outline(load(t, planning(c.dir, c.files...)...)); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestGSDWavesAreCountedApart(t *testing.T) {
	plan := load(t, planning("", phases+"01-a/01-01-PLAN.md: wave: 1", phases+"01-a/01-02-PLAN.md: wave: 1\ngap_closure: true",
		billing+"phases/01-a/01-01-PLAN.md: wave: 1", quick+"001-x/PLAN.md: wave: 1", quick+"002-y/PLAN.md: wave: 1")...)
	if batches := plan.Batches(); len(batches) != len(plan.Items) {
		t.Errorf("some share a wave: %v", batches)
	}
}

func TestGSDActiveWorkstream(t *testing.T) {
	files := planning("", phases+"01-a/PLAN.md", quick+"001-x/PLAN.md", billing+"phases/01-a/PLAN.md", search+"phases/01-a/PLAN.md", search+"quick/001-x/PLAN.md")
	for _, c := range []struct{ file, variable, want string }{
		{"billing\r\n", "", "01:person quick-001 billing-01 search-01:person search-quick-001:person"},
		{"billing", "search", "01:person quick-001 billing-01:person search-01 search-quick-001"},
		{"gone", "", "01 quick-001 billing-01 search-01 search-quick-001"},
	} {
		t.Setenv("GSD_WORKSTREAM", c.variable)
		if got := outline(load(t, append(files, ".planning/active-workstream", c.file)...)); got != c.want {
			t.Errorf("%q, %q:\n got %s\nwant %s", c.file, c.variable, got, c.want)
		}
	}
}

func TestGSDFindsTheSummariesThatAreWritten(t *testing.T) {
	for plan, want := range map[string]string{
		"PLAN.md": "SUMMARY.md", "01-01-db-PLAN.md": "01-01-db-SUMMARY.md", "plans/PLAN-01.md": "plans/SUMMARY-01.md",
		"01-01-planner-PLAN.md": "01-01-planner-PLAN-SUMMARY.md", "01-PLAN-01-db.md": "01-PLAN-01-db-SUMMARY.md",
	} {
		const dir = billing + "phases/01-a/"
		summary := load(t, dir+plan, "").Items[0].Summary
		if summary != dir+want || !formats.IsSummary(summary) || !load(t, dir+plan, "", summary, "").Items[0].Done() {
			t.Errorf("%s: %s is not its summary, or not %s", plan, summary, want)
		}
	}
}

func TestGSDEditWritesWhatGSDReads(t *testing.T) {
	const dir = billing + "phases/CK-01-a/"
	e := editorOf(t, planning("", phases+"01-a/01-01-PLAN.md", dir+"01-PLAN.md", dir+"02-PLAN.md: files_modified: [a.go]\nfiles_deleted: [b.go, c.go]")...)
	if item, _ := reload(t, e).Item("billing-01-02"); !item.Declares("c.go") {
		t.Errorf("a file that it deletes is not among %v", item.Files)
	}
	change := prd.Change{BlockedBy: &[]string{"billing-01-01", "01-01"}, Files: &[]string{"d.go", "b.go"}}
	if _, err := e.Edit(t.Context(), "billing-01-02", change); err != nil {
		t.Fatal(err)
	}
	want := gsdPlan("type: execute\nfiles_modified: [d.go]\nfiles_deleted: [b.go]\ndepends_on: [\"01\", " + phases + "01-a/01-01-PLAN.md]")
	if got := content(t, e, dir+"02-PLAN.md"); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if got, want := outline(reload(t, e)), "01-01 billing-01-01 billing-01-02<billing-01-01,01-01"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestGSDRoadmapOfPhasesWithinMilestones(t *testing.T) {
	const roadmap = "- [%] **Phase 1-02: DB**\n- [ ] **Phase 1: All**\n### Phase 1-02: DB\n- [%] 01-PLAN.md\n### Phase 1-03: UI\n- [ ] 01-PLAN.md\n"
	files := project(phases+"CK-01-02-db/01-PLAN.md", "", roadmapFile, strings.ReplaceAll(roadmap, "%", " "))
	plan, err := formats.Load(files, formats.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	written, err := formats.SummaryAndStatusFiles(files, prd.Completion{Item: plan.Items[0]})
	if got := string(written[roadmapFile]); err != nil || got != strings.ReplaceAll(roadmap, "%", "x") {
		t.Errorf("%v, and got\n%s", err, got)
	}
}
