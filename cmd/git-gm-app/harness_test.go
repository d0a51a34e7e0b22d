//go:build unix

package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"gitgm/ghapp/ghapptest"
)

// asProgram makes the test binary run main, which spares linking a second one.
const asProgram = "GM_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		clock = ghapptest.RemoteClock(os.Getenv("GITHUB_SERVER_URL"))
		main()
		return
	}
	os.Exit(m.Run())
}

var lines = ghapptest.Lines

type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// process is one run of git-gm-app.
type process struct {
	*exec.Cmd
	t   testing.TB
	out output
}

// start runs the program with nothing of this machine's environment but its PATH, and the stand-in as GitHub.
func start(t testing.TB, github *ghapptest.GitHub, env []string, args ...string) *process {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	p := &process{Cmd: exec.Command(self, args...), t: t}
	p.Env = append([]string{
		asProgram + "=1", "PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "TMPDIR=" + t.TempDir(), "GORACE=" + os.Getenv("GORACE"),
		"GM_GITHUB_URL=" + github.URL, "GITHUB_SERVER_URL=" + github.URL, "GM_ADDR=127.0.0.1:0", "GM_DEBUG_ADDR=127.0.0.1:0",
	}, env...)
	p.Stdout = &p.out
	p.Stderr = &p.out
	p.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		p.kill()
		if t.Failed() || strings.Contains(p.out.String(), ghapptest.TokenPrefix) || strings.Contains(p.out.String(), ghapptest.WebhookSecret) {
			t.Errorf("the output, which must hold no secret:\n%s", &p.out)
		}
	})
	return p
}

// kill ends the program and its git processes with no warning, as a crash of the machine would.
func (p *process) kill() {
	if p.ProcessState == nil {
		_ = syscall.Kill(-p.Process.Pid, syscall.SIGKILL)
		_ = p.Wait()
	}
}

// exits waits for the program, and wants an exit code and some of its output.
func (p *process) exits(code int, texts ...string) {
	p.t.Helper()
	_ = p.Wait()
	if p.ProcessState.ExitCode() != code {
		p.t.Errorf("exit code %d, want %d", p.ProcessState.ExitCode(), code)
	}
	for _, text := range texts {
		if !strings.Contains(p.out.String(), text) {
			p.t.Errorf("the output lacks %q", text)
		}
	}
}

// prints waits for output, and returns the pattern's group.
func (p *process) prints(pattern string) string {
	p.t.Helper()
	var match []string
	eventually(p.t, pattern, func() bool {
		match = regexp.MustCompile(pattern).FindStringSubmatch(p.out.String())
		return match != nil
	})
	return match[1]
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("still waiting for %s", what)
		}
	}
}

// node is a server, with what it keeps across restarts.
type node struct {
	*process
	github         *ghapptest.GitHub
	dir            string
	env            []string
	public, hidden string
}

func newNode(t testing.TB, github *ghapptest.GitHub, database string) *node {
	n := &node{github: github, dir: filepath.Join(t.TempDir(), "data #1")}
	key := filepath.Join(t.TempDir(), "key.pem")
	if err := os.WriteFile(key, ghapptest.PrivateKey(), 0o600); err != nil {
		t.Fatal(err)
	}
	n.env = []string{
		fmt.Sprint("GM_APP_ID=", ghapptest.AppID), "GM_PRIVATE_KEY_FILE=" + key, "GM_WEBHOOK_SECRET=" + ghapptest.WebhookSecret + "\n",
		"GM_DATA_DIR=" + n.dir, "GM_DATABASE_URL=" + database,
	}
	return n
}

func (n *node) serve(t testing.TB) *node {
	n.process = start(t, n.github, n.env, "serve")
	n.awaitAddresses()
	return n
}

func (n *node) awaitAddresses() {
	n.public = n.prints(`webhook=(\S+)/webhook`)
	n.hidden = n.prints(`debug=(\S+)/debug`)
}

func (n *node) deliver(d ghapptest.Delivery) {
	n.t.Helper()
	request, _ := d.Request(n.public + "/webhook")
	if status, body := read(http.DefaultClient.Do(request)); status != http.StatusAccepted {
		n.t.Fatalf("the delivery got %d: %s", status, body)
	}
}

func (n *node) idle() bool {
	_, metrics := read(http.Get(n.hidden + "/metrics"))
	return strings.Contains(metrics, "\ngm_tasks_waiting 0\n")
}

func read(response *http.Response, err error) (status int, body string) {
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response.StatusCode, string(text)
}

func newRepo(github *ghapptest.GitHub, installation int64, name string, files ...string) *ghapptest.Repo {
	repo := github.AddRepo(installation, name)
	repo.Commit("Start")
	repo.CommitOn("main", "", append([]string{"a", lines(0, "")}, files...)...)
	return repo
}

// overlapOf returns the conclusion of a pull request's overlap check, once it has all four.
func overlapOf(repo *ghapptest.Repo, number int) string {
	if checks := repo.Checks(repo.Pull(number).Head); len(checks) == 4 {
		return checks["overlap"].Conclusion
	}
	return ""
}
