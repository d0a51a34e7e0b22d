//go:build unix

package gitops

import (
	"os"
	"os/exec"
	"syscall"
)

// shield keeps a signal to this process's group from reaching a child.
func shield(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

func hasTerminal() bool {
	terminal, err := os.Open("/dev/tty")
	if err == nil {
		_ = terminal.Close()
	}
	return err == nil
}
