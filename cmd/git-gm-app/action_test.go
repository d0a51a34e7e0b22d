//go:build unix

package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"gitgm/ghapp/ghapptest"
)

// runner runs the jobs of one workflow.
type runner struct {
	*ghapptest.Repo
	t      *testing.T
	github *ghapptest.GitHub
	// writes are the workflow's write permissions, and env what its inputs add.
	writes, env []string
	// summary is that of the last job.
	summary string
}

// newRunner has the example workflow in a strict repository.
func newRunner(t *testing.T) *runner {
	t.Parallel()
	github := ghapptest.New(t)
	r := &runner{Repo: newRepo(github, 0, "team/shop", ".gm.yml", "profile: strict\n"), t: t, github: github}
	example := readExample(t)
	for permission, level := range example.Permissions {
		if level == "write" {
			r.writes = append(r.writes, permission)
		}
	}
	r.env = []string{"GM_RERUN_OTHERS=" + example.Jobs["gates"].Steps[1].With["rerun-others"]}
	return r
}

// on runs an event's job, and wants an exit code and some of its output.
func (r *runner) on(d ghapptest.Delivery, code int, texts ...string) {
	r.t.Helper()
	r.run(r.StartJob(d, r.writes...), code, texts...)
}

func (r *runner) run(job *ghapptest.Job, code int, texts ...string) {
	r.t.Helper()
	dir := r.t.TempDir()
	event := filepath.Join(dir, "event.json")
	summary := filepath.Join(dir, "summary.md")
	if err := os.WriteFile(event, job.Delivery.Payload, 0o600); err != nil {
		r.t.Fatal(err)
	}
	files := []string{"GITHUB_EVENT_PATH=" + event, "GITHUB_STEP_SUMMARY=" + summary}
	p := start(r.t, r.github, slices.Concat(job.Env, files, r.env), "action")
	p.exits(code, texts...)
	job.Finish(p.ProcessState.ExitCode())
	text, _ := os.ReadFile(summary) // a job with no verdict writes none
	r.summary = string(text)
}

// reruns wants that one job was started again, and that it leaves the second pull request's required check with a conclusion.
func (r *runner) reruns(conclusion string) {
	r.t.Helper()
	jobs := r.StartReruns()
	if len(jobs) != 1 {
		r.t.Fatalf("%d jobs were started again", len(jobs))
	}
	r.run(jobs[0], map[string]int{"success": 0, "failure": 1}[conclusion])
	if got := r.Required(r.Pull(2).Head); got != conclusion {
		r.t.Fatalf("the required check is %q", got)
	}
}

func (r *runner) proposeFromFork(branch string, files ...string) ghapptest.Delivery {
	return r.Open(ghapptest.Pull{Branch: branch, Fork: true, Head: r.CommitOn(branch, "main", files...)})
}

func TestActionKeepsTheRequiredJobCurrent(t *testing.T) {
	r := newRunner(t)
	r.on(r.Propose("one", "a", lines(3, "1")), 0, "No findings")
	r.on(r.proposeFromFork("two", "a", lines(3, "2")), 1, "::error file=a,line=3,title=overlap/conflict::#1 has other changes")
	if !strings.Contains(r.summary, "/team/shop/pull/1)") || strings.Count(r.summary, "## git gm / ") != 4 {
		t.Errorf("the summary:\n%s", r.summary)
	}
	// No later event of the pull request passes what the last one failed.
	r.on(r.Edit(r.Pull(2)), 1)
	r.on(r.Label(2), 1)

	r.on(r.Close(1), 0, "The verdict on #2 has changed")
	r.reruns("success")
	r.on(r.Reopen(1), 0, "::notice file=a,line=3")
	r.reruns("failure")

	// A warning passes: the conflict is with the base now.
	before := r.Git("rev-parse", "main")
	r.Git("branch", "-f", "main", "one")
	r.Close(1)
	r.on(r.Moved("main", before), 0, "No open pull request")
	r.reruns("success")
	if !strings.Contains(r.summary, "**warning** `overlap/base`") {
		t.Errorf("the summary:\n%s", r.summary)
	}
}

func TestActionSaysWhichJobItCouldNotRunAgain(t *testing.T) {
	r := newRunner(t)
	r.on(r.proposeFromFork("one", "b", "1\n"), 0)
	r.on(r.Propose("two", "a", "2\n"), 0)
	const warning = "::warning title=git gm::the job of #2 may be out of date"
	r.on(r.Push(1, r.CommitOn("one", "", "a", "1\n")), 0, warning, "as a fork's always does")

	r.github.Clock.Pass(31 * 24 * time.Hour)
	r.on(r.Dispatched(), 0, warning, "over a month ago")
	r.on(r.Edit(r.Pull(2)), 1)
}

func TestActionWaitsForAJobThatMayHaveMissedItsEvent(t *testing.T) {
	r := newRunner(t)
	r.Propose("one", "b", "1\n")
	slow := r.StartJob(r.Propose("two", "a", "2\n"))
	listed := 0
	r.github.Fail(func(route string) *ghapptest.Fault {
		if strings.HasSuffix(route, "/runs") {
			listed++
			if listed == 2 {
				go slow.Finish(0) // once this request has its answer
			}
		}
		return nil
	})
	r.on(r.Push(1, r.CommitOn("one", "", "a", "1\n")), 0)
	r.reruns("failure")
}

func TestActionUpdatesTheOthersWhenAPersonRunsItAgain(t *testing.T) {
	r := newRunner(t)
	r.Propose("one", "b", "1\n")
	r.on(r.Propose("two", "a", "2\n"), 0)

	// An outage of Actions' own API costs no job its verdict.
	r.github.Fail(func(route string) *ghapptest.Fault {
		if strings.Contains(route, "/actions/") || strings.HasSuffix(route, "/check-runs") {
			return &ghapptest.Fault{Status: 503}
		}
		return nil
	})
	pushed := r.StartJob(r.Push(1, r.CommitOn("one", "", "a", "1\n")), r.writes...)
	r.run(pushed, 0, "::notice file=a", "other jobs may be out of date")
	r.on(r.Close(1), 2, "503")
	r.Reopen(1)
	r.github.Fail(nil)
	r.run(pushed.Rerun(), 0, "The verdict on #2 has changed")

	// One that a job has started starts no other, though the first now seems out of date.
	pushed.Finish(1)
	r.reruns("failure")
	if jobs := r.StartReruns(); len(jobs) > 0 {
		t.Errorf("a job's re-run started %d more", len(jobs))
	}
}

// All jobs of a repository share 1,000 requests an hour, and one that gets none fails.
func TestActionAsksNothingAboutJobsThatStillFail(t *testing.T) {
	r := newRunner(t)
	r.Propose("first", "a", "0\n")
	for _, name := range []string{"x", "y", "z"} {
		r.StartJob(r.Propose(name, "a", name+"\n")).Finish(1)
	}
	opened := r.Propose("apart", "b", "1\n")
	r.github.Calls()
	r.on(opened, 0)
	if calls := r.github.Calls(); len(calls) > 5 {
		t.Errorf("%d requests: %q", len(calls), calls)
	}
}

func TestActionPassesNothingThatItHasNotJudged(t *testing.T) {
	r := newRunner(t)
	const stub = "package pay\n\nfunc Refund(id string) error {\n\tpanic(\"not implemented\")\n}\n"
	r.CommitOn("main", "", ".gm.yml", "profile: standard\n")
	unreadable := strings.Join(strings.Split(stub, ""), "\x00")
	r.on(r.Propose("unreadable", "pay/pay.go", unreadable), 1, "::error file=pay/pay.go,title=duplicate/incomplete")

	// A job answers for its own commit, though a later push has mended it, or another pull request with it has closed.
	late := r.StartJob(r.Propose("stub", "bill/bill.go", stub))
	r.Open(ghapptest.Pull{Branch: "stub"})
	r.on(r.Close(3), 1, "verify/stub")
	head, queued := r.Enqueue(2)
	r.Push(2, r.CommitOn("stub", "main", "note", "mended\n"))
	r.run(late, 1, "verify/stub")

	r.on(queued, 1, "verify/stub")
	gone := queued
	gone.Payload = []byte(strings.ReplaceAll(string(queued.Payload), head, strings.Repeat("1", len(head))))
	r.on(gone, 2, "the merge group was not judged")
	r.Propose("clean", "other", "text\n")
	_, queued = r.Enqueue(4)
	r.on(queued, 0, "No findings")

	edited := r.StartJob(r.Edit(r.Pull(2)))
	r.Close(2)
	r.run(edited, 2, "pull request 2 was not judged")
	r.github.Fail(func(string) *ghapptest.Fault {
		return &ghapptest.Fault{Status: 403, Message: "API rate limit exceeded"}
	})
	r.on(r.Reopen(2), 2, "rate limit holds")
}

func TestActionWritesCheckRunsWhenItMay(t *testing.T) {
	r := newRunner(t)
	r.writes = []string{"checks"}
	r.env = nil
	step := func(d ghapptest.Delivery, code int, second string) {
		t.Helper()
		r.on(d, code, "up to date")
		if overlapOf(r.Repo, 2) != second {
			t.Fatalf("the second pull request is %q, want %q", overlapOf(r.Repo, 2), second)
		}
	}
	r.Propose("one", "a", lines(3, "1"))
	step(r.Propose("two", "a", lines(3, "2")), 1, "failure")
	step(r.Push(1, r.CommitOn("one", "main", "b", "elsewhere\n")), 0, "success")
	step(r.Push(1, r.CommitOn("one", "", "a", lines(3, "1"))), 0, "failure")
	step(r.Close(1), 0, "success")
	before := r.Git("rev-parse", "main")
	r.CommitOn("main", "", "a", lines(3, "main"))
	step(r.Moved("main", before), 0, "neutral")

	// An edit hides them, so the job must say all. It reuses none, and sits out a limit that names no time.
	runs := len(r.Runs(r.Pull(2).Head))
	refusal := "You have triggered an abuse detection mechanism."
	r.github.Fail(func(route string) *ghapptest.Fault {
		if !strings.HasPrefix(route, "POST") || refusal == "" {
			return nil
		}
		defer func() { refusal = "" }()
		return &ghapptest.Fault{Status: 403, Message: refusal}
	})
	r.on(r.Edit(r.Pull(2)), 0, "::warning file=a", "up to date")
	if added := len(r.Runs(r.Pull(2).Head)) - runs; added != 4 || overlapOf(r.Repo, 2) != "" {
		t.Errorf("%d new runs, and %q is shown", added, overlapOf(r.Repo, 2))
	}

	// Another 403 is not taken for a token that may only read.
	r.github.Fail(func(route string) *ghapptest.Fault {
		if strings.HasPrefix(route, "POST") {
			return &ghapptest.Fault{Status: 403, Message: "Your address is not on the allow list"}
		}
		return nil
	})
	r.on(r.Edit(r.Pull(2)), 0, "::warning title=git gm::check runs or other jobs may be out of date", "allow list")
	before = r.Git("rev-parse", "main")
	r.CommitOn("main", "", "a", lines(0, ""))
	r.on(r.Moved("main", before), 2, "allow list")
}

func TestActionRefusesBadSettings(t *testing.T) {
	r := newRunner(t)
	opened := r.Propose("one", "a", "1\n")
	r.on(ghapptest.Delivery{Event: "pull_request", Payload: []byte("{")}, 2, "event.json: cannot read the pull_request event")
	r.on(ghapptest.Delivery{Event: "pull_request", Payload: []byte("{}")}, 2, "event.json: cannot read the pull_request event")
	for setting, complaint := range map[string]string{"GITHUB_TOKEN=": "no token", "GM_RERUN_OTHERS=yes": "give true or false"} {
		r.env = []string{setting}
		r.on(opened, 2, complaint)
	}
	start(t, r.github, nil, "action").exits(2, "this runs in a workflow")
}
