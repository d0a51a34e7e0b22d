//go:build unix

package process

import (
	"context"
	"os"
	"os/exec"
	"syscall"

	"gitgm/gitops/store"
)

// watchdog runs the command in "$1" beside a shell that ends the whole group when descriptor 4 closes, as it does when
// this program dies in any way. So no process id is ever stored, and none can be mistaken for a later process.
const watchdog = `trap '' TERM
(read -r _ <&4; kill -TERM 0; sleep 1; kill -KILL 0) >/dev/null 2>&1 &
trap - TERM
exec sh -c "$1" 4<&-`

// group is a session of its own, so a command can neither read the terminal nor get its Ctrl-C.
type group struct {
	cmd      *exec.Cmd
	lifeline *os.File
	lease    string
}

func startGroup(c Command, stdout, stderr *os.File) (*group, error) {
	lease, err := store.LockFile(c.Lease).Inheritable()
	if err != nil {
		return nil, err
	}
	// The processes that inherit the file hold the lock from then on.
	defer lease.Close()
	watched, lifeline, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer watched.Close()
	cmd := Shell(context.Background(), watchdog)
	cmd.Args = append(cmd.Args, "sh", c.Line)
	cmd.ExtraFiles = []*os.File{lease, watched}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := c.start(cmd, stdout, stderr); err != nil {
		_ = lifeline.Close()
		_ = os.Remove(c.Lease)
		return nil, err
	}
	return &group{cmd, lifeline, c.Lease}, nil
}

// ask can name the group even after its leader has gone, since the watchdog is still in it.
func (g *group) ask() { _ = syscall.Kill(-g.cmd.Process.Pid, syscall.SIGTERM) }

func (g *group) kill() {
	_ = syscall.Kill(-g.cmd.Process.Pid, syscall.SIGKILL)
	_ = g.lifeline.Close()
	_ = os.Remove(g.lease)
}
