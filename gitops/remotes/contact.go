// Package remotes says where a branch is pushed, fetches and pushes it, and tells which commits no remote has.
package remotes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

const (
	// unattendedTimeout bounds a fetch or a push that nobody asked for by name.
	unattendedTimeout = 30 * time.Second
	// UnaskedTimeout bounds a fetch that a command can do without.
	UnaskedTimeout = 10 * time.Second
	// questionTimeout bounds a question to a remote, which an agent's stop may be waiting for.
	questionTimeout = 5 * time.Second
)

// noPrompts turns off the prompts of git, ssh and the credential manager. An empty GIT_ASKPASS overrides core.askPass.
var noPrompts = []string{"GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=", "SSH_ASKPASS_REQUIRE=never", "GCM_INTERACTIVE=never"}

// Peer is the other end of a fetch or a push, and how long to wait for it.
type Peer struct {
	// Remote is a remote's name, or a URL.
	Remote string
	// Unattended gives up on a remote that is slow or asks for a password.
	Unattended bool
	// Unasked is for a command that does not need the remote: it gives up sooner, and no program may ask the user anything.
	Unasked bool

	timeout time.Duration // in place of unattendedTimeout
}

// briefly is the peer for a question that waits neither for long nor for a password.
func briefly(remote string) Peer {
	return Peer{Remote: remote, Unattended: true, timeout: questionTimeout}
}

// Contact runs a command of git that talks to a peer. It is for the packages of gitops.
func Contact(r *gitops.Repo, peer Peer, c git.Command) ([]byte, error) {
	c.Online = true
	var timeout time.Duration
	switch {
	case peer.Unasked:
		timeout = UnaskedTimeout
		c.Env = noPrompts
		c.Detached = true
	case peer.Unattended:
		timeout = cmp.Or(peer.timeout, unattendedTimeout)
		c.Env = []string{"GIT_TERMINAL_PROMPT=0"}
	default:
		return r.Git.Run(c)
	}
	ctx, cancel := context.WithTimeout(r.Git.Context, timeout)
	defer cancel()
	c.Context = ctx
	out, err := r.Git.Run(c)
	if err != nil && peer.Unasked && errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return nil, fmt.Errorf("no answer in %s", timeout)
	}
	return out, err
}
