package workflow

import (
	"reflect"
	"strings"
	"testing"

	"gitgm/gates"
	"gitgm/gitops/gittest"
)

// lookAt opens the repository as it is now.
func lookAt(t *testing.T, repo gittest.Repo) *gates.Project {
	t.Helper()
	project, err := gates.Open(t.Context(), gates.Options{Dir: repo.Dir, Env: gittest.Env()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(project.Close)
	return project
}

func TestOneAgentsWorkInASharedWorktree(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("old", "old\n")
	repo.Commit("Start")
	repo.Write("mine too", "1\n")
	repo.Write("mine.env", "KEY=1\n")
	repo.Write("theirs", "2\n")
	owns := func(path string) bool { return strings.HasPrefix(path, "mine") }

	summed, err := Summary(lookAt(t, repo), "", owns)
	if err != nil || summed.OK || len(summed.Findings) != 2 || summed.Findings[0].Next.String() != "git gm checkpoint 'mine too'" {
		t.Fatalf("%+v, %v", summed, err)
	}
	before := repo.Git("status", "--short")
	kept, err := Snapshot(lookAt(t, repo), owns, "Unfinished")
	if err != nil {
		t.Fatal(err)
	}
	if files := repo.Git("diff", "--name-only", "HEAD", kept.Ref); files != "mine too" || repo.Git("status", "--short") != before {
		t.Errorf("the snapshot holds %q, and left %q", files, repo.Git("status", "--short"))
	}
	if again, err := Snapshot(lookAt(t, repo), owns, "Unfinished"); !reflect.DeepEqual(again, kept) {
		t.Errorf("the same work is in %v and %v: %v", kept, again, err)
	}

	saved, err := Checkpoint(t.Context(), lookAt(t, repo), CheckpointOptions{Paths: []string{"mine too"}})
	if err != nil {
		t.Fatal(err)
	}
	if head := repo.Git("log", "-1", "--format=%H %(trailers)"); head != string(saved.Commit)+" Gm-Checkpoint: true" {
		t.Errorf("%s is not the checkpoint", head)
	}
}

func TestSourceEditsWaitForEmitInStrict(t *testing.T) {
	repo := gittest.New(t)
	held := func(path string) string {
		hold, err := CheckEditPhase(lookAt(t, repo), []string{path})
		if err != nil {
			t.Fatal(err)
		}
		if hold == nil {
			return ""
		}
		return hold.Why + "\n" + hold.Next.Line()
	}
	if back, err := BackToPlan(lookAt(t, repo), "of a copy"); back || err != nil || held("a.go") != "" {
		t.Fatalf("phases are not optional in standard: %v", err)
	}
	repo.Write(".gm.yml", "profile: strict\n")
	if !strings.HasSuffix(held("a.go"), "git gm phase emit") || held("notes.md") != "" {
		t.Fatalf("in plan: %q, %q", held("a.go"), held("notes.md"))
	}
	if _, err := MovePhase(lookAt(t, repo), "emit"); err != nil || held("a.go") != "" {
		t.Fatalf("in emit: %q, %v", held("a.go"), err)
	}
	if back, err := BackToPlan(lookAt(t, repo), "an edit repeated Do"); !back || !strings.Contains(held("a.go"), "because an edit repeated Do") {
		t.Fatalf("after a duplicate: %q, %v", held("a.go"), err)
	}
}
