package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gitgm/gates"
	"gitgm/gates/status"
	"gitgm/gitops/gittest"
)

var (
	historySeeds     = flag.Int("history-seeds", 20, "how many random histories to compare with git merge")
	firstHistorySeed = flag.Int("first-history-seed", 0, "the first of those seeds")
)

// TestOverlapAgreesWithGitMergeOfAnyHistory lets two lanes and their base copy, squash, merge and
// rebase each other's commits at random, and holds what status says to git's own merges.
func TestOverlapAgreesWithGitMergeOfAnyHistory(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t)
	for _, name := range []string{"one", "two", "dir/three", "dir/four"} {
		repo.Write(name, twelveLines(name))
	}
	repo.Commit("start")
	start := repo.Git("rev-parse", "HEAD")
	h := history{t: t, checkouts: map[string]gittest.Repo{"main": repo, "left": repo.AddWorktree("left"), "right": repo.AddWorktree("right")}}
	seen := map[string]bool{}
	for seed := *firstHistorySeed; seed < *firstHistorySeed+*historySeeds; seed++ {
		h.random = rand.New(rand.NewPCG(uint64(seed), 1))
		h.told = []string{fmt.Sprint("seed ", seed)}
		h.grow(start)
		var report status.Report
		must(t, json.Unmarshal(gm(t, repo, "status", "--format", "json"), &report))
		for _, verdict := range h.compare(report) {
			seen[verdict] = true
		}
	}
	for _, verdict := range []string{"lanes merge", "lanes conflict", "base merges", "base conflicts"} {
		if !seen[verdict] {
			t.Errorf("no seed comes to %q", verdict)
		}
	}
}

// history is two lanes and their base, each in a worktree.
type history struct {
	t         *testing.T
	checkouts map[string]gittest.Repo
	random    *rand.Rand
	// told has the steps so far, for a failure's message.
	told []string
}

func (h *history) pick(choices ...string) string { return choices[h.random.IntN(len(choices))] }

func (h *history) grow(start string) {
	main := h.checkouts["main"]
	for _, checkout := range h.checkouts {
		checkout.Git("reset", "-q", "--hard", start)
	}
	main.Git("reflog", "expire", "--expire=all", "--all")
	h.commit("left")
	h.commit("right")
	for range 2 + h.random.IntN(5) {
		h.step()
	}
	// Branches from a teammate come with no record of where each commit was made.
	if h.random.IntN(2) == 0 {
		h.told = append(h.told, "no reflogs")
		main.Git("reflog", "expire", "--expire=all", "--all")
	}
}

func (h *history) step() {
	name, other := "left", "right"
	if h.random.IntN(2) == 0 {
		name, other = other, name
	}
	switch h.random.IntN(14) {
	case 0, 1:
		h.bringIn(name, "cherry-pick", "--no-commit", other)
	case 2:
		h.bringIn(name, "merge", "--squash", other)
	case 3:
		h.bringIn(name, "merge", "--no-commit", "--no-ff", h.pick(other, "main"))
	case 4:
		// Each merges the other at once.
		before := h.checkouts[name].Git("rev-parse", "HEAD")
		h.bringIn(name, "merge", "--no-commit", "--no-ff", other)
		h.bringIn(other, "merge", "--no-commit", "--no-ff", before)
	case 5, 6:
		h.rebase(name, h.pick(other, other, "main"))
	case 7:
		h.commit(name, "--amend")
	case 8:
		h.commit("main")
	case 9:
		h.bringIn("main", "merge", "--squash", name)
		h.commit(name)
	default:
		h.commit(name)
	}
}

// commit makes one change, which no other commit makes or undoes.
func (h *history) commit(name string, flags ...string) {
	checkout := h.checkouts[name]
	file := h.pick(strings.Fields(checkout.Git("ls-files"))...)
	at := func(path string) string { return filepath.Join(checkout.Dir, path) }
	fresh := fmt.Sprint("new", h.random.IntN(1e6))
	var what string
	switch kind := h.random.IntN(10); {
	case kind == 0 && filepath.Dir(file) != ".":
		what = "move the folder of " + file
		must(h.t, os.Rename(at(filepath.Dir(file)), at(fresh)))
	case kind == 1:
		what = "rename " + file
		must(h.t, os.Rename(at(file), at(fresh)))
	case kind < 4:
		what = "add beside " + file
		checkout.Write(filepath.Join(filepath.Dir(file), fresh), twelveLines(fresh))
	default:
		content, err := os.ReadFile(at(file))
		must(h.t, err)
		lines := strings.SplitAfter(string(content), "\n")
		line := 8 * h.random.IntN(2)
		what = fmt.Sprint("edit line ", line, " of ", file)
		lines[line] = fresh + "\n"
		checkout.Write(file, strings.Join(lines, ""))
	}
	h.told = append(h.told, fmt.Sprint(name, ": ", what, " ", fresh, flags))
	checkout.Git("add", "-A")
	checkout.Git(append([]string{"commit", "-q", "--allow-empty", "-m", what + " " + fresh}, flags...)...)
}

// bringIn runs a merge or a cherry-pick, takes one side of any lines in conflict, and commits.
func (h *history) bringIn(name string, args ...string) {
	checkout := h.checkouts[name]
	source := args[len(args)-1]
	side := h.pick("-Xours", "-Xtheirs")
	if name == "main" {
		side = "-Xpatience" // the base takes only what merges
	}
	_, err := checkout.Try(append(args, side)...)
	if err == nil && args[0] == "cherry-pick" {
		_, err = checkout.Try("commit", "-q", "-C", source)
	} else if err == nil {
		_, err = checkout.Try("commit", "-q", "-m", "take "+source)
	}
	if err != nil {
		checkout.Git("reset", "-q", "--hard")
		return
	}
	h.told = append(h.told, fmt.Sprint(name, ": ", args, side))
}

func (h *history) rebase(name, onto string) {
	side := h.pick("-Xours", "-Xtheirs")
	if _, err := h.checkouts[name].Try("rebase", side, onto); err != nil {
		h.checkouts[name].Git("rebase", "--abort")
		return
	}
	h.told = append(h.told, name+": rebase "+side+" "+onto)
}

// compare holds the findings to git's merges, and returns what those came to.
func (h *history) compare(report status.Report) (verdicts []string) {
	has := func(rule string, lanes ...string) bool {
		return slices.ContainsFunc(report.Findings, func(f gates.Finding) bool { return f.Rule == rule && slices.Contains(lanes, f.Lane) })
	}
	fail := func(what string) {
		h.t.Errorf("%s, after:\n%s\nwe found %+v", what, strings.Join(h.told, "\n"), report.Findings)
	}
	if has("overlap/incomplete", "left", "right") {
		fail("the gate could not judge")
	}
	for _, lane := range report.Lanes {
		output, err := h.checkouts["main"].Try("merge-tree", "--write-tree", "--name-only", "main", lane.Name)
		// The lane below answers for what it has handed up.
		isNamed := has("overlap/base", append(lane.BuildsOn, lane.Name)...)
		switch {
		case err != nil && !isNamed, err == nil && has("overlap/base", lane.Name):
			fail("a merge of main and " + lane.Name + " said:\n" + output)
		case err != nil:
			verdicts = append(verdicts, "base conflicts")
		default:
			verdicts = append(verdicts, "base merges")
		}
	}
	// A lane that has landed is none.
	if len(report.Lanes) < 2 {
		return verdicts
	}
	output, err := h.checkouts["main"].Try("merge-tree", "--write-tree", "--name-only", "left", "right")
	isNamed := has("overlap/conflict", "left", "right")
	switch {
	case err == nil && isNamed, err != nil && !isNamed && !has("overlap/base", "left", "right"):
		fail("a merge of the lanes said:\n" + output)
	case err != nil && !h.namesEachFile(report.Findings, output):
		fail("a file is not named, of those in:\n" + output)
	case err != nil:
		verdicts = append(verdicts, "lanes conflict")
	default:
		verdicts = append(verdicts, "lanes merge")
	}
	return verdicts
}

// namesEachFile reports whether there is a finding for each unmerged file that both lanes have by that name.
func (h *history) namesEachFile(findings []gates.Finding, mergeOutput string) bool {
	unmerged, _, _ := strings.Cut(mergeOutput, "\n\n")
	for _, file := range strings.Fields(unmerged)[1:] {
		_, leftErr := os.Stat(filepath.Join(h.checkouts["left"].Dir, file))
		_, rightErr := os.Stat(filepath.Join(h.checkouts["right"].Dir, file))
		isNamed := slices.ContainsFunc(findings, func(f gates.Finding) bool { return f.Path == file && f.Rule != "overlap/file" })
		if leftErr == nil && rightErr == nil && !isNamed {
			return false
		}
	}
	return true
}
