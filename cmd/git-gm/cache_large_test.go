//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gitgm/gates"
	"gitgm/gitops/gittest"
)

// newLargeWorktree returns a lane, and another whose worktree has so many paths that a commit need not look at them all.
func newLargeWorktree(t *testing.T) (own, other gittest.Repo) {
	own = gittest.New(t)
	for name, content := range map[string]string{
		"go.mod":           "module m\n\ngo 1.22\n",
		"app/app.go":       "package app\n\nimport \"m/lib\"\n\nfunc Run() {\n\tlib.Start()\n}\n\nfunc Old() {}\n",
		"app/more.go":      "package app\n",
		"lib/lib.go":       "package lib\n\nimport \"m/deep\"\n\nfunc Start() {}\n\nfunc Stop() {}\n\nfunc Open() deep.File { return deep.File{} }\n",
		"deep/deep.go":     "package deep\n\ntype File struct{ Size int }\n",
		".gitignore":       "local.go\n",
		"far/far.go":       "package far\n",
		"py/run.py":        "from py import util\n\ndef run():\n    pass\n",
		"py/util.py":       "def helper():\n    pass\n",
		"docs/old/a.txt":   "a\n",
		"notes.txt":        "notes\n",
		"migrations/1_a/x": "x\n",
	} {
		own.Write(name, content)
	}
	own.Commit("Start")
	other = own.AddWorktree("other")
	other.Write("app/local.go", "package app\n\nconst Local = 2\n")
	// Empty folders count as paths, and cost git nothing.
	for i := range 2001 {
		must(t, os.MkdirAll(filepath.Join(other.Dir, "empty", fmt.Sprint(i)), 0o777))
	}
	must(t, os.MkdirAll(filepath.Join(other.Dir, "Web"), 0o777))
	must(t, os.MkdirAll(filepath.Join(other.Dir, "migrations/2_theirs"), 0o777))
	own.Git("switch", "-qc", "own")
	return own, other
}

func shell(repo gittest.Repo, commands string) string {
	return repo.Git("-c", "alias.typed=!"+commands, "typed")
}

// TestCommitMeetsUnseenWork has another lane change a file after git gm last looked at all of it, in each way that a small commit can meet.
func TestCommitMeetsUnseenWork(t *testing.T) {
	t.Parallel()
	own, other := newLargeWorktree(t)
	probe := newStatProbe(t)
	cache := filepath.Join(own.Dir, ".git", "gm", "cache")
	inRun := func(line string) string { return "sed -i 's/lib.Start()/&; " + line + "/' app/app.go" }
	// Written in place, a file leaves its folder as it was.
	inPlace := func(file, edit string) string { return "new=$(sed '" + edit + "' " + file + `); echo "$new" >` + file }
	const tooLarge = "yes | head -c 4200000 >>"
	for _, c := range []struct{ name, ours, theirs, want string }{
		{"the same file", "echo ours >notes.txt", "echo theirs >notes.txt", "overlap/conflict"},
		{"a call of what goes", inRun("lib.Stop()"), inPlace("lib/lib.go", "/Stop/d"), "overlap/assumption"},
		{"a field two imports away", inRun("_ = lib.Open().Size"), inPlace("deep/deep.go", "s/Size/Length/"), "overlap/assumption"},
		{"a call in Python", "sed -i 's/pass/util.helper()/' py/run.py", inPlace("py/util.py", "s/helper/renamed/"), "overlap/assumption"},
		{"one constant twice", "echo 'const Max = 1' >>app/app.go", "echo 'const Max = 2' >>app/more.go", "overlap/assumption"},
		{"a file that is no longer ignored", "echo 'const Local = 1' >>app/app.go", "echo >.gitignore", "overlap/assumption"},
		{"a file in reach that cannot be read", inRun("lib.Stop()"), tooLarge + "lib/lib.go", "overlap/incomplete"},
		{"one beyond reach", inRun("lib.Stop()"), tooLarge + "far/far.go", `"findings": []`},
		{"a name that we remove", "sed -i /Old/d app/app.go", `printf 'import "m/app"\nfunc F() { app.Old() }\n' >>far/far.go`, "overlap/assumption"},
		{"a copy", "printf '" + strings.ReplaceAll(summer("Ours"), "%", "%%") + "' | tail -n +2 >>app/app.go",
			"printf '" + strings.ReplaceAll(summer("Theirs"), "%", "%%") + "' | tail -n +2 >>far/far.go", "duplicate/"},
		{"a number", "mkdir migrations/2_ours; echo y >migrations/2_ours/x", "echo z >migrations/2_theirs/x", "overlap/sequence"},
		{"a folder in another case", "mkdir web; echo y >web/ours", "echo z >Web/theirs", "overlap/conflict"},
		{"a folder that moves", "echo b >docs/old/b.txt", "mv docs/old/a.txt empty/0", "overlap/conflict"},
	} {
		shell(own, c.ours+"; git add -A")
		probe.awaitTrust()
		if quiet := string(gm(t, own, "check", "--staged", "--gate", "overlap", "--gate", "duplicate")); quiet != "" {
			t.Fatalf("%s, before the other lane's change: %s", c.name, quiet)
		}
		shell(other, c.theirs)
		if got := sameWarmAndCold(t, own, cache, "check --staged --verbose"); !strings.Contains(got, c.want) {
			t.Errorf("%s: want %s in %s", c.name, c.want, got)
		}
		own.Git("reset", "-q", "--hard")
		shell(other, "git checkout -q .; rm -f Web/theirs migrations/2_theirs/x empty/0/a.txt")
	}

	shell(own, inRun("lib.Stop()")+"; echo ours >notes.txt; git add -A")
	probe.awaitTrust()
	gm(t, own, "check", "--staged")
	shell(other, "echo '// far away' >>far/far.go")
	if trace := shell(own, `GIT_TRACE="$PWD/.git/trace" git gm check --staged; cat .git/trace`); strings.Contains(trace, "git status") {
		t.Errorf("git was asked about a file beyond the commit's reach:\n%s", trace)
	}
}

// TestCommitMeetsUnseenSubmodule has another lane commit in its submodule, which changes no stat data that git gm watches.
func TestCommitMeetsUnseenSubmodule(t *testing.T) {
	t.Parallel()
	own, other := newLargeWorktree(t)
	shell(own, "git init -q lib.v2; git -C lib.v2 commit -q --allow-empty -m First; git add lib.v2; git commit -qm Sub; git branch -f main")
	shell(other, "git merge -q main; git clone -q "+filepath.Join(own.Dir, "lib.v2")+" lib.v2")
	shell(own, "git -C lib.v2 commit -q --allow-empty -m Ours; git add lib.v2")
	newStatProbe(t).awaitTrust()
	gm(t, own, "check", "--staged")
	shell(other, "unset GIT_DIR; git -C lib.v2 commit -q --allow-empty -m Theirs")
	if got := sameWarmAndCold(t, own, filepath.Join(own.Dir, ".git", "gm", "cache"), "check --staged"); !strings.Contains(got, "overlap/conflict") {
		t.Errorf("there is no conflict in %s", got)
	}
}

func agentEvent(lane gittest.Repo, name string) string {
	event := asJSON(object{"hook_event_name": name, "session_id": "agent", "cwd": lane.Dir})
	return shell(lane, "echo '"+event+"' | git gm hook claude")
}

// TestStopAfterWorktreeShrinks hides a file from git in a worktree that was large when the stop hook last saw it.
func TestStopAfterWorktreeShrinks(t *testing.T) {
	t.Parallel()
	_, lane := newLargeWorktree(t)
	probe := newStatProbe(t)
	agentEvent(lane, "SessionStart")
	shell(lane, "echo 'import secrets_of_trade' >>py/run.py; echo secrets_of_trade.py >>.gitignore; git commit -qam Import")
	probe.awaitTrust()
	agentEvent(lane, "Stop")
	must(t, os.RemoveAll(filepath.Join(lane.Dir, "empty")))
	lane.Write("py/secrets_of_trade.py", "def recipe():\n    return 1\n")
	if got := agentEvent(lane, "Stop"); !strings.Contains(got, "completion/ignored") {
		t.Errorf("the stop misses the ignored file: %s", got)
	}
}

// TestStopKeepsWhatItsCacheMisses stops again and again in a worktree that stays the same.
func TestStopKeepsWhatItsCacheMisses(t *testing.T) {
	t.Parallel()
	main := gittest.New(t)
	main.Write(".gitignore", "design.txt\n")
	main.Write("design.txt", "the design\n")
	main.Commit("Start")
	lane := main.AddWorktree("lane")
	agentEvent(lane, "SessionStart")
	lane.Write("design.txt", "the design\n")
	lane.Write("work.txt", "first\n")
	probe := newStatProbe(t)
	probe.awaitTrust()
	letGo := func(want string) {
		t.Helper()
		const mostHolds = 5
		for range mostHolds + 1 {
			if strings.Contains(agentEvent(lane, "Stop"), "A snapshot is in") {
				break
			}
		}
		if kept := lane.Git("log", "-p", "--glob=refs/gm/snapshots"); !strings.Contains(kept, "+"+want) {
			t.Fatalf("no snapshot has %q:\n%s", want, kept)
		}
	}
	letGo("first")
	// The lane's ignored file is now the only copy.
	main.Write("design.txt", "another design\n")
	letGo("the design")

	random := seeded(t)
	for i := range damages {
		damageCache(t, filepath.Join(main.Dir, ".git", "gm", "cache", "last-snapshots"), damages[i], random)
		shell(lane, "git for-each-ref --format='delete %(refname)' refs/gm/snapshots | git update-ref --stdin")
		letGo("the design")
	}
}

func damageCache(t *testing.T, folder string, damage func([]byte, *rand.Rand) []byte, random *rand.Rand) {
	t.Helper()
	for _, file := range filesByFolder(t, folder)[0] {
		content, err := os.ReadFile(filepath.Join(folder, file))
		must(t, err)
		must(t, os.WriteFile(filepath.Join(folder, file), damage(content, random), 0o600))
	}
}

// TestLargeLaneIsSearchedAgain changes files of a reformatted lane that earlier searches have cleared.
func TestLargeLaneIsSearchedAgain(t *testing.T) {
	t.Parallel()
	lane := gittest.New(t)
	cache := filepath.Join(lane.Dir, ".git", "gm", "cache")
	write := func(indent string) {
		for i := range 220 {
			lane.Write(fmt.Sprintf("f%d.go", i), fmt.Sprintf("package p\n\nfunc f%d() {\n%sprintln()\n}\n", i, indent))
		}
	}
	write("  ")
	lane.Write("sum.go", summer("total"))
	const loop = "out = []\nfor x in xs:\n    if x:\n        out.append(x * 2)\n%sdone()\n"
	lane.Write("loop.py", fmt.Sprintf(loop, "    "))
	lane.Write("shape.py", "class Shape:\n    pass\n")
	lane.Write("square.py", "class Square(Shape):\n  sides = 4\n")
	lane.Commit("Start")
	lane.Git("switch", "-qc", "lane")
	write("\t")
	probe := newStatProbe(t)
	const check = "check --gate completion --gate verify --gate duplicate --gate minimal"
	probe.awaitTrust()
	sameWarmAndCold(t, lane, cache, check)
	lane.Write("loop.py", fmt.Sprintf(loop, ""))
	lane.Write("f1.go", summer("copied"))
	lane.Write("f2.go", "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n")
	lane.Write("f3.go", "package p\n\nconst token = \"ghp_"+"Zk3Lq8Vw1Xr7Tb5Ny2Hs9Jd4Mf6Pc0Ga8Ue1"+"\"\n")
	probe.awaitTrust()
	want := sameWarmAndCold(t, lane, cache, check)
	for _, found := range []string{"duplicate/copy", "verify/markers", "a likely secret", "minimal/pipeline"} {
		if !strings.Contains(want, found) {
			t.Errorf("there is no %s", found)
		}
	}
	random := seeded(t)
	for _, kind := range []string{"readings", "cleared"} {
		damageCache(t, filepath.Join(cache, kind), damages[random.IntN(len(damages))], random)
	}
	if sameWarmAndCold(t, lane, cache, check) != want {
		t.Error("damaged caches changed the verdict")
	}

	// A subclass excuses a method that is left to it, even in a file that was only reformatted.
	lane.Write("shape.py", "class Shape:\n    def area(self):\n        raise NotImplementedError\n")
	lane.Write("square.py", "class Square(Shape):\n    sides = 4\n")
	project, err := gates.Open(t.Context(), gates.Options{Dir: lane.Dir, Env: gittest.Env()})
	must(t, err)
	defer project.Close()
	_, err = project.Lanes()
	must(t, err)
	// This file is listed from the cache, and is another by the time that it is read.
	lane.Write("f2.go", "package p\n\nfunc f2() { panic(\"not implemented\") }\n")
	result, err := project.Check(gates.CheckOptions{Gates: []string{"verify"}, Stage: gates.Finishing})
	must(t, err)
	if found := result.Findings; len(found) != 1 || found[0].Rule != "verify/stub" || found[0].Path != "f2.go" {
		t.Errorf("want only the stub in f2.go, got %v", found)
	}
}
