package main

import (
	"bytes"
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
	"testing"
	"time"

	"gitgm/gitops/gittest"
)

// eventStory is a story in which an agent does not simply save its work and stop.
type eventStory struct {
	moves []move
	// failsAfter, if not 0, is the number of moves after which the model's API has only errors for the agent that made the last.
	failsAfter int
	// settings is .gm.yml, and env what the client is started with.
	settings string
	env      []string
	// outcome is that of the stop in the ledger, and saved the files of the one snapshot.
	outcome string
	saved   []string
}

// endingStory is played by every client.
var endingStory = eventStory{moves: []move{{file: "notes.txt"}, {}}, settings: "stop: never", outcome: "ended", saved: []string{"notes.txt"}}

var claudeEventStories = map[string]eventStory{
	// The name of this model would suggest a million.
	"small window": {env: []string{"ANTHROPIC_MODEL=claude-opus-5", "CLAUDE_CODE_DISABLE_1M_CONTEXT=1"}, moves: []move{
		{command: "git status", tokens: 155_000},
		{command: "cat b", tokens: 155_100},
		{hears: "of 200000 tokens", tool: "ReportFindings", input: object{"findings": []any{}}, tokens: 155_200},
		{hears: "No findings", command: "git gm checkpoint --no-files", tokens: 155_300},
		{tokens: 155_400},
	}},
	// And this one 200,000.
	"large window": {env: []string{"ANTHROPIC_MODEL=other", "CLAUDE_CODE_MAX_CONTEXT_TOKENS=1000000"}, moves: []move{
		{command: "git status", tokens: 160_000},
		{command: "cat b", tokens: 160_100},
		{hears: "content of b", tokens: 160_200},
	}},
	// The client does not wait for the hook on a failure, so that on the session's end may be the one that saves.
	"cut off": {moves: []move{{file: "notes.txt"}}, failsAfter: 1, saved: []string{"notes.txt"}},
	"subagent cut off": {
		moves: []move{
			{delegate: "general-purpose"},
			{file: "notes.txt"},
			{command: "until git gm log --type stop | grep -q cut-off; do sleep 0.1; done"},
			{},
		},
		failsAfter: 2, settings: "stop: never", outcome: "cut-off", saved: []string{"notes.txt"},
	},
	"discard": {saved: []string{"c", "d"}, moves: []move{
		{tool: "EnterWorktree", input: object{"name": "w"}},
		{command: "echo 1 > c && git add c && git commit -m C && echo 2 > d"},
		{tool: "ExitWorktree", input: object{"action": "remove", "discard_changes": true}},
		{hears: "git gm has saved work"},
	}},
	"task": {env: []string{"CLAUDE_CODE_ENABLE_TASKS=1"}, moves: []move{
		{tool: "TaskCreate", input: object{"subject": "Notes", "description": "Write them"}},
		{file: "notes.txt"},
		{tool: "TaskUpdate", input: object{"taskId": "1", "status": "completed"}},
		{hears: "this work is not done yet", command: "git gm checkpoint"},
		{tool: "TaskUpdate", input: object{"taskId": "1", "status": "completed"}},
		{hears: "Updated task #1"},
	}},
}

// TestRealClientsEvents is run by scripts/test-clients.
func TestRealClientsEvents(t *testing.T) {
	modules := isolatedClients(t)
	for _, client := range realClients {
		t.Run(client.name+"/end", func(t *testing.T) { endingStory.play(t, modules, client) })
	}
	for name, story := range claudeEventStories {
		t.Run("claude/"+name, func(t *testing.T) { story.play(t, modules, realClients[0]) })
	}
}

func (s eventStory) play(t *testing.T, modules string, client realClient) {
	repo := gittest.New(t)
	repo.Write("b", "content of b\n")
	repo.Write(".gm.yml", s.settings)
	gm(t, repo, "init", "--agent", client.name)
	repo.Commit("Start")
	repo.Git("switch", "-qc", "notes")
	model := &standIn{t: t, client: client, dir: repo.Dir, story: s.moves}
	server := httptest.NewServer(s.failing(model))
	defer server.Close()

	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	home := gittest.At(t, t.TempDir())
	args, env := client.launch(modules, server.URL, home, repo.Dir)
	cmd := exec.CommandContext(ctx, args[0], append(args[1:], "Go on.")...)
	cmd.Dir = repo.Dir
	cmd.WaitDelay = time.Second
	cmd.Env = slices.Concat(gittest.Env(), env, s.env, []string{"HOME=" + home.Dir, "PATH=" + os.Getenv("PATH")})
	home.Write(".profile", "export PATH='"+os.Getenv("PATH")+"'\n")
	out, err := cmd.CombinedOutput()
	if failed := err != nil; failed != (s.failsAfter == len(s.moves)) || model.played != len(s.moves) {
		t.Errorf("%d of %d moves were played: %v", model.played, len(s.moves), err)
	}
	s.check(t, repo)
	if t.Failed() {
		t.Logf("the client printed:\n%s", out)
	}
}

func (s eventStory) check(t *testing.T, repo gittest.Repo) {
	var saved []string
	for _, ref := range strings.Fields(repo.Git("for-each-ref", "--format=%(refname)", "refs/gm/snapshots")) {
		saved = append(saved, strings.Fields(repo.Git("diff", "--name-only", "HEAD", ref))...)
	}
	if !slices.Equal(saved, s.saved) {
		t.Errorf("the snapshots hold %q, want %q", saved, s.saved)
	}
	if stops := string(gm(t, repo, "log", "--type", "stop")); s.outcome != "" && !strings.Contains(stops, "outcome="+s.outcome) {
		t.Errorf("no stop is %s: %s", s.outcome, stops)
	}
	if worktrees := repo.Git("worktree", "list"); strings.Contains(worktrees, "\n") {
		t.Errorf("the client has not removed its worktree:\n%s", worktrees)
	}
	if diagnosis := string(gm(t, repo, "doctor")); strings.Contains(diagnosis, "hook failure") {
		t.Error(diagnosis)
	}
}

func (s eventStory) failing(model *standIn) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		model.mu.Lock()
		isDue := s.failsAfter > 0 && model.played == s.failsAfter
		model.mu.Unlock()
		if isDue && bytes.Contains(body, fmt.Appendf(nil, `"toolu_%d"`, s.failsAfter)) {
			http.Error(w, `{"type": "error", "error": {"type": "invalid_request_error", "message": "out of credit"}}`, http.StatusBadRequest)
			return
		}
		model.ServeHTTP(w, r)
	}
}

// isolatedClients returns the folder of the clients, if they can reach nothing but this machine.
func isolatedClients(t *testing.T) string {
	modules := filepath.Join(os.Getenv("GM_TEST_CLIENTS"), "node_modules")
	if !filepath.IsAbs(modules) {
		t.Skip("run scripts/test-clients")
	}
	interfaces, err := net.Interfaces()
	must(t, err)
	if slices.ContainsFunc(interfaces, func(each net.Interface) bool { return each.Flags&(net.FlagUp|net.FlagLoopback) == net.FlagUp }) {
		t.Fatal("real clients may only have loopback: run scripts/test-clients")
	}
	return modules
}
