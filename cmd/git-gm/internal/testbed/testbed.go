// Package testbed runs a command on a commit, in a private checkout that is kept so that builds stay warm.
// A verdict is remembered against the tree and the command, and is not worked out twice.
package testbed

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"

	"gitgm/cmd/git-gm/internal/process"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
	"gitgm/gitops/store"
)

// Options say how commands are run.
type Options struct {
	// Setup, if any, prepares the checkout for each tree. UsualFor names the manifest that gives one otherwise.
	Setup, UsualFor string
	// Timeout bounds each command. 0 is no bound.
	Timeout time.Duration
	// Retest passes over the verdicts of earlier processes.
	Retest bool
	// UsersCheckout is what the commands get as GM_CHECKOUT. It is the main worktree unless set.
	UsersCheckout string
	// Afresh empties the checkout before the first command.
	Afresh bool
	// Output, when not nil, gets all that the commands print.
	Output io.Writer
	// Waiting, when not nil, is called before a wait for another process's test.
	Waiting func()
	// Starting, when not nil, is called as a command starts. That includes Setup.
	Starting func(command string)
}

// Bed runs commands, one at a time in the whole clone. It is safe for concurrent use.
type Bed struct {
	opts     Options
	verdicts *verdicts
	// turn is taken with the lock, which orders processes and not goroutines' memory.
	turn  sync.Mutex
	lock  store.LockFile
	lease string
	// prepared is the commit that this process last set the checkout up for. The lock guards it.
	prepared gitops.OID
	wasUsed  bool
}

// New returns the bed of a clone. It makes nothing until a command has to run.
func New(repo *gitops.Repo, opts Options) *Bed {
	dir := filepath.Join(repo.Store.StateDir(), "tests")
	return &Bed{
		opts:     opts,
		verdicts: &verdicts{dir: filepath.Join(dir, "verdicts"), retest: opts.Retest},
		lock:     store.LockFile(filepath.Join(dir, "checkout.lock")),
		lease:    filepath.Join(dir, "lease"),
	}
}

// Run returns the verdict of a shell command on a commit's tree. Every line of the command must pass.
// A failure is a verdict. An error is a command that could not be tried, or that the context stopped.
func (b *Bed) Run(ctx context.Context, repo *gitops.Repo, commit gitops.OID, command string) (Verdict, error) {
	tree, err := repo.TreeOf(commit)
	if err != nil {
		return Verdict{}, err
	}
	opts := b.opts
	if opts.Setup == "" {
		// The tree's own manifest counts, since a lane may add the first dependency.
		opts.Setup = usualSetup(repo.FilesAt(commit), opts.UsualFor)
	}
	key := keyOf(tree, opts.Setup, command)
	if verdict, isKnown := b.verdicts.find(key, opts.Timeout); isKnown {
		return verdict, nil
	}
	b.turn.Lock()
	defer b.turn.Unlock()
	unlock, err := b.takeTurn(ctx)
	if err != nil {
		return Verdict{}, err
	}
	defer unlock()
	// The process that went first may have tested this very tree.
	if verdict, isKnown := b.verdicts.find(key, opts.Timeout); isKnown {
		return verdict, nil
	}
	private, err := b.open(repo)
	if err != nil {
		return Verdict{}, err
	}
	t := trial{Options: opts, repo: repo, checkout: private, commit: commit, lease: b.lease}
	t.log, err = b.verdicts.logFile(key)
	if err != nil {
		return Verdict{}, err
	}
	run := t.prepareAndExecute
	// Another process may have used the checkout in between.
	if b.prepared == commit && private.Head() == commit {
		run = t.execute
	}
	b.prepared = ""
	verdict, err := run(ctx, command)
	if err != nil {
		return Verdict{}, err
	}
	if verdict.Passed() {
		b.prepared = commit
	}
	b.verdicts.keep(key, verdict)
	return verdict, nil
}

func (b *Bed) open(repo *gitops.Repo) (*checkout.Private, error) {
	private, err := checkout.OpenPrivate(repo)
	if err == nil && b.opts.Afresh && !b.wasUsed {
		err = private.Empty()
	}
	b.wasUsed = true
	return private, err
}

func (b *Bed) takeTurn(ctx context.Context) (unlock func(), err error) {
	unlock, err = b.lock.Try()
	if errors.Is(err, store.ErrLocked) {
		if b.opts.Waiting != nil {
			b.opts.Waiting()
		}
		// The holder's own timeout bounds this.
		const ever = 365 * 24 * time.Hour
		unlock, err = b.lock.Wait(ctx, ever)
	}
	if err != nil {
		return nil, err
	}
	// The test of a process that was killed may still be ending. One that got away has a lease that is no longer ours.
	if !process.Await(ctx, b.lease) {
		_ = os.Remove(b.lease) // if it stays, the command's start names it
	}
	return unlock, nil
}

// Remove deletes the private checkout, unless a test is running there. It returns where that was, or "".
func Remove(repo *gitops.Repo) (string, error) {
	unlock, err := New(repo, Options{}).lock.TryExisting()
	if errors.Is(err, store.ErrLocked) {
		return "", err
	}
	if err == nil {
		defer unlock()
	}
	return checkout.RemovePrivate(repo)
}
