package workflow

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"gitgm/cmd/git-gm/internal/process"
	"gitgm/gates"
)

// observe runs a command with no input, and returns its exit code: -1 if a signal ended it.
func observe(cmd *exec.Cmd, output io.Writer) (int, error) {
	cmd.Stdout = output
	cmd.Stderr = output
	// A server that the command leaves running holds the output open.
	cmd.WaitDelay = time.Second
	err := cmd.Run()
	var exit *exec.ExitError
	if err != nil && !errors.As(err, &exit) && !errors.Is(err, exec.ErrWaitDelay) {
		return 0, err
	}
	return cmd.ProcessState.ExitCode(), nil
}

// runBounded runs a command line in a folder, and ends it with all that it started once the settings' time is up.
func runBounded(ctx context.Context, project *gates.Project, line string, in *VerifyFolder, output io.Writer) (process.Exit, error) {
	state := project.Repo().Store.StateDir()
	if err := os.MkdirAll(state, 0o777); err != nil {
		return process.Exit{}, err
	}
	both := &sharedWriter{to: cmp.Or(output, io.Discard)}
	exit, err := process.Run(ctx, process.Command{
		Line: line, Dir: in.Dir, Env: in.Env(), Stdout: both, Stderr: both,
		Timeout: time.Duration(project.Config().VerifyTimeout), Lease: filepath.Join(state, "verify-"+rand.Text()+".lease"),
	})
	return exit, cmp.Or(err, ctx.Err())
}

// sharedWriter takes writes from two goroutines. A reader that has gone is no fault of the command's.
type sharedWriter struct {
	mu sync.Mutex
	to io.Writer
}

func (w *sharedWriter) Write(data []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	_, _ = w.to.Write(data)
	return len(data), nil
}
