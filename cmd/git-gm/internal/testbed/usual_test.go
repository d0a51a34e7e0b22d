package testbed

import (
	"testing"
	"testing/fstest"
)

func TestUsualTest(t *testing.T) {
	const scripts = `{"scripts": {"test": "vitest"}, "devDependencies": {"vitest": "3"}}`
	type files = map[string]string
	for _, c := range []struct {
		files          files
		command, setup string
	}{
		{files{"go.mod": "", "Makefile": "test:\n"}, "go test ./...", ""},
		{files{"Cargo.toml": "[package]\n"}, "cargo test", ""},
		{files{"Cargo.toml": "[workspace]\n"}, "cargo test --workspace", ""},
		{files{"package.json": "\uFEFF" + `{"scripts": {"test": "node --test"}}`}, "npm test", ""},
		{files{"package.json": scripts, "package-lock.json": ""}, "npm test", "npm ci"},
		{files{"package.json": scripts, "pnpm-lock.yaml": ""}, "pnpm test", "pnpm install --frozen-lockfile"},
		{files{"package.json": `{"scripts": {"test": "echo \"Error: no test specified\" && exit 1"}}`}, "", ""},
		{files{"package.json": "{}", "pyproject.toml": ""}, "python3 -m pytest", ""},
		{files{"pyproject.toml": "", "uv.lock": ""}, "uv run pytest", ""},
		{files{"Makefile": ".PHONY: test\r\ncheck test: build\r\n\ttrue\r\n"}, "make test", ""},
		{files{"Makefile": ".PHONY: test\ntest := 1\ntest-all:\npretest:\n"}, "", ""},
		{files{"justfile": "test *args:\n  true\n"}, "just test", ""},
		{files{"docs/go.mod": ""}, "", ""},
	} {
		tree := fstest.MapFS{}
		for name, content := range c.files {
			tree[name] = &fstest.MapFile{Data: []byte(content)}
		}
		if got := usualTest(tree); got.Command != c.command || got.Setup != c.setup {
			t.Errorf("%q: got %+v", c.files, got)
		}
	}
}
