package gitops_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gitgm/gitops"
	"gitgm/gitops/gittest"
	"gitgm/gitops/laneid"
	"gitgm/gitops/reflog"
	"gitgm/gitops/remotes"
)

// openAtHead commits the worktree, and opens it.
func openAtHead(t *testing.T, git gittest.Repo) (*gitops.Repo, gitops.OID) {
	t.Helper()
	git.Commit("start")
	repo := git.Open()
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

// The refs and worktrees are known here, so no later git command would report the failure.
func TestUnreadableConfigIsNotTakenForNoRemote(t *testing.T) {
	git := gittest.New(t)
	git.Git("remote", "add", "origin", "../origin.git")
	repo, head := openAtHead(t, git)
	git.Git("branch", "topic")
	_, errRefs := repo.Refs()
	_, errWorktrees := repo.Worktrees()
	sound, err := os.ReadFile(filepath.Join(repo.GitDir, "config"))
	if err := errors.Join(errRefs, errWorktrees, err); err != nil {
		t.Fatal(err)
	}
	git.Write(".git/config", "[broken")
	repo.Config()
	git.Write(".git/config", string(sound))

	topic := &gitops.Lane{Name: "topic", Branch: "topic", Ref: "refs/heads/topic", Head: head}
	if _, err := remotes.Unpushed(repo, topic); err == nil {
		t.Error("nothing is unpushed")
	}
	if _, err := remotes.DestinationOf(repo, topic); err == nil {
		t.Error("there is nowhere to push")
	}
	if _, err := remotes.IsShared(repo, topic); err == nil {
		t.Error("no remote has the branch")
	}
	if !remotes.IsLongLived(repo, "topic") {
		t.Error("it is no remote's default branch")
	}
	if !laneid.IsCheckedOut(repo, "some-id") {
		t.Error("no worktree has the lane")
	}
	reflog.StartPoints(repo, "topic")
	repo.Refresh()
	if starts := reflog.StartPoints(repo, "topic"); !slices.Equal(starts, []gitops.OID{head}) {
		t.Errorf("the cache has kept the start points %v", starts)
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
