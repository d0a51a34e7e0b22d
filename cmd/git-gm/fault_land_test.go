//go:build linux

package main

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gitgm/cmd/git-gm/internal/land"
	"gitgm/gitops/gittest"
)

var (
	landKills = flag.Int("land-kills", 12, "how many times to kill land")
	landRaces = flag.Int("land-races", 2, "how many times to race two landings")
)

// landing is a victim whose commands run in the main worktree, and whose test notes each tree that passes.
type landing struct {
	*victim
	// base is the repository whose main counts.
	base gittest.Repo
	// lanes are those that must land, each with a file of its name.
	lanes []string
}

func newLanding(t *testing.T, hasRemote bool) *landing {
	l := &landing{victim: newVictim(t)}
	l.main.Git("worktree", "remove", l.lane.Dir)
	l.main.Git("branch", "-D", "lane")
	l.lane = l.main
	l.main.Write(".gm.yml", "test: |\n  test ! -e bad\n  test ! -e left || test ! -e right\n  git rev-parse 'HEAD^{tree}' >>\"$HOME/passed\"\n")
	l.main.Commit("Set the test")
	l.main.Git("push", "-q")
	l.main.Git("reflog", "expire", "--expire=all", "--all")
	l.origin.Git("config", "core.logAllRefUpdates", "true")
	l.base = l.origin
	if !hasRemote {
		l.main.Git("remote", "remove", "origin")
		l.base = l.main
	}
	return l
}

func addLane(clone gittest.Repo, name string) gittest.Repo {
	lane := clone.AddWorktree(name)
	lane.Write(name, name)
	lane.Commit("Add " + name)
	return lane
}

// wantOnlyPassedTrees reads every commit that a repository's main has stood at.
func (l *landing) wantOnlyPassedTrees(repo gittest.Repo) {
	l.t.Helper()
	passed, _ := os.ReadFile(filepath.Join(l.temp, "passed")) // none may have passed yet
	for _, tree := range strings.Fields(repo.Git("log", "--walk-reflogs", "--format=%T", "main")) {
		if !strings.Contains(string(passed), tree) {
			l.t.Fatalf("main has held the tree %s, which never passed", tree)
		}
	}
}

func (l *landing) wantEachLandedOnce() {
	l.t.Helper()
	if l.base.Git("reflog", "main") == "" {
		l.t.Fatal("main has no reflog, so the trees that it held are not known")
	}
	records := l.base.Git("log", "--format=%(trailers:key=Gm-Lane,valueonly)", "main") + "\n"
	for _, name := range l.lanes {
		if times := strings.Count(records, name+"\n"); times != 1 || !holds(l.base, "main", name) {
			l.t.Fatalf("%s has landed %d times:\n%s", name, times, records)
		}
	}
}

func (l *landing) report(output string) land.Report {
	l.t.Helper()
	var report land.Report
	if err := json.Unmarshal([]byte(output[max(0, strings.Index(output, "{")):]), &report); err != nil {
		l.t.Fatalf("%v:\n%s", err, output)
	}
	return report
}

// TestKilledLand kills land at random moments, by turns alone and with its group. The same command must then finish the work.
func TestKilledLand(t *testing.T) {
	t.Parallel()
	ways := map[string]struct {
		hasRemote bool
		flags     string
	}{"merge": {true, ""}, "squash": {true, "--squash"}, "no remote": {false, ""}}
	for name, way := range ways {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			l := newLanding(t, way.hasRemote)
			bad := addLane(l.main, "bad")
			random := seeded(t)
			command := write{args: words("land --all --format json " + way.flags)}
			var span time.Duration
			for killed := 0; killed*len(ways) < *landKills; {
				l.lanes = append(l.lanes, l.mark(), l.mark())
				first := addLane(l.main, l.lanes[len(l.lanes)-2])
				addLane(l.main, l.lanes[len(l.lanes)-1])
				if way.hasRemote {
					first.Git("push", "-q", "-u", "origin", "HEAD")
				}
				code, output, took := l.kill(command, time.Duration(random.Float64()*float64(span)), killed%2 == 1)
				l.wantOnlyPassedTrees(l.base)
				if code >= 0 {
					span = took
				} else {
					killed++
					_, output = l.start(l.main, "", command.args...).end()
				}
				l.wantAllButBadLanded(output, bad)
			}
			l.audit()
		})
	}
}

func (l *landing) wantAllButBadLanded(output string, bad gittest.Repo) {
	l.t.Helper()
	report := l.report(output)
	if len(report.Left) != 1 || report.Left[0].Lane != "bad" || report.Left[0].Reason != land.Broken || contentOf(bad, "bad") != "bad" {
		l.t.Fatalf("want only the bad lane left, and whole:\n%s", output)
	}
	l.wantOnlyPassedTrees(l.base)
	l.wantOnlyPassedTrees(l.main)
	l.wantEachLandedOnce()
	folders, err := filepath.Glob(filepath.Join(filepath.Dir(l.main.Dir), "*m*x*"))
	must(l.t, err)
	leftovers := slices.Concat(folders, l.locks(), strings.Fields(l.main.Git("status", "--porcelain")),
		strings.Fields(l.main.Git("for-each-ref", "--format=%(refname)", "refs/heads/m*x", "refs/remotes/*/m*x")),
		strings.Fields(l.origin.Git("for-each-ref", "--format=%(refname)", "refs/heads/m*x")))
	if len(leftovers) > 0 || l.main.Git("rev-parse", "main") != l.base.Git("rev-parse", "main") {
		l.t.Fatalf("the clone is not tidy: %v\n%s", leftovers, output)
	}
}

// TestRacingLands starts land in two clones at once. Each has a lane of its own, and one that breaks the other's. Both see an agent's branch.
func TestRacingLands(t *testing.T) {
	t.Parallel()
	random := seeded(t)
	for race := range *landRaces {
		l := newLanding(t, true)
		far := gittest.At(t, filepath.Join(t.TempDir(), "far"))
		l.main.Git("clone", "-q", l.origin.Dir, far.Dir)
		far.Git("reflog", "expire", "--expire=all", "--all")
		cloud := addLane(far, "claude/cloud")
		cloud.Git("push", "-q", "origin", "HEAD")
		far.Git("worktree", "remove", cloud.Dir)
		far.Git("branch", "-D", "claude/cloud")
		addLane(l.main, "near")
		addLane(far, "distant")
		rivals := []gittest.Repo{addLane(l.main, "left"), addLane(far, "right")}
		l.lanes = []string{"near", "distant", "claude/cloud"}

		args := words("land --all --format json", []string{"--keep", "--squash"}[race%2])
		first := l.start(l.main, "", args...)
		time.Sleep(time.Duration(random.IntN(200)) * time.Millisecond)
		second := l.start(far, "", args...)
		var left []string
		for _, run := range []*invocation{first, second} {
			_, output := run.end()
			for _, lane := range l.report(output).Left {
				left = append(left, lane.Lane)
			}
		}

		loser := slices.Index([]string{"left", "right"}, strings.Join(left, " "))
		if loser < 0 || contentOf(rivals[loser], left[0]) != left[0] {
			t.Fatalf("want one of the two rivals left, and whole; got %v", left)
		}
		l.lanes = append(l.lanes, []string{"right", "left"}[loser])
		for _, repo := range []gittest.Repo{l.origin, l.main, far} {
			l.wantOnlyPassedTrees(repo)
		}
		l.wantEachLandedOnce()
	}
}
