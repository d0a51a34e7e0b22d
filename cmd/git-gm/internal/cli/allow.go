package cli

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"gitgm/gates"
	"gitgm/gates/report"
)

func allowCommand() *cli.Command {
	return &cli.Command{
		Name: "allow", ArgsUsage: "RULE [PATH] --why TEXT",
		Usage: "waive a finding in this lane, on the record",
		Description: "PATH is a file or a folder, from the root or from here. Leave it out for a finding that has no path.\n" +
			"'FOLDER/*', in quotes, means a folder's own files without its subfolders.\n" +
			"The waiver also covers findings to come, and follows the branch through a rename.\n" +
			"To allow one overlap is to allow the others that are found at that path now, or that just refused an edit or a commit there.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "why", Usage: "the reason, as `TEXT`"},
			&cli.StringFlag{Name: "from", Usage: "waive only the copies and rewrites of code in this file or `FOLDER`"},
			formatFlag(),
		},
		Action: withProject(func(c *cli.Context, project *gates.Project) error {
			if err := wantArgs(c, 1, 2); err != nil {
				return err
			}
			allowed, err := project.Allow(gates.AllowRequest{Rule: c.Args().First(), Path: c.Args().Get(1), From: c.String("from"), Why: c.String("why")})
			if err != nil {
				return err
			}
			what := strings.TrimSpace(allowed.Rule + " " + allowed.Path)
			if allowed.From != "" {
				what += " from " + allowed.From
			}
			text := fmt.Sprintf("allowed %s in %s", what, allowed.Lane)
			if len(allowed.Also) > 0 {
				text += ", and with it " + strings.Join(allowed.Also, ", ")
			}
			if allowed.Findings == 0 && !allowed.Refused {
				text += ", where nothing matches it now"
			}
			return printEither(c, allowed, report.Plain(text)+"\n")
		}),
	}
}
