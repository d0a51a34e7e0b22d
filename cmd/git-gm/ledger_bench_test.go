package main

import (
	"bytes"
	"crypto/sha1"
	"encoding/json"
	"fmt"
	"os/exec"
	"sync"
	"testing"
	"time"

	"gitgm/gitops/gittest"
)

// BenchmarkLedgerWriters has 16 processes at a time record 1,600 events, and fails if one is lost.
func BenchmarkLedgerWriters(b *testing.B) {
	const writers, each = 16, 100
	for b.Loop() {
		repo := plannedRepo(b)
		var running sync.WaitGroup
		for writer := range writers {
			running.Go(func() {
				for i := range each {
					if out, err := repo.Try("gm", "allow", "scope/undeclared", fmt.Sprint(writer, "-", i), "--why", "a test"); err != nil {
						b.Errorf("%v: %s", err, out)
					}
				}
			})
		}
		running.Wait()
		var log struct{ Events []struct{ Path string } }
		must(b, json.Unmarshal(gm(b, repo, "log", "--format", "json"), &log))
		kept := map[string]bool{}
		for _, event := range log.Events {
			kept[event.Path] = true
		}
		b.ReportMetric(float64(len(kept)), "kept")
		if len(kept) != writers*each {
			b.Errorf("%d events are left", len(kept))
		}
	}
}

// BenchmarkLedgerLong compares two like repositories, one with 100,000 events
// and one with none. Each has a plan, and two worktrees that collide.
func BenchmarkLedgerLong(b *testing.B) {
	empty := collidingRepo(b)
	full := collidingRepo(b)
	importEvents(b, full, 100_000)
	start := time.Now()
	gm(b, full, "status")
	cold := time.Since(start)
	b.Run("status", func(b *testing.B) {
		besideFloor(b, func() { gm(b, empty, "status") }, func() { gm(b, full, "status") })
		b.ReportMetric(cold.Seconds(), "cold-s")
	})
	b.Run("append", func(b *testing.B) {
		allow := []string{"allow", "scope/undeclared", "a", "--why", "a test"}
		besideFloor(b, func() { gm(b, empty, allow...) }, func() { gm(b, full, allow...) })
	})
}

func collidingRepo(b *testing.B) gittest.Repo {
	repo := plannedRepo(b)
	for i, name := range []string{"left", "right"} {
		lane := repo.AddWorktree(name)
		lane.Write("a", name)
		lane.Commit(name)
		lane.Git("config", "branch."+name+".gm-id", fmt.Sprint("clone-", i))
	}
	return repo
}

// importEvents writes a note for each event, as that many commands would: five
// for each of many lanes, of which the first two are the repository's own.
func importEvents(b *testing.B, repo gittest.Repo, count int) {
	bodies := []string{
		`"claim","item":"item%d","subject_mark":"0"`, `"waiver","rule":"overlap/file","path":"file%d","why":"agreed"`,
		`"checkpoint","message":"step %d","pushed":true`, `"summary","text":"did %d"`, `"finish","item":"item%d","subject_mark":"0"`,
	}
	stream := bytes.NewBufferString("commit refs/notes/gm\ncommitter Test <test@example.com> 1700000000 +0000\ndata 0\n")
	for i := range count {
		lane := i / len(bodies)
		line := fmt.Sprintf(`{"v":1,"id":"e%d","time":%q,"lane":"lane%d","lane_id":"clone-%[3]d","type":%s}`+"\n",
			i, time.Unix(1700000000+int64(i), 0).UTC().Format(time.RFC3339), lane, fmt.Sprintf(bodies[i%len(bodies)], lane))
		id := fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(line), line)))
		fmt.Fprintf(stream, "M 100644 inline %s/%s/%s\ndata %d\n%s\n", id[:2], id[2:4], id[4:], len(line), line)
	}
	load := exec.Command("git", "fast-import", "--quiet")
	load.Dir = repo.Dir
	load.Stdin = stream
	must(b, load.Run())
}
