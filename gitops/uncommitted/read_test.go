package uncommitted

import (
	"os"
	"path/filepath"
	"testing"

	"gitgm/gitops"
	"gitgm/gitops/gittest"
)

func TestIsStillUnstaged(t *testing.T) {
	t.Parallel()
	checkout := gittest.New(t)
	checkout.Write("a", "0\n")
	checkout.Commit("start")
	checkout.Write("a", "1\n")
	repo := checkout.Open()
	status, err := repo.Status(gitops.StatusRequest{Dir: repo.Root})
	if err != nil {
		t.Fatal(err)
	}
	last := status.Uncommitted[0]
	reader := reader{repo: repo, worktree: gitops.Worktree{Path: repo.Root}}
	// Git may turn the CRLF into what was committed.
	for content, want := range map[string]bool{"2\n": true, "0\n": false, "0\r\n": false} {
		checkout.Write("a", content)
		if got := reader.isStillUnstaged(last); got != want {
			t.Errorf("%q: got %v", content, got)
		}
	}
	if err := os.Remove(filepath.Join(checkout.Dir, "a")); err != nil {
		t.Fatal(err)
	}
	if reader.isStillUnstaged(last) {
		t.Error("a deleted file counts as edited")
	}
}
