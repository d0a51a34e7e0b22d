//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gitgm/ghapp/ghapptest"
	"gitgm/gitops/gittest"
)

// runAction runs a workflow's step, and returns it with the file of its summary.
func runAction(t *testing.T, github *ghapptest.GitHub, token string, d ghapptest.Delivery) (*process, string) {
	event := filepath.Join(t.TempDir(), "event.json")
	summary := filepath.Join(t.TempDir(), "summary.md")
	if err := os.WriteFile(event, d.Payload, 0o600); err != nil {
		t.Fatal(err)
	}
	return start(t, github, []string{
		"GITHUB_EVENT_NAME=" + d.Event, "GITHUB_EVENT_PATH=" + event, "GITHUB_STEP_SUMMARY=" + summary,
		"GITHUB_API_URL=" + github.URL + "/api/v3", "GITHUB_TOKEN=" + token,
	}, "action"), summary
}

func TestActionKeepsChecksCurrentWithNoMemory(t *testing.T) {
	t.Parallel()
	github := ghapptest.New(t)
	repo := newRepo(github, 0, "team/shop", ".gm.yml", "profile: strict\n")
	step := func(d ghapptest.Delivery, second string) {
		t.Helper()
		p, _ := runAction(t, github, repo.WorkflowToken(false), d)
		p.exits(0, "up to date")
		if overlapOf(repo, 2) != second {
			t.Fatalf("the second pull request is %q, want %q", overlapOf(repo, 2), second)
		}
	}
	repo.Propose("one", "a", lines(3, "1"))
	step(repo.Propose("two", "a", lines(3, "2")), "failure")
	step(repo.Push(1, repo.CommitOn("one", "main", "b", "elsewhere\n")), "success")
	step(repo.Push(1, repo.CommitOn("one", "", "a", lines(3, "1"))), "failure")
	step(repo.Close(1), "success")
	before := repo.Git("rev-parse", "main")
	repo.CommitOn("main", "", "a", lines(3, "main"))
	step(repo.Moved("main", before), "neutral")
}

func TestActionFallsBackWithAReadOnlyToken(t *testing.T) {
	t.Parallel()
	github := ghapptest.New(t)
	repo := newRepo(github, 0, "team/shop", ".gm.yml", "profile: strict\n")
	first := repo.Propose("one", "a", lines(3, "1"))
	second := repo.Propose("two", "a", lines(3, "2"))
	p, _ := runAction(t, github, repo.WorkflowToken(true), first)
	p.exits(0, "::notice file=a,line=3")
	p, summary := runAction(t, github, repo.WorkflowToken(true), second)
	p.exits(1, "::error file=a,line=3,title=overlap/conflict::#1 has other changes")
	if text, _ := os.ReadFile(summary); !strings.Contains(string(text), "/team/shop/pull/1)") || strings.Count(string(text), "## git gm / ") != 4 {
		t.Errorf("the summary:\n%s", text)
	}

	p, _ = runAction(t, github, "", second)
	p.exits(2, "GITHUB_TOKEN")
	p, _ = runAction(t, github, "unused", ghapptest.Delivery{Event: "pull_request", Payload: []byte("{")})
	p.exits(2, "event.json: cannot read the pull_request event")
	start(t, github, nil, "action").exits(2, "this runs in a workflow")
}

// The example is linted where it would stand, so that actionlint holds it to action.yml's inputs.
func TestTheExampleWorkflowIsValid(t *testing.T) {
	t.Parallel()
	actionlint := gittest.Need(t, "actionlint")
	repo := ghapptest.New(t).AddRepo(0, "team/shop")
	for from, to := range map[string]string{"docs/examples/git-gm.yml": ".github/workflows/git-gm.yml", "action.yml": "git-gm/action.yml"} {
		text, err := os.ReadFile(filepath.Join("..", "..", from))
		if err != nil {
			t.Fatal(err)
		}
		repo.Write(to, strings.ReplaceAll(string(text), "OWNER/git-gm@COMMIT", "./git-gm"))
	}
	lint := exec.Command(actionlint)
	lint.Dir = repo.Dir
	if out, err := lint.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
