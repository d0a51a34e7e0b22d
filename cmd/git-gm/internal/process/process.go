// Package process is the one way to run a user's command: an agent, a verify or setup command, or a witness.
// A command and all that it starts are one unit, which ends with the command, at a deadline, or when this program dies.
package process

import (
	"context"
	"io"
	"os"
	"os/exec"
	"runtime"
	"time"
)

// groupGrace is how long a group's processes have to end by themselves once they are asked to.
const groupGrace = 3 * time.Second

// Command is one command to run.
type Command struct {
	// Line is a line for the shell. If Args is set, that program runs in its place, with no shell.
	Line string
	Args []string
	Dir  string
	// Env is its whole environment. When nil it is this program's.
	Env []string
	// Input is the file that it reads, or nil for none.
	Input *os.File
	// Output, when not nil, gets all that it prints, one write at a time. A write that fails is no fault of the command's.
	Output io.Writer
	// Stdout, when not nil, gets its standard output too, apart from its errors.
	Stdout io.Writer
	// Timeout is 0 for none.
	Timeout time.Duration
	// Lease, when set, names a file that stays locked for as long as any of its processes lives, even after this program has died.
	Lease string
	// Foreground runs it as if the user had typed it: it has the terminal and gets its Ctrl-C,
	// and what it leaves running goes on. It holds no Lease.
	Foreground bool
}

// Exit is how a command ended.
type Exit struct {
	// Code is -1 when a signal ended it.
	Code     int
	TimedOut bool
	// Stopped is set when the context ended it.
	Stopped bool
}

// running is a command that has started.
type running interface {
	// wait returns the exit code of its first process.
	wait() int
	// ask tells its processes to end, and returns how long they have for that.
	ask() time.Duration
	// kill ends those that are left, and frees what they held.
	kill()
}

// Run returns once the command has ended, and what it left running too. An error is a command that could not be started.
func Run(ctx context.Context, c Command) (Exit, error) {
	if ctx.Err() != nil {
		return Exit{Code: -1, Stopped: true}, nil
	}
	out, err := openOutput(c)
	if err != nil {
		return Exit{}, err
	}
	defer out.close()
	started, err := c.start(out)
	if err != nil {
		return Exit{}, err
	}
	out.closeWriters()

	var code int
	exited := make(chan struct{})
	quiet := make(chan struct{})
	go func() {
		code = started.wait()
		close(exited)
		out.copying.Wait()
		close(quiet)
	}()
	var deadline <-chan time.Time
	if c.Timeout > 0 {
		deadline = time.After(c.Timeout)
	}
	var exit Exit
	select {
	case <-exited:
	case <-deadline:
		exit.TimedOut = true
	case <-ctx.Done():
		exit.Stopped = true
	}
	grace := started.ask()
	select {
	case <-quiet:
	case <-time.After(grace):
	}
	started.kill()
	<-exited
	exit.Code = code
	return exit, nil
}

func (c Command) start(out *output) (running, error) {
	if !c.Foreground {
		return startGroup(c, out)
	}
	cmd := c.prepare(c.argv(), out)
	return foreground{cmd}, cmd.Start()
}

// argv is the program and its arguments. Git for Windows brings an sh, where it is on the PATH.
func (c Command) argv() []string {
	if len(c.Args) > 0 {
		return c.Args
	}
	if _, err := exec.LookPath("sh"); err != nil && runtime.GOOS == "windows" {
		return []string{"cmd", "/C", c.Line}
	}
	return []string{"sh", "-c", c.Line}
}

// prepare returns a process, not yet started, with the command's folder, environment, input and output.
func (c Command) prepare(argv []string, out *output) *exec.Cmd {
	cmd := exec.Command(argv[0], argv[1:]...) //nolint:noctx // Run ends it
	cmd.Dir = c.Dir
	cmd.Env = c.Env
	cmd.Stdout = out.stdout
	cmd.Stderr = out.stderr
	if c.Input != nil {
		cmd.Stdin = c.Input
	}
	return cmd
}

func exitCode(cmd *exec.Cmd) int {
	_ = cmd.Wait() // the state has all that matters
	return cmd.ProcessState.ExitCode()
}
