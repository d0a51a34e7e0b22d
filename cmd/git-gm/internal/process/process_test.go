//go:build unix

package process

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// eachWay runs a test for a command in a group of its own, and for one in the foreground.
func eachWay(t *testing.T, test func(*testing.T, Command)) {
	t.Run("group", func(t *testing.T) { test(t, Command{Dir: t.TempDir()}) })
	t.Run("foreground", func(t *testing.T) { test(t, Command{Dir: t.TempDir(), Foreground: true}) })
}

func mustRun(ctx context.Context, t *testing.T, c Command) Exit {
	t.Helper()
	exit, err := Run(ctx, c)
	if err != nil {
		t.Fatal(err)
	}
	return exit
}

func TestOutputKeepsItsOrder(t *testing.T) {
	eachWay(t, func(t *testing.T, c Command) {
		var out strings.Builder
		c.Line = `cat; echo "$WORD"; echo two >&2; echo three; exit 7`
		c.Env = append(os.Environ(), "WORD=one")
		c.Output = &out
		if exit := mustRun(t.Context(), t, c); exit != (Exit{Code: 7}) || out.String() != "one\ntwo\nthree\n" {
			t.Errorf("got %+v and %q", exit, out.String())
		}
	})
}

func TestArgsMeetNoShell(t *testing.T) {
	eachWay(t, func(t *testing.T, c Command) {
		var out strings.Builder
		c.Args = []string{"printf", "%s|", "a b", "$HOME;*"}
		c.Output = &out
		mustRun(t.Context(), t, c)
		if out.String() != "a b|$HOME;*|" {
			t.Errorf("it printed %q", out.String())
		}
	})
}

func TestStdoutLacksTheErrors(t *testing.T) {
	var all, stdout strings.Builder
	mustRun(t.Context(), t, Command{Line: "echo said; echo warned >&2", Output: &all, Stdout: &stdout})
	if stdout.String() != "said\n" || len(all.String()) != len("said\nwarned\n") {
		t.Errorf("stdout is %q, and all is %q", stdout.String(), all.String())
	}
}

type writerFunc func([]byte) (int, error)

func (w writerFunc) Write(p []byte) (int, error) { return w(p) }

func TestAReaderThatHasGoneFailsNoCommand(t *testing.T) {
	eachWay(t, func(t *testing.T, c Command) {
		c.Line = "head -c 1000000 /dev/zero"
		c.Output = writerFunc(func([]byte) (int, error) { return 0, io.ErrClosedPipe })
		if exit := mustRun(t.Context(), t, c); exit != (Exit{}) {
			t.Errorf("got %+v", exit)
		}
	})
}

func TestADeadlineOrAStopEndsIt(t *testing.T) {
	eachWay(t, func(t *testing.T, c Command) {
		c.Line = "echo started; exec sleep 600"
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		c.Output = writerFunc(func(p []byte) (int, error) {
			stop()
			return len(p), nil
		})
		if exit := mustRun(ctx, t, c); exit != (Exit{Code: -1, Stopped: true}) {
			t.Errorf("a stop gave %+v", exit)
		}
		c.Timeout = 100 * time.Millisecond
		if exit := mustRun(t.Context(), t, c); exit != (Exit{Code: -1, TimedOut: true}) {
			t.Errorf("a deadline gave %+v", exit)
		}
	})
}

func TestOnlyTheForegroundLeavesProcesses(t *testing.T) {
	eachWay(t, func(t *testing.T, c Command) {
		// What is left holds a pipe open, and answers on it when its input ends. If it is dead, the pipe just closes.
		input, release, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		defer input.Close()
		fifo := filepath.Join(c.Dir, "answer")
		mustRun(t.Context(), t, Command{Args: []string{"mkfifo", fifo}})
		answer := make(chan string)
		go func() {
			said, _ := os.ReadFile(fifo) // a failure shows as a wrong answer
			answer <- string(said)
		}()
		c.Line = "exec 5<&0 6>answer; (read -r _ <&5; echo alive >&6) &"
		c.Input = input
		mustRun(t.Context(), t, c)
		release.Close()
		if said := <-answer; (said == "alive\n") != c.Foreground {
			t.Errorf("what it left said %q", said)
		}
	})
}
