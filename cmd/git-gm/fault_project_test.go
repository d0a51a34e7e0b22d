//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"gitgm/gitops/gittest"
)

// victim is a project that faults happen to: a clone with a remote, and the lane that commands run in.
type victim struct {
	t                  testing.TB
	origin, main, lane gittest.Repo
	temp               string
	// events is the ledger at the last audit.
	events []loggedEvent
	marks  int
}

type loggedEvent struct{ ID, Type, Item, Why string }

func newVictim(t testing.TB) *victim {
	v := &victim{t: t, origin: gittest.New(t, "--bare"), main: gittest.New(t), temp: t.TempDir()}
	v.main.Write("sum.go", summer("total"))
	v.main.Write(".gm.yml", "wave-size: 1000\n")
	v.main.Write(".git/info/exclude", ".prd\n")
	v.main.Write(".prd", "- {id: first, subject: First, files: [first/]}\n")
	v.main.Commit("Start")
	v.main.Git("remote", "add", "origin", v.origin.Dir)
	// A server does not die with its client.
	v.main.Git("config", "remote.origin.receivepack", "setsid git-receive-pack")
	v.main.Git("push", "-q", "-u", "origin", "main")
	v.lane = v.main.AddWorktree("lane")
	return v
}

// mark returns a word that no earlier step has used.
func (v *victim) mark() string {
	v.marks++
	return fmt.Sprintf("m%dx", v.marks)
}

func (v *victim) gitFile(name string) string { return filepath.Join(v.main.Dir, ".git", name) }

// invocation is a run of git gm, in a session of its own.
type invocation struct {
	*exec.Cmd
	output strings.Builder
	// lifeline is inherited by every process that the command starts, so it ends with the last of them.
	lifeline *os.File
}

func (v *victim) start(in gittest.Repo, input string, args ...string) *invocation {
	run := &invocation{Cmd: exec.Command("git-gm", args...)}
	lifeline, held, err := os.Pipe()
	must(v.t, err)
	defer held.Close()
	run.Dir = in.Dir
	run.Env = slices.Concat(os.Environ(), gittest.Env(), []string{"TMPDIR=" + v.temp, "HOME=" + v.temp})
	run.Stdin = strings.NewReader(input)
	run.Stdout = &run.output
	run.Stderr = &run.output
	run.lifeline = lifeline
	run.ExtraFiles = []*os.File{held}
	run.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	must(v.t, run.Start())
	return run
}

// end waits for the command and all that it started. The code is -1 if it was killed.
func (run *invocation) end() (code int, output string) {
	_ = run.Wait()
	_, _ = io.Copy(io.Discard, run.lifeline)
	_ = run.lifeline.Close()
	return run.ProcessState.ExitCode(), run.output.String()
}

// wantWhole runs a command that must succeed, judge everything and record its event. Any goroutine may call it.
func (v *victim) wantWhole(in gittest.Repo, args ...string) {
	code, output := v.start(in, "", args...).end()
	if code != 0 || strings.Contains(output, "/incomplete") || unrecorded.MatchString(output) {
		v.t.Errorf("git gm %q exited with %d:\n%s", args, code, output)
	}
}

var lockStep = regexp.MustCompile(`(?m)if no git is at work here: (rm .*)$`)

// succeed runs a command in the lane. It may fail only by naming a lock to remove; then that step is taken, and counted.
func (v *victim) succeed(input string, args ...string) (output string, steps int) {
	v.t.Helper()
	const mostLocks = 3 // a commit holds those of the index, HEAD and the branch
	for ; ; steps++ {
		code, output := v.start(v.lane, input, args...).end()
		step := lockStep.FindStringSubmatch(output)
		if code == 0 && step == nil {
			return output, steps
		}
		if step == nil || steps == mostLocks {
			v.t.Fatalf("git gm %q exited with %d:\n%s\nlocks: %v", args, code, output, v.locks())
		}
		shell := exec.Command("sh", "-c", step[1])
		shell.Dir = v.lane.Dir
		if out, err := shell.CombinedOutput(); err != nil {
			v.t.Fatalf("the next step %q failed: %s", step[1], out)
		}
	}
}

func (v *victim) gm(args ...string) string {
	v.t.Helper()
	output, _ := v.succeed("", args...)
	return output
}

// locks lists git's lock files. Those of git gm are empty files that only a live process can hold.
func (v *victim) locks() (names []string) {
	must(v.t, fs.WalkDir(os.DirFS(v.gitFile("")), ".", func(name string, _ fs.DirEntry, err error) error {
		if name == "gm" {
			return fs.SkipDir
		} else if strings.HasSuffix(name, ".lock") || filepath.Base(name) == "locked" {
			names = append(names, name)
		}
		return err
	}))
	return names
}

// audit wants git's files whole, and every event that the ledger has ever shown still in it, once.
func (v *victim) audit() {
	v.t.Helper()
	if complaints := v.main.Git("fsck", "--strict", "--no-dangling", "--no-progress"); complaints != "" {
		v.t.Fatalf("git fsck: %s", complaints)
	}
	var log struct{ Events []loggedEvent }
	must(v.t, json.Unmarshal([]byte(v.gm("log", "--format", "json")), &log))
	copies := map[string]int{}
	for _, event := range log.Events {
		copies[event.ID]++
	}
	for _, event := range slices.Concat(v.events, log.Events) {
		if copies[event.ID] != 1 {
			v.t.Fatalf("the ledger has %+v %d times", event, copies[event.ID])
		}
	}
	v.events = log.Events
}

// gains returns a test of whether the ledger has more events of a type than it has now.
func (v *victim) gains(kind string) func() bool {
	count := func() int {
		return len(slices.DeleteFunc(slices.Clone(v.events), func(e loggedEvent) bool { return e.Type != kind }))
	}
	before := count()
	return func() bool { return count() > before }
}

// recorded returns a test of whether the ledger has an event of a type about an item.
func (v *victim) recorded(kind, item string) func() bool {
	return func() bool {
		return slices.ContainsFunc(v.events, func(e loggedEvent) bool { return e.Type == kind && e.Item == item })
	}
}

// checkInWorkingOrder wants every gate able to judge, and the caches to agree with the repository.
func (v *victim) checkInWorkingOrder() {
	v.t.Helper()
	if status := sameWarmAndCold(v.t, v.lane, v.gitFile("gm/cache"), "status"); strings.Contains(status, "/incomplete") {
		v.t.Fatalf("a gate cannot judge: %s", status)
	}
}
