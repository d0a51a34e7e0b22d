package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/gitops/gittest"
)

// TestHookLines runs each client's line with a git-gm that answers, one that crashes, and none.
func TestHookLines(t *testing.T) {
	const event = `{"hook_event_name":"Stop"}`
	programs := []struct{ name, script, want string }{
		{"answers", "#!/bin/sh\nread -r event\necho \"$event\"\n", event},
		{"crashes", "#!/bin/sh\necho 'fatal error' >&2\nexit 2\n", ""},
		{"is missing", "", ""},
	}
	git, err := exec.LookPath("git")
	must(t, err)
	for _, shell := range []string{"sh", "bash", "pwsh"} {
		t.Run(shell, func(t *testing.T) {
			program, err := exec.LookPath(shell)
			if err != nil {
				t.Skipf("%s is not installed", shell)
			}
			for _, gm := range programs {
				bin := t.TempDir()
				must(t, os.Symlink(git, filepath.Join(bin, "git")))
				if gm.script != "" {
					must(t, os.WriteFile(filepath.Join(bin, "git-gm"), []byte(gm.script), 0o755))
				}
				for _, c := range client.All() {
					if c.Plugin != "" {
						continue
					}
					cmd := exec.CommandContext(t.Context(), program, "-c", c.Line())
					if c.Name == "cursor" {
						cmd.Args[2] = asCursorRuns(shell, c.Line(), event)
					} else {
						cmd.Stdin = strings.NewReader(event + "\n")
					}
					cmd.Env = append(gittest.Env(), "PATH="+bin, "HOME="+bin)
					out, err := cmd.Output()
					if err != nil || strings.TrimSpace(string(out)) != gm.want {
						t.Errorf("where git-gm %s, %s printed %q: %v", gm.name, c.Line(), out, err)
					}
				}
			}
		})
	}
}

// asCursorRuns puts the event into the command, as Cursor does.
func asCursorRuns(shell, line, event string) string {
	if shell == "pwsh" {
		return "@'\n" + event + "\n'@ | & " + line
	}
	return line + " <<'END'\n" + event + "\nEND"
}
