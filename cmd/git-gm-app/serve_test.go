//go:build unix

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"gitgm/ghapp/ghapptest"
)

func TestServeRefusesBadSettings(t *testing.T) {
	t.Parallel()
	n := newNode(t, ghapptest.New(t), "")
	for setting, complaint := range map[string]string{
		"GM_WEBHOOK_SECRET= ": "set GM_WEBHOOK_SECRET",
		"GM_APP_ID=":          "set GM_APP_ID",
		"GM_APP_ID=shop":      "app-id",
		"GM_PRIVATE_KEY_FILE=" + ghapptest.WebhookSecret:                "GM_PRIVATE_KEY_FILE",
		"GM_PRIVATE_KEY_FILE=" + os.DevNull:                             "not an RSA key",
		"GM_DEBUG_ADDR=:0":                                              "must be on loopback",
		"GM_GITHUB_URL=127.0.0.1":                                       "must look like",
		"GM_DATABASE_URL=postgres://a:" + ghapptest.WebhookSecret + "%": "must look like",
	} {
		start(t, n.github, append(slices.Clone(n.env), setting), "serve").exits(2, complaint)
	}
	start(t, n.github, n.env, "serve", "--help").exits(0, "$GM_WEBHOOK_SECRET")
}

func TestServe(t *testing.T) {
	t.Parallel()
	github := ghapptest.New(t)
	repo := newRepo(github, 7, "team/shop")
	n := newNode(t, github, "")
	shim := recordGit(t)
	n.env = append(n.env, "PATH="+shim+":"+os.Getenv("PATH"), "GIT_TRACE_CURL="+filepath.Join(shim, "trace"), "GIT_TRACE_REDACT=0")
	n.serve(t)
	start(t, github, n.env, "serve").exits(2, "another server uses")

	var limited time.Time
	github.Fail(func(string) *ghapptest.Fault {
		if limited.IsZero() {
			limited = github.Clock.Now()
			return &ghapptest.Fault{Status: 403, Header: map[string]string{"Retry-After": "1"}}
		}
		if github.Clock.Now().Sub(limited) < time.Second {
			t.Error("a request came during a rate limit")
		}
		return nil
	})
	n.deliver(repo.Propose("one", "a", lines(3, "1")))
	n.deliver(repo.Propose("two", "a", lines(3, "2")))
	eventually(t, "the queue to empty", n.idle)
	if one, two := overlapOf(repo, 1), overlapOf(repo, 2); one != "success" || two != "neutral" {
		t.Errorf("the checks are %q and %q", one, two)
	}

	for page, want := range map[string]string{
		n.public + "/healthz": "ok", n.public + "/metrics": "404", n.public + "/debug/queue": "404",
		n.hidden + "/metrics": `gm_deliveries_total{code="202"} 2`, n.hidden + "/debug": `"failures"`, n.hidden + "/debug/queue": "team/shop",
		n.hidden + "/debug/settings": `"sqlite"`, n.hidden + "/debug/mirrors": `"installation": 7`, n.hidden + "/debug/nothing": "the subsystems are",
	} {
		if _, body := read(http.Get(page)); !strings.Contains(body, want) || strings.Contains(body, ghapptest.WebhookSecret) {
			t.Errorf("%s lacks %q:\n%s", page, want, body)
		}
	}
	if status, _ := read(http.Post(n.public+"/webhook", "application/json", strings.NewReader("{}"))); status != http.StatusUnauthorized {
		t.Errorf("an unsigned delivery got %d", status)
	}

	for _, sent := range []int{0, 30 << 20} {
		if status := postTooMuch(t, n.public, sent); status != http.StatusRequestEntityTooLarge {
			t.Errorf("after %d bytes, a large delivery got %d", sent, status)
		}
	}
	wantNoToken(t, n.dir, shim)

	// An uninstall does not wait for a rate limit to end.
	github.Fail(func(string) *ghapptest.Fault {
		return &ghapptest.Fault{Status: 403, Header: map[string]string{"Retry-After": "3600"}}
	})
	n.deliver(repo.Push(1, ""))
	n.prints(`(?s)(waiting for a rate limit.*){2}`)
	n.deliver(repo.Uninstall())
	eventually(t, "the queue to empty", n.idle)
	if _, known := read(http.Get(n.hidden + "/debug/queue")); hasMirror(n) || strings.Contains(known, "shop") {
		t.Errorf("after the uninstall there is a mirror, or %s", known)
	}
	_ = n.Process.Signal(syscall.SIGTERM)
	n.exits(0)
}

// postTooMuch announces 30 MiB, sends some of that, and only then reads, as simple clients do.
func postTooMuch(t *testing.T, server string, sent int) (status int) {
	connection, err := net.Dial("tcp", strings.TrimPrefix(server, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	defer connection.Close()
	fmt.Fprintf(connection, "POST /webhook HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n", 30<<20)
	if _, err := connection.Write(make([]byte, sent)); err != nil {
		t.Fatal(err)
	}
	status, _ = read(http.ReadResponse(bufio.NewReader(connection), nil))
	return status
}

// recordGit returns a folder with a git that writes its arguments down there.
func recordGit(t *testing.T) string {
	dir := t.TempDir()
	git, err := exec.LookPath("git")
	if err == nil {
		err = os.WriteFile(filepath.Join(dir, "git"), fmt.Appendf(nil, "#!/bin/sh\necho \"$*\" >>'%s/arguments'\nexec '%s' \"$@\"\n", dir, git), 0o755)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func wantNoToken(t *testing.T, dirs ...string) {
	var all []byte
	for _, dir := range dirs {
		_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
			content, _ := os.ReadFile(path)
			all = append(all, content...)
			return nil
		})
	}
	// The last is how the user's name begins in base64.
	for text, wanted := range map[string]bool{"fetch --quiet": true, ghapptest.TokenPrefix: false, ghapptest.WebhookSecret: false, "eC1hY2Nlc3M": false} {
		if bytes.Contains(all, []byte(text)) != wanted {
			t.Errorf("%q should be on the disk or in git's arguments: %v", text, wanted)
		}
	}
}

func hasMirror(n *node) bool {
	left, _ := os.ReadDir(filepath.Join(n.dir, "mirrors"))
	return len(left) > 0
}

// killAtSecondWrite kills a server after GitHub has taken its second check run, and before it hears so.
func killAtSecondWrite(n *node) (killed func() bool) {
	var writes atomic.Int32
	pid := n.Process.Pid
	n.github.Fail(func(route string) *ghapptest.Fault {
		if route == "POST /repos/{owner}/{repo}/check-runs" && writes.Add(1) == 2 {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
		return nil
	})
	return func() bool { return writes.Load() >= 2 }
}

func wantOneSet(t *testing.T, repo *ghapptest.Repo) {
	t.Helper()
	if runs := repo.Runs(repo.Pull(1).Head); len(runs) != 4 || overlapOf(repo, 1) != "success" {
		t.Errorf("the runs are %+v", runs)
	}
}

// wantResumed shows that the kill came in time: a server that had finished would leave the same checks.
func wantResumed(t *testing.T, n *node) {
	t.Helper()
	if !strings.Contains(n.out.String(), "resuming interrupted work") {
		t.Error("the server found no work to resume")
	}
}

func TestWorkResumesAfterAKill(t *testing.T) {
	t.Parallel()
	github := ghapptest.New(t)
	repo := newRepo(github, 7, "team/shop")
	n := newNode(t, github, "").serve(t)
	killed := killAtSecondWrite(n)
	n.deliver(repo.Propose("one", "a", "1\n"))
	eventually(t, "the kill", killed)
	n.kill()
	eventually(t, "the queue to empty", n.serve(t).idle)
	wantOneSet(t, repo)
	wantResumed(t, n)
}

func TestWritesThatWaitOutlastARestart(t *testing.T) {
	t.Parallel()
	github := ghapptest.New(t)
	repo := newRepo(github, 7, "team/shop")
	n := newNode(t, github, "").serve(t)
	github.Fail(func(route string) *ghapptest.Fault {
		if route == "POST /repos/{owner}/{repo}/check-runs" {
			return &ghapptest.Fault{Status: 403, Header: map[string]string{"Retry-After": "3600"}}
		}
		return nil
	})
	n.deliver(repo.Propose("one", "a", "1\n"))
	n.prints(`(writes wait for a rate limit)`)
	n.kill()
	github.Calls()
	n.serve(t).prints(`(waiting for a rate limit)`)
	if calls := github.Calls(); len(calls) > 0 {
		t.Errorf("requests during the pause: %v", calls)
	}

	// The job is an hour off by the machine's clock, and any delivery wakes it.
	github.Fail(nil)
	github.Clock.Pass(time.Hour)
	n.deliver(repo.Moved("main", repo.Git("rev-parse", "main")))
	eventually(t, "the queue to empty", n.idle)
	wantOneSet(t, repo)
}

func TestTwoServersOnAMachineNeedNoDebugAddress(t *testing.T) {
	t.Parallel()
	github := ghapptest.New(t)
	var addresses [2]string
	for i := range addresses {
		n := newNode(t, github, "")
		n.env = append(n.env, "GM_DEBUG_ADDR=")
		addresses[i] = n.serve(t).hidden
		eventually(t, "the metrics", n.idle)
	}
	if addresses[0] == addresses[1] {
		t.Errorf("both are at %s", addresses[0])
	}
}

func TestAReplicaTakesOverAndEachDeletesItsMirror(t *testing.T) {
	t.Parallel()
	github := ghapptest.New(t)
	database := startPostgres(t).url()
	repo := newRepo(github, 7, "team/shop")
	first := newNode(t, github, database).serve(t)
	killed := killAtSecondWrite(first)
	first.deliver(repo.Propose("one", "a", "1\n"))
	eventually(t, "the kill", killed)
	first.kill()
	second := newNode(t, github, database).serve(t)
	eventually(t, "the queue to empty", second.idle)
	wantOneSet(t, repo)
	wantResumed(t, second)

	second.deliver(repo.Uninstall())
	eventually(t, "the queue to empty", second.idle)
	if !hasMirror(first) || hasMirror(second) {
		t.Error("only the server that was down should have a mirror")
	}
	first.serve(t)
	eventually(t, "the other mirror to go", func() bool { return !hasMirror(first) })
}
