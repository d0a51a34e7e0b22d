package journal

import (
	"errors"
	"log/slog"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"
)

func TestLevelChangesUnderARunningLogger(t *testing.T) {
	j := At(t.TempDir())
	hooks := j.Logger("hooks")
	index := j.Logger("index")
	hooks.Debug("unheard")
	if err := j.SetLevel("hooks", slog.LevelDebug); err != nil {
		t.Fatal(err)
	}
	hooks.Debug("heard", "n", 1)
	index.Debug("unheard")
	index.Info("other")
	got := j.Entries("hooks", slog.LevelDebug)
	if len(got) != 1 || got[0].Message != "heard" || string(got[0].Attrs["n"]) != "1" || len(j.Entries("", slog.LevelDebug)) != 2 {
		t.Fatalf("got %+v", j.Entries("", slog.LevelDebug))
	}
}

func TestLogIsBounded(t *testing.T) {
	j := At(t.TempDir())
	for i := range 400 {
		j.Logger("hooks").Info(strconv.Itoa(i), "text", strings.Repeat("x", 3*maxLogValue))
	}
	older, newer := j.logFiles()
	for _, file := range []string{older, newer} {
		if info, err := os.Stat(file); err != nil || info.Size() > maxLogFile {
			t.Fatalf("%s: %v, %v", file, info, err)
		}
	}
	if entries := j.Entries("", slog.LevelInfo); entries[0].Message == "0" || entries[len(entries)-1].Message != "399" {
		t.Fatalf("kept %s to %s", entries[0].Message, entries[len(entries)-1].Message)
	}
}

func TestNoRunIsLost(t *testing.T) {
	j := At(t.TempDir())
	var running sync.WaitGroup
	for i := range 40 {
		running.Go(func() { j.CountRun(Run{Hook: "pre-commit", Took: 3 * time.Millisecond, Refused: i < 5}) })
	}
	running.Wait()
	j.CountRun(Run{Hook: "pre-commit", Took: time.Second, Failure: errors.New("broke")})
	got := j.Hooks()[0]
	got.LastRun = time.Time{}
	if want := (HookStats{Hook: "pre-commit", Runs: 41, Refused: 5, Failed: 1, MedianMS: 3, SlowestMS: 1000}); got != want {
		t.Fatalf("got %+v", got)
	}
}

func TestAgentsAreBounded(t *testing.T) {
	j := At(t.TempDir())
	err := errors.Join(
		j.SeeAgent("old", func(a *Agent) { a.LastSeen = a.LastSeen.Add(-keptFor) }),
		j.SeeAgent("new", func(a *Agent) { a.LastOutput = strings.Repeat("é", MaxOutput) + "end" }))
	agents := j.Agents()
	if err != nil || len(agents) != 1 || !agents[0].Live() || len(agents[0].LastOutput) > MaxOutput || !strings.HasSuffix(agents[0].LastOutput, "éend") {
		t.Fatalf("got %+v, %v", agents, err)
	}
}

func FuzzEntry(f *testing.F) {
	f.Add([]byte(`{"time":"2026-01-01T00:00:00Z","level":"INFO","msg":"m","subsystem":"s","n":1}`))
	f.Fuzz(func(t *testing.T, line []byte) {
		if entry, ok := parseEntry(line); ok && entry.Attrs["msg"] != nil {
			t.Fatal("the message is among the other keys")
		}
	})
}
