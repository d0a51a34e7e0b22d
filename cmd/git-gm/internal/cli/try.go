package cli

import (
	"context"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/land"
	"gitgm/cmd/git-gm/internal/runner"
	"gitgm/gates"
)

func tryCommand() *cli.Command {
	return &cli.Command{
		Name: "try", ArgsUsage: "[LANE...]",
		Usage: "test what the lanes hold now, merged onto the base",
		Description: "Uncommitted work counts. With no lane named, it takes all that are at work. On a failure it finds the smallest set\n" +
			"of lanes that fails. The test runs in a private checkout, and no branch or worktree of yours changes.",
		Flags: append(testFlags(), formatFlag()),
		Action: func(c *cli.Context) error {
			tried, err := withTests(c, func(ctx context.Context, project *gates.Project, tests land.TestOptions) (*land.Tried, error) {
				return land.Try(ctx, project, land.TryOptions{Lanes: c.Args().Slice(), TestOptions: tests})
			})
			if err != nil {
				return err
			}
			return refusedUnless(tried.OK, printUnfitted(c, tried, triedText(tried, reportOptions(c, c.App.Writer))))
		},
	}
}

// testFlags are those of the commands that test merged lanes.
func testFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "test", Usage: "test with the shell command `CMD`, in place of the base's test"},
		&cli.StringFlag{Name: "timeout", Usage: "end a test after `TIME`, in place of the base's test-timeout; 0 is never"},
		&cli.BoolFlag{Name: "retest", Usage: "run the test again, in an empty checkout, on trees whose verdict is known"},
		&cli.BoolFlag{Name: "verbose", Aliases: []string{"v"}, Usage: "show all that the test prints"},
	}
}

func testOptions(c *cli.Context) (land.TestOptions, error) {
	opts := land.TestOptions{Test: strings.TrimSpace(c.String("test")), Retest: c.Bool("retest")}
	if c.IsSet("test") && opts.Test == "" {
		return opts, usagef(c, "--test needs its command")
	}
	if c.Bool("verbose") {
		opts.Output = os.Stderr
	}
	if !c.IsSet("timeout") {
		return opts, nil
	}
	timeout, err := timeoutOf(c)
	opts.Timeout = &timeout
	return opts, err
}

// withTests does work that runs tests, with live progress, until a signal stops it.
func withTests[Result any](c *cli.Context, work func(context.Context, *gates.Project, land.TestOptions) (*Result, error)) (*Result, error) {
	opts, err := testOptions(c)
	if err != nil {
		return nil, err
	}
	ctx, release := untilSignal(c)
	defer release()
	project, err := gates.Open(ctx, gates.Options{})
	if err != nil {
		return nil, err
	}
	defer project.Close()
	board := newBoard(os.Stderr)
	defer board.close()
	// Redrawing would erase what the test prints.
	board.live = board.live && opts.Output == nil
	opts.Progress = func(event land.Event) {
		board.showAlone(runner.Event{Item: event.Stage, Text: event.Text, Busy: event.Busy})
	}
	result, err := work(ctx, project, opts)
	if ctx.Err() != nil && err != nil {
		return nil, errInterrupted
	}
	return result, err
}
