//go:build linux

package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"gitgm/gitops/gittest"
)

var cacheSteps = flag.Int("cache-steps", 24, "after how many random steps to compare warm verdicts with cold ones")

// summer is a file with one function that is long enough to count as a copy.
func summer(name string) string {
	return fmt.Sprintf(`package p

func %s(rows [][]int, limit int) (int, bool) {
	sum := 0
	for i, row := range rows {
		for _, cell := range row {
			if cell < 0 || cell > limit {
				return i, false
			}
			sum += cell * (i + 1)
		}
	}
	return sum %% limit, true
}
`, name)
}

// sameWarmAndCold returns a command's verdict, and wants the same with no cache. The warm cache is kept.
func sameWarmAndCold(t testing.TB, lane gittest.Repo, cache, command string) string {
	t.Helper()
	args := words(command, "--format", "json")
	warm := string(gm(t, lane, args...))
	must(t, os.MkdirAll(cache, 0o777))
	must(t, os.Rename(cache, cache+"-warm"))
	cold := string(gm(t, lane, args...))
	must(t, os.RemoveAll(cache))
	must(t, os.Rename(cache+"-warm", cache))
	if warm != cold {
		t.Fatalf("git gm %s in %s\nwarm: %s\ncold: %s", command, filepath.Base(lane.Dir), warm, cold)
	}
	return warm
}

// statProbe is a repository of its own, which shows when git gm has come to trust stat data of some age.
type statProbe struct {
	t    testing.TB
	repo gittest.Repo
}

func newStatProbe(t testing.TB) statProbe {
	repo := gittest.New(t)
	repo.Commit("Start")
	return statProbe{t, repo}
}

// awaitTrust returns once all that has been written so far is old enough for the stat cache:
// it writes a file, and asks for the status until git gm no longer asks git.
func (p statProbe) awaitTrust() {
	p.t.Helper()
	const mostTries = 1000
	p.repo.Write("probe", "written")
	for range mostTries {
		trace := p.repo.Git("-c", "alias.traced=!GIT_TRACE=\"$PWD/.git/trace\" git gm status; cat .git/trace; rm .git/trace", "traced")
		if strings.Contains(trace, "built-in: git worktree list") && !strings.Contains(trace, "built-in: git status") {
			return
		}
	}
	p.t.Fatal("git gm keeps asking git about a worktree that does not change")
}

// TestWarmVerdictIsCold lets two lanes and the base change at random under one cache that is never cleared.
func TestWarmVerdictIsCold(t *testing.T) {
	t.Parallel()
	v := newVictim(t)
	random := seeded(t)
	v.main.Write("notes", strings.Repeat("0\n\n\n\n", 3))
	v.main.Write("call.go", "package p\n\nfunc call0() {}\n")
	v.main.Commit("More")
	v.main.Git("push", "-q")
	v.lane.Git("merge", "-q", "main")
	lanes := []gittest.Repo{v.lane, v.main.AddWorktree("other")}
	probe := newStatProbe(t)
	rules := map[string]bool{}
	rule := regexp.MustCompile(`"rule": ?"([^"]+)"`)
	for step := range *cacheSteps {
		at := random.IntN(2)
		c := churn{v, random, lanes[at], lanes[1-at]}
		for range 1 + random.IntN(3) {
			t.Logf("step %d in %s: %s", step, c.branch(), c.change())
		}
		// Stat data is trusted only once the clock has moved on, so most steps let it.
		if random.IntN(4) > 0 {
			probe.awaitTrust()
		}
		for _, command := range []string{"status", []string{"check", "check --staged"}[random.IntN(2)]} {
			for _, found := range rule.FindAllStringSubmatch(sameWarmAndCold(t, lanes[random.IntN(2)], v.gitFile("gm/cache"), command), -1) {
				rules[found[1]] = true
			}
		}
	}
	t.Logf("rules seen: %v", rules)
	if len(rules) < 3 {
		t.Error("the steps gave too few kinds of verdict to show anything")
	}
}

// churn changes one lane at random.
type churn struct {
	*victim
	random      *rand.Rand
	here, there gittest.Repo
}

func (c churn) branch() string { return filepath.Base(c.here.Dir) }

func (c churn) pick(choices ...string) string { return choices[c.random.IntN(len(choices))] }

// change takes one step, and names it. A step that does not fit the lane's state fails, and is no change.
func (c churn) change() string {
	other := filepath.Base(c.there.Dir)
	var commands string
	switch kind := c.random.IntN(20); {
	case kind < 6:
		return c.editUnseen()
	case kind < 8:
		// The edit falls between git's reading and ours, or just beside them.
		var checking sync.WaitGroup
		checking.Go(func() { _, _ = c.here.Try("gm", "status") })
		defer checking.Wait()
		time.Sleep(time.Duration(c.random.IntN(30_000)) * time.Microsecond)
		return "during a status, " + c.editUnseen()
	case kind < 9:
		name := c.pick("new.go", "dir/new.go", "call.go", "notes")
		_ = os.Remove(filepath.Join(c.here.Dir, name))
		return "remove " + name
	case kind < 11:
		return c.changeRules()
	case kind < 12:
		c.main.Write("notes", strings.Repeat(c.pick("0", "1")+"\n\n\n\n", 3))
		_, _ = c.main.Try("merge", "--ff-only", c.branch())
		c.main.Commit("Move the base")
		c.main.Git("push", "-q")
		return "move the base"
	case kind < 15:
		commands = c.pick("add -A", "add -A; commit -m work", "add -A; commit -m work", "commit -a --amend --no-edit", "reset", "stash")
	case kind < 18:
		anew := fmt.Sprintf("switch --detach; branch -D %s; switch -c %[1]s", c.branch())
		commands = c.pick("reset --hard main", "reset --soft HEAD~", "reset --hard "+other, "merge "+other+"; merge --abort",
			"rebase main; rebase --abort", "push -f origin HEAD", anew, anew, "reflog expire --expire=now --all")
	default:
		commands = c.pick("gm start first", "gm release first", "gm allow overlap/file notes --why agreed", "gm allow duplicate/copy new.go --why meant")
	}
	for command := range strings.SplitSeq(commands, ";") {
		_, _ = c.here.Try(strings.Fields(command)...)
	}
	return commands
}

// changeRules changes what git or git gm makes of files that stay as they are.
func (c churn) changeRules() string {
	switch c.random.IntN(3) {
	case 0:
		c.here.Write(".gm.yml", c.pick("", "profile: strict\n", "ignore: [new.go]\n", "shared: [notes]\n"))
		return "change the settings"
	case 1:
		name := c.pick(".gitignore", "../repo/.git/info/exclude")
		c.here.Write(name, ".prd\n"+c.pick("", "dir/\n", "new.go\n"))
		return "change " + name
	}
	name := c.pick(".gitattributes", "../repo/.git/info/attributes")
	c.here.Write(name, c.pick("", "notes merge=union\n", "notes binary\n", "*.go linguist-generated\n"))
	return "change " + name
}

// editUnseen rewrites a file in place and keeps its size and its time, as two edits in one tick of the clock would.
func (c churn) editUnseen() string {
	name := c.pick("notes", "notes", "call.go", "new.go", "dir/new.go")
	digit := func() string { return c.pick("0", "1", "2") }
	var content string
	switch name {
	case "notes":
		content = strings.Repeat("0\n\n\n\n", 3)
		at := 5 * c.random.IntN(3)
		content = content[:at] + digit() + content[at+1:]
	case "call.go":
		content = "package p\n\nfunc call" + digit() + "() {}\n"
	default:
		copied := summer("copy" + digit())
		content = c.pick(copied, fmt.Sprintf("%-*s", len(copied), "package p\n\nfunc use"+digit()+"() { call0() }\n"))
	}
	file := filepath.Join(c.here.Dir, name)
	before, err := os.Stat(file)
	c.here.Write(name, content)
	if err == nil {
		must(c.t, os.Chtimes(file, time.Time{}, before.ModTime()))
	}
	return "edit " + name
}

// A reflog says whose a shared commit is, and can change while its branch stands still.
func TestWarmVerdictFollowsTheReflog(t *testing.T) {
	t.Parallel()
	v := newVictim(t)
	other := v.main.AddWorktree("other")
	other.Write("shared", "work")
	other.Commit("Work")
	v.lane.Git("reset", "-q", "--hard", "other")
	before := sameWarmAndCold(t, v.lane, v.gitFile("gm/cache"), "status")
	v.main.Git("reflog", "expire", "--expire=now", "--all")
	if sameWarmAndCold(t, v.lane, v.gitFile("gm/cache"), "status") == before {
		t.Errorf("the reflog decided nothing: %s", before)
	}
}

// A single-branch clone has no ref that shows a push, so git gm keeps a note of its own.
func TestPushOutlivesTheCache(t *testing.T) {
	t.Parallel()
	v := newVictim(t)
	v.main.Git("remote", "set-branches", "origin", "main")
	v.lane.Write("work", "work")
	v.gm("checkpoint")
	if status := sameWarmAndCold(t, v.lane, v.gitFile("gm/cache"), "status"); !strings.Contains(status, `"unpushed": 0`) {
		t.Error(status)
	}
}
