package cli

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/mcpserver"
)

func mcpCommand() *cli.Command {
	return &cli.Command{
		Name:  "mcp",
		Usage: "serve the main commands as MCP tools, on stdio",
		Description: "The tools are status, scan, check, plan, start, finish, checkpoint, try, remember and recall.\n" +
			"An agent's client starts it: give the command git with the arguments gm and mcp.",
		Action: func(c *cli.Context) error {
			if err := wantArgs(c, 0, 0); err != nil {
				return err
			}
			ctx, stop := signal.NotifyContext(c.Context, os.Interrupt, syscall.SIGTERM)
			defer stop()
			return mcpserver.Serve(ctx, mcpserver.Options{Version: c.App.Version})
		},
	}
}
