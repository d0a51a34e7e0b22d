package cli

import (
	"github.com/urfave/cli/v2"

	"gitgm/gates"
	"gitgm/gates/report"
)

func explainCommand() *cli.Command {
	return &cli.Command{
		Name: "explain", ArgsUsage: "[RULE]",
		Usage: "say why a rule exists and how to clear it, or list the rules",
		Flags: []cli.Flag{formatFlag(report.Markdown)},
		Action: func(c *cli.Context) error {
			if err := wantArgs(c, 0, 1); err != nil {
				return err
			}
			opts := reportOptions(c, c.App.Writer)
			if !c.Args().Present() {
				return report.Rules(c.App.Writer, gates.Rules(), opts)
			}
			rule, err := gates.FindRule(c.Args().First())
			if err != nil {
				return err
			}
			return report.Rule(c.App.Writer, rule, opts)
		},
	}
}
