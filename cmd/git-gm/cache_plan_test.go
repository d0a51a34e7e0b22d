//go:build linux

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gitgm/gitops/gittest"
)

// TestRememberedPlanFollowsItsFiles changes, one by one, each kind of thing that a reading of the plan rests on.
func TestRememberedPlanFollowsItsFiles(t *testing.T) {
	t.Parallel()
	const phase = ".planning/phases/01-a/"
	planFor := func(objective string) string {
		return "---\nwave: 1\n---\n<objective>\n" + objective + "\n</objective>\n"
	}
	repo := gittest.New(t)
	repo.Write(phase+"01-01-PLAN.md", planFor("Older"))
	repo.Write("linked.md", planFor("Linked"))
	repo.Commit("Start")
	at := func(name string) string { return filepath.Join(repo.Dir, name) }
	probe := newStatProbe(t)
	for _, step := range []struct {
		change func()
		want   string
	}{
		{func() {}, "Older"},
		{func() {
			before, err := os.Stat(at(phase + "01-01-PLAN.md"))
			must(t, err)
			repo.Write(phase+"01-01-PLAN.md", planFor("Newer"))
			must(t, os.Chtimes(at(phase+"01-01-PLAN.md"), time.Time{}, before.ModTime()))
		}, "Newer"},
		{func() { repo.Write(".prd", "- [ ] Listed\n") }, "Listed"},
		{func() { repo.Write(phase+"01-02-PLAN.md", planFor("Added")) }, "Added"},
		{func() { repo.Write(phase+"01-01-SUMMARY.md", "Done.\n") }, "Newer"},
		{func() { repo.Commit("A summary counts once it is committed") }, `"completed"`},
		{func() { must(t, os.Symlink("../../../linked.md", at(phase+"01-03-PLAN.md"))) }, "Linked"},
		{func() { repo.Write("linked.md", planFor("Target")) }, "Target"},
	} {
		step.change()
		probe.awaitTrust()
		if got := string(gm(t, repo, "plan", "list", "--format", "json")); !strings.Contains(got, step.want) {
			t.Fatalf("no %s in %s", step.want, got)
		}
		if kept, _ := os.ReadDir(at(".git/gm/cache/plan")); len(kept) == 0 {
			t.Fatal("no reading was remembered")
		}
	}
}
