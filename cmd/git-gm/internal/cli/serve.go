package cli

import (
	"context"
	"fmt"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/page"
	"gitgm/gates"
	"gitgm/gates/audit"
)

const (
	usualAddress = "127.0.0.1:7446"
	anyPort      = "127.0.0.1:0"
)

func serveCommand() *cli.Command {
	return &cli.Command{
		Name:        "serve",
		Usage:       "show what needs a person, what can land, and every lane, as a live page",
		Description: "It listens on loopback only, changes nothing, and runs until Ctrl-C. /debug/SUBSYSTEM answers with JSON.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "addr", Value: usualAddress, Usage: "listen on `HOST:PORT`; port 0 takes a free one", DefaultText: usualAddress + ", or a free port"},
			reviveFlag(),
		},
		// Opening the project here reports a wrong folder or bad settings at once.
		Action: withProject(func(c *cli.Context, _ *gates.Project) error {
			if err := wantArgs(c, 0, 0); err != nil {
				return err
			}
			listener, err := page.Listen(c.String("addr"))
			if err != nil && !c.IsSet("addr") {
				listener, err = page.Listen(anyPort)
			}
			if err != nil {
				return err
			}
			ctx, stop := untilInterrupted(c)
			defer stop()
			fmt.Fprintf(c.App.Writer, "serving http://%s/ (Ctrl-C stops it)\n", listener.Addr())
			return page.Serve(ctx, listener, func(ctx context.Context) (*page.Data, error) { return gatherAllLanes(ctx, c.Bool("revive")) })
		}),
	}
}

func gatherAllLanes(ctx context.Context, revive bool) (*page.Data, error) {
	opts := audit.Options{All: true, Revive: revive}
	project, err := audit.Open(ctx, opts, nil)
	if err != nil {
		return nil, err
	}
	defer project.Close()
	audit, err := audit.Run(project, opts)
	if err != nil {
		return nil, err
	}
	return page.Gather(project, audit, page.Live)
}
