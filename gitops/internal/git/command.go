package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"
)

// Command is one run of git.
type Command struct {
	Args  []string
	Dir   string // another worktree; empty for the Runner's own
	Env   []string
	Stdin []byte
	// Online lets git reach remotes. Without it a partial clone reports a
	// missing object, and never stalls a hook on a download.
	Online bool
	// Context, when not nil, ends git sooner than the Runner's would.
	Context context.Context
	// Warnings, when not nil, gets what git wrote to stderr, even if it succeeded.
	Warnings *string
	// Finishes lets git end its work though this process is killed, so that it leaves no lock file.
	Finishes bool
	// Detached keeps git and what it starts from the terminal, where ssh would ask, and ends them together.
	Detached bool
	// Again, when not nil, replaces Args after a lost race, for a verb that has done a part of its work by then.
	Again []string
}

// Args is the Command that needs nothing but its arguments.
func Args(args ...string) Command { return Command{Args: args} }

// Error is a run of git that failed.
type Error struct {
	Verb     string
	ExitCode int
	Stderr   string

	lock string // the lock file that was in git's way
}

func (e *Error) Error() string {
	if e.lock != "" {
		return fmt.Sprintf("git %s found a lock file in its way; %s", e.Verb, unlockStep(e.lock))
	}
	if e.Stderr == "" {
		return fmt.Sprintf("git %s exited with %d", e.Verb, e.ExitCode)
	}
	return fmt.Sprintf("git %s: %s", e.Verb, e.Stderr)
}

// ExitedWith tells git's "no" from its failures.
func ExitedWith(err error, code int) bool {
	var failed *Error
	return errors.As(err, &failed) && failed.ExitCode == code
}

var gitProgram = sync.OnceValues(func() (string, error) {
	program, err := exec.LookPath("git")
	if errors.Is(err, exec.ErrDot) {
		return "", errors.New("the PATH leads to a git in the current folder, which git gm will not run: take relative folders out of the PATH")
	}
	if err != nil {
		return "", errors.New("git is not on the PATH: install git 2.39 or later")
	}
	return program, nil
})

// Prepare returns the process, not yet started, for a caller that streams its input or output.
func (r *Runner) Prepare(c Command) (*exec.Cmd, error) {
	if cause := r.halted.Load(); cause != nil {
		return nil, *cause
	}
	program, err := gitProgram()
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(cmp.Or(c.Context, r.Context), program, c.Args...)
	if c.Context != nil {
		cmd.WaitDelay = time.Second // for an ssh that outlives git
	}
	if c.Finishes {
		cmd.Cancel = nil
		shield(cmd)
	}
	if c.Detached {
		detach(cmd)
	}
	cmd.Dir = c.Dir
	// Without optional locks, reading never rewrites an index under an agent's feet.
	cmd.Env = append(slices.Clone(r.Env), "GIT_OPTIONAL_LOCKS=0", "LC_MESSAGES=C", "LANGUAGE=en")
	if r.GitDir != "" && (c.Dir == "" || c.Dir == r.Root) {
		cmd.Dir = r.Root
		cmd.Env = append(cmd.Env, r.OwnEnv...)
		if r.Root == "" {
			cmd.Dir = r.GitDir
			cmd.Env = append(cmd.Env, "GIT_DIR="+r.GitDir)
		}
	}
	if !c.Online {
		cmd.Env = append(cmd.Env, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none")
	}
	cmd.Env = append(cmd.Env, c.Env...)
	return cmd, nil
}

func (r *Runner) runOnce(c Command) ([]byte, error) {
	cmd, err := r.Prepare(c)
	if err != nil {
		return nil, err
	}
	var stdout, stderr bytes.Buffer
	cmd.Stdout = &stdout
	cmd.Stderr = &stderr
	if c.Stdin != nil {
		cmd.Stdin = bytes.NewReader(c.Stdin)
	}
	started := time.Now()
	err = cmd.Run()
	if c.Warnings != nil {
		*c.Warnings = stderr.String()
	}
	// The other arguments may hold a remote's password.
	r.log().Debug("ran", "verb", verbOf(c.Args), "dir", cmd.Dir, "exit", cmd.ProcessState.ExitCode(), "took", time.Since(started))
	var exit *exec.ExitError
	switch {
	case err != nil && r.Context.Err() != nil:
		err = r.Context.Err()
	case errors.As(err, &exit):
		cause := strings.TrimPrefix(strings.TrimSpace(stderr.String()), "fatal: ")
		err = &Error{Verb: verbOf(c.Args), ExitCode: exit.ExitCode(), Stderr: cause, lock: r.lockNamedIn(cause, cmd.Dir)}
	}
	return stdout.Bytes(), err
}

// Output is Run for a verb that prints one value. It leaves out the last line break.
func (r *Runner) Output(c Command) (string, error) {
	out, err := r.Run(c)
	return strings.TrimSuffix(string(out), "\n"), err
}

func verbOf(args []string) string {
	for i, arg := range args {
		if !strings.HasPrefix(arg, "-") && (i == 0 || args[i-1] != "-c") {
			return arg
		}
	}
	return args[0]
}
