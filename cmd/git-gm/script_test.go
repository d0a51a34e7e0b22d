package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"gitgm/gitops/gittest"
)

const projectRoot = "../.."

// nestedVariable is set where a test runs this program again, with git-gm on the PATH already.
const nestedVariable = "GM_TEST_NESTED"

// TestMain builds git-gm and puts it first on the PATH, so every test runs it as "git gm".
func TestMain(m *testing.M) {
	if os.Getenv(nestedVariable) != "" {
		m.Run()
		return
	}
	bin, err := os.MkdirTemp("", "git-gm-bin-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(bin)
	if out, err := exec.Command("go", "build", "-ldflags=-s -w", "-o", bin, ".").CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, out))
	}
	os.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
	m.Run()
}

// TestScript runs the stories in testdata/script. One story: go test -count=1 ./cmd/git-gm -run TestScript/overlap/conflict
func TestScript(t *testing.T) {
	areas, err := filepath.Glob(filepath.Join(projectRoot, "testdata", "script", "*"))
	if err != nil || len(areas) == 0 {
		t.Fatalf("no scripts: %v", err)
	}
	for _, area := range areas {
		t.Run(filepath.Base(area), func(t *testing.T) {
			t.Parallel()
			testscript.Run(t, testscript.Params{Dir: area, Setup: setUpScript, Cmds: scriptCommands, RequireExplicitExec: true})
		})
	}
}

func setUpScript(env *testscript.Env) error {
	root, err := filepath.Abs(projectRoot)
	if err != nil {
		return err
	}
	env.Values[testKey{}] = env.T()
	home := filepath.Join(env.WorkDir, ".home")
	env.Vars = append(env.Vars, gittest.Env()...)
	env.Vars = append(env.Vars, "HOME="+home, "PROJECT="+root, "GIT_CEILING_DIRECTORIES="+filepath.Dir(env.WorkDir))
	env.Vars = append(env.Vars, goEnv()...)
	return os.MkdirAll(home, 0o777)
}

// goEnv lets a story that builds git gm use this machine's caches, with no network.
var goEnv = sync.OnceValue(func() []string {
	out, _ := exec.Command("go", "env", "GOCACHE", "GOMODCACHE").Output()
	cache, modules, _ := strings.Cut(strings.TrimSpace(string(out)), "\n")
	return []string{"GOCACHE=" + cache, "GOMODCACHE=" + modules, "GOFLAGS=" + os.Getenv("GOFLAGS"), "GOPROXY=off"}
})

type scriptCommand = func(ts *testscript.TestScript, negated bool, args []string)

// scriptCommands are listed, with their arguments, in docs/architecture.md.
var scriptCommands = map[string]scriptCommand{
	"repo":     makeRepo,
	"worktree": addWorktree,
	"edit":     editLine,
	"commit":   commitAll,
	"exits":    expectExit,
	"json":     expectJSON,
	"next":     runNextStep,
	"needs":    needProgram,
	"event":    sendHookEvent,
}

func scriptGit(ts *testscript.TestScript, args ...string) { ts.Check(ts.Exec("git", args...)) }

// makeRepo commits the folder "repo", with ten-line files a and b, and pushes it to origin.git.
func makeRepo(ts *testscript.TestScript, _ bool, initArgs []string) {
	ts.Check(os.MkdirAll(ts.MkAbs("repo"), 0o777))
	for _, name := range []string{"a", "b"} {
		var text strings.Builder
		for line := 1; line <= 10; line++ {
			fmt.Fprintf(&text, "%s%d\n", name, line)
		}
		ts.Check(os.WriteFile(ts.MkAbs("repo/"+name), []byte(text.String()), 0o666))
	}
	scriptGit(ts, append([]string{"init", "-q", "-b", "main", "--bare", "origin.git"}, initArgs...)...)
	scriptGit(ts, append([]string{"init", "-q", "-b", "main", "repo"}, initArgs...)...)
	origin := ts.MkAbs("origin.git")
	ts.Check(ts.Chdir("repo"))
	scriptGit(ts, "add", "-A")
	scriptGit(ts, "commit", "-q", "-m", "Start")
	scriptGit(ts, "remote", "add", "origin", origin)
	scriptGit(ts, "push", "-q", "-u", "origin", "main")
}

func addWorktree(ts *testscript.TestScript, _ bool, names []string) {
	for _, name := range names {
		scriptGit(ts, "worktree", "add", "-q", "-b", name, filepath.Join(ts.Getenv("WORK"), name))
	}
}

// editLine replaces a file's line, or adds one when the number is past the end.
func editLine(ts *testscript.TestScript, _ bool, args []string) {
	if len(args) != 3 {
		ts.Fatalf("usage: edit FILE LINE TEXT")
	}
	number, err := strconv.Atoi(args[1])
	ts.Check(err)
	file := ts.MkAbs(args[0])
	content, _ := os.ReadFile(file)
	lines := strings.SplitAfter(string(content), "\n")
	lines[min(number, len(lines))-1] = args[2] + "\n"
	ts.Check(os.MkdirAll(filepath.Dir(file), 0o777))
	ts.Check(os.WriteFile(file, []byte(strings.Join(lines, "")), 0o666))
}

// commitAll commits everything. Each commit's author date is a second after the one before, which orders lanes.
func commitAll(ts *testscript.TestScript, negated bool, args []string) {
	tick, _ := strconv.Atoi(ts.Getenv("COMMITS"))
	ts.Setenv("COMMITS", strconv.Itoa(tick+1))
	scriptGit(ts, "add", "-A")
	err := ts.Exec("git", "commit", "-q", fmt.Sprintf("--date=@%d +0000", 1700000000+tick), "-m", strings.Join(append(args, "work"), " "))
	if (err != nil) != negated {
		ts.Fatalf("git commit: %v", err)
	}
}

func expectExit(ts *testscript.TestScript, _ bool, args []string) {
	code := "exit status 0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		code = err.Error()
	}
	if code != "exit status "+args[0] {
		ts.Fatalf("got %s, want %s", code, args[0])
	}
}

// expectJSON matches a pattern against all of one value of the last output, in compact form.
func expectJSON(ts *testscript.TestScript, negated bool, args []string) {
	var value any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &value))
	value = pick(value, strings.Split(args[0], "."))
	got, isText := value.(string)
	if !isText {
		encoded, err := json.Marshal(value)
		ts.Check(err)
		got = string(encoded)
	}
	matches := got == args[1]
	if pattern, err := regexp.Compile("^(?s:" + args[1] + ")$"); err == nil && !strings.HasPrefix(args[1], "[") {
		matches = matches || pattern.MatchString(got)
	}
	if matches == negated {
		ts.Fatalf("%s is %s", args[0], got)
	}
}

// pick follows keys and indexes; "*" takes every element, and "length" counts them.
func pick(value any, path []string) any {
	if len(path) == 0 {
		return value
	}
	switch container := value.(type) {
	case map[string]any:
		return pick(container[path[0]], path[1:])
	case []any:
		if i, err := strconv.Atoi(path[0]); err == nil && i < len(container) {
			return pick(container[i], path[1:])
		}
		if path[0] == "length" {
			return len(container)
		}
		if path[0] == "*" {
			picked := []any{}
			for _, element := range container {
				picked = append(picked, pick(element, path[1:]))
			}
			return picked
		}
	}
	return nil
}

// runNextStep runs, in a shell, the command that ends the first "next:" line of the last output.
func runNextStep(ts *testscript.TestScript, negated bool, _ []string) {
	step := regexp.MustCompile(`(?m)^(?:git gm:)?\s*next: (?:.*?: )??((?:git|echo|printf) .*)$`).FindStringSubmatch(ts.ReadFile("stdout") + ts.ReadFile("stderr"))
	if step == nil {
		ts.Fatalf("the output names no command")
	}
	if err := ts.Exec("bash", "-c", step[1]); (err != nil) != negated {
		ts.Fatalf("%s: %v", step[1], err)
	}
}

// needProgram skips the rest of the story where a program is missing, except in CI, which must have it.
// The name "newer-git" puts the git that GM_TEST_NEWER_GIT names first on the PATH.
func needProgram(ts *testscript.TestScript, _ bool, names []string) {
	t := ts.Value(testKey{}).(testing.TB)
	for _, name := range names {
		switch name {
		case "newer-git":
			git, err := exec.LookPath(os.Getenv("GM_TEST_NEWER_GIT"))
			if err != nil {
				gittest.Missing(t, "git 2.45 or later in GM_TEST_NEWER_GIT", err)
			}
			ts.Setenv("PATH", filepath.Dir(git)+string(os.PathListSeparator)+ts.Getenv("PATH"))
		case "man":
			// A minimized system has a stub of this name, which exits with 0.
			version, _ := exec.Command(gittest.Need(t, name), "--version").Output()
			if !strings.HasPrefix(string(version), "man ") {
				gittest.Missing(t, name, errors.New("the one on the PATH is not man-db's"))
			}
		default:
			gittest.Need(t, name)
		}
	}
}

type testKey struct{}
