package cli

import (
	"strings"

	"github.com/urfave/cli/v2"

	"gitgm/gates"
	"gitgm/gates/report"
	"gitgm/gates/search"
)

func scanCommand() *cli.Command {
	return &cli.Command{
		Name: "scan", ArgsUsage: "WORDS... | --like FILE",
		Usage:       "search all lanes for a function before you write it",
		Description: "Give two words or more, such as a verb and its object. Each scan goes into the ledger.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "for", Usage: "count this query among those for the concern `LABEL`"},
			&cli.StringFlag{Name: "like", Usage: "rank the functions nearest to those of the draft `FILE`"},
			formatFlag(),
		},
		Action: withProject(func(c *cli.Context, project *gates.Project) error {
			opts := search.Options{Words: strings.Join(c.Args().Slice(), " "), For: c.String("for"), Like: c.String("like")}
			if (opts.Like == "") == (c.NArg() == 0) {
				return usagef(c, "give either two words or more, or --like FILE")
			}
			result, err := search.Run(project, opts)
			if err != nil {
				return err
			}
			return printEither(c, result, report.Scan(result, opts.For, reportOptions(c, c.App.Writer)))
		}),
	}
}
