package workflow

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"gitgm/cmd/git-gm/internal/process"
	"gitgm/gates"
	"gitgm/prd"
)

// verify runs the item's command on what is committed, records the result, and judges the lane as the command left it.
func (f *Finished) verify(ctx context.Context, project *gates.Project, item prd.Item, check gates.CheckOptions, opts FinishOptions) (*gates.Result, error) {
	lane, _ := project.CurrentLane()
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
	committed, err := OpenVerifyFolder(project, lane)
	if err != nil {
		return nil, fmt.Errorf("cannot run the verify command of %s: %w", item.ID, err)
	}
	if opts.Run != nil {
		run.ExitCode, err = opts.Run(script, committed)
	} else {
		var exit process.Exit
		exit, err = process.Run(ctx, process.Command{
			Line: script, Dir: committed.Dir, Env: committed.Env(), Output: opts.Output,
			Timeout: time.Duration(project.Config().VerifyTimeout),
		})
		err = cmp.Or(err, ctx.Err())
		run.ExitCode, run.TimedOut = exit.Code, exit.TimedOut
		if exit.TimedOut {
			run.ExitCode = -1 // whatever it said on its way out
		}
	}
	committed.Close()
	if err != nil {
		return nil, fmt.Errorf("cannot run the verify command of %s: %w", item.ID, err)
	}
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
	check.Finish.Without = committed.Without
	return after.Check(check)
}
