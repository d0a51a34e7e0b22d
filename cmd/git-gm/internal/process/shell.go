package process

import (
	"context"
	"os/exec"
	"runtime"
)

// Shell is a command line as the user's shell would run it. Git for Windows brings an sh, where it is on the PATH.
func Shell(ctx context.Context, line string) *exec.Cmd {
	if _, err := exec.LookPath("sh"); err != nil && runtime.GOOS == "windows" {
		return exec.CommandContext(ctx, "cmd", "/C", line)
	}
	return exec.CommandContext(ctx, "sh", "-c", line)
}
