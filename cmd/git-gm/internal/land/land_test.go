package land_test

import (
	"errors"
	"strings"
	"testing"

	"gitgm/cmd/git-gm/internal/land"
	"gitgm/gitops"
	"gitgm/gitops/gittest"
	"gitgm/gitops/merge"
)

// setUp makes a branch "target", and three from the same commit: "work" and "rival" add one file, and "other" another.
func setUp(t *testing.T) (gittest.Repo, *gitops.Repo, land.Request) {
	t.Helper()
	dir := gittest.New(t)
	dir.Commit("start")
	for branch, file := range map[string]string{"work": "a", "rival": "a", "other": "b"} {
		dir.Git("switch", "-q", "-c", branch, "main")
		dir.Write(file, branch)
		dir.Commit(branch)
	}
	dir.Git("switch", "-q", "main")
	dir.Git("branch", "target")
	repo := dir.Open()
	return dir, repo, land.Request{Branch: "target", Head: tip(dir, "work"), Message: "Land work", Why: "test"}
}

func tip(dir gittest.Repo, name string) gitops.OID { return gitops.OID(dir.Git("rev-parse", name)) }

func TestABranchThatMovesMeanwhileIsMergedAndTestedAgain(t *testing.T) {
	dir, repo, req := setUp(t)
	var tested []gitops.OID
	req.Test = func(merged gitops.OID) error {
		tested = append(tested, merged)
		if len(tested) == 1 {
			dir.Git("branch", "-f", "target", "other")
		}
		return nil
	}
	if err := land.Land(repo, req); err != nil {
		t.Fatal(err)
	}
	if len(tested) != 2 || tested[1] != tip(dir, "target") {
		t.Errorf("tested %v, and the branch is at %s", tested, tip(dir, "target"))
	}
	if files := dir.Git("ls-tree", "--name-only", "target"); files != "a\nb" {
		t.Errorf("the branch holds %q", files)
	}
}

func TestAFailedTestMovesNothing(t *testing.T) {
	dir, repo, req := setUp(t)
	failure := errors.New("red")
	req.Test = func(gitops.OID) error { return failure }
	if err := land.Land(repo, req); !errors.Is(err, failure) || tip(dir, "target") != tip(dir, "main") {
		t.Errorf("got %v, and the branch is at %s", err, tip(dir, "target"))
	}
}

func TestAConflictMovesNothingUnlessItIsResolved(t *testing.T) {
	dir, repo, req := setUp(t)
	dir.Git("branch", "-f", "target", "rival")
	err := land.Land(repo, req)
	if _, isConflict := errors.AsType[*merge.ConflictError](err); !isConflict || tip(dir, "target") != tip(dir, "rival") {
		t.Errorf("got %v, and the branch is at %s", err, tip(dir, "target"))
	}
	req.Resolvers = []merge.Resolver{merge.KeepOurs(func(string) bool { return true })}
	if err := land.Land(repo, req); err != nil {
		t.Fatal(err)
	}
	if tip(dir, "target^2") != req.Head || dir.Git("show", "target:a") != "rival" {
		t.Errorf("the branch is at %s", dir.Git("show", "target"))
	}
}

func TestLandedWorkGetsOnlyItsRecords(t *testing.T) {
	dir, repo, req := setUp(t)
	if err := land.Land(repo, req); err != nil {
		t.Fatal(err)
	}
	req.Test = func(gitops.OID) error { return errors.New("tested again") }
	req.AddRecords = func(landed gitops.OID) (gitops.OID, error) {
		return repo.NewCommit(tip(dir, "target^{tree}"), "Records", landed)
	}
	if err := land.Land(repo, req); err != nil {
		t.Fatal(err)
	}
	if log := dir.Git("log", "--first-parent", "--format=%s", "target"); log != "Records\nLand work\nstart" {
		t.Errorf("the branch has %q", log)
	}
}

func TestABranchThatIsGoneOrCheckedOutIsRefused(t *testing.T) {
	_, repo, req := setUp(t)
	for branch, want := range map[string]string{"gone": "has been deleted", "main": "is checked out"} {
		req.Branch = branch
		if err := land.Land(repo, req); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", branch, err)
		}
	}
}
