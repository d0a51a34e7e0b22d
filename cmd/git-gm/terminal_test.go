//go:build unix

package main

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"gitgm/gitops/gittest"
)

// newTerminal returns a way to command a tmux of the test's own, and a way to wait for texts on its screen.
func newTerminal(t *testing.T, dir string) (tmux func(args ...string) string, await func(wants ...string)) {
	t.Helper()
	program := gittest.Need(t, "tmux")
	socket := filepath.Join(t.TempDir(), "s")
	tmux = func(args ...string) string {
		t.Helper()
		cmd := exec.Command(program, append([]string{"-u", "-f", os.DevNull, "-S", socket}, args...)...)
		cmd.Dir = dir
		cmd.Env = append(os.Environ(), gittest.Env()...)
		out, err := cmd.CombinedOutput()
		if err != nil {
			t.Fatalf("tmux %v: %v\n%s", args, err, out)
		}
		return string(out)
	}
	return tmux, func(wants ...string) {
		t.Helper()
		deadline := time.Now().Add(patience)
		for _, want := range wants {
			for screen := ""; !strings.Contains(screen, want); screen = tmux("capture-pane", "-p") {
				time.Sleep(50 * time.Millisecond)
				if time.Now().After(deadline) {
					t.Fatalf("no %q on the screen:\n%s", want, screen)
				}
			}
		}
	}
}

// busyRepo has a plan, a memory and two lanes that collide.
func busyRepo(t *testing.T) gittest.Repo {
	t.Helper()
	repo := gittest.New(t)
	repo.Write("retry.go", "package retry\n\n// Retry calls again.\nfunc RetryWithGrowingPauses(n int) int {\n\treturn n * 2\n}\n")
	repo.Write(".prd", `[{"id": "login", "subject": "Add the form that lets a known user log in again"}]`)
	repo.Commit("Start")
	for _, name := range []string{"the-first-lane", "the-second-lane"} {
		lane := repo.AddWorktree(name)
		lane.Write("retry.go", "// "+name+"\n")
		lane.Commit("Change")
	}
	rememberAndWait(t, repo, "The staging database is wiped each night, so keep nothing there")
	return repo
}

// rememberAndWait also waits for the process that writes the ledger, which would outlive a test that is skipped.
// That process inherits a pipe, and the pipe ends when it does.
func rememberAndWait(t *testing.T, repo gittest.Repo, text string) {
	t.Helper()
	reader, writer, err := os.Pipe()
	must(t, err)
	defer reader.Close()
	cmd := exec.Command("git-gm", "remember", text)
	cmd.Dir = repo.Dir
	cmd.Env = append(os.Environ(), gittest.Env()...)
	cmd.ExtraFiles = []*os.File{writer}
	must(t, errors.Join(cmd.Run(), writer.Close()))
	_, err = io.ReadAll(reader)
	must(t, err)
}

const bashCompletion = "/usr/share/bash-completion/bash_completion"

// needBashCompletion looks for files, since git and other packages make the folder without them.
func needBashCompletion(t *testing.T) {
	t.Helper()
	_, err := os.Stat(bashCompletion)
	if err != nil {
		gittest.Missing(t, "bash-completion", err)
	}
	_, err = os.Stat(filepath.Join(filepath.Dir(bashCompletion), "completions", "git"))
	if err != nil {
		gittest.Missing(t, "git's completion for bash", err)
	}
}

func TestCompletionInShells(t *testing.T) {
	t.Parallel()
	repo := busyRepo(t)
	prefix := t.TempDir()
	gm(t, repo, "install-help", "--prefix", prefix)
	share := filepath.Join(prefix, "share")
	for shell, setUp := range map[string]string{
		"bash --norc": ". " + bashCompletion,
		"zsh -f":      "fpath+=(" + share + "/zsh/site-functions); autoload compinit; compinit -uD",
		"fish":        "set fish_autosuggestion_enabled 0",
	} {
		name := strings.Fields(shell)[0]
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			gittest.Need(t, name)
			if name == "bash" {
				needBashCompletion(t)
			}
			home := t.TempDir()
			// Without this folder, fish starts a long job that reads every man page.
			if err := os.MkdirAll(filepath.Join(home, "fish", "generated_completions"), 0o777); err != nil {
				t.Fatal(err)
			}
			tmux, await := newTerminal(t, repo.Dir)
			tmux(append([]string{"new-session", "-d", "-x", "200", "env", "HOME=" + home, "XDG_DATA_HOME=" + home, "XDG_CONFIG_HOME=" + home,
				"XDG_DATA_DIRS=" + share + ":/usr/share", "HISTFILE="}, strings.Fields(shell)...)...)
			defer tmux("kill-server")
			tmux("send-keys", setUp+"; echo se''t", "Enter")
			await("set\n")
			for _, c := range []struct{ typed, want string }{
				{"git gm checkp", "git gm checkpoint"},
				{"git-gm plan wav", "git-gm plan waves"},
				{"git gm check --gate overl", "--gate overlap"},
				{"git gm check --format=sar", "--format=sarif"},
				{"git gm start --workt", "start --worktree"},
				{"git gm start lo", "start login"},
				{"git gm allow overlap/file ret", "overlap/file retry.go"},
			} {
				tmux("send-keys", "C-u", c.typed, "Tab")
				await(c.want)
			}
		})
	}
}

func TestOutputSuitsTheTerminal(t *testing.T) {
	t.Parallel()
	repo := busyRepo(t)
	tmux, await := newTerminal(t, repo.Dir)
	const width = 40
	tmux("new-session", "-d", "-x", "40", "-y", "900", "sh", "-c", `TERM=xterm NO_COLOR= git gm status; echo plain; export NO_COLOR=1
		for command in status "" "help run" "help plan" "audit --all" explain "explain overlap/file" "plan list" "plan graph" "plan waves" \
			"scan retry pauses" "scan parse dates" "start login" "run --dry-run" recall log "debug lanes" "budget --window 9000 --used 1" summary; do
			git gm $command || [ $? = 1 ] || echo "BROKEN $command"
		done; echo "the end"; read _`)
	defer tmux("kill-server")
	await("the end")
	coloured, plain, _ := strings.Cut(tmux("capture-pane", "-p", "-e", "-J"), "plain")
	if !strings.Contains(coloured, "\x1b[") || strings.Contains(plain, "\x1b[") {
		t.Errorf("want colours before NO_COLOR is set, and none after:\n%s%s", coloured, plain)
	}
	if strings.Contains(plain, "BROKEN") {
		t.Errorf("a command failed, so its output was not judged:\n%s", plain)
	}
	pasteable := regexp.MustCompile(`^\s*(next: |git |\S+$)`)
	for line := range strings.Lines(plain) {
		line = strings.TrimRight(line, " \n")
		if utf8.RuneCountInString(line) > width && !pasteable.MatchString(line) {
			t.Errorf("too wide: %s", line)
		}
	}
}
