package gitops

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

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
	ID OID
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

// Destination works out where a lane is pushed, without the network.
func (r *Repo) Destination(lane *Lane) (Destination, error) {
	config, errConfig := r.Config()
	refs, errRefs := r.Refs()
	var d Destination
	// A bisection keeps the branch's name, though HEAD has left it.
	if ref, ok := findRef(refs, localPrefix+lane.Branch); ok && ref.ID == lane.Head {
		d.Branch = lane.Branch
	}
	d.Remote = config.PushRemote(d.Branch)
	if d.Remote == "" {
		d.Choices = config.Remotes()
	}
	if d.Remote != "" && d.Branch != "" {
		d.HasUpstream = config.Get(branchKey(d.Branch, "merge")) != ""
		tracking := config.trackingRef(d.Remote, d.Branch)
		ref, _ := findRef(refs, tracking)
		d.ID, d.Tracked = ref.ID, tracking != ""
		if !d.Tracked {
			r.lastSeen(d).Load(&d.ID)
		}
	}
	return d, errors.Join(errConfig, errRefs)
}

// PushRemote is the remote that is known to be a branch's own, or "". An upstream of another name
// says only where the branch came from, which in a fork is somebody else's repository.
func (c Config) PushRemote(branch string) string {
	chosen := cmp.Or(c.Get(branchKey(branch, "pushremote")), c.Get("remote.pushdefault"))
	upstream := c.Get(branchKey(branch, "remote"))
	if chosen == "" && c.Get(branchKey(branch, "merge")) == localPrefix+branch && c.IsRemote(upstream) {
		chosen = upstream
	}
	if chosen == "" && len(c.remotes) == 1 {
		chosen = c.remotes[0]
	}
	chosen = cmp.Or(chosen, "origin")
	if !c.IsRemote(chosen) {
		return ""
	}
	return chosen
}

// IsRemote reports whether a name is that of a remote. It accepts a URL too, which is what "gh pr checkout" writes for a fork.
func (c Config) IsRemote(name string) bool {
	return slices.Contains(c.remotes, name) || strings.ContainsAny(name, `/\:`)
}

func (c Config) remoteURL(remote string) string {
	return cmp.Or(c.Get("remote."+remote+".url"), remote)
}

// trackingRef is the ref that a fetch or a push of a remote's branch updates, or "".
func (c Config) trackingRef(remote, branch string) string {
	for _, refspec := range c.values["remote."+remote+".fetch"] {
		source, target, _ := strings.Cut(strings.TrimPrefix(refspec, "+"), ":")
		before, after, isPattern := strings.Cut(source, "*")
		rest, starts := strings.CutPrefix(localPrefix+branch, before)
		middle, ends := strings.CutSuffix(rest, after)
		if starts && ends && (isPattern || middle == "") && strings.HasPrefix(target, remotePrefix) {
			return strings.Replace(target, "*", middle, 1)
		}
	}
	return ""
}

// SingleBranchRemote names the remote if this clone fetches only named branches from it, as one made with --depth does.
func (r *Repo) SingleBranchRemote() string {
	config, _ := r.Config()
	remotes := config.Remotes()
	if len(remotes) == 0 {
		return ""
	}
	refspecs := config.values["remote."+remotes[0]+".fetch"]
	if len(refspecs) == 0 || slices.ContainsFunc(refspecs, func(refspec string) bool { return strings.Contains(refspec, "*") }) {
		return ""
	}
	return remotes[0]
}

// lastSeen stands in for the tracking ref that an untracked destination lacks. Only the remote
// could tell it again, so it lies with the state, where deleting the cache does not reach it.
func (r *Repo) lastSeen(d Destination) store.CacheEntry {
	config, _ := r.Config()
	return store.EntryIn(filepath.Join(r.Store.StateDir(), "pushed"), config.remoteURL(d.Remote), d.Branch)
}

// listRemote runs "git ls-remote". It waits neither for long nor for a password.
func (r *Repo) listRemote(args ...string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(r.Git.Context, askTimeout)
	defer cancel()
	return r.Git.Run(git.Command{Context: ctx, Online: true, Env: []string{"GIT_TERMINAL_PROMPT=0"}, Args: append([]string{"ls-remote"}, args...)})
}

// AskRemote returns what an untracked destination holds now, and remembers it for Unpushed.
func (r *Repo) AskRemote(d Destination) (OID, error) {
	out, err := r.listRemote("--", d.Remote, localPrefix+d.Branch)
	if err != nil {
		return "", fmt.Errorf("%s did not answer: %w", d.Remote, err)
	}
	var id OID
	for _, line := range git.Records(out, "\n") {
		if found, ok := strings.CutSuffix(line, "\t"+localPrefix+d.Branch); ok {
			id = OID(found)
		}
	}
	r.lastSeen(d).Store(id)
	return id, nil
}

// ErrOvertaken is a push that was refused for commits that this clone has not fetched.
var ErrOvertaken = errors.New("the remote has commits on this branch that are not here")

// PushBranch pushes head to a destination, and nothing else: no later commit, no tag and no submodule. It never forces.
// Env holds extra KEY=value settings for git and its hooks.
func (r *Repo) PushBranch(d Destination, head OID, env []string) error {
	// Nobody could check out a commit whose submodule's commit stayed here.
	submodules := "check"
	if config, _ := r.Config(); slices.Contains([]string{"no", "false"}, config.Get("push.recursesubmodules")) {
		submodules = "no"
	}
	var warnings string
	hookOutput, err := r.Git.Run(git.Command{Online: true, Env: env, Warnings: &warnings, Args: []string{
		"-c", "advice.pushUpdateRejected=false", "push", "--quiet", "--no-follow-tags", "--recurse-submodules=" + submodules,
		"--", d.Remote, string(head) + ":" + localPrefix + d.Branch}})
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
	if !d.HasUpstream && r.SetConfig(branchKey(d.Branch, "remote"), d.Remote) == nil {
		_ = r.SetConfig(branchKey(d.Branch, "merge"), localPrefix+d.Branch)
	}
	if !d.Tracked {
		r.lastSeen(d).Store(head)
	}
	// A push that arrived is a success to git, even if this clone has no record of it.
	if d.Tracked && strings.Contains(warnings, "error: ") {
		return r.notePush(d, head)
	}
	return nil
}

// notePush moves the tracking ref, as git does after a push.
func (r *Repo) notePush(d Destination, head OID) error {
	config, _ := r.Config()
	if err := r.Git.Write("update-ref", "-m", "update by push", config.trackingRef(d.Remote, d.Branch), string(head)); err != nil {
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

// Divergence compares a lane with its destination.
func (r *Repo) Divergence(lane *Lane, d Destination) Divergence {
	if d.ID == "" {
		return FastForward
	}
	// An error means that this clone lacks the remote's commit.
	if ahead, err := r.IsAncestor(d.ID, lane.Head); err != nil {
		return Overtaken
	} else if ahead {
		return FastForward
	}
	var held []OID
	for _, entry := range r.reflog(localPrefix + d.Branch) {
		held = append(held, entry.id)
	}
	if unseen, err := r.Commits([]OID{d.ID}, held); err == nil && len(unseen) == 0 {
		return Rewritten
	}
	return Overtaken
}

// Unreferenced lists the commits up to head that no branch, remote branch or tag holds.
func (r *Repo) Unreferenced(head OID) ([]Commit, error) {
	return r.revList([]OID{head}, "--ignore-missing", "--not", "--branches", "--remotes", "--tags")
}
