package testbed

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"gitgm/cmd/git-gm/internal/process"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
)

// trial is one command on one commit, while the checkout's lock is held.
type trial struct {
	Options
	repo     *gitops.Repo
	checkout *checkout.Private
	commit   gitops.OID
	// log and lease name files.
	log, lease string
}

func (t trial) prepareAndExecute(ctx context.Context, command string) (Verdict, error) {
	isWarm := !t.checkout.IsEmpty()
	setup, err := t.prepare(ctx)
	// What an earlier run left may be in the way, as it is for "mkdir build".
	isSpoilt := err != nil || setup.Code != 0 && setup.TimedOutAfter == 0
	if isWarm && isSpoilt && ctx.Err() == nil {
		err = t.checkout.Empty()
		if err == nil {
			setup, err = t.prepare(ctx)
		}
	}
	if err != nil || !setup.Passed() {
		return setup, err
	}
	return t.execute(ctx, command)
}

func (t trial) prepare(ctx context.Context) (Verdict, error) {
	if err := checkOut(t.repo, t.checkout, t.commit); err != nil {
		return Verdict{}, fmt.Errorf("cannot check the tree out in %s: %w", t.checkout.Path, err)
	}
	if t.Setup == "" {
		return Verdict{}, nil
	}
	verdict, err := t.execute(ctx, t.Setup)
	verdict.InSetup = true
	return verdict, err
}

func (t trial) execute(ctx context.Context, command string) (Verdict, error) {
	script, err := process.EveryLine(command)
	if err != nil {
		return Verdict{}, fmt.Errorf("cannot run %q: %w", command, err)
	}
	log, err := process.CreateLog(t.log)
	if err != nil {
		return Verdict{}, err
	}
	var output io.Writer = log
	if t.Output != nil {
		output = io.MultiWriter(log, t.Output)
	}
	if t.Starting != nil {
		t.Starting(command)
	}
	env := append(gitops.Environ(), "PWD="+t.checkout.Path, "GM_CHECKOUT="+cmp.Or(t.UsersCheckout, t.repo.MainCheckout()))
	began := time.Now()
	exit, err := process.Run(ctx, process.Command{
		Line: script, Dir: t.checkout.Path, Env: env,
		Output: output, Timeout: t.Timeout, Lease: t.lease,
	})
	log.Close()
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return Verdict{}, err
	}
	verdict := Verdict{Command: command, Code: exit.Code, Took: time.Since(began)}
	if exit.TimedOut {
		verdict.TimedOutAfter = t.Timeout
	}
	if verdict.Passed() {
		_ = os.Remove(t.log) // one that stays is dropped in time
		return verdict, nil
	}
	text, _ := os.ReadFile(t.log) // a full disk costs the log, and not the verdict
	verdict.Lines = linesThatMatter(string(text), t.checkout.Path)
	verdict.LogFile = t.log
	return verdict, nil
}
