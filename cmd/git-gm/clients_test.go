package main

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"gitgm/gitops/gittest"
)

// move is one answer of the stand-in model: a file to write, a command to run, a task to delegate, or else last words.
type move struct {
	// hears is what the client must have passed on from git gm since the move before.
	hears                   string
	file, command, delegate string
	tokens                  int
}

var clientStories = map[string][]move{
	"stop": {
		{hears: "first holds a", file: "a"},
		{hears: "overlap/conflict", file: "notes.txt"},
		{command: "echo more > shell.txt"},
		{},
		{hears: "git gm checkpoint notes.txt shell.txt", command: "git gm checkpoint notes.txt shell.txt"},
		{},
	},
	"budget": {
		{file: "notes.txt", tokens: 80_000},
		{command: "git status", tokens: 80_100},
		{command: "cat b", tokens: 80_200},
		{hears: "git gm refused this: you have reached your budget", command: "git gm checkpoint --next 'read b'", tokens: 80_300},
		{command: "cat b", tokens: 80_400},
		{hears: "content of b", tokens: 80_500},
	},
	"subagent": slices.Concat(
		[]move{{delegate: "writer"}, {hears: "you are in lane second", file: "notes.txt"}},
		slices.Repeat([]move{{command: "git status"}}, 23),
		[]move{
			{command: "cat b"},
			{hears: "of 30 turns are used"},
			{hears: "git gm holds this stop", command: "git gm checkpoint"},
			{},
			{},
		},
	),
}

// TestRealClients is run by scripts/test-clients.
func TestRealClients(t *testing.T) {
	modules := filepath.Join(os.Getenv("GM_TEST_CLIENTS"), "node_modules")
	if !filepath.IsAbs(modules) {
		t.Skip("run scripts/test-clients")
	}
	interfaces, err := net.Interfaces()
	must(t, err)
	for _, each := range interfaces {
		if each.Flags&net.FlagUp != 0 && each.Flags&net.FlagLoopback == 0 {
			t.Fatalf("%s is up, and real clients may only have loopback: run scripts/test-clients", each.Name)
		}
	}
	for _, client := range realClients {
		for name, story := range clientStories {
			if name != "subagent" || client.name == "claude" {
				t.Run(client.name+"/"+name, func(t *testing.T) { playStory(t, modules, client, story) })
			}
		}
	}
}

func playStory(t *testing.T, modules string, client realClient, story []move) {
	repo := gittest.New(t)
	repo.Write("b", "content of b\n")
	repo.Write(".gm.yml", "windows: {'*': 100000}\n")
	repo.Write(".claude/agents/writer.md", "---\nname: writer\ndescription: Writes notes\nmaxTurns: 30\n---\nWrite notes.\n")
	gm(t, repo, "init", "--agent", client.name)
	repo.Commit("Start")
	repo.Git("clone", "-q", "--bare", ".", "../origin.git")
	repo.Git("remote", "add", "origin", filepath.Join(repo.Dir, "../origin.git"))
	repo.Git("push", "-q", "-u", "origin", "main")
	first := repo.AddWorktree("first")
	second := repo.AddWorktree("second")
	first.Write("a", "first\n")
	first.Commit("Add a")

	model := &standIn{t: t, client: client, dir: second.Dir, story: story}
	server := httptest.NewServer(model)
	defer server.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	home := gittest.At(t, t.TempDir())
	args, env := client.launch(modules, server.URL, home, repo.Dir)
	cmd := exec.CommandContext(ctx, "node", append(args, "Write the notes.")...)
	cmd.Dir = second.Dir
	cmd.WaitDelay = time.Second
	cmd.Env = append(append(gittest.Env(), env...), "HOME="+home.Dir, "PATH="+os.Getenv("PATH"))
	// A login shell would otherwise lose the PATH that has this build of git gm.
	home.Write(".profile", fmt.Sprintf("export PATH='%s'\n", os.Getenv("PATH")))
	out, err := cmd.CombinedOutput()
	if err != nil || model.played != len(story) {
		t.Errorf("%d of %d moves were played: %v", model.played, len(story), err)
	}
	if left := second.Git("status", "--porcelain"); left != "" || !strings.Contains(second.Git("ls-tree", "origin/second"), "notes.txt") {
		t.Errorf("the work is not committed and pushed: %s", left)
	}
	if _, err := os.Stat(filepath.Join(second.Dir, "a")); err == nil {
		t.Error("the edit that was refused was made")
	}
	if diagnosis := string(gm(t, second, "doctor")); strings.Contains(diagnosis, "hook failure") {
		t.Error(diagnosis)
	}
	if t.Failed() {
		t.Logf("the client printed:\n%s", out)
	}
}

// standIn plays a story in the place of a client's model.
type standIn struct {
	t      *testing.T
	client realClient
	dir    string
	story  []move

	mu     sync.Mutex
	played int
}

func (m *standIn) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	m.mu.Lock()
	defer m.mu.Unlock()
	if !strings.HasSuffix(r.URL.Path, m.client.endpoint) {
		http.NotFound(w, r)
		return
	}
	next := move{}
	id := "aside"
	// A request with no tools is the client's own, such as for a title.
	if strings.Contains(string(body), `"`+m.client.shell+`"`) {
		if m.played < len(m.story) {
			next = m.story[m.played]
		}
		m.played++
		id = fmt.Sprint(m.played)
	}
	if !strings.Contains(string(body), next.hears) {
		m.t.Errorf("before move %d the model did not hear %q", m.played, next.hears)
	}
	if next.file != "" {
		next.file = filepath.Join(m.dir, next.file)
	}
	next.tokens = max(next.tokens, 1000)
	w.Header().Set("Content-Type", "text/event-stream")
	m.client.answer(w, id, next)
}
