//go:build unix

package git

import (
	"os"
	"os/exec"
	"syscall"
)

// shield keeps a signal to this process's group from reaching a child.
func shield(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} }

// detach gives a child a session with no terminal. SIGTERM lets git remove its lock files.
func detach(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
}

// HasTerminal reports whether git could ask the user something, such as a password.
func HasTerminal() bool {
	terminal, err := os.Open("/dev/tty")
	if err == nil {
		_ = terminal.Close()
	}
	return err == nil
}
