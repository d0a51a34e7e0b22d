package workflow

import (
	"context"
	"errors"
	"io"
	"os/exec"
	"runtime"
	"time"
)

// Shell is a command line as the user's shell would run it. Git for Windows brings an sh, where it is on the PATH.
func Shell(ctx context.Context, line string) *exec.Cmd {
	if _, err := exec.LookPath("sh"); err != nil && runtime.GOOS == "windows" {
		return exec.CommandContext(ctx, "cmd", "/C", line)
	}
	return exec.CommandContext(ctx, "sh", "-c", line)
}

// observe runs a command with no input, and returns its exit code: -1 if a signal ended it.
func observe(cmd *exec.Cmd, output io.Writer) (int, error) {
	cmd.Stdout, cmd.Stderr = output, output
	// A server that the command leaves running holds the output open.
	cmd.WaitDelay = time.Second
	err := cmd.Run()
	var exit *exec.ExitError
	if err != nil && !errors.As(err, &exit) && !errors.Is(err, exec.ErrWaitDelay) {
		return 0, err
	}
	return cmd.ProcessState.ExitCode(), nil
}
