package client

import (
	"fmt"
	"path/filepath"
	"testing"

	"gitgm/gitops/gittest"
)

func TestPluginsDefineAgents(t *testing.T) {
	config := gittest.At(t, t.TempDir())
	t.Setenv("CLAUDE_CONFIG_DIR", config.Dir)
	t.Setenv("CLAUDE_CODE_PLUGIN_CACHE_DIR", "")
	config.Write("plugins/installed_plugins.json", fmt.Sprintf(`{"version": 2, "plugins": {"kit@shop": [
		{"installPath": %q, "projectPath": "/elsewhere"}, {"installPath": %q}]}}`, filepath.Join(config.Dir, "old"), filepath.Join(config.Dir, "kit")))
	config.Write("old/agents/rev.md", "---\nmaxTurns: 1\n---\n")
	config.Write("kit/.claude-plugin/plugin.json", `{"name": "kit", "agents": ["./more/one.md"]}`)
	config.Write("kit/agents/rev.md", "---\nmaxTurns: 2\npermissionMode: plan\n---\n")
	config.Write("kit/agents/deep/file.md", "---\nname: rev\ntools: Read\n---\n")
	config.Write("kit/more/one.md", "---\nmaxTurns: 3\n---\n")
	for kind, want := range map[string]Definition{
		"kit:rev": {MaxTurns: 2}, "kit:deep:rev": {ReadOnly: true, NoShell: true}, "kit:one": {MaxTurns: 3}, "ki:rev": {}, "rev": {},
	} {
		if got := defineClaude(t.TempDir(), kind); got != want {
			t.Errorf("%s: got %+v", kind, got)
		}
	}
}
