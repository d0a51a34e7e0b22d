package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/report"
	"gitgm/gates/step"
)

func startCommand() *cli.Command {
	return &cli.Command{
		Name: "start", Category: groupPlan, ArgsUsage: "ID",
		Usage: "claim an item for this lane, or for a new worktree",
		Description: "It refuses an item that is held, blocked, claimed, not independent of one in progress, or past the wave size,\n" +
			"and a lane that lacks finished work which the item starts from.\n" +
			"A claim whose lane is gone or stale is taken over.",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "worktree", Aliases: []string{"w"}, Usage: "make a worktree and a branch, with the finished work that the item starts from"},
			&cli.BoolFlag{Name: "assume-independent", Usage: "let items that name no files run beside others"},
			&cli.BoolFlag{Name: "keep-conflict", Usage: "with --worktree, start even if that work does not merge, and leave the conflict to resolve"},
			&cli.BoolFlag{Name: "attended", Usage: "a person is at hand, so start an item that waits for one"},
			formatFlag(),
		},
		Action: func(c *cli.Context) error {
			if err := wantArgs(c, 1, 1); err != nil {
				return err
			}
			opts := workflow.StartOptions{Item: c.Args().First(), Worktree: c.Bool("worktree"), AssumeIndependent: c.Bool("assume-independent")}
			opts.Attended = c.Bool("attended")
			opts.KeepConflict = c.Bool("keep-conflict")
			if opts.KeepConflict && !opts.Worktree {
				return usagef(c, "--keep-conflict needs --worktree")
			}
			started, err := workflow.Start(c.Context, gates.Options{}, opts)
			if err != nil {
				return err
			}
			if !started.OK {
				return printRefusal(c, started, started.Refusal, append(started.Notices, startInstead(started.Refusal, opts)...))
			}
			return printEither(c, started, startedText(started, opts))
		},
	}
}

func startedText(started *workflow.Started, opts workflow.StartOptions) string {
	lines := []string{fmt.Sprintf("started %s in %s", started.Item, started.Lane)}
	for _, work := range started.BuildsOn {
		if opts.Worktree && work.Commit != "" {
			lines = append(lines, fmt.Sprintf("it builds on %s, finished in %s and not yet in the base", work.Item, work.Lane))
		}
	}
	lines = append(lines, started.Notices...)
	if started.Provisional {
		lines = append(lines, fmt.Sprintf("for other clones the claim is provisional until: %s", step.GM("sync")))
	}
	if opts.Worktree {
		lines = append(lines, step.Program("cd", started.Worktree).Line())
	}
	return report.Lines(lines...)
}

// startInstead names what can start, and the command for the best of it.
func startInstead(refusal workflow.Refusal, opts workflow.StartOptions) []string {
	if len(refusal.Ready) == 0 {
		return []string{fmt.Sprintf("no other item can start now; %s shows the order", step.GM("plan", "waves"))}
	}
	lines := []string{"can start now: " + phrase.Some(refusal.Ready)}
	if refusal.Next.IsZero() {
		// The other flags were meant for the refused item alone.
		instead := workflow.StartOptions{Item: refusal.Ready[0], Worktree: opts.Worktree, AssumeIndependent: opts.AssumeIndependent}
		lines = append(lines, instead.Command().Line())
	}
	return lines
}

func printRefusal(c *cli.Context, outcome any, refusal workflow.Refusal, more []string) error {
	lines := append([]string{refusal.Message}, more...)
	if !refusal.Next.IsZero() {
		lines = append(lines, refusal.Next.Line())
	}
	if err := printEither(c, outcome, report.Lines(lines...)); err != nil {
		return err
	}
	return errRefused
}

func releaseCommand() *cli.Command {
	return &cli.Command{
		Name: "release", Category: groupPlan, ArgsUsage: "[ID]",
		Usage:       "give up a claim, so that another lane can start the item",
		Description: "The lane and its changes stay as they are.",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "force", Usage: "also end another lane's claim, or reopen a finished item"},
			formatFlag(),
		},
		Action: func(c *cli.Context) error {
			if err := wantArgs(c, 0, 1); err != nil {
				return err
			}
			released, err := workflow.Release(c.Context, gates.Options{}, workflow.ReleaseOptions{Item: c.Args().First(), Force: c.Bool("force")})
			if err != nil {
				return err
			}
			if !released.OK {
				return printRefusal(c, released, released.Refusal, released.Notices)
			}
			text := report.Lines(fmt.Sprintf("released %s from %s", released.Item, released.Lane))
			return printEither(c, released, text+report.Lines(released.Notices...))
		},
	}
}
