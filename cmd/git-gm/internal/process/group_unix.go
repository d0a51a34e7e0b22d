//go:build unix

package process

import (
	"os"
	"os/exec"
	"syscall"
	"time"

	"gitgm/gitops/store"
)

// watchdog runs the command in its arguments beside a shell that ends the whole group when descriptor 4 closes, as it does when
// this program dies in any way. So no process id is ever stored, and none can be mistaken for a later process.
const watchdog = `trap '' TERM
(read -r _ <&4; kill -TERM 0; sleep 1; kill -KILL 0) >/dev/null 2>&1 &
trap - TERM
exec "$@" 4<&-`

// group is a session of its own, so a command can neither read the terminal nor get its Ctrl-C.
type group struct {
	cmd      *exec.Cmd
	lifeline *os.File
	lease    string
}

func startGroup(c Command, out *output) (*group, error) {
	watched, lifeline, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer watched.Close()
	g := &group{lifeline: lifeline, lease: c.Lease}
	var lease *os.File
	if c.Lease != "" {
		lease, err = store.LockFile(c.Lease).Inheritable()
		if err != nil {
			_ = lifeline.Close() // nothing was written to it
			return nil, err
		}
		// The processes that inherit the file hold the lock from then on.
		defer lease.Close()
	}
	g.cmd = c.prepare(append([]string{"sh", "-c", watchdog, "sh"}, c.argv()...), out)
	g.cmd.ExtraFiles = []*os.File{lease, watched}
	g.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := g.cmd.Start(); err != nil {
		g.release()
		return nil, err
	}
	return g, nil
}

func (g *group) wait() int { return exitCode(g.cmd) }

func (g *group) ask() time.Duration {
	g.signal(syscall.SIGTERM)
	return groupGrace
}

func (g *group) kill() {
	g.signal(syscall.SIGKILL)
	g.release()
}

// signal can name the group even after its leader has gone, since the watchdog is still in it.
func (g *group) signal(signal syscall.Signal) {
	_ = syscall.Kill(-g.cmd.Process.Pid, signal) // it fails if all have ended
}

func (g *group) release() {
	_ = g.lifeline.Close() // nothing was written to it
	removeLease(g.lease)
}
