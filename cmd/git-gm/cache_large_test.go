//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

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
	for _, c := range []struct{ name, ours, theirs, want string }{
		{"the same file", "echo ours >notes.txt", "echo theirs >notes.txt", "overlap/conflict"},
		{"a call of what goes", inRun("lib.Stop()"), inPlace("lib/lib.go", "/Stop/d"), "overlap/assumption"},
		{"a field two imports away", inRun("_ = lib.Open().Size"), inPlace("deep/deep.go", "s/Size/Length/"), "overlap/assumption"},
		{"a call in Python", "sed -i 's/pass/util.helper()/' py/run.py", inPlace("py/util.py", "s/helper/renamed/"), "overlap/assumption"},
		{"one constant twice", "echo 'const Max = 1' >>app/app.go", "echo 'const Max = 2' >>app/more.go", "overlap/assumption"},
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
	lane.Commit("Start")
	lane.Git("switch", "-qc", "lane")
	write("\t")
	probe := newStatProbe(t)
	const check = "check --gate completion --gate verify --gate duplicate --gate minimal"
	probe.awaitTrust()
	sameWarmAndCold(t, lane, cache, check)
	lane.Write("f1.go", summer("copied"))
	lane.Write("f2.go", "<<<<<<< ours\na\n=======\nb\n>>>>>>> theirs\n")
	lane.Write("f3.go", "package p\n\nconst token = \"ghp_"+"Zk3Lq8Vw1Xr7Tb5Ny2Hs9Jd4Mf6Pc0Ga8Ue1"+"\"\n")
	probe.awaitTrust()
	want := sameWarmAndCold(t, lane, cache, check)
	for _, found := range []string{"duplicate/copy", "verify/markers", "a likely secret"} {
		if !strings.Contains(want, found) {
			t.Errorf("there is no %s", found)
		}
	}
	random := seeded(t)
	for _, kind := range []string{"readings", "cleared"} {
		for _, file := range filesByFolder(t, filepath.Join(cache, kind))[0] {
			content, err := os.ReadFile(filepath.Join(cache, kind, file))
			must(t, err)
			must(t, os.WriteFile(filepath.Join(cache, kind, file), damages[random.IntN(len(damages))](content, random), 0o600))
		}
	}
	if sameWarmAndCold(t, lane, cache, check) != want {
		t.Error("damaged caches changed the verdict")
	}
}
