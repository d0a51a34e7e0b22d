//go:build unix

package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"gitgm/ghapp/ghapptest"
)

const (
	burstDeliveries = 1000
	burstKills      = 5
	burstRepos      = 4
	burstPulls      = 60 // in each
	burstPushes     = 560
)

func BenchmarkBurst(b *testing.B) {
	b.Run("sqlite", func(b *testing.B) { burst(b, "", 1) })
	b.Run("postgres", func(b *testing.B) { burst(b, startPostgres(b).url(), 2) })
}

// world is the repositories of a burst. Two pull requests conflict when they add the same file.
type world struct {
	random *rand.Rand
	repos  []*ghapptest.Repo
	// unused holds each repository's commits to come, fileOf their files, and heads those that were delivered.
	unused, heads [burstRepos][]string
	fileOf        map[string]int
	sent          []ghapptest.Delivery
}

func newWorld(github *ghapptest.GitHub) *world {
	w := &world{random: rand.New(rand.NewPCG(1, 2)), fileOf: map[string]int{}}
	for r := range burstRepos {
		w.repos = append(w.repos, newRepo(github, int64(r/2+1), fmt.Sprint("team/repo", r)))
		var commits [][]string
		var files []int
		for i := range burstPulls + burstPushes/burstRepos {
			files = append(files, w.random.IntN(2*burstPulls))
			commits = append(commits, []string{fmt.Sprint("file", files[i]), fmt.Sprintln(r, i)})
		}
		w.unused[r] = w.repos[r].CommitEach(commits)
		for i, head := range w.unused[r] {
			w.fileOf[head] = files[i]
		}
	}
	return w
}

// next opens or force-pushes a pull request; every fifth delivery is an old one again.
func (w *world) next(i int) ghapptest.Delivery {
	if i%5 == 4 {
		return w.sent[w.random.IntN(len(w.sent))]
	}
	r := len(w.sent) % burstRepos
	head := w.unused[r][0]
	w.unused[r], w.heads[r] = w.unused[r][1:], append(w.heads[r], head)
	if len(w.heads[r]) <= burstPulls {
		w.sent = append(w.sent, w.repos[r].Open(ghapptest.Pull{Branch: fmt.Sprint("work", i), Head: head}))
	} else {
		w.sent = append(w.sent, w.repos[r].Push(1+w.random.IntN(burstPulls), head))
	}
	return w.sent[len(w.sent)-1]
}

func burst(b *testing.B, database string, replicas int) {
	github := ghapptest.New(b)
	w := newWorld(github)
	faults := rand.New(rand.NewPCG(3, 4))
	github.Fail(func(route string) *ghapptest.Fault {
		// So that no hour's allowance runs out, for which the queue would wait by the machine's clock.
		if strings.Contains(route, "{repo}/check-runs") {
			github.Clock.Pass(10 * time.Second)
		}
		if faults.IntN(10) > 0 {
			return nil
		}
		return &ghapptest.Fault{Status: 502, Late: faults.IntN(2) == 0}
	})
	var nodes []*node
	for range replicas {
		nodes = append(nodes, newNode(b, github, database).serve(b))
	}
	var gone []*process
	var slowest time.Duration
	b.ResetTimer()
	for i := range burstDeliveries {
		d := w.next(i)
		sent := time.Now()
		nodes[i%replicas].deliver(d)
		slowest = max(slowest, time.Since(sent))
		// The last kill follows the last delivery, so that nothing but the queue can bring its work back.
		if (i+1)%(burstDeliveries/burstKills) == 0 {
			n := nodes[len(gone)%replicas]
			n.kill()
			gone = append(gone, n.process)
			n.serve(b)
		}
	}
	restarted := time.Now()
	eventually(b, "the queue to empty", nodes[0].idle)
	b.StopTimer()
	b.ReportMetric(time.Since(restarted).Seconds(), "s-to-drain")
	b.ReportMetric(float64(slowest.Milliseconds()), "slowest-ack-ms")
	b.ReportMetric(float64(len(github.Calls())), "api-calls")
	resumed := 0
	for _, n := range nodes {
		gone = append(gone, n.process)
	}
	for _, p := range gone {
		resumed += strings.Count(p.out.String(), "resuming interrupted work")
	}
	b.ReportMetric(float64(resumed), "jobs-resumed")
	w.verify(b)
}

// verify works out each verdict afresh, and looks for runs that are unfinished or written twice.
func (w *world) verify(b *testing.B) {
	for r, repo := range w.repos {
		holders := map[int][]int{}
		for number := 1; number <= burstPulls; number++ {
			file := w.fileOf[repo.Pull(number).Head]
			holders[file] = append(holders[file], number)
		}
		for _, numbers := range holders {
			for place, number := range numbers {
				want := map[bool]string{true: "success", false: "neutral"}[place == 0]
				marks := repo.Checks(repo.Pull(number).Head)["overlap"].Output.Annotations
				if got := overlapOf(repo, number); got != want || len(marks) != len(numbers)-1 {
					b.Errorf("%s#%d is %q with %d annotations; want %q, as one of %v", repo.Name, number, got, len(marks), want, numbers)
				}
			}
		}
		for _, head := range w.heads[r] {
			last := map[string]string{}
			for _, run := range repo.Runs(head) {
				if run.Status != "completed" || last[run.Name] == run.ExternalID {
					b.Errorf("%s on %s is unfinished, or a repeat", run.Name, head)
				}
				last[run.Name] = run.ExternalID
			}
		}
	}
}

// BenchmarkResume times the way from a kill in the middle of a pass to its last check run.
func BenchmarkResume(b *testing.B) {
	run := func(b *testing.B, database string) {
		github := ghapptest.New(b)
		repo := newRepo(github, 7, "team/shop")
		n := newNode(b, github, database).serve(b)
		for number := 1; b.Loop(); number++ {
			b.StopTimer()
			killed := killAtSecondWrite(n)
			n.deliver(repo.Propose(fmt.Sprint("work", number), fmt.Sprint("file", number), "1\n"))
			eventually(b, "the kill", killed)
			b.StartTimer()
			n.kill()
			n.serve(b)
			eventually(b, "the checks", func() bool { return overlapOf(repo, number) != "" })
		}
	}
	b.Run("sqlite", func(b *testing.B) { run(b, "") })
	b.Run("postgres", func(b *testing.B) { run(b, startPostgres(b).url()) })
}
