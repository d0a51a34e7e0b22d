package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gates/report"
)

func justifyCommand() *cli.Command {
	return &cli.Command{
		Name: "justify", ArgsUsage: "PATH --native TEXT --library TEXT --structure TEXT",
		Usage: "record why new code had to be written",
		Description: "New logic comes last: after the language, a dependency that is already there, and a table or a pipeline.\n" +
			"PATH is a file or a folder, and need not exist yet. Reviewers see the record in the lane's summary.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "native", Usage: "why the language and its standard library did not serve, as `TEXT`"},
			&cli.StringFlag{Name: "library", Usage: "why no dependency of the project did, as `TEXT`"},
			&cli.StringFlag{Name: "structure", Usage: "why no table or pipeline did, as `TEXT`"},
			formatFlag(),
		},
		Action: withProject(func(c *cli.Context, project *gates.Project) error {
			if err := wantArgs(c, 1, 1); err != nil {
				return err
			}
			justified, err := project.Justify(ledger.Justification{
				Path: c.Args().First(), Native: c.String("native"), Library: c.String("library"), Structure: c.String("structure"),
			})
			if err != nil {
				return err
			}
			text := fmt.Sprintf("justified %s in %s", justified.Path, justified.Lane)
			if justified.Files == 0 {
				text += ", which adds no such file yet"
			}
			return printEither(c, justified, report.Plain(text)+"\n")
		}),
	}
}
