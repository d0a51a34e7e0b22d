package uncommitted

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"gitgm/gitops"
	"gitgm/gitops/gittest"
)

func TestGlanceIsCurrentInItsFocus(t *testing.T) {
	t.Parallel()
	checkout := gittest.New(t)
	for i := range smallWorktree {
		checkout.Write(fmt.Sprint("many/", i), "")
	}
	checkout.Write("src/a", "0\n")
	checkout.Write("old/b", "0")
	checkout.Commit("start")
	glance := func() (paths []string) {
		time.Sleep(35 * time.Millisecond)
		repo, err := gitops.Open(t.Context(), gitops.OpenOptions{Dir: checkout.Dir, Env: gittest.Env()})
		if err != nil {
			t.Fatal(err)
		}
		defer repo.Close()
		work, err := PartialStatus(repo, gitops.Worktree{Path: repo.Root, GitDir: repo.GitDir}, []string{"src/a", "src/new/b"})
		if err != nil {
			t.Fatal(err)
		}
		return gitops.UncommittedPaths(work)
	}
	in := func(path string) string { return filepath.Join(checkout.Dir, path) }
	glance()
	for i, step := range []struct {
		change func()
		want   []string
	}{
		{func() { checkout.Write("src/a", "1") }, []string{"src/a"}},
		{func() { checkout.Write("src/a", "2") }, []string{"src/a"}},
		{func() { checkout.Write("src/a", "0\n") }, nil},
		{func() { _ = os.Rename(in("old"), in("src/new")) }, []string{"src/new/b"}},
		{func() { _ = os.RemoveAll(in("src")) }, []string{"src/a"}},
	} {
		step.change()
		// What lies outside the focus may be seen or not.
		if got := slices.DeleteFunc(glance(), func(path string) bool { return path == "old/b" }); !slices.Equal(got, step.want) {
			t.Fatalf("step %d: got %q, want %q", i, got, step.want)
		}
	}
}
