package agent

import (
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/gates/step"
	"gitgm/gitops/gittest"
)

func TestPanicPassesAndIsLogged(t *testing.T) {
	repo := gittest.New(t)
	repo.Write(".gm.yml", "stop: always\n")
	step.CallProgram(func() string { panic("while wording the refusal") })
	t.Cleanup(func() { step.CallProgram(func() string { return "" }) })
	var out strings.Builder
	err := Serve(t.Context(), Call{
		Client: client.All()[0], In: strings.NewReader(fmt.Sprintf(`{"hook_event_name": "Stop", "cwd": %q}`, repo.Dir)), Out: &out,
	})
	logged := journal.At(filepath.Join(repo.Dir, ".git", "gm", "state")).Entries("hooks", slog.LevelError)
	if err == nil || out.Len() > 0 || len(logged) != 1 || !strings.Contains(logged[0].Text("cause"), "while wording") {
		t.Fatalf("error %v, reply %q, log %+v", err, out.String(), logged)
	}
}
