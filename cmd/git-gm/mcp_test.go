package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"gitgm/cmd/git-gm/internal/land"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/planning"
	"gitgm/gates/search"
	"gitgm/gates/status"
	"gitgm/gitops/gittest"
)

// mcpClient is the SDK's client, talking to the built binary. A stray line on stdout would end its session.
type mcpClient struct {
	*mcp.ClientSession
	t *testing.T
}

type arguments = map[string]any

func connectMCP(t *testing.T, dir string) mcpClient {
	t.Helper()
	cmd := exec.Command("git", "gm", "mcp")
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), gittest.Env()...)
	cmd.Stderr = t.Output()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: cmd}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := session.Close(); err != nil {
			t.Errorf("the server did not end cleanly: %v", err)
		}
	})
	return mcpClient{session, t}
}

func (c mcpClient) try(tool string, args arguments) (text string, failed bool) {
	c.t.Helper()
	result, err := c.CallTool(c.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: args})
	if err != nil {
		c.t.Fatalf("%s: %v", tool, err)
	}
	if !result.IsError && result.StructuredContent == nil {
		c.t.Fatalf("%s has no structured result", tool)
	}
	return result.Content[0].(*mcp.TextContent).Text, result.IsError
}

func callTool[T any](c mcpClient, tool string, args arguments) (out T) {
	c.t.Helper()
	if text, failed := c.try(tool, args); failed || json.Unmarshal([]byte(text), &out) != nil {
		c.t.Fatalf("%s: %s", tool, text)
	}
	return out
}

func (c mcpClient) want(holds bool, what string, got any) {
	c.t.Helper()
	if !holds {
		c.t.Fatalf("want %s, got %+v", what, got)
	}
}

func TestMCPGivesThePlansVerdict(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t)
	repo.Write(".prd", `[{"id": "a", "subject": "A", "files": ["a"]}]`)
	repo.Commit("Start")
	c := connectMCP(t, repo.Dir)

	sound := callTool[gates.Result](c, "plan", arguments{"view": "check"})
	c.want(sound.OK, "a pass", sound)
	repo.Write(".prd", `[{"id": "a", "subject": "A", "blockedBy": ["b"]}, {"id": "b", "subject": "B", "blockedBy": ["a"]}]`)
	cyclic := callTool[gates.Result](c, "plan", arguments{"view": "check"})
	c.want(!cyclic.OK && len(cyclic.Findings) == 1 && cyclic.Findings[0].Rule == "plan/cycle", "a refusal", cyclic)
}

func TestMCPCarriesAnItemThrough(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t)
	repo.Write("web/header.go", "package web\n\nfunc parseHeader(line string) string { return line[1:] }\n")
	repo.Write(".prd", `[{"id": "login", "subject": "Log in", "files": ["login.txt"], "verify": "echo noise; cat; grep right login.txt"},
		{"id": "cart", "subject": "Cart", "files": ["cart.txt"], "blockedBy": ["login"]}]`)
	repo.Commit("Start")
	if err := os.WriteFile(filepath.Join(repo.Dir, ".git/hooks/pre-commit"), []byte("#!/bin/sh\necho noise; cat\n"), 0o777); err != nil {
		t.Fatal(err)
	}
	c := connectMCP(t, repo.Dir)

	next := callTool[planning.Listing](c, "plan", arguments{"view": "next"})
	c.want(len(next.Items) == 1 && next.Items[0].ID == "login", "login next", next)
	waves := callTool[planning.Schedule](c, "plan", arguments{"view": "waves"})
	c.want(len(waves.Waves) == 2, "two waves", waves)
	blocked := callTool[workflow.Started](c, "start", arguments{"item": "cart"})
	c.want(!blocked.OK && blocked.Reason == workflow.Blocked, "a refusal", blocked)
	started := callTool[workflow.Started](c, "start", arguments{"item": "login", "worktree": true})
	c.want(started.OK, "a start", started)
	lane := gittest.At(t, started.Worktree)
	there := arguments{"dir": started.Worktree}

	gm(t, repo, "debug", "mcp", "--set-level", "debug")
	found := callTool[search.Result](c, "scan", arguments{"words": "parse header"})
	c.want(len(found.Hits) == 1 && found.Hits[0].Symbol == "parseHeader", "a hit", found)
	log := string(gm(t, repo, "debug", "mcp", "--log"))
	c.want(strings.Contains(log, "tool=scan") && !strings.Contains(log, "tool=start"), "the new level in the running server", log)

	lane.Write("login.txt", "wrong\n")
	status := callTool[status.Report](c, "status", nil)
	c.want(len(status.Lanes) == 1 && status.Lanes[0].Uncommitted == 1, "a fresh look", status)
	unsaved := callTool[gates.Result](c, "check", arguments{"dir": lane.Dir, "gates": []string{"completion"}})
	c.want(!unsaved.OK && unsaved.Findings[0].Rule == "completion/uncommitted", "unsaved work", unsaved)
	saved := callTool[workflow.Saved](c, "checkpoint", there)
	c.want(string(saved.Commit) == lane.Git("rev-parse", "HEAD") && slices.Equal(saved.Files, []string{"login.txt"}), "a commit", saved)

	type finished struct {
		workflow.Finished
		Output string
	}
	failed := callTool[finished](c, "finish", there)
	c.want(!failed.OK && failed.Output == "noise\n", "a failed verify command", failed)
	lane.Write("login.txt", "right\n")
	callTool[workflow.Saved](c, "checkpoint", there)
	done := callTool[finished](c, "finish", there)
	c.want(done.OK && done.Item == "login", "a finish", done)

	callTool[workflow.Memories](c, "remember", arguments{"text": "Sessions live in cookies", "kind": "decision"})
	recalled := callTool[workflow.Memories](c, "recall", arguments{"words": "cookie"})
	c.want(len(recalled.Memories) == 1 && recalled.Memories[0].Kind == "decision", "the memory", recalled)
	gm(t, repo, "remember", "--flush")
}

func TestMCPTriesLanesWithTheBasesTest(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t)
	repo.Write(".gm.yml", "test: echo noise; cat; test ! -e left || test ! -e right\n")
	repo.Commit("Start")
	repo.AddWorktree("left").Write("left", "x")
	repo.AddWorktree("right").Write("right", "x")
	c := connectMCP(t, repo.Dir)

	both := callTool[land.Tried](c, "try", nil)
	c.want(!both.OK && len(both.Broken) == 1 && len(both.Broken[0].Lanes) == 2 && both.Broken[0].Log == "noise", "a broken pair", both)
	alone := callTool[land.Tried](c, "try", arguments{"lanes": []string{"left"}})
	c.want(alone.OK, "a pass", alone)
	text, failed := c.try("try", arguments{"test": "true"})
	c.want(failed, "no way to name a command", text)
}

func TestMCPExplainsMistakes(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t)
	other := gittest.New(t)
	c := connectMCP(t, repo.Dir)
	for _, mistake := range []struct {
		tool string
		args arguments
		want string
	}{
		{"start", nil, "item"},
		{"start", arguments{"item": "x"}, "there is no plan"},
		{"plan", arguments{"view": "all"}, "waves"},
		{"check", arguments{"gates": []string{"overlop"}}, "overlap"},
		{"check", arguments{"stagd": true}, "stagd"},
		{"scan", nil, "either words"},
		{"recall", arguments{"limit": -1}, "limit"},
		{"status", arguments{"dir": other.Dir}, "another repository"},
		{"status", arguments{"dir": "nowhere"}, "nowhere"},
	} {
		if text, failed := c.try(mistake.tool, mistake.args); !failed || !strings.Contains(text, mistake.want) {
			t.Errorf("%s %v: %s", mistake.tool, mistake.args, text)
		}
	}

	var readOnly []string
	for tool, err := range c.Tools(t.Context(), nil) {
		c.want(err == nil && tool.OutputSchema != nil, "a typed tool", err)
		if tool.Annotations.ReadOnlyHint {
			readOnly = append(readOnly, tool.Name)
		}
	}
	c.want(slices.Equal(readOnly, []string{"check", "plan", "recall", "status"}), "four tools that only read", readOnly)

	// Started outside any repository, it serves the one that a call names.
	callTool[status.Report](connectMCP(t, t.TempDir()), "status", arguments{"dir": other.Dir})
}
