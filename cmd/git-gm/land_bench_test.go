package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"gitgm/cmd/git-gm/internal/land"
	"gitgm/gitops/gittest"
)

const benchLanes = 20

// addBenchLanes makes worktrees that each add a function, and returns their names.
func addBenchLanes(repo gittest.Repo, round int) []string {
	var names []string
	for i := range benchLanes {
		name := fmt.Sprintf("task%d_%02d", round, i)
		lane := repo.AddWorktree(name)
		lane.Write(name+"/task.go", fmt.Sprintf("package %s\n\nfunc Name%d() string { return %[1]q }\n", name, i))
		lane.Commit("Add " + name)
		names = append(names, name)
	}
	return names
}

func reportOf[T any](b *testing.B, repo gittest.Repo, args ...string) (report T) {
	output := gm(b, repo, append(args, "--format", "json")...)
	must(b, json.Unmarshal(output, &report))
	return report
}

// BenchmarkLandRuns counts the runs of the test for 20 lanes: when all pass, and with the bad one in each place.
func BenchmarkLandRuns(b *testing.B) {
	for b.Loop() {
		var allPass, mostWithBad, secondTry int
		for bad := -1; bad < benchLanes; bad++ {
			repo := gittest.New(b)
			repo.Write(".gm.yml", fmt.Sprintf("test: test ! -e task0_%02d\n", bad))
			repo.Commit("Start")
			names := addBenchLanes(repo, 0)
			reportOf[land.Tried](b, repo, "try")
			secondTry += reportOf[land.Tried](b, repo, "try").Tests
			landed := reportOf[land.Report](b, repo, append([]string{"land", "--retest"}, names...)...)
			if want := benchLanes - min(1, bad+1); len(landed.Landed) != want {
				b.Fatalf("want %d lanes landed, got %+v", want, landed)
			}
			if bad < 0 {
				allPass = landed.Tests
			} else {
				mostWithBad = max(mostWithBad, landed.Tests)
			}
		}
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(float64(allPass), "all-pass-runs")
		b.ReportMetric(float64(mostWithBad), "most-runs-one-bad")
		b.ReportMetric(float64(secondTry), "second-try-runs")
	}
}

// BenchmarkLandBesideGit lands 20 worktrees of Go's src tree, with a test that does nothing, and 20 like ones with plain git.
// The first landing of a clone also builds the index of functions and the private checkout.
func BenchmarkLandBesideGit(b *testing.B) {
	origin := gittest.New(b, "--bare")
	repo := gittest.New(b)
	must(b, os.CopyFS(repo.Dir, goSource(b, ".")))
	repo.Write(".gm.yml", "test: \"true\"\n")
	repo.Git("config", "gc.auto", "0")
	repo.Commit("Add Go's source")
	repo.Git("repack", "-adq")
	repo.Git("remote", "add", "origin", origin.Dir)
	repo.Git("push", "-q", "-u", "origin", "main")

	round := 0
	timed := func(work func(names []string)) float64 {
		round++
		names := addBenchLanes(repo, round)
		return milliseconds(func() { work(names) })
	}
	withGM := func([]string) {
		if landed := reportOf[land.Report](b, repo, "land", "--all"); len(landed.Removed) != benchLanes || !landed.Pushed {
			b.Fatalf("want all landed and removed, got %+v", landed)
		}
	}
	withGit := func(names []string) {
		for _, name := range names {
			repo.Git("merge", "-q", "--no-ff", "--no-edit", name)
			repo.Git("worktree", "remove", filepath.Join(filepath.Dir(repo.Dir), name))
			repo.Git("branch", "-q", "-d", name)
		}
		repo.Git("push", "-q")
	}
	first := timed(withGM)
	var floors, works []float64
	for b.Loop() {
		floors = append(floors, timed(withGit))
		works = append(works, timed(withGM))
	}
	cost{ms: median(works), floorMS: median(floors)}.reported(b)
	b.ReportMetric(first, "first-ms")
}
