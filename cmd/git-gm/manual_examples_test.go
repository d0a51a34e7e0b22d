package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gitgm/gitops/gittest"
)

// scratch stands in the manual for the folder that an example runs in.
const scratch = "/tmp/demo"

// inDemo runs commands one after another in a shell in the repository that scripts/demo makes, after the page's
// script in testdata/manual if it has one. It returns what each printed, and its exit code.
func inDemo(t *testing.T, page manualPage, commands []string) (outputs, codes []string) {
	root, err := filepath.Abs(projectRoot)
	must(t, err)
	// Not t.TempDir, which fails the test if the process behind "remember" is still writing.
	home, err := os.MkdirTemp("", "git-gm-manual-")
	must(t, err)
	defer os.RemoveAll(home)
	home, err = filepath.EvalSymlinks(home)
	must(t, err)
	dir := filepath.Join(home, "demo")
	script := `set -e; { "$1/scripts/demo" "$2"; cd "$2/shop"; [ ! -f "$3" ] || . "$3"; } >&2; set +e; exec 2>&1` + "\n"
	for _, command := range commands {
		script += strings.ReplaceAll(command, scratch, dir) + "\nprintf '\\0%s\\0' $?\n"
	}
	setUp := filepath.Join(root, "testdata", "manual", strings.TrimSuffix(filepath.Base(page.name), ".md")+".sh")
	var stderr strings.Builder
	shell := exec.Command("sh", "-c", script, "sh", root, dir, setUp)
	// The demo's test is go test, which would compile the standard library again for each new home.
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	must(t, err)
	shell.Env = append(gittest.Env(), "HOME="+home, "PATH="+os.Getenv("PATH"), "GOCACHE="+strings.TrimSpace(string(cache)), "GOFLAGS="+os.Getenv("GOFLAGS"))
	shell.Stderr = &stderr
	printed, err := shell.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &stderr)
	}
	parts := strings.Split(strings.ReplaceAll(string(printed), dir, scratch), "\x00")
	for i := range commands {
		outputs = append(outputs, parts[2*i])
		codes = append(codes, parts[2*i+1])
	}
	return outputs, codes
}

// asPattern matches the output that a page shows. A line of three dots stands for any lines, and an id for any id.
func asPattern(shown string) *regexp.Regexp {
	pattern := regexp.MustCompile(`\b[0-9a-f]{8,}\b`).ReplaceAllString(regexp.QuoteMeta(shown), `[0-9a-f]{8,}`)
	pattern = regexp.MustCompile(`(?m)^\\\.\\\.\\\.\n`).ReplaceAllString(pattern, `(?:.*\n)+`)
	return regexp.MustCompile(`^` + pattern + `$`)
}

// The tests below pass over a page with no examples, and so would pass over all if none were found.
func TestManualHasExamples(t *testing.T) {
	for _, language := range []string{"console", "sh", "yaml"} {
		if !slices.ContainsFunc(manualPages(t), func(page manualPage) bool { return len(page.blocks(language)) > 0 }) {
			t.Errorf("no page has a block of %s", language)
		}
	}
}

// TestManualSessions types each page's console blocks, and wants the output that they show.
func TestManualSessions(t *testing.T) {
	forEachPage(t, func(t *testing.T, page manualPage) {
		for _, block := range page.blocks("") {
			if strings.HasPrefix(block, "$ ") || strings.HasPrefix(block, "git ") {
				t.Errorf("mark this block as console or sh, so that it is run:\n%s", block)
			}
		}
		var commands, shown []string
		for _, step := range strings.Split("\n"+strings.Join(page.blocks("console"), ""), "\n$ ")[1:] {
			command, output, _ := strings.Cut(strings.TrimSuffix(step, "\n")+"\n", "\n")
			commands = append(commands, command)
			shown = append(shown, output)
		}
		if len(commands) == 0 {
			return
		}
		outputs, _ := inDemo(t, page, commands)
		for i, command := range commands {
			if !asPattern(shown[i]).MatchString(outputs[i]) {
				t.Errorf("%s printed\n%s\nbut the page shows\n%s", command, outputs[i], shown[i])
			}
		}
	})
}

// TestManualCommands runs the git gm and cd lines of each page's sh blocks. A refusal is fine; bad usage or a failure is not.
func TestManualCommands(t *testing.T) {
	line := regexp.MustCompile(`(?m)^((?:git gm|cd) (?:.*\\\n)*.*)$`)
	// These never end, start a real agent, or write beside the program.
	unfit := regexp.MustCompile(`^git gm (serve|run|install-help)\b`)
	forEachPage(t, func(t *testing.T, page manualPage) {
		var commands []string
		for _, command := range captures(line, strings.Join(page.blocks("sh"), "")) {
			if !unfit.MatchString(command) || strings.Contains(command, "--dry-run") {
				commands = append(commands, command)
			}
		}
		if len(commands) == 0 {
			return
		}
		outputs, codes := inDemo(t, page, commands)
		for i, command := range commands {
			if codes[i] != "0" && codes[i] != "1" {
				t.Errorf("%s exited with %s:\n%s", command, codes[i], outputs[i])
			}
		}
	})
}

// TestManualSettings wants each YAML block to be a valid .gm.yml, but for the pre-commit framework's.
func TestManualSettings(t *testing.T) {
	forEachPage(t, func(t *testing.T, page manualPage) {
		for _, settings := range page.blocks("yaml") {
			if !strings.HasPrefix(settings, "repos:") {
				repo := gittest.New(t)
				repo.Commit("Start")
				repo.Write(".gm.yml", settings)
				gm(t, repo, "status")
			}
		}
	})
}
