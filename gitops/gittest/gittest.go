// Package gittest makes real git repositories for this project's tests.
package gittest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gitgm/gitops"
)

// Env gives git an identity, and shuts out the machine's own configuration.
func Env() []string {
	return []string{
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_TERMINAL_PROMPT=0", "GIT_EDITOR=true",
		"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.com",
		"GORACE=" + os.Getenv("GORACE"), // for scripts/test-race
	}
}

// Repo is a checkout in a temporary folder. Any failure ends the test.
type Repo struct {
	Dir string
	t   testing.TB
}

// New makes an empty repository on the branch main. The arguments go to "git init".
func New(t testing.TB, initArgs ...string) Repo {
	t.Helper()
	parent, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	At(t, parent).Git(append([]string{"init", "-q", "-b", "main", "repo"}, initArgs...)...)
	return At(t, filepath.Join(parent, "repo"))
}

// At wraps a folder that exists.
func At(t testing.TB, dir string) Repo { return Repo{Dir: dir, t: t} }

// Open opens the checkout as git gm does, until the test ends.
func (r Repo) Open() *gitops.Repo {
	r.t.Helper()
	repo, err := gitops.Open(r.t.Context(), gitops.OpenOptions{Dir: r.Dir, Env: Env()})
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(repo.Close)
	return repo
}

// Try runs git, and returns all that it printed and whether it failed.
func (r Repo) Try(args ...string) (string, error) { return r.Feed("", args...) }

// Feed is Try, with input.
func (r Repo) Feed(input string, args ...string) (string, error) {
	cmd := exec.Command("git", args...)
	cmd.Stdin = strings.NewReader(input)
	cmd.Dir = r.Dir
	for _, setting := range os.Environ() {
		// The tests may themselves run from a git hook.
		if !strings.HasPrefix(setting, "GIT_") {
			cmd.Env = append(cmd.Env, setting)
		}
	}
	cmd.Env = append(cmd.Env, Env()...)
	out, err := cmd.CombinedOutput()
	return strings.TrimSpace(string(out)), err
}

// Git runs git, and returns what it printed.
func (r Repo) Git(args ...string) string {
	r.t.Helper()
	out, err := r.Try(args...)
	if err != nil {
		r.t.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return out
}

// Write makes or replaces a file.
func (r Repo) Write(path, content string) {
	r.t.Helper()
	file := filepath.Join(r.Dir, path)
	if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil {
		r.t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(content), 0o666); err != nil {
		r.t.Fatal(err)
	}
}

// Commit commits everything in the worktree.
func (r Repo) Commit(message string) {
	r.t.Helper()
	r.Git("add", "-A")
	r.Git("commit", "-q", "--allow-empty", "-m", message)
}

// AddWorktree makes a worktree beside this one, on a new branch of that name.
func (r Repo) AddWorktree(name string) Repo {
	r.t.Helper()
	dir := filepath.Join(filepath.Dir(r.Dir), name)
	r.Git("worktree", "add", "-q", "-b", name, dir)
	return At(r.t, dir)
}
