package cli

import (
	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/page"
	"gitgm/gates"
	"gitgm/gates/audit"
	"gitgm/gates/report"
)

const formatHTML report.Format = "html"

func auditCommand() *cli.Command {
	return &cli.Command{
		Name:        "audit",
		Usage:       "sort out the branches that agents left, and give an order to merge them in",
		Description: "It needs no set-up, works in a bare clone, and changes nothing. It exits 1 when a finding is an error.",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "all", Usage: "take every branch, not only those of agents"},
			reviveFlag(),
			&cli.BoolFlag{Name: "history", Usage: "compare the plan's finished items with the commits that name them"},
			formatFlag(report.Markdown, formatHTML, report.SARIF), verboseFlag(),
		},
		Action: func(c *cli.Context) error {
			if err := wantArgs(c, 0, 0); err != nil {
				return err
			}
			asPage := report.Format(c.String("format")) == formatHTML
			if asPage && c.Bool("history") {
				return usagef(c, "--history has no page: choose text, json, markdown or sarif")
			}
			opts := audit.Options{All: c.Bool("all"), Revive: c.Bool("revive")}
			project, err := audit.Open(c.Context, opts, terminalProgress())
			if err != nil {
				return err
			}
			defer project.Close()
			if c.Bool("history") {
				return lookBack(c, project)
			}
			audit, err := audit.Run(project, opts)
			if err != nil {
				return err
			}
			if asPage {
				return refusedUnless(audit.OK, writePage(c, project, audit))
			}
			return refusedUnless(audit.OK, report.Audit(c.App.Writer, audit, reportOptions(c, c.App.Writer)))
		},
	}
}

func reviveFlag() cli.Flag {
	return &cli.BoolFlag{Name: "revive", Usage: "treat no branch in the report as stale, however old"}
}

func writePage(c *cli.Context, project *gates.Project, audit *audit.Report) error {
	data, err := page.Gather(project, audit, page.Saved)
	if err != nil {
		return err
	}
	return page.Write(c.App.Writer, data)
}

func lookBack(c *cli.Context, project *gates.Project) error {
	history, err := audit.ReadHistory(project)
	if err != nil {
		return err
	}
	return refusedUnless(history.OK, report.History(c.App.Writer, history, reportOptions(c, c.App.Writer)))
}
