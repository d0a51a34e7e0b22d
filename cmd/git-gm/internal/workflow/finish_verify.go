package workflow

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"gitgm/cmd/git-gm/internal/process"
	"gitgm/gates"
	"gitgm/gitops"
	"gitgm/prd"
)

// verify runs the item's command on what is committed, records the result, and judges the lane as the command left it.
func (f *Finished) verify(ctx context.Context, project *gates.Project, lane *gitops.Lane, item prd.Item, check gates.CheckOptions, opts FinishOptions) (*gates.Result, error) {
	tree, err := project.Repo().TreeOf(lane.Head)
	if err != nil {
		return nil, err
	}
	script, err := process.EveryLine(item.Verify)
	if err != nil {
		return nil, fmt.Errorf("%s:%d: cannot read the verify command of %s: %w", item.Source, item.Line, item.ID, err)
	}
	run := project.NewVerification(item, lane)
	run.Tree = tree
	// An ignore rule, a waiver or another agent may have left source here that no commit holds.
	folder, err := OpenVerifyFolder(project, lane)
	if err != nil {
		return nil, fmt.Errorf("cannot run the verify command of %s: %w", item.ID, err)
	}
	exit, err := runVerify(ctx, project, script, folder, opts)
	folder.Close()
	if err != nil {
		return nil, fmt.Errorf("cannot run the verify command of %s: %w", item.ID, err)
	}
	run.ExitCode = exit.Code
	run.TimedOut = exit.TimedOut
	project.Repo().Store.Logger("tasks").Debug("ran the verify command", "item", item.ID, "exit", run.ExitCode)
	if run.ExitCode == 0 {
		f.Verified = item.Verify
	}
	if _, err := project.Record(run); err != nil {
		return nil, err
	}
	after, err := project.Reopen(ctx)
	if err != nil {
		return nil, err
	}
	defer after.Close()
	check.Finish.BeforeCommand = false
	check.Finish.Without = folder.Without
	return after.Check(check)
}

// runVerify runs the verify command in the caller's way, if the options have one.
func runVerify(ctx context.Context, project *gates.Project, script string, folder *VerifyFolder, opts FinishOptions) (process.Exit, error) {
	if opts.Run != nil {
		code, err := opts.Run(script, folder)
		return process.Exit{Code: code}, err
	}
	exit, err := process.Run(ctx, process.Command{
		Line: script, Dir: folder.Dir, Env: folder.Env(), Output: opts.Output,
		Timeout: time.Duration(project.Config().VerifyTimeout),
	})
	if exit.TimedOut {
		exit.Code = -1 // whatever it said on its way out
	}
	return exit, cmp.Or(err, ctx.Err())
}
