//go:build unix

package main

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"gitgm/gitops/gittest"
)

func TestWatchInTmux(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t)
	repo.Write("a", "one\n")
	repo.Commit("Start")
	lane := repo.AddWorktree("worker")
	tmux, await := newTerminal(t, repo.Dir)
	tmux("new-session", "-d", "-x", "100", "-y", "20", "sh", "-c",
		`echo earlier; was=$(stty -g); git gm status --watch --interval 100ms; echo "exit $?"; [ "$was" = "$(stty -g)" ] && echo restored; read _`)
	defer tmux("kill-server")
	await("no changes yet", "watching")
	lane.Write("a", "two\n")
	await("1 uncommitted")
	repo.Write(".gm.yml", "nonsense: 1\n")
	await("trying again", "worker")
	repo.Write(".gm.yml", "")
	await("watching")
	tmux("resize-window", "-x", "20", "-y", "3")
	await("base  main\n\n lines 1-2 of")
	tmux("send-keys", "Down")
	await("LANE  ITEM  FILES\n lines 2-3 of")
	tmux("resize-window", "-x", "100", "-y", "20")
	tmux("send-keys", "C-c")
	await("exit 0\nrestored")
	if state := tmux("display-message", "-p", "#{alternate_on} #{cursor_flag}"); state != "0 1\n" {
		t.Errorf("second screen and cursor: %q", state)
	}
}

func TestWatchAsJSONWritesOneLine(t *testing.T) {
	t.Parallel()
	repo := gittest.New(t)
	repo.Write("a", "one\n")
	repo.Commit("Start")
	watch := exec.Command("git-gm", "status", "--watch", "--format", "json")
	watch.Dir = repo.Dir
	watch.Env = append(os.Environ(), gittest.Env()...)
	if line := startAndRead(t, watch, `(.+)`); !strings.HasPrefix(line, `{"schema":1,"base":"main",`) || !strings.HasSuffix(line, "}") {
		t.Errorf("got %s", line)
	}
	_ = watch.Process.Signal(os.Interrupt)
	if err := watch.Wait(); err != nil {
		t.Errorf("after Ctrl-C: %v", err)
	}
}
