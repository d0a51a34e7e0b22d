package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gitgm/gitops/gittest"
)

var mergeSeeds = flag.Int("merge-seeds", 40, "how many random pairs of lanes to compare with git merge")

// TestOverlapAgreesWithGitMerge makes random changes of every kind in two
// worktrees, and holds the verdict on their unsaved state to a real merge.
func TestOverlapAgreesWithGitMerge(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t)
	for _, name := range []string{"one", "two", "three", "dir/four", "dir/five"} {
		repo.Write(name, twelveLines(name))
	}
	repo.Commit("start")
	left := repo.AddWorktree("left")
	right := repo.AddWorktree("right")
	verdicts := map[string]int{}
	for seed := range *mergeSeeds {
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		for _, lane := range []gittest.Repo{left, right} {
			lane.Git("reset", "-q", "--hard", "main")
			for range 1 + random.IntN(4) {
				changeAtRandom(t, lane, random)
			}
		}
		got := map[string][]string{}
		for _, finding := range findingsOf(t, left, "check", "--gate", "overlap") {
			got[finding.Rule] = append(got[finding.Rule], finding.Path)
		}
		left.Commit("the rest")
		right.Commit("the rest")
		both := changedInBoth(left, right)
		output, err := left.Try("merge", "--no-commit", "--no-ff", "right")
		unmerged := strings.Fields(left.Git("diff", "--name-only", "--diff-filter=U"))

		switch conflicts, files := got["overlap/conflict"], got["overlap/file"]; {
		case len(got["overlap/incomplete"]) > 0, (len(conflicts) > 0) != (err != nil):
			t.Errorf("seed %d: we found %v, and git merge said:\n%s", seed, got, output)
		case err == nil && !slices.Equal(files, both):
			t.Errorf("seed %d: we found %v, and both changed %v", seed, got, both)
		case slices.ContainsFunc(files, func(path string) bool { return slices.Contains(unmerged, path) }):
			t.Errorf("seed %d: we let %v pass, and git merge said:\n%s", seed, files, output)
		case strings.Contains(output, "CONFLICT (file location)"):
			verdicts["folder"]++
		case len(conflicts) > 0:
			verdicts["conflict"]++
		case len(files) > 0:
			verdicts["file"]++
		default:
			verdicts["apart"]++
		}
	}
	if len(verdicts) != 4 {
		t.Errorf("the seeds do not cover every verdict: %v", verdicts)
	}
}

func twelveLines(name string) string {
	var text strings.Builder
	for line := range 12 {
		fmt.Fprintf(&text, "line %d of %s\n", line, name)
	}
	return text.String()
}

func changedInBoth(left, right gittest.Repo) []string {
	changed := func(lane gittest.Repo) []string {
		return strings.Fields(lane.Git("diff", "--name-only", "--no-renames", "main", "HEAD"))
	}
	inRight := changed(right)
	return slices.DeleteFunc(changed(left), func(path string) bool { return !slices.Contains(inRight, path) })
}

// changeAtRandom makes one change, and leaves it unstaged, staged or committed.
func changeAtRandom(t *testing.T, lane gittest.Repo, random *rand.Rand) {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	old := pick("one", "one", "two", "three", "dir/four", "dir/five")
	fresh := pick("new", "dir/new", "other", "other/inside")
	oldFile := filepath.Join(lane.Dir, old)
	freshFile := filepath.Join(lane.Dir, fresh)
	content, err := os.ReadFile(oldFile)
	// A change that does not fit the lane's present files is no change.
	switch kind := random.IntN(15); {
	case kind < 7 && err == nil:
		lines := strings.SplitAfter(string(content), "\n")
		at := random.IntN(len(lines))
		lines[at] = pick("", "same\n", pick("x", "y", "z")+"\n"+lines[at], fmt.Sprintln(random.Int()))
		lane.Write(old, strings.Join(lines, ""))
	case kind == 7:
		_ = os.Remove(oldFile)
	case kind == 8:
		_ = os.Chmod(oldFile, 0o755)
	case kind == 9:
		_ = os.MkdirAll(filepath.Dir(freshFile), 0o777)
		_ = os.Rename(oldFile, freshFile)
	case kind == 12:
		_ = os.Rename(filepath.Join(lane.Dir, "dir"), filepath.Join(lane.Dir, pick("moved", "other")))
	case kind > 12:
		_ = os.WriteFile(filepath.Join(lane.Dir, "dir", pick("six", "seven")), []byte(fmt.Sprintln(random.Int())), 0o666)
	case kind > 9:
		_ = os.MkdirAll(filepath.Dir(freshFile), 0o777)
		_ = os.WriteFile(freshFile, []byte(pick("same\n", "text\n", "\x00binary")), 0o666)
	default:
		t.Logf("%s is gone already", old)
	}
	switch random.IntN(4) {
	case 0:
		lane.Git("add", "-A")
	case 1:
		lane.Commit("step")
	}
}
