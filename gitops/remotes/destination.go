// Package remotes says where a branch is pushed, and fetches and pushes it.
package remotes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
	"gitgm/gitops/store"
)

// askTimeout bounds a question to a remote, which an agent's stop may be waiting for.
const askTimeout = 5 * time.Second

// Destination is where a lane is pushed: always to a branch of its own name, whatever its upstream is.
type Destination struct {
	// Remote is a name or a URL. It is empty when there is none, or when the user has yet to pick one of Choices.
	Remote  string
	Choices []string
	// Branch is empty when the lane's last commit is on no branch of its own.
	Branch string
	// ID is what the remote's branch was last seen to hold, if anything.
	ID gitops.OID
	// Tracked is false when a push leaves no trace in this clone, as in a single-branch one.
	Tracked     bool
	HasUpstream bool
}

// RemoteName is the remote as it may be shown: a URL comes without its user and password.
func (d Destination) RemoteName() string {
	address, err := url.Parse(d.Remote)
	if err != nil || address.User == nil {
		return d.Remote
	}
	address.User = nil
	return address.String()
}

// DestinationOf works out where a lane is pushed, without the network.
func DestinationOf(r *gitops.Repo, lane *gitops.Lane) (Destination, error) {
	config := r.Config()
	refs, errRefs := r.Refs()
	var d Destination
	// A bisection keeps the branch's name, though HEAD has left it.
	if ref, ok := refs.Find(gitops.LocalPrefix + lane.Branch); ok && ref.ID == lane.Head {
		d.Branch = lane.Branch
	}
	d.Remote = config.PushRemote(d.Branch)
	if d.Remote == "" {
		d.Choices = config.Remotes()
	}
	if d.Remote != "" && d.Branch != "" {
		d.HasUpstream = config.Get(gitops.BranchKey(d.Branch, "merge")) != ""
		tracking := trackingRef(config, d.Remote, d.Branch)
		ref, _ := refs.Find(tracking)
		d.ID, d.Tracked = ref.ID, tracking != ""
		if !d.Tracked {
			lastSeen(r, d).Load(&d.ID)
		}
	}
	return d, errRefs
}

func remoteURL(c gitops.Config, remote string) string {
	return cmp.Or(c.Get("remote."+remote+".url"), remote)
}

// trackingRef is the ref that a fetch or a push of a remote's branch updates, or "".
func trackingRef(c gitops.Config, remote, branch string) string {
	for _, refspec := range c.Values["remote."+remote+".fetch"] {
		source, target, _ := strings.Cut(strings.TrimPrefix(refspec, "+"), ":")
		before, after, isPattern := strings.Cut(source, "*")
		rest, starts := strings.CutPrefix(gitops.LocalPrefix+branch, before)
		middle, ends := strings.CutSuffix(rest, after)
		if starts && ends && (isPattern || middle == "") && strings.HasPrefix(target, gitops.RemotePrefix) {
			return strings.Replace(target, "*", middle, 1)
		}
	}
	return ""
}

// SingleBranchRemote names the remote if this clone fetches only named branches from it, as one made with --depth does.
func SingleBranchRemote(r *gitops.Repo) string {
	config := r.Config()
	remotes := config.Remotes()
	if len(remotes) == 0 {
		return ""
	}
	refspecs := config.Values["remote."+remotes[0]+".fetch"]
	if len(refspecs) == 0 || slices.ContainsFunc(refspecs, func(refspec string) bool { return strings.Contains(refspec, "*") }) {
		return ""
	}
	return remotes[0]
}

// lastSeen stands in for the tracking ref that an untracked destination lacks. Only the remote
// could tell it again, so it lies with the state, where deleting the cache does not reach it.
func lastSeen(r *gitops.Repo, d Destination) store.StateEntry {
	config := r.Config()
	return r.Store.State("pushed", remoteURL(config, d.Remote), d.Branch)
}

// ListRemote runs "git ls-remote". It waits neither for long nor for a password.
func ListRemote(r *gitops.Repo, args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(r.Git.Context, askTimeout)
	defer cancel()
	return r.Git.Run(git.Command{Context: ctx, Online: true, Env: []string{"GIT_TERMINAL_PROMPT=0"}, Args: append([]string{"ls-remote"}, args...)})
}

// Ask returns what an untracked destination holds now, and remembers it for Unpushed.
func Ask(r *gitops.Repo, d Destination) (gitops.OID, error) {
	out, err := ListRemote(r, "--", d.Remote, gitops.LocalPrefix+d.Branch)
	if err != nil {
		return "", fmt.Errorf("%s did not answer: %w", d.Remote, err)
	}
	var id gitops.OID
	for _, line := range git.Records(out, "\n") {
		if found, ok := strings.CutSuffix(line, "\t"+gitops.LocalPrefix+d.Branch); ok {
			id = gitops.OID(found)
		}
	}
	lastSeen(r, d).Store(id)
	return id, nil
}

// ErrOvertaken is a push that was refused for commits that this clone has not fetched.
var ErrOvertaken = errors.New("the remote has commits on this branch that are not here")

// PushBranch pushes head to a destination, and nothing else: no later commit, no tag and no submodule. It never forces.
// Env holds extra KEY=value settings for git and its hooks.
func PushBranch(r *gitops.Repo, d Destination, head gitops.OID, env []string) error {
	// Nobody could check out a commit whose submodule's commit stayed here.
	submodules := "check"
	if config := r.Config(); slices.Contains([]string{"no", "false"}, config.Get("push.recursesubmodules")) {
		submodules = "no"
	}
	var warnings string
	hookOutput, err := r.Git.Run(git.Command{Online: true, Env: env, Warnings: &warnings, Args: []string{
		"-c", "advice.pushUpdateRejected=false", "push", "--quiet", "--no-follow-tags", "--recurse-submodules=" + submodules,
		"--", d.Remote, string(head) + ":" + gitops.LocalPrefix + d.Branch}})
	if err != nil && strings.Contains(err.Error(), "(fetch first)") {
		return ErrOvertaken
	}
	// Git passes a pre-push hook's output on as its own, and that is where a test runner says what failed.
	if said := strings.TrimSpace(string(hookOutput)); err != nil && said != "" {
		return fmt.Errorf("%w\n%s", err, said)
	}
	if err != nil {
		return err
	}
	// The upstream is only a convenience.
	if !d.HasUpstream && r.SetConfig(gitops.BranchKey(d.Branch, "remote"), d.Remote) == nil {
		_ = r.SetConfig(gitops.BranchKey(d.Branch, "merge"), gitops.LocalPrefix+d.Branch)
	}
	if !d.Tracked {
		lastSeen(r, d).Store(head)
	}
	// A push that arrived is a success to git, even if this clone has no record of it.
	if d.Tracked && strings.Contains(warnings, "error: ") {
		return notePush(r, d, head)
	}
	return nil
}

// notePush moves the tracking ref, as git does after a push.
func notePush(r *gitops.Repo, d Destination, head gitops.OID) error {
	config := r.Config()
	if err := r.Git.Write(git.Args("update-ref", "-m", "update by push", trackingRef(config, d.Remote, d.Branch), string(head))); err != nil {
		return fmt.Errorf("%s has the commits, but this clone cannot note that: %w", d.Remote, err)
	}
	return nil
}

// Divergence says how a lane stands to what its destination holds.
type Divergence int

// The ways in which they can stand.
const (
	FastForward Divergence = iota // a plain push will do
	Rewritten                     // the remote has only what the branch held before a rebase or an amend
	Overtaken                     // the remote has commits that the branch never held
)

// DivergenceOf compares a lane with its destination.
func DivergenceOf(r *gitops.Repo, lane *gitops.Lane, d Destination) Divergence {
	if d.ID == "" {
		return FastForward
	}
	// An error means that this clone lacks the remote's commit.
	if ahead, err := r.IsAncestor(d.ID, lane.Head); err != nil {
		return Overtaken
	} else if ahead {
		return FastForward
	}
	var held []gitops.OID
	for _, entry := range r.Reflog(gitops.LocalPrefix + d.Branch) {
		held = append(held, entry.ID)
	}
	if unseen, err := r.Commits([]gitops.OID{d.ID}, held); err == nil && len(unseen) == 0 {
		return Rewritten
	}
	return Overtaken
}

// Unreferenced lists the commits up to head that no branch, remote branch or tag holds.
func Unreferenced(r *gitops.Repo, head gitops.OID) ([]gitops.Commit, error) {
	return r.RevList([]gitops.OID{head}, "--ignore-missing", "--not", "--branches", "--remotes", "--tags")
}
