//go:build unix

package statcache

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gitgm/gitops"
	"gitgm/gitops/gittest"
)

var statusSteps = flag.Int("status-steps", 120, "how many random changes to check the status cache after")

// settledTime returns a time from which all changes so far are settled, and no later one is.
// It waits for the file system's clock to move on.
func settledTime(t *testing.T) time.Time {
	probe := filepath.Join(t.TempDir(), "probe")
	touch := func() time.Time {
		must(t, os.WriteFile(probe, []byte("x"), 0o666))
		info, err := os.Stat(probe)
		must(t, err)
		return info.ModTime()
	}
	first := touch()
	for {
		if next := touch(); next.After(first) {
			return next.Add(tick - 1)
		}
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// answer is a status from the cache, and what it cost.
type answer struct {
	files []gitops.Uncommitted
	// asked has the arguments after "--" of each "git status" that was started.
	asked []string
}

func open(t *testing.T, checkout gittest.Repo, env ...string) *gitops.Repo {
	repo, err := gitops.Open(t.Context(), gitops.OpenOptions{Dir: checkout.Dir, Env: append(gittest.Env(), env...)})
	must(t, err)
	t.Cleanup(repo.Close)
	return repo
}

func ask(t *testing.T, checkout gittest.Repo, now time.Time, focus ...string) answer {
	trace := filepath.Join(t.TempDir(), "trace")
	repo := open(t, checkout, "GIT_TRACE="+trace)
	worktrees, err := repo.Worktrees()
	must(t, err)
	status, err := Status(repo, Request{
		Worktree:        worktrees[0],
		Now:             func() time.Time { return now },
		Focus:           focus,
		IsStillUnstaged: func(gitops.Uncommitted) bool { return false },
	})
	must(t, err)
	found := answer{files: status.Uncommitted}
	log, err := os.ReadFile(trace)
	must(t, err)
	for line := range strings.Lines(string(log)) {
		if strings.Contains(line, "built-in: git status") {
			_, paths, _ := strings.Cut(strings.TrimSpace(line), " -- ")
			found.asked = append(found.asked, strings.ReplaceAll(paths, "'", ""))
		}
	}
	return found
}

// TestCachedStatusIsGits changes a worktree at random, sometimes twice in one
// tick of the clock and sometimes after the cache has settled.
func TestCachedStatusIsGits(t *testing.T) {
	t.Parallel()
	checkout := gittest.New(t)
	checkout.Write(".gitignore", "out/\n*.log\n")
	checkout.Write("src/a", "0")
	checkout.Write("src/deep/b", "0")
	checkout.Write("out/kept", "0")
	checkout.Git("add", "-f", ".")
	checkout.Commit("start")
	random := rand.New(rand.NewPCG(1, 2))
	narrowed := 0
	for step := range *statusSteps {
		now := time.Now()
		name := changeAtRandom(checkout, random)
		isSettled := random.IntN(3) > 0
		if isSettled {
			now = settledTime(t)
		}
		cached := ask(t, checkout, now)
		want, err := open(t, checkout).Status(gitops.StatusRequest{Dir: checkout.Dir})
		must(t, err)
		if !slices.Equal(cached.files, want.Uncommitted) {
			t.Fatalf("step %d, at %s:\ncached %v\ngit    %v", step, name, cached.files, want.Uncommitted)
		}
		if len(cached.asked) == 1 && cached.asked[0] != "" {
			narrowed++
		}
		if !isSettled {
			continue
		}
		if again := ask(t, checkout, now); len(again.asked) > 0 || !slices.Equal(again.files, cached.files) {
			t.Fatalf("step %d: with nothing changed, git was asked %q, and the status is %v", step, again.asked, again.files)
		}
	}
	if narrowed == 0 {
		t.Error("git was never asked about the changed paths alone")
	}
}

// changeAtRandom returns the path that it chose. A change that does not fit what is there fails, and is no change.
func changeAtRandom(checkout gittest.Repo, random *rand.Rand) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	name := pick("", "src/", "src/deep/", "src/new/er/", "out/", "out/more/") + pick("a", "b", "kept", "x.log", "deep", "[ab]")
	file := filepath.Join(checkout.Dir, name)
	switch kind := random.IntN(20); {
	case kind < 9:
		_ = os.MkdirAll(filepath.Dir(file), 0o777)
		_ = os.WriteFile(file, []byte(pick("0", "1", "2")), 0o666)
	case kind < 11:
		_ = os.WriteFile(file+".tmp", []byte(pick("0", "1")), 0o666)
		_ = os.Rename(file+".tmp", file)
	case kind < 14:
		_ = os.RemoveAll(file)
	case kind < 15:
		_ = os.Chmod(file, 0o755)
	case kind < 16:
		_ = os.WriteFile(filepath.Join(filepath.Dir(file), ".gitignore"), []byte(pick("*", "a", "out/", "deep/", "")), 0o666)
	case kind < 17:
		checkout.Write(".git/info/exclude", pick("b", ""))
	case kind < 19:
		_, _ = checkout.Try("add", "-f", name)
	default:
		checkout.Commit("step")
	}
	return name
}

// A second edit within the same tick would leave the same stat data.
func TestUnsettledFileIsAskedAboutAgain(t *testing.T) {
	t.Parallel()
	checkout := gittest.New(t)
	checkout.Write("a", "0")
	checkout.Commit("start")
	now := settledTime(t)
	ask(t, checkout, now)
	checkout.Write("a", "1")
	for range 2 {
		if got := ask(t, checkout, now).asked; !slices.Equal(got, []string{":(literal)a"}) {
			t.Fatalf("git was asked %q", got)
		}
	}
}

func TestPartialStatusIsCurrentInItsFocusAlone(t *testing.T) {
	t.Parallel()
	checkout := gittest.New(t)
	for i := range smallWorktree {
		checkout.Write(fmt.Sprint("many/", i), "")
	}
	checkout.Write("src/a", "0")
	checkout.Write("old/b", "0")
	checkout.Commit("start")
	in := func(path string) string { return filepath.Join(checkout.Dir, path) }
	focus := []string{"src/a", "src/new/b"}
	ask(t, checkout, settledTime(t), focus...)
	const one, both = ":(literal)src/a", ":(literal)src/a :(literal)src/new/b"
	for i, step := range []struct {
		change      func()
		want, asked []string
	}{
		{func() { checkout.Write("many/0", "unseen") }, nil, nil},
		{func() { checkout.Write("src/a", "1") }, []string{"src/a"}, []string{one}},
		{func() { checkout.Write("src/a", "0") }, nil, []string{one}},
		{func() { must(t, os.Rename(in("old"), in("src/new"))) }, []string{"src/new/b"}, []string{both}},
		{func() { must(t, os.RemoveAll(in("src"))) }, []string{"src/a"}, []string{both}},
	} {
		step.change()
		got := ask(t, checkout, settledTime(t), focus...)
		if paths := gitops.UncommittedPaths(got.files); !slices.Equal(paths, step.want) || !slices.Equal(got.asked, step.asked) {
			t.Fatalf("step %d: got %q by asking %q, want %q by asking %q", i, paths, got.asked, step.want, step.asked)
		}
	}
	all := gitops.UncommittedPaths(ask(t, checkout, settledTime(t)).files)
	if !slices.Equal(all, []string{"many/0", "old/b", "src/a"}) {
		t.Errorf("the full status has %q", all)
	}
}
