//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"gitgm/gitops/gittest"
)

// site is a repository with a plan of independent items, and a folder beside it in which agents leave their traces.
type site struct {
	gittest.Repo
	t     testing.TB
	items []string
}

func newSite(t testing.TB, items int, verify string) site {
	s := site{Repo: gittest.New(t), t: t}
	var plan strings.Builder
	for i := range items {
		s.items = append(s.items, fmt.Sprint("i", i))
		fmt.Fprintf(&plan, "- {id: i%d, subject: Write part %d, files: [i%d/], verify: %q}\n", i, i, i, verify)
	}
	s.Write(".prd", plan.String())
	s.Commit("Plan")
	return s
}

// start runs git gm run as a terminal would, in a process group of its own.
func (s site) start(agent string) (*exec.Cmd, *strings.Builder) {
	var out strings.Builder
	cmd := exec.Command("git-gm", "run", "--exec", agent, "--timeout", "1m")
	cmd.Dir = s.Dir
	cmd.Env = append(os.Environ(), gittest.Env()...)
	cmd.Stdout = &out
	cmd.Stderr = &out
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		s.t.Fatal(err)
	}
	return cmd, &out
}

func (s site) runToEnd(agent string) {
	s.t.Helper()
	if cmd, out := s.start(agent); cmd.Wait() != nil {
		s.t.Fatalf("the run failed:\n%s", out)
	}
}

func (s site) traces(name string) []string {
	content, _ := os.ReadFile(filepath.Join(s.Dir, "..", name))
	return strings.Fields(string(content))
}

func (s site) await(name string) {
	s.t.Helper()
	for began := time.Now(); len(s.traces(name)) == 0; time.Sleep(20 * time.Millisecond) {
		if time.Since(began) > time.Minute {
			s.t.Fatalf("no agent wrote %s", name)
		}
	}
}

// checkMerged wants each item merged once, every file that an agent wrote in gm/run, and nothing left lying about.
func (s site) checkMerged() {
	s.t.Helper()
	merges := strings.Fields(s.Git("log", "--format=%(trailers:key=Gm-Item,valueonly)", "gm/run"))
	slices.Sort(merges)
	if !slices.Equal(merges, slices.Sorted(slices.Values(s.items))) {
		s.t.Errorf("merged %v, want each of %v once", merges, s.items)
	}
	files := strings.Fields(s.Git("ls-tree", "-r", "--name-only", "gm/run"))
	for _, file := range s.traces("written") {
		if !slices.Contains(files, file) {
			s.t.Errorf("%s is lost", file)
		}
	}
	if left := s.Git("branch", "--list", "agent/*") + s.Git("status", "--porcelain"); left != "" || strings.Contains(s.Git("worktree", "list"), "\n") {
		s.t.Errorf("left behind: %s\n%s", left, s.Git("worktree", "list"))
	}
}

// writer notes each file only once it is on disk.
const writer = `put() { mkdir -p $GM_ITEM; echo x > $GM_ITEM/$$-$1 && echo $GM_ITEM/$$-$1 >> ../written; }; `

const complete = `; echo '## TASK COMPLETE'`

func TestRunSavesWorkAtCtrlC(t *testing.T) {
	t.Parallel()
	s := newSite(t, 1, "")
	cmd, out := s.start(writer + `trap 'put last; exit' TERM; put first; sleep 60 & wait`)
	s.await("written")
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGINT)
	_ = cmd.Wait()
	if cmd.ProcessState.ExitCode() != 1 || !strings.Contains(out.String(), "paused   i0: the run was interrupted") {
		t.Fatalf("%v:\n%s", cmd.ProcessState, out)
	}
	if saved := s.Git("ls-tree", "--name-only", "agent/i0:i0"); len(strings.Fields(saved)) != 2 {
		t.Errorf("committed: %s", saved)
	}
	// The branch is enough to resume from.
	if err := os.RemoveAll(s.Dir + "-i0"); err != nil {
		t.Fatal(err)
	}
	s.runToEnd("true" + complete)
	s.checkMerged()
}

func TestRunEndsTheAgentOfAKilledRun(t *testing.T) {
	t.Parallel()
	s := newSite(t, 1, "")
	cmd, _ := s.start(writer + `trap '' TERM; put first; while :; do echo x >> ../beats; sleep 0.05; done`)
	s.await("beats")
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
	s.runToEnd(`a=$(cat ../beats); sleep 0.2; [ "$a" = "$(cat ../beats)" ] || echo x > ../overlapped` + complete)
	if len(s.traces("overlapped")) > 0 {
		t.Error("the old agent was still at work beside the new one")
	}
	s.checkMerged()
}

func TestRunKilledWhileVerifyingRepeatsNoAgent(t *testing.T) {
	t.Parallel()
	// The second run of the command is that on the merged result.
	s := newSite(t, 1, `echo x >> ../verified; [ $(wc -l < ../verified) != 2 ] || { echo x > ../merging; sleep 60; }`)
	cmd, _ := s.start(writer + "put first" + complete)
	s.await("merging")
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
	s.runToEnd("exit 1")
	s.checkMerged()
}

func TestTwoRunsShareThePlan(t *testing.T) {
	t.Parallel()
	s := newSite(t, 5, "")
	// The first run's one agent ends only once an agent of the second has worked, in the place that a larger wave gives it.
	s.Write(".gm.yml", "wave-size: 1\n")
	s.Commit("One at a time")
	first, out := s.start(writer + "put once; until [ -e ../second ]; do sleep 0.05; done" + complete)
	s.await("written")
	s.Write(".gm.yml", "wave-size: 3\n")
	s.Commit("More at a time")
	s.runToEnd(writer + "put once; echo x >> ../second" + complete)
	if first.Wait() != nil {
		t.Fatal(out)
	}
	if written := s.traces("written"); len(written) != len(s.items) {
		t.Errorf("agents wrote %v", written)
	}
	s.checkMerged()
}

func TestRunSurvivesKills(t *testing.T) {
	t.Parallel()
	// A run may end before its moment, or be killed before it has begun an item. Then another plan makes up for it.
	const kills, mostPlans = 3, 8
	caught := 0
	for seed := uint64(1); caught < kills; seed++ {
		if seed > mostPlans {
			t.Fatalf("only %d of %d kills caught a run at work", caught, kills)
		}
		caught += survive(t, seed, kills-caught)
	}
}

// survive kills runs of one plan at seeded moments, half of them with their git processes, and returns how many it caught with an item begun.
func survive(t testing.TB, seed uint64, kills int) (caught int) {
	const agent = writer + `put a; sleep 0.05; git add -A; git commit -qm part; put b; sleep 0.05` + complete
	random := rand.New(rand.NewPCG(seed, 0))
	s := newSite(t, 2+kills, "test -d $GM_ITEM")
	steps := func() int {
		log, _ := os.ReadFile(filepath.Join(s.Dir, ".git", "gm", "state", "log.jsonl"))
		return strings.Count(string(log), "\n")
	}
	for range kills {
		// The moment follows a step of the run, so that it is as random on a slow machine as on a fast one.
		after := steps() + random.IntN(7)
		delay := time.Duration(random.IntN(150_000)) * time.Microsecond
		whole := random.IntN(2) == 0
		cmd, out := s.start(agent)
		var running sync.WaitGroup
		ended := make(chan struct{})
		running.Go(func() { _ = cmd.Wait(); close(ended) })
		for waiting := true; waiting && steps() < after; {
			select {
			case <-ended:
				waiting = false
			case <-time.After(10 * time.Millisecond):
			}
		}
		select {
		case <-ended:
		case <-time.After(delay):
			_ = cmd.Process.Kill()
			if whole {
				_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
			}
		}
		running.Wait()
		wasKilled := !cmd.ProcessState.Exited()
		if !wasKilled && !cmd.ProcessState.Success() {
			t.Fatalf("seed %d: a run failed:\n%s", seed, out)
		}
		if wasKilled && s.Git("for-each-ref", "refs/heads/agent") != "" {
			caught++
		}
	}
	s.runToEnd(agent)
	s.checkMerged()
	return caught
}

// BenchmarkRunKills fails if any written work is lost, or any item merged twice, over 100 kills.
func BenchmarkRunKills(b *testing.B) {
	const sites, killsEach = 10, 10
	for b.Loop() {
		var kills atomic.Int64
		var running sync.WaitGroup
		for first := range uint64(sites) {
			running.Go(func() {
				// A run that ends before its moment counts for nothing.
				for seed, left := first+1, killsEach; left > 0; seed += sites {
					caught := survive(b, seed, left)
					left -= caught
					kills.Add(int64(caught))
				}
			})
		}
		running.Wait()
		b.ReportMetric(float64(kills.Load()), "kills")
	}
}

// BenchmarkRunSchedule sets the wall time of 30 items of one second against the waves that plan waves prints.
func BenchmarkRunSchedule(b *testing.B) {
	for b.Loop() {
		s := newSite(b, 30, "")
		var schedule struct{ Waves [][]string }
		if err := json.Unmarshal(gm(b, s.Repo, "plan", "waves", "--format", "json"), &schedule); err != nil {
			b.Fatal(err)
		}
		began := time.Now()
		cmd, out := s.start(writer + "put a; sleep 1" + complete)
		if cmd.Wait() != nil {
			b.Fatal(out)
		}
		b.ReportMetric(time.Since(began).Seconds()/float64(len(schedule.Waves)), "x-schedule")
		b.ReportMetric(float64((cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime()).Milliseconds())/30, "cpu-ms/item")
		s.checkMerged()
	}
}
