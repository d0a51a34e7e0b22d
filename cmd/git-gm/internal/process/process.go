// Package process runs a shell command with all of its descendants as one unit,
// which ends with the command, at a deadline, or when this program dies.
package process

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// grace is how long processes have to end by themselves once they are asked to.
const grace = 3 * time.Second

// Command is one shell command.
type Command struct {
	Line, Dir string
	Env       []string
	// Input is the file that it reads, or nil.
	Input *os.File
	// Stdout and Stderr are written from different goroutines.
	Stdout, Stderr io.Writer
	// Timeout is 0 for none.
	Timeout time.Duration
	// Lease names a file that stays locked for as long as any of its processes lives, even after this program has died.
	Lease string
}

// Exit is how a command ended.
type Exit struct {
	// Code is -1 when a signal ended it.
	Code     int
	TimedOut bool
	// Stopped is set when the context ended it.
	Stopped bool
}

// Run returns once the command and what it left running have ended.
func Run(ctx context.Context, c Command) (Exit, error) {
	if ctx.Err() != nil {
		return Exit{Code: -1, Stopped: true}, nil
	}
	stdout, errOut := newDrain(c.Stdout)
	stderr, errErr := newDrain(c.Stderr)
	defer stdout.close()
	defer stderr.close()
	if err := errors.Join(errOut, errErr); err != nil {
		return Exit{}, err
	}
	g, err := startGroup(c, stdout.entrance, stderr.entrance)
	if err != nil {
		return Exit{}, err
	}
	_ = stdout.entrance.Close()
	_ = stderr.entrance.Close()

	exited := make(chan struct{})
	quiet := make(chan struct{})
	go func() {
		_ = g.cmd.Wait() // the state has all that matters
		close(exited)
		stdout.copying.Wait()
		stderr.copying.Wait()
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
	g.ask()
	select {
	case <-quiet:
	case <-time.After(grace):
	}
	g.kill()
	<-exited
	exit.Code = g.cmd.ProcessState.ExitCode()
	return exit, nil
}

func (c Command) start(cmd *exec.Cmd, stdout, stderr *os.File) error {
	cmd.Dir = c.Dir
	cmd.Env = c.Env
	cmd.Stdout = stdout
	cmd.Stderr = stderr
	if c.Input != nil {
		cmd.Stdin = c.Input
	}
	return cmd.Start()
}

// drain copies a pipe to a writer. Unlike the pipes of os/exec, it tells when the last process that could write has gone.
type drain struct {
	entrance, exit *os.File
	copying        sync.WaitGroup
}

func newDrain(to io.Writer) (d *drain, err error) {
	d = &drain{}
	d.exit, d.entrance, err = os.Pipe()
	if err == nil {
		d.copying.Go(func() { _, _ = io.Copy(to, d.exit) })
	}
	return d, err
}

func (d *drain) close() {
	_ = d.entrance.Close()
	_ = d.exit.Close()
	d.copying.Wait()
}
