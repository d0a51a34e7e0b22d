package cli

import (
	"github.com/urfave/cli/v2"

	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gates/phrase"
	"gitgm/gates/report"
)

// logPage is how many events a terminal is shown unasked.
const logPage = 50

func logCommand() *cli.Command {
	return &cli.Command{
		Name:  "log",
		Usage: "read the ledger, oldest first",
		Flags: []cli.Flag{
			&cli.StringSliceFlag{Name: "type", Usage: "show only events of this `TYPE`; may be repeated"},
			&cli.StringFlag{Name: "lane", Usage: "show only the lane of this `NAME`, with its events from before a rename"},
			&cli.IntFlag{Name: "limit", Aliases: []string{"n"}, Usage: "show only the last `N`; 0 shows all", DefaultText: "all, or 50 on a terminal"},
			formatFlag(),
		},
		Action: withProject(func(c *cli.Context, project *gates.Project) error {
			if err := wantArgs(c, 0, 0); err != nil {
				return err
			}
			limit := c.Int("limit")
			if limit < 0 {
				return usagef(c, "--limit is negative")
			}
			opts := reportOptions(c, c.App.Writer)
			if !c.IsSet("limit") && opts.Width > 0 && opts.Format == report.Text {
				limit = logPage
			}
			events, err := project.Log(gates.LogOptions{Types: c.StringSlice("type"), Lane: c.String("lane")})
			if err != nil {
				return err
			}
			shown := events
			if limit > 0 {
				shown = events[max(0, len(events)-limit):]
			}
			if opts.Format == report.JSON {
				return report.Object(c.App.Writer, struct {
					Events []ledger.Line `json:"events"`
				}{shown})
			}
			text := report.Events(shown, reportOptions(c, c.App.Writer))
			if len(events) == 0 {
				text = "no events\n"
			} else if earlier := len(events) - len(shown); earlier > 0 && !c.IsSet("limit") {
				text = phrase.Count(earlier, "earlier event") + " (--limit 0 shows all)\n" + text
			}
			return printEither(c, nil, text)
		}),
	}
}
