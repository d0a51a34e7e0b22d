//go:build linux

package main

import (
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

var (
	safetyProjects = flag.Int("safety-projects", 3, "how many projects the test of losses and leaks works in")
	safetySteps    = flag.Int("safety-steps", 14, "how many commands it runs in each")
)

// TestNothingIsLostOrLeaked lets agents write at random, and then runs what they run unattended, under random hooks and kills.
// After each command, every line that they wrote is on disk or under a ref, and the remote has no secret and no dependencies.
func TestNothingIsLostOrLeaked(t *testing.T) {
	t.Parallel()
	for project := range *safetyProjects {
		t.Run(fmt.Sprint(project), func(t *testing.T) {
			t.Parallel()
			w := newWorkshop(t)
			commands := []func(){w.checkpoint, w.checkpoint, w.checkpoint, w.run, w.stop, w.witness}
			for range *safetySteps {
				w.shell(w.writes())
				w.setHook(oneOf(w.random, foreignHooks))
				oneOf(w.random, commands)()
				w.wantNothingLost()
				w.wantNothingLeaked()
			}
			w.killACheckpointBesideASecret()
			w.wantWorkPublished()
			t.Logf("%d lines, %d secrets, %d kills", len(w.written()), len(w.secrets), w.kills)
		})
	}
}

// foreignHooks are pre-commit hooks of other tools.
var foreignHooks = []string{
	"", "", "git add -A", "git add -A; exit 1", "git add -Af", "git reset -q --hard; exit 1", "git clean -qfd", "git stash -qu; exit 1", "git checkout -q -- .",
}

// workshop is a victim in which agents write lines that occur nowhere else.
type workshop struct {
	*victim
	random  *rand.Rand
	secrets []string
	// diary is the file in which an agent lists each line, once it has written it.
	diary string
	kills int
}

func newWorkshop(t *testing.T) *workshop {
	w := &workshop{victim: newVictim(t), random: seeded(t), diary: filepath.Join(t.TempDir(), "diary")}
	w.main.Write(".git/info/exclude", ".prd\nhidden/\n")
	must(t, os.WriteFile(w.diary, nil, 0o666))
	return w
}

func oneOf[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

func (w *workshop) secret() string {
	const letters = "ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz23456789"
	secret := "Zq8"
	for range 33 {
		secret += string(oneOf(w.random, []byte(letters)))
	}
	w.secrets = append(w.secrets, secret)
	return secret
}

// writes returns a script of a few things that an agent does to its worktree.
func (w *workshop) writes() string {
	var script strings.Builder
	add := func(file, before, line string) {
		fmt.Fprintf(&script, "mkdir -p %s && echo '%s%s' >>%s && echo %[3]s >>%[5]s\n", filepath.Dir(file), before, line, file, w.diary)
	}
	for range 1 + w.random.IntN(3) {
		mark := w.mark()
		switch w.random.IntN(12) {
		case 0:
			add(oneOf(w.random, []string{".env", "config/.env.local", "hidden/.env"}), "DB_PASSWORD=", w.secret())
		case 1:
			add("src/"+mark+".txt", "token ghp_", w.secret())
		case 2:
			add("hidden/"+mark+".txt", "", mark)
		case 3:
			add("src/"+mark+".txt~", "", mark)
		case 4:
			fmt.Fprintf(&script, "mkdir -p node_modules/%s && echo installed >node_modules/%[1]s/index.js\n", mark)
		case 5:
			script.WriteString("git add -A\n")
		case 6:
			script.WriteString("git add -A; git commit -q --no-verify -m 'By hand'\n")
		case 7, 8:
			add("sum.go", "// ", mark)
		default:
			add("src/"+mark+".txt", "", mark)
		}
	}
	return script.String()
}

func (w *workshop) shell(script string) {
	w.t.Logf("the agent runs:\n%s", script)
	_, _ = w.lane.Try("-c", "alias.sh=!"+script+":", "sh")
}

func (w *workshop) setHook(script string) {
	w.t.Logf("the hook is %q", script)
	hook := w.gitFile("hooks/pre-commit")
	must(w.t, os.RemoveAll(hook))
	if script != "" {
		must(w.t, os.MkdirAll(filepath.Dir(hook), 0o777))
		must(w.t, os.WriteFile(hook, []byte("#!/bin/sh\n"+script+"\n"), 0o777))
	}
}

// perhapsKilled runs a command, and one time in three kills it within span. It may fail: only what it leaves is judged.
func (w *workshop) perhapsKilled(span time.Duration, input string, args ...string) string {
	delay := time.Duration(w.random.Float64() * float64(span))
	if w.random.IntN(3) > 0 {
		delay = 0
	}
	return w.killedAfter(delay, input, args...)
}

// killedAfter runs a command, kills it after a delay that is not 0, and removes the locks that git left.
func (w *workshop) killedAfter(delay time.Duration, input string, args ...string) string {
	code, output, _ := w.kill(write{input: input, args: args}, delay, w.random.IntN(2) == 0)
	if code < 0 {
		w.kills++
	}
	for _, lock := range w.locks() {
		must(w.t, os.Remove(w.gitFile(lock)))
	}
	w.t.Logf("git gm %q exited with %d:\n%s", args, code, output)
	return output
}

var recommitStep = regexp.MustCompile(`next: git reset --soft (\w+) && git gm checkpoint`)

func (w *workshop) checkpoint() {
	flags := oneOf(w.random, [][]string{nil, nil, {"."}, {"sum.go"}, {"--no-files"}})
	output := w.perhapsKilled(300*time.Millisecond, "", append([]string{"checkpoint"}, flags...)...)
	if step := recommitStep.FindStringSubmatch(output); step != nil {
		w.lane.Git("reset", "--soft", step[1])
		w.perhapsKilled(300*time.Millisecond, "", "checkpoint")
	}
}

func (w *workshop) run() {
	item := w.mark()
	agent := filepath.Join(w.temp, item+".sh")
	ending := oneOf(w.random, []string{"echo '## TASK COMPLETE'", "echo '## TASK COMPLETE'", "exit 1"})
	script := "cat >/dev/null\n" + w.writes() + ending + "\n"
	w.t.Logf("the run's agent runs:\n%s", script)
	must(w.t, os.WriteFile(agent, []byte(script), 0o666))
	w.main.Write(".prd", fmt.Sprintf("- {id: %s, subject: Work, files: [src/, sum.go], verify: 'true'}\n", item))
	args := []string{"run", "--exec", "sh " + agent, "--retries", "0", "--into", "runs/" + item}
	w.perhapsKilled(time.Second, "", append(args, oneOf(w.random, [][]string{nil, {"--push"}})...)...)
}

func (w *workshop) stop() {
	event := object{"hook_event_name": "Stop", "session_id": "agent", "cwd": w.lane.Dir}
	w.perhapsKilled(200*time.Millisecond, asJSON(event), "hook", "claude")
}

func (w *workshop) witness() {
	unknown := w.mark()
	w.gm("unknown", "add", unknown, "--expect", "ok")
	w.perhapsKilled(200*time.Millisecond, "", "unknown", "witness", unknown, "--", "echo ok # mysql -p"+w.secret())
	w.perhapsKilled(200*time.Millisecond, "", "sync")
}

func (w *workshop) written() []string {
	diary, err := os.ReadFile(w.diary)
	must(w.t, err)
	return strings.Fields(string(diary))
}

func (w *workshop) wantNothingLost() {
	w.t.Helper()
	var kept strings.Builder
	kept.WriteString(w.main.Git("log", "-p", "-m", "--format=", "--exclude=refs/notes/*", "--all") + "\n")
	for line := range strings.Lines(w.main.Git("worktree", "list", "--porcelain")) {
		if dir, ok := strings.CutPrefix(strings.TrimSpace(line), "worktree "); ok {
			readFiles(&kept, os.DirFS(dir))
		}
	}
	all := kept.String()
	for _, line := range w.written() {
		if !strings.Contains(all, line+"\n") {
			w.t.Fatalf("the line %s is in no worktree and under no ref", line)
		}
	}
}

func readFiles(into *strings.Builder, files fs.FS) {
	_ = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() && name == ".git" {
			return fs.SkipDir
		}
		content, _ := fs.ReadFile(files, name) // a folder has none
		into.Write(content)
		return nil
	})
}

func (w *workshop) wantNothingLeaked() {
	w.t.Helper()
	published := w.origin.Git("cat-file", "--batch-all-objects", "--batch")
	for _, unwanted := range append([]string{"node_modules\x00"}, w.secrets...) {
		if strings.Contains(published, unwanted) {
			w.t.Fatalf("the remote has %q", unwanted)
		}
	}
}

// killACheckpointBesideASecret makes sure of what the random steps may have missed: that there was a line to lose, a secret to leak, and a kill.
func (w *workshop) killACheckpointBesideASecret() {
	w.t.Helper()
	w.setHook("")
	secret := w.secret()
	w.shell(fmt.Sprintf("echo DB_PASSWORD=%s >>.env && echo %[1]s >>%s\n", secret, w.diary))
	if !slices.Contains(w.written(), secret) {
		w.t.Fatal("the agent's scripts write nothing")
	}
	for delay, before := 200*time.Millisecond, w.kills; w.kills == before; delay /= 2 {
		if delay == 0 {
			w.t.Fatal("no kill caught a checkpoint")
		}
		w.killedAfter(delay, "", "checkpoint")
	}
	w.wantNothingLost()
	w.wantNothingLeaked()
}

// wantWorkPublished shows that safety does not come from pushing nothing.
func (w *workshop) wantWorkPublished() {
	w.t.Helper()
	w.setHook("")
	last := w.mark()
	w.lane.Write("src/last.txt", last+"\n")
	_, output := w.start(w.lane, "", "checkpoint").end()
	if step := recommitStep.FindStringSubmatch(output); step != nil {
		w.lane.Git("reset", "--soft", step[1])
		output = w.gm("checkpoint")
	}
	if published, _ := w.origin.Try("show", "lane:src/last.txt"); published != last {
		w.t.Fatalf("the last checkpoint did not publish the work:\n%s", output)
	}
	w.wantNothingLeaked()
}
