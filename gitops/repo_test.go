package gitops_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gitgm/gitops"
	"gitgm/gitops/gittest"
)

// openAtHead commits the worktree, and opens it.
func openAtHead(t *testing.T, git gittest.Repo) (*gitops.Repo, gitops.OID) {
	t.Helper()
	git.Commit("start")
	repo, err := gitops.Open(t.Context(), gitops.OpenOptions{Dir: git.Dir, Env: gittest.Env()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(repo.Close)
	return repo, gitops.OID(git.Git("rev-parse", "HEAD"))
}

// Nothing may be decided from the empty Config that a failure leaves.
func TestUnreadableConfigFailsLaterCommands(t *testing.T) {
	git := gittest.New(t)
	repo, _ := openAtHead(t, git)
	sound, err := os.ReadFile(filepath.Join(repo.GitDir, "config"))
	if err != nil {
		t.Fatal(err)
	}
	git.Write(".git/config", "[broken")
	repo.Config()
	git.Write(".git/config", string(sound))
	if _, err := repo.ResolveCommit("HEAD"); err == nil || !strings.Contains(err.Error(), "bad config") {
		t.Errorf("after the failure: %v", err)
	}
	repo.Refresh()
	if _, err := repo.ResolveCommit("HEAD"); err != nil || repo.Config().Get("core.bare") != "false" {
		t.Errorf("after Refresh: %v", err)
	}
}

func TestCommitsByIDLeavesOutThoseThatAreGone(t *testing.T) {
	repo, head := openAtHead(t, gittest.New(t))
	gone := repo.Objects.HashObject("commit", []byte("pruned"))
	commits, err := repo.CommitsByID([]gitops.OID{gone, head})
	if err != nil || len(commits) != 1 || commits[0].ID != head {
		t.Errorf("got %v, %v", commits, err)
	}
	// A head that is gone must not pass for one that is pushed.
	if _, err := repo.RevList(gitops.RevListRequest{Heads: []gitops.OID{gone}, NotOn: gitops.RemoteBranches}); err == nil {
		t.Error("a missing head is no error")
	}
}
