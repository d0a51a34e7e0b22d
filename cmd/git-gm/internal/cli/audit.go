package cli

import (
	"github.com/urfave/cli/v2"

	"gitgm/gates"
	"gitgm/gates/report"
)

func auditCommand() *cli.Command {
	return &cli.Command{
		Name: "audit", Category: groupRecord,
		Usage:       "sort out the branches that agents left, and give an order to merge them in",
		Description: "It needs no set-up, works in a bare clone, and changes nothing. It exits 1 when a finding is an error.",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "all", Usage: "take every branch, not only those of agents", DisableDefaultText: true},
			&cli.BoolFlag{Name: "revive", Usage: "treat no branch as stale, however old", DisableDefaultText: true},
			&cli.BoolFlag{Name: "history", Usage: "compare the plan's finished items with the commits that name them", DisableDefaultText: true},
			formatFlag(report.Markdown, report.SARIF), verboseFlag(),
		},
		Action: func(c *cli.Context) error {
			if err := wantArgs(c, 0, 0); err != nil {
				return err
			}
			project, err := gates.Open(c.Context, gates.Options{AllLanes: true, Equals: true, Progress: terminalProgress()})
			if err != nil {
				return err
			}
			defer project.Close()
			if c.Bool("revive") {
				project.Config().StaleAfter = 0
			}
			if c.Bool("history") {
				return lookBack(c, project)
			}
			audit, err := project.Audit(gates.AuditOptions{All: c.Bool("all")})
			if err != nil {
				return err
			}
			return refusedUnless(audit.OK, report.Audit(c.App.Writer, audit, reportOptions(c, c.App.Writer)))
		},
	}
}

func lookBack(c *cli.Context, project *gates.Project) error {
	history, err := project.History()
	if err != nil {
		return err
	}
	return refusedUnless(history.OK, report.History(c.App.Writer, history, reportOptions(c, c.App.Writer)))
}
