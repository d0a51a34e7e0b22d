package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"gitgm/gates"
	"gitgm/gates/ledgersync"
	"gitgm/gates/phrase"
	"gitgm/gates/report"
	"gitgm/gates/step"
)

func syncCommand() *cli.Command {
	return &cli.Command{
		Name: "sync", ArgsUsage: "[REMOTE]",
		Usage:       "exchange the ledger with a remote",
		Description: "It fetches refs/notes/gm, merges by union and pushes. It never forces, and pushes no branch.\nWith no REMOTE it takes the one that is known to be your own, and never a fork's upstream.",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "dry-run", Aliases: []string{"n"}, Usage: "show what would be published, and change nothing"},
			&cli.BoolFlag{Name: "fetch", Usage: "only receive, and publish nothing"},
			&cli.BoolFlag{Name: "auto", Usage: "from now on, let start, release and finish sync by themselves"},
			&cli.BoolFlag{Name: "no-auto", Usage: "undo --auto, and do not sync"},
			&cli.BoolFlag{Name: "repair", Usage: "rebuild an unreadable ledger from what is left of it, and do not sync"},
			formatFlag(),
		},
		Action: withProject(func(c *cli.Context, project *gates.Project) error {
			if err := wantArgs(c, 0, 1); err != nil {
				return err
			}
			local := c.Bool("no-auto") || c.Bool("repair")
			publishes := c.Bool("auto") || c.Bool("dry-run")
			hasOthers := publishes || c.Args().Present() || c.Bool("no-auto") == c.Bool("repair")
			switch {
			case c.Bool("fetch") && (local || publishes):
				return usagef(c, "--fetch takes only a remote")
			case c.Bool("fetch"):
				return receiveLedger(c, project)
			case local && hasOthers:
				return usagef(c, "--no-auto and --repair each stand alone")
			case c.Bool("repair"):
				return repairLedger(c, project)
			case local:
				if err := ledgersync.SetAuto(project, ""); err != nil {
					return err
				}
				return printEither(c, ledgersync.Result{}, fmt.Sprintf("from now on only %s syncs\n", step.GM("sync")))
			}
			return syncLedger(c, project)
		}),
	}
}

func syncLedger(c *cli.Context, project *gates.Project) error {
	remote, err := ledgersync.Remote(project, c.Args().First())
	if err != nil {
		return err
	}
	turnOn := c.Bool("auto") && !c.Bool("dry-run")
	if turnOn {
		if err := ledgersync.SetAuto(project, remote); err != nil {
			return err
		}
	}
	synced, err := ledgersync.Sync(project, ledgersync.Options{Remote: remote, DryRun: c.Bool("dry-run")})
	if err != nil {
		return err
	}
	text := report.Synced(synced, reportOptions(c, c.App.Writer))
	if turnOn {
		text += fmt.Sprintf("start, release and finish now sync by themselves in this clone; to undo: %s\n", step.GM("sync", "--no-auto"))
	}
	return printEither(c, synced, text)
}

func receiveLedger(c *cli.Context, project *gates.Project) error {
	synced, err := ledgersync.FetchNow(project, c.Args().First())
	if err != nil {
		return err
	}
	lines := []string{fmt.Sprintf("fetched from %s: received %s", synced.Remote, phrase.Count(synced.Received, "event"))}
	for _, lost := range synced.Lost {
		lines = append(lines, lost.String())
	}
	return printEither(c, synced, report.Lines(lines...))
}

// fetchLedger is for a command that shows the state of items. It tells on stderr, so that JSON stays whole.
func fetchLedger(c *cli.Context, project *gates.Project) {
	fmt.Fprint(c.App.ErrWriter, report.Lines(ledgersync.Fetch(project, ledgersync.ToShow)...))
}

func repairLedger(c *cli.Context, project *gates.Project) error {
	repaired, err := project.Ledger().Repair()
	if err != nil {
		return err
	}
	events, err := project.Ledger().Lines()
	if err != nil {
		return err
	}
	text := "the ledger can be read, and needs no repair\n"
	if repaired {
		text = fmt.Sprintf("saved %s; what a remote has comes back with: %s\n", phrase.Count(len(events), "event"), step.GM("sync"))
	}
	return printEither(c, struct {
		Repaired bool `json:"repaired"`
		Saved    int  `json:"saved"`
	}{repaired, len(events)}, text)
}
