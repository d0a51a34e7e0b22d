// Command git-gm-app runs git gm's gates on pull requests, as a GitHub App or in a workflow.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/urfave/cli/v2"

	"gitgm/gates/report"
	"gitgm/ghapp"
)

// clock is nil, for the machine's, except in tests.
var clock ghapp.Clock

// errRefused ends a run whose report has already said why.
var errRefused = errors.New("refused")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := newApp().RunContext(ctx, os.Args)
	stop()
	switch {
	case errors.Is(err, errRefused):
		os.Exit(1)
	case err != nil:
		fmt.Fprintln(os.Stderr, "git-gm-app:", report.Plain(err.Error()))
		os.Exit(2)
	}
}

func newApp() *cli.App {
	quiet := func(_ *cli.Context, err error, _ bool) error { return err }
	app := &cli.App{
		Name: "git-gm-app", Usage: "git gm's gates, as checks on pull requests",
		Commands:     []*cli.Command{serveCommand(), setupCommand(), actionCommand()},
		OnUsageError: quiet, ExitErrHandler: func(*cli.Context, error) {},
		Action: func(c *cli.Context) error {
			if c.Args().Present() {
				return fmt.Errorf("unknown command %q: the commands are serve, setup and action", c.Args().First())
			}
			return cli.ShowAppHelp(c)
		},
	}
	for _, command := range app.Commands {
		command.OnUsageError = quiet
		command.Before = func(c *cli.Context) error {
			if c.Args().Present() {
				return fmt.Errorf("%s takes only flags: see git-gm-app %[1]s --help", command.Name)
			}
			return nil
		}
	}
	return app
}
