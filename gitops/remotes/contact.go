package remotes

import (
	"context"
	"errors"
	"fmt"
	"time"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// Peer is the other end of a fetch or a push.
type Peer struct {
	// Remote is a remote's name, or a URL.
	Remote string
	// Unattended gives up on a remote that is slow or asks for a password.
	Unattended bool
	// Unasked is for a command that does not need the remote: it gives up sooner, and no program may ask the user anything.
	Unasked bool
}

func Contact(r *gitops.Repo, peer Peer, args ...string) ([]byte, error) {
	c := git.Command{Online: true, Args: args}
	if peer.Unattended {
		ctx, cancel := context.WithTimeout(r.Git.Context, unattendedTimeout)
		defer cancel()
		c.Context = ctx
		c.Env = []string{"GIT_TERMINAL_PROMPT=0"}
	}
	if !peer.Unasked {
		return r.Git.Run(c)
	}
	ctx, cancel := context.WithTimeout(r.Git.Context, UnaskedTimeout)
	defer cancel()
	c.Context = ctx
	c.Env = noQuestions
	c.Detached = true
	out, err := r.Git.Run(c)
	if err != nil && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return nil, fmt.Errorf("no answer in %s", UnaskedTimeout)
	}
	return out, err
}

// unattendedTimeout bounds a fetch or a push that nobody asked for by name.
const unattendedTimeout = 30 * time.Second

// UnaskedTimeout bounds a fetch that a command can do without.
const UnaskedTimeout = 10 * time.Second

// noQuestions turns off the prompts of git, ssh and the credential manager. An empty GIT_ASKPASS overrides core.askPass.
var noQuestions = []string{"GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=", "SSH_ASKPASS_REQUIRE=never", "GCM_INTERACTIVE=never"}
