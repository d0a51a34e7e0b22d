package uncommitted

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"gitgm/gitops"
	"gitgm/gitops/gittest"
)

var statusSteps = flag.Int("status-steps", 120, "how many random changes to check the status cache after")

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
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	for step := range *statusSteps {
		name := pick("", "src/", "src/deep/", "src/new/er/", "out/", "out/more/") + pick("a", "b", "kept", "x.log", "deep", "[ab]")
		file := filepath.Join(checkout.Dir, name)
		// Changes that do not fit what is there fail, and are no change.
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
		if random.IntN(3) > 0 {
			time.Sleep(35 * time.Millisecond)
		}
		if got, want := bothStatuses(t, checkout); !reflect.DeepEqual(got, want) {
			t.Fatalf("step %d, at %s:\ncached %v\ngit    %v", step, name, got, want)
		}
	}
}

func bothStatuses(t *testing.T, checkout gittest.Repo) (cached, fresh []gitops.Uncommitted) {
	repo, err := gitops.Open(t.Context(), gitops.OpenOptions{Dir: checkout.Dir, Env: gittest.Env()})
	if err != nil {
		t.Fatal(err)
	}
	defer repo.Close()
	worktrees, err := repo.Worktrees()
	if err != nil {
		t.Fatal(err)
	}
	if cached, err = Status(repo, worktrees[0]); err != nil {
		t.Fatal(err)
	}
	entries, err := runStatus(repo, worktrees[0])
	if err != nil {
		t.Fatal(err)
	}
	return cached, parseStatus(entries)
}
