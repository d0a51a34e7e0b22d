package gitops

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"gitgm/gitops/internal/git"
)

// unattendedPatience bounds a fetch or a push that nobody asked for by name.
const unattendedPatience = 30 * time.Second

// UnaskedTimeout bounds a fetch that a command can do without.
const UnaskedTimeout = 10 * time.Second

// Peer is the other end of a fetch or a push.
type Peer struct {
	// Remote is a remote's name, or a URL.
	Remote string
	// Unattended gives up on a remote that is slow or asks for a password.
	Unattended bool
	// Unasked is for a command that does not need the remote: it gives up sooner, and no program may ask the user anything.
	Unasked bool
}

// noQuestions turns off the prompts of git, ssh and the credential manager. An empty GIT_ASKPASS overrides core.askPass.
var noQuestions = []string{"GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=", "SSH_ASKPASS_REQUIRE=never", "GCM_INTERACTIVE=never"}

func (r *Repo) contact(peer Peer, args ...string) ([]byte, error) {
	c := git.Command{Online: true, Args: args}
	if peer.Unattended {
		ctx, cancel := context.WithTimeout(r.Git.Context, unattendedPatience)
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

// sideRef holds what a remote's notes were when last seen. It is not under refs/notes, which some people push whole.
func (n Notes) sideRef(remote string) string {
	if config, _ := n.repo.Config(); !slices.Contains(config.Remotes(), remote) {
		remote = fmt.Sprintf("url-%.6x", sha256.Sum256([]byte(remote)))
	}
	return "refs/gm/remotes/" + remote + "/notes-" + n.name
}

// Published returns what a remote's notes were when this clone last saw them, or "".
func (n Notes) Published(remote string) (OID, error) { return n.repo.seenRef(n.sideRef(remote)) }

// fetch takes all content even in a partial clone, and lets no configured refspec overwrite the notes.
func (n Notes) fetch(peer Peer, refspec string) error {
	_, err := n.repo.contact(peer, "fetch", "--quiet", "--refmap=", "--no-filter", "--no-tags", "--no-prune", "--no-write-fetch-head",
		"--no-auto-maintenance", "--no-recurse-submodules", "--", peer.Remote, refspec)
	return err
}

// Fetch brings a remote's notes to a side ref, and returns their commit, or "" if it has none.
// The caller keeps other fetches and pushes of the notes out.
func (n Notes) Fetch(peer Peer) (OID, error) {
	side := n.sideRef(peer.Remote)
	n.repo.clearAbandonedLock(side)
	err := n.fetch(peer, "+"+n.Ref()+":"+side)
	if err != nil && strings.Contains(err.Error(), "couldn't find remote ref") {
		err = n.repo.Git.Write("update-ref", "-d", side)
		return "", err
	} else if err != nil {
		return "", err
	}
	return n.repo.readRef(side)
}

// Peek is Fetch that changes no ref.
func (n Notes) Peek(peer Peer) (OID, error) {
	out, err := n.repo.contact(peer, "ls-remote", "--", peer.Remote, n.Ref())
	for _, line := range git.Records(out, "\n") {
		if id, ok := strings.CutSuffix(line, "\t"+n.Ref()); ok {
			return OID(id), n.fetch(peer, n.Ref())
		}
	}
	return "", err
}

// Push publishes a commit of the notes. It never forces. The pre-push hook is for code, and is not run.
func (n Notes) Push(peer Peer, head OID) error {
	args := []string{"push", "--quiet", "--no-verify", "--no-follow-tags", "--recurse-submodules=no", "--", peer.Remote, string(head) + ":" + n.Ref()}
	if config, _ := n.repo.Config(); config.Bool("remote." + peer.Remote + ".mirror") {
		args = append([]string{"-c", "remote." + peer.Remote + ".mirror=false"}, args...)
	}
	if _, err := n.repo.contact(peer, args...); err != nil {
		return err
	}
	return n.repo.Git.Write("update-ref", n.sideRef(peer.Remote), string(head))
}

// Merge joins a remote's commit of the notes to the ref by union, and in the same step adds the lines that
// decide returns, as Append does. It returns the new head, a push of which sends no line that the filter refuses.
func (n Notes) Merge(theirs OID, filter LineFilter, decide func(ours OID) ([][]byte, error)) (OID, error) {
	return n.update(func(ours OID) (OID, error) {
		added, err := decide(ours)
		if err != nil {
			return "", err
		}
		head, err := n.merged(ours, theirs, added)
		if err != nil {
			return "", err
		}
		return n.filtered(head, theirs, filter)
	})
}

// merged returns a commit with the notes of both, and one more of the added lines.
func (n Notes) merged(ours, theirs OID, added [][]byte) (OID, error) {
	parents, err := n.repo.Independent(ours, theirs)
	if err != nil {
		return "", err
	}
	if len(parents) == 0 {
		parents = []OID{""}
	}
	if len(parents) == 1 && len(added) == 0 {
		return parents[0], nil
	}
	var changes []Change
	batch := n.repo.Objects.newBatch()
	if len(parents) == 2 {
		changes, err = n.union(batch, ours, theirs)
		if err != nil {
			return "", err
		}
	}
	return n.commit(batch, changes, added, parents...)
}

// union returns the changes that give ours every line of theirs.
func (n Notes) union(batch *objectBatch, ours, theirs OID) ([]Change, error) {
	differences, err := n.changes(ours, theirs)
	// The two may keep one object's note under different folders.
	object := func(path string) string { return strings.ReplaceAll(path, "/", "") }
	held := map[string]File{}
	for _, change := range differences {
		if change.Old.IsFile() {
			held[object(change.Path)] = File{change.Path, change.Old}
		}
	}
	var changes []Change
	for _, change := range differences {
		own, both := held[object(change.Path)]
		switch {
		// A file with a folder's name would push that folder's notes out.
		case !change.New.IsFile(), len(path.Base(change.Path)) <= 2, own.ID == change.New.ID:
		case both:
			joined, err := n.joinNotes(batch, own.ID, change.New.ID)
			if err != nil {
				return nil, err
			}
			changes = append(changes, Change{Path: own.Path, New: Blob{joined, ModeFile}})
		default:
			changes = append(changes, Change{Path: change.Path, New: change.New})
		}
	}
	return changes, err
}

// joinNotes keeps our note as it is, and adds the lines that only theirs has.
func (n Notes) joinNotes(batch *objectBatch, ours, theirs OID) (OID, error) {
	text, err := n.repo.Objects.ReadBlob(ours)
	if err != nil {
		return "", err
	}
	more, err := n.linesOf(theirs)
	if err != nil {
		return "", err
	}
	text = append(slices.Clone(bytes.TrimSuffix(text, []byte("\n"))), '\n')
	has := setOf(strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n"))
	for _, line := range more {
		if !has[string(line)] {
			text = append(append(text, line...), '\n')
		}
	}
	return batch.add("blob", text)
}

// Independent drops the commits that are empty, repeated, or in the history of another, and keeps the order.
func (r *Repo) Independent(commits ...OID) ([]OID, error) {
	var distinct []OID
	args := []string{"merge-base", "--independent"}
	for _, id := range commits {
		if id != "" && !slices.Contains(distinct, id) {
			distinct = append(distinct, id)
			args = append(args, string(id))
		}
	}
	if len(distinct) < 2 {
		return distinct, nil
	}
	tips, err := r.Git.Output(args...)
	return slices.DeleteFunc(distinct, func(id OID) bool { return !strings.Contains(tips, string(id)) }), err
}
