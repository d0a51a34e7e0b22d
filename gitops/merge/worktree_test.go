package merge_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gitgm/gitops"
	"gitgm/gitops/merge"
)

func (f fixture) intoWorktree(resolvers ...merge.Resolver) (merge.WorktreeResult, error) {
	worktree := gitops.Worktree{Path: f.repo.Root, GitDir: f.repo.GitDir}
	return merge.IntoWorktree(f.repo, merge.WorktreeRequest{Worktree: worktree, Theirs: f.theirs, Message: "Take theirs", Resolvers: resolvers})
}

func TestIntoWorktree(t *testing.T) {
	// The name is a pattern too, which would match "a".
	const odd = "[a]"
	threeConflicts := history{
		base:   write("gone", "base"),
		ours:   all(write("a", ourLine, odd, "ours"), git("rm", "-q", "gone")),
		theirs: write("a", theirLine, odd, "theirs", "gone", "theirs"),
	}
	for name, want := range map[string]struct {
		history
		resolvers []merge.Resolver
		hook      string
		// status is what git lists afterwards, and subject is that of HEAD.
		status, subject string
		unmerged        []string
	}{
		"clean":    {history: history{ours: write("b", "b"), theirs: write("c", "c")}, subject: "Take theirs"},
		"conflict": {history: bothEdit, status: "UU a", subject: "edit", unmerged: []string{"a"}},
		"all resolved": {
			history: threeConflicts, resolvers: []merge.Resolver{keepOurs("gone"), concatenate},
			subject: "Take theirs",
		},
		"some resolved": {
			history: threeConflicts, resolvers: []merge.Resolver{keepOurs("gone", odd)},
			status: "UU a", subject: "edit", unmerged: []string{"a"},
		},
		"a hook refuses": {history: history{ours: write("b", "b"), theirs: write("c", "c")}, hook: "exit 1", status: "A  c", subject: "edit"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			f := want.make(t)
			if want.hook != "" {
				f.dir.Write(".git/hooks/pre-merge-commit", "#!/bin/sh\n"+want.hook)
				if err := os.Chmod(filepath.Join(f.repo.GitDir, "hooks", "pre-merge-commit"), 0o755); err != nil {
					t.Fatal(err)
				}
			}
			result, err := f.intoWorktree(want.resolvers...)
			if err != nil {
				t.Fatal(err)
			}
			_, errMergeHead := f.dir.Try("rev-parse", "--verify", "MERGE_HEAD")
			if halfDone := want.status != ""; result.HalfDone != halfDone || (errMergeHead == nil) != halfDone {
				t.Errorf("HalfDone is %v, and MERGE_HEAD gives %v", result.HalfDone, errMergeHead)
			}
			if got := merge.Unmerged(result.Conflicts...); !slices.Equal(got, want.unmerged) {
				t.Errorf("the conflicts are in %q", got)
			}
			status := f.dir.Git("status", "--porcelain")
			subject := f.dir.Git("log", "-1", "--format=%s")
			if status != want.status || subject != want.subject {
				t.Errorf("the status is %q, at the commit %q", status, subject)
			}
			for _, path := range want.unmerged {
				if content := f.onDisk(t, path); !strings.HasPrefix(content, "<<<<<<< HEAD\nours\n") {
					t.Errorf("%s holds %q", path, content)
				}
			}
		})
	}
}

func TestIntoWorktreeKeepsUncommittedWork(t *testing.T) {
	f := bothEdit.make(t)
	f.dir.Write("a", "uncommitted")
	result, err := f.intoWorktree(keepOurs("a"))
	if err == nil || result.HalfDone || f.onDisk(t, "a") != "uncommitted" {
		t.Errorf("got %+v, %v, and a holds %q", result, err, f.onDisk(t, "a"))
	}
}

// An earlier merge that waits in the worktree is the user's, and no resolver may commit it.
func TestIntoWorktreeLeavesAnEarlierMergeAlone(t *testing.T) {
	f := bothEdit.make(t)
	if _, err := f.intoWorktree(); err != nil {
		t.Fatal(err)
	}
	f.dir.Write("a", "half resolved by hand")
	result, err := f.intoWorktree(keepOurs("a"))
	if err != nil || !result.HalfDone || f.onDisk(t, "a") != "half resolved by hand" {
		t.Errorf("got %+v, %v, and a holds %q", result, err, f.onDisk(t, "a"))
	}
}
