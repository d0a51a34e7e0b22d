package process

import (
	"os/exec"
	"time"
)

// foreground is one process in this program's own group. Its descendants are left alone.
type foreground struct{ cmd *exec.Cmd }

func (f foreground) wait() int { return exitCode(f.cmd) }

// ask waits only a moment for the last output: a server that the command leaves running holds that open.
func (f foreground) ask() time.Duration {
	_ = f.cmd.Process.Kill() // it fails if the command has ended by itself
	return time.Second
}

func (foreground) kill() {}
