package cli

import (
	"github.com/urfave/cli/v2"

	"gitgm/gates"
	"gitgm/gates/report"
	"gitgm/gates/status"
)

func statusCommand() *cli.Command {
	return &cli.Command{
		Name:  "status",
		Usage: "show every lane, what overlaps, and what is not saved",
		Flags: append(watchFlags(), formatFlag(), verboseFlag()),
		Action: withProject(func(c *cli.Context, project *gates.Project) error {
			if err := wantArgs(c, 0, 0); err != nil {
				return err
			}
			fetchLedger(c, project)
			if c.Bool("watch") {
				return watchStatus(c)
			}
			if c.IsSet("interval") {
				return usagef(c, "--interval needs --watch")
			}
			status, err := status.Read(project)
			if err != nil {
				return err
			}
			return report.Status(c.App.Writer, status, reportOptions(c, c.App.Writer))
		}),
	}
}
