package testbed

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"strings"

	"gitgm/gitops/textfile"
	"gitgm/prd/lazy"
)

// manifests are tried in order. Each gives the usual test of a project that has the file, or none.
var manifests = []struct {
	name  string
	usual func(content []byte, files fs.FS) Test
}{
	{"go.mod", func([]byte, fs.FS) Test { return Test{Command: "go test ./..."} }},
	{"Cargo.toml", cargoTest},
	{"package.json", nodeTest},
	{"pyproject.toml", pythonTest},
	{"GNUmakefile", targetOf("make")},
	{"makefile", targetOf("make")},
	{"Makefile", targetOf("make")},
	{"justfile", targetOf("just")},
	{"Justfile", targetOf("just")},
}

func usualTest(files fs.FS) Test {
	for _, manifest := range manifests {
		content, err := fs.ReadFile(files, manifest.name)
		if err != nil {
			continue
		}
		if test := manifest.usual(content, files); test.Command != "" {
			test.Source = manifest.name
			return test
		}
	}
	return Test{}
}

// usualSetup is what a tree's copy of one manifest needs, if anything.
func usualSetup(files fs.FS, name string) string {
	for _, manifest := range manifests {
		if manifest.name == name {
			content, _ := fs.ReadFile(files, name) // the test fails for a manifest that is gone
			return manifest.usual(content, files).Setup
		}
	}
	return ""
}

// cargoTest asks for a whole workspace, of which cargo would test only the root's package.
func cargoTest(content []byte, _ fs.FS) Test {
	if bytes.Contains(content, []byte("[workspace")) {
		return Test{Command: "cargo test --workspace"}
	}
	return Test{Command: "cargo test"}
}

// lockFile tells which tool a project uses.
type lockFile struct {
	name string
	test Test
}

var (
	nodeLockFiles = []lockFile{
		{"pnpm-lock.yaml", Test{Command: "pnpm test", Setup: "pnpm install --frozen-lockfile"}},
		{"yarn.lock", Test{Command: "yarn test", Setup: "yarn install --frozen-lockfile"}},
		{"bun.lock", Test{Command: "bun run test", Setup: "bun install --frozen-lockfile"}},
		{"bun.lockb", Test{Command: "bun run test", Setup: "bun install --frozen-lockfile"}},
		{"package-lock.json", Test{Command: "npm test", Setup: "npm ci"}},
	}
	pythonLockFiles = []lockFile{
		{"uv.lock", Test{Command: "uv run pytest"}},
		{"poetry.lock", Test{Command: "poetry run pytest", Setup: "poetry install"}},
	}
)

func byLockFile(files fs.FS, lockFiles []lockFile, otherwise Test) Test {
	for _, lock := range lockFiles {
		if _, err := fs.Stat(files, lock.name); err == nil {
			return lock.test
		}
	}
	return otherwise
}

func nodeTest(content []byte, files fs.FS) Test {
	var manifest struct {
		Scripts struct {
			Test string `json:"test"`
		} `json:"scripts"`
		Dependencies    map[string]string `json:"dependencies"`
		DevDependencies map[string]string `json:"devDependencies"`
		Workspaces      json.RawMessage   `json:"workspaces"`
	}
	if json.Unmarshal(textfile.UTF8(content), &manifest) != nil {
		return Test{}
	}
	// "npm init" writes a script that only fails.
	if manifest.Scripts.Test == "" || strings.Contains(manifest.Scripts.Test, "no test specified") {
		return Test{}
	}
	test := byLockFile(files, nodeLockFiles, Test{Command: "npm test", Setup: "npm install --no-package-lock"})
	needsNothing := len(manifest.Dependencies)+len(manifest.DevDependencies)+len(manifest.Workspaces) == 0
	if needsNothing && test.Command == "npm test" {
		test.Setup = ""
	}
	return test
}

// pythonTest puts the merged tree's own source first: an editable install points at another checkout.
func pythonTest(_ []byte, files fs.FS) Test {
	plain := Test{Command: "python3 -m pytest"}
	if _, err := fs.Stat(files, "src"); err == nil {
		plain.Command = `PYTHONPATH="$PWD/src" ` + plain.Command
	}
	return byLockFile(files, pythonLockFiles, plain)
}

// testTarget matches the rule of a makefile, or the recipe of a justfile, that is named test.
var testTarget = lazy.Pattern(`(?m)^@?([\w-]+ +)*test( +[^:=\n]*)?::?([^:=]|$)`)

func targetOf(program string) func([]byte, fs.FS) Test {
	return func(content []byte, _ fs.FS) Test {
		if !testTarget().Match(content) {
			return Test{}
		}
		return Test{Command: program + " test"}
	}
}
