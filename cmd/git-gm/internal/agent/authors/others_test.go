package authors_test

import (
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gitgm/cmd/git-gm/internal/agent"
	"gitgm/cmd/git-gm/internal/agent/authors"
	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/gates"
	"gitgm/gitops"
	"gitgm/gitops/gittest"
)

func TestOthersFiles(t *testing.T) {
	t.Setenv("CLAUDE_CODE_SESSION_ID", "")
	t.Setenv("CLAUDE_PROJECT_DIR", "")
	repo := gittest.New(t)
	repo.Write("README.md", "hi\n")
	repo.Commit("base")
	send := func(session, name, command string) {
		t.Helper()
		event := fmt.Sprintf(`{"hook_event_name": %q, "session_id": %q, "cwd": %q, "tool_name": "Bash", "tool_input": {"command": %q}}`,
			name, session, repo.Dir, command)
		call := agent.Call{Client: client.All()[0], In: strings.NewReader(event), Out: io.Discard}
		if err := agent.Serve(t.Context(), call); err != nil {
			t.Fatal(err)
		}
	}
	write := func(session, file string) {
		send(session, "PreToolUse", "make")
		repo.Write(file, session)
		send(session, "PostToolUse", "make")
	}
	expect := func(when string, want map[string]string) {
		t.Helper()
		if got := leftOut(t, repo.Dir); !maps.Equal(got, want) || (got == nil) != (want == nil) {
			t.Errorf("%s: left out %v, want %v", when, got, want)
		}
	}

	repo.Write("person.csv", "x")
	earlier := time.Now().Add(-time.Hour)
	if err := os.Chtimes(filepath.Join(repo.Dir, "person.csv"), earlier, earlier); err != nil {
		t.Fatal(err)
	}
	send("gone", "SessionStart", "")
	write("gone", "leftover")
	send("gone", "SessionEnd", "")
	send("one", "SessionStart", "")
	send("two", "SessionStart", "")
	write("one", "one")
	write("two", "two")
	send("one", "SessionStart", "")
	expect("a person", nil)

	t.Setenv("CLAUDE_CODE_SESSION_ID", "two")
	expect("named by the environment", map[string]string{"person.csv": earlierFile, "one": anothersFile})
	t.Setenv("CLAUDE_CODE_SESSION_ID", "")

	send("two", "PreToolUse", "make")
	send("one", "PreToolUse", "echo x >late; git gm checkpoint")
	repo.Write("late", "x")
	repo.Write("made", "x")
	expect("beside another's command", map[string]string{"person.csv": earlierFile, "two": anothersFile, "made": perhapsAnother})

	send("two", "PreToolUse", "git gm checkpoint")
	if got := leftOut(t, repo.Dir); got["one"] != perhapsAnother || got["two"] != perhapsAnother {
		t.Errorf("two checkpoints alike: left out %v", got)
	}
}

// leftOut is nil for a person's checkpoint.
func leftOut(t *testing.T, dir string) map[string]string {
	t.Helper()
	project, err := gates.Open(t.Context(), gates.Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	defer project.Close()
	lane, errLane := project.CurrentLane()
	whyNot, err := authors.OthersFiles(project)
	if errLane != nil || err != nil {
		t.Fatal(errLane, err)
	}
	if whyNot == nil {
		return nil
	}
	reasons := map[string]string{}
	for _, path := range gitops.UncommittedPaths(lane.Uncommitted) {
		if reason := whyNot(path); reason != "" {
			reasons[path] = reason
		}
	}
	return reasons
}

// The reasons, as a checkpoint prints them.
const (
	anothersFile   = "another agent's file"
	earlierFile    = "there before this agent began"
	perhapsAnother = "perhaps another agent's file"
)
