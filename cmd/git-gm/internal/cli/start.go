package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/report"
	"gitgm/gates/step"
)

func startCommand() *cli.Command {
	return &cli.Command{
		Name: "start", ArgsUsage: "ID",
		Usage: "claim an item for this lane, or for a new worktree",
		Description: "It refuses an item that is held, blocked, claimed, not independent of one in progress, or past the wave size,\n" +
			"and a lane that lacks finished work which the item starts from.\n" +
			"A claim whose lane is gone or stale is taken over.",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "worktree", Aliases: []string{"w"}, Usage: "make a worktree and a branch, with the finished work that the item starts from"},
			&cli.BoolFlag{Name: "assume-independent", Usage: "let items that name no files run beside others"},
			&cli.BoolFlag{Name: "keep-conflict", Usage: "with --worktree, start even if that work does not merge, and leave the conflict to resolve"},
			&cli.BoolFlag{Name: "attended", Usage: "a person is at hand, so start an item that waits for one"},
			&cli.BoolFlag{Name: "force", Usage: "start it beside items that it is not independent of, or past the wave size; needs --why"},
			&cli.StringFlag{Name: "why", Usage: "record `TEXT` as the reason for --force"},
			&cli.BoolFlag{Name: "setup", Usage: "run the setup command of .gm.yml in the new worktree; without --worktree, in that of the started item"},
			formatFlag(),
		},
		Action: func(c *cli.Context) error {
			opts, err := startOptions(c)
			if err != nil {
				return err
			}
			started, err := startOrSetUp(c, opts)
			if err != nil {
				return err
			}
			if !started.OK {
				return printRefusal(c, started, started.Refusal, refusedStartLines(started, opts))
			}
			return printEither(c, started, startedText(started, opts))
		},
	}
}

func startOptions(c *cli.Context) (workflow.StartOptions, error) {
	opts := workflow.StartOptions{
		Item:              c.Args().First(),
		Worktree:          c.Bool("worktree"),
		AssumeIndependent: c.Bool("assume-independent"),
		Attended:          c.Bool("attended"),
		KeepConflict:      c.Bool("keep-conflict"),
		ForceWhy:          strings.TrimSpace(c.String("why")),
		Setup:             c.Bool("setup"),
	}
	opts.OnSetup = func(command string) (context.Context, context.CancelFunc) {
		fmt.Fprint(c.App.ErrWriter, plainLines("setup: "+command))
		// After Ctrl-C too, what the command left must be told from work.
		return untilInterrupted(c)
	}
	switch {
	case opts.KeepConflict && !opts.Worktree:
		return opts, usagef(c, "--keep-conflict needs --worktree")
	case c.Bool("force") && (opts.ForceWhy == "" || opts.ForceWhy == step.Blank):
		return opts, usagef(c, "--force goes on the record, so it needs your reason: --why TEXT")
	case c.IsSet("why") && !c.Bool("force"):
		return opts, usagef(c, "--why needs --force")
	}
	return opts, wantArgs(c, 1, 1)
}

func startOrSetUp(c *cli.Context, opts workflow.StartOptions) (started *workflow.Started, err error) {
	if opts.Worktree || !opts.Setup {
		return workflow.Start(c.Context, gates.Options{}, opts)
	}
	err = workflow.WithProject(c.Context, gates.Options{}, func(p *gates.Project) (err error) {
		started, err = workflow.SetUpStarted(c.Context, p, opts)
		return err
	})
	return started, err
}

func startedText(started *workflow.Started, opts workflow.StartOptions) string {
	var lines []string
	if opts.Worktree || !opts.Setup {
		lines = append(lines, fmt.Sprintf("started %s in %s", started.Item, started.Lane))
	}
	if len(started.Beside) > 0 {
		lines = append(lines, fmt.Sprintf("forced, on the record: it is not independent of %s, and a conflict is still refused", phrase.Some(started.Beside)))
	}
	if started.PastWaveSize {
		lines = append(lines, "forced, on the record: the wave was full")
	}
	for _, work := range started.BuildsOn {
		if opts.Worktree && work.Commit != "" {
			lines = append(lines, fmt.Sprintf("it builds on %s, finished in %s and not yet in the base", work.Item, work.Lane))
		}
	}
	lines = append(lines, started.Notices...)
	if started.Provisional {
		lines = append(lines, fmt.Sprintf("for other clones the claim is provisional until: %s", step.GM("sync")))
	}
	if !started.SetupNext.IsZero() {
		lines = append(lines, fmt.Sprintf("to run the setup command of .gm.yml there: %s", started.SetupNext))
	}
	if started.Setup != nil {
		lines = append(lines, "the setup command passed in "+started.Lane)
	}
	if opts.Worktree {
		lines = append(lines, step.Program("cd", started.Worktree).Line())
	}
	return report.Lines(lines...)
}

// refusedStartLines come between a refusal's message and its own next step.
func refusedStartLines(started *workflow.Started, opts workflow.StartOptions) []string {
	lines := started.Notices
	if started.Setup != nil {
		for _, line := range started.Setup.Output {
			lines = append(lines, "  | "+line)
		}
		return append(lines, "log: "+started.Setup.Log)
	}
	if !started.Force.IsZero() {
		lines = append(lines, fmt.Sprintf("to start it anyway, on the record: %s", started.Force))
	}
	if opts.Setup && !opts.Worktree {
		return lines
	}
	return append(lines, startInstead(started.Refusal, opts)...)
}

// startInstead names what can start, and the command for the best of it.
func startInstead(refusal workflow.Refusal, opts workflow.StartOptions) []string {
	if len(refusal.Ready) == 0 {
		return []string{fmt.Sprintf("no other item can start now; %s shows the order", step.GM("plan", "waves"))}
	}
	lines := []string{"can start now: " + phrase.Some(refusal.Ready)}
	if refusal.Next.IsZero() {
		// The other flags were meant for the refused item alone.
		instead := workflow.StartOptions{Item: refusal.Ready[0], Worktree: opts.Worktree, Setup: opts.Setup, AssumeIndependent: opts.AssumeIndependent}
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
		Name: "release", ArgsUsage: "[ID]",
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
