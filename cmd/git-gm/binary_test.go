package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"testing"

	"gitgm/gates"
	"gitgm/gitops/gittest"
)

// gm runs the built binary in a repository and returns its output. A refusal is no failure.
func gm(t testing.TB, repo gittest.Repo, args ...string) []byte {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command("git-gm", args...)
	cmd.Dir = repo.Dir
	cmd.Env = append(os.Environ(), gittest.Env()...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if exit := (*exec.ExitError)(nil); err != nil && (!errors.As(err, &exit) || exit.ExitCode() != 1) {
		t.Fatalf("git gm %v: %v\n%s", args, err, &stderr)
	}
	return out
}

// findingsOf runs a command that reports findings.
func findingsOf(t testing.TB, repo gittest.Repo, args ...string) []gates.Finding {
	t.Helper()
	var result gates.Result
	if err := json.Unmarshal(gm(t, repo, append(args, "--format", "json")...), &result); err != nil {
		t.Fatal(err)
	}
	return result.Findings
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
