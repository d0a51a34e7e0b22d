package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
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
	// tool and input are a call of any other of Claude Code's tools.
	tool  string
	input object
}

// leastTokens is the usage of a move that gives none.
const leastTokens = 1000

// story is what the model does in a repository.
type story struct {
	moves []move
	// agents are those that init sets up, if not the client itself.
	agents string
	// withoutGM is a teammate's machine, which has the hooks and not the program.
	withoutGM bool
}

var (
	stopMoves = []move{
		{hears: "first holds a", file: "a"},
		{hears: "overlap/conflict", file: "notes.txt"},
		{command: "echo more > shell.txt"},
		{},
		{hears: "git gm checkpoint notes.txt shell.txt", command: "git gm checkpoint notes.txt shell.txt"},
		{},
	}
	teammateMoves = []move{{file: "notes.txt"}, {command: "git add notes.txt && git commit -m Notes && git push origin second"}, {}}
)

// usualStories are played by every client.
var usualStories = []string{"stop", "budget", "without git-gm"}

var clientStories = map[string]story{
	"stop": {moves: stopMoves},
	"budget": {moves: []move{
		{file: "notes.txt", tokens: 80_000},
		{command: "git status", tokens: 80_100},
		{command: "cat b", tokens: 80_200},
		{hears: "git gm refused this: you have reached your budget", command: "git gm checkpoint --next 'read b'", tokens: 80_300},
		{command: "cat b", tokens: 80_400},
		{hears: "content of b", tokens: 80_500},
	}},
	"subagent": {moves: slices.Concat(
		[]move{{delegate: "writer"}, {hears: "you are in lane second", file: "notes.txt"}},
		slices.Repeat([]move{{command: "git status"}}, 23),
		[]move{
			{command: "cat b"},
			{hears: "of 30 turns are used"},
			{hears: "git gm holds this stop", command: "git gm checkpoint"},
			{},
			{},
		},
	)},
	"delegate": {moves: []move{
		{delegate: "writer"},
		{hears: "you are in lane second", file: "notes.txt"},
		{},
		{hears: "git gm holds this stop", command: "git gm checkpoint"},
		{},
		{hears: "call_1"}, // only the parent has made that call
	}},
	"without git-gm":                   {moves: teammateMoves, withoutGM: true},
	"claude's settings":                {moves: stopMoves, agents: "claude"},
	"claude's settings without git-gm": {moves: teammateMoves, agents: "claude", withoutGM: true},
	"both settings":                    {moves: stopMoves, agents: "claude,copilot"},
}

// TestRealClients is run by scripts/test-clients.
func TestRealClients(t *testing.T) {
	modules := isolatedClients(t)
	for _, client := range realClients {
		for _, name := range slices.Concat(usualStories, client.stories) {
			t.Run(client.name+"/"+name, func(t *testing.T) { playStory(t, modules, client, clientStories[name]) })
		}
	}
}

func playStory(t *testing.T, modules string, client realClient, story story) {
	repo := gittest.New(t)
	repo.Write("b", "content of b\n")
	repo.Write(".gm.yml", "windows: {'*': 100000}\n")
	repo.Write(".claude/agents/writer.md", "---\nname: writer\ndescription: Writes notes\nmaxTurns: 30\n---\nWrite notes.\n")
	gm(t, repo, "init", "--agent", cmp.Or(story.agents, client.name))
	repo.Commit("Start")
	repo.Git("clone", "-q", "--bare", ".", "../origin.git")
	repo.Git("remote", "add", "origin", filepath.Join(repo.Dir, "../origin.git"))
	repo.Git("push", "-q", "-u", "origin", "main")
	first := repo.AddWorktree("first")
	second := repo.AddWorktree("second")
	first.Write("a", "first\n")
	first.Commit("Add a")

	model := &standIn{t: t, client: client, dir: second.Dir, story: story.moves}
	server := httptest.NewServer(model)
	defer server.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	home := gittest.At(t, t.TempDir())
	args, env := client.launch(modules, server.URL, home, repo.Dir)
	path := os.Getenv("PATH")
	if story.withoutGM {
		path = pathWithoutGM()
		must(t, os.Remove(filepath.Join(repo.Dir, ".git/hooks/pre-commit"))) // a clone has none
	}
	cmd := exec.CommandContext(ctx, args[0], append(args[1:], "Write the notes.")...)
	cmd.Dir = second.Dir
	cmd.WaitDelay = time.Second
	cmd.Env = append(append(gittest.Env(), env...), "HOME="+home.Dir, "PATH="+path)
	// A login shell would otherwise lose the PATH that has this build of git gm.
	home.Write(".profile", fmt.Sprintf("export PATH='%s'\n", path))
	out, err := cmd.CombinedOutput()
	if err != nil || model.played != len(story.moves) {
		t.Errorf("%d of %d moves were played: %v", model.played, len(story.moves), err)
	}
	if left := second.Git("status", "--porcelain"); left != "" || !strings.Contains(second.Git("ls-tree", "origin/second"), "notes.txt") {
		t.Errorf("the work is not committed and pushed: %s", left)
	}
	if _, err := os.Stat(filepath.Join(second.Dir, "a")); err == nil {
		t.Error("the edit that was refused was made")
	}
	if !story.withoutGM {
		if diagnosis := string(gm(t, second, "doctor")); strings.Contains(diagnosis, "hook failure") {
			t.Error(diagnosis)
		}
	}
	if t.Failed() {
		t.Logf("the client printed:\n%s", out)
	}
}

func pathWithoutGM() string {
	folders := slices.DeleteFunc(filepath.SplitList(os.Getenv("PATH")), func(folder string) bool {
		_, err := exec.LookPath(filepath.Join(folder, "git-gm"))
		return err == nil
	})
	return strings.Join(folders, string(filepath.ListSeparator))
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
	if strings.Count(string(body), "git gm: you are in lane") > 1 {
		m.t.Errorf("before move %d the model was briefed twice", m.played)
	}
	if next.file != "" {
		next.file = filepath.Join(m.dir, next.file)
	}
	next.tokens = max(next.tokens, leastTokens)
	w.Header().Set("Content-Type", "text/event-stream")
	m.client.answer(w, id, next)
}
