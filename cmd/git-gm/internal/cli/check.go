package cli

import (
	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/buildon"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
)

func checkCommand() *cli.Command {
	return &cli.Command{
		Name:  "check",
		Usage: "run the gates on this lane, the index or a range",
		Description: "It prints nothing when all is well, and exits 1 when a finding is an error.\n" +
			"With --staged it leaves out the overlaps that an earlier commit was warned of, unless you pass --verbose.",
		Flags: append([]cli.Flag{
			&cli.BoolFlag{Name: "staged", Aliases: []string{"cached"}, Usage: "judge only what is about to be committed"},
			&cli.StringFlag{Name: "range", Usage: "judge what B adds in `A..B`, whatever is checked out"},
			&cli.StringSliceFlag{Name: "gate", Usage: "run only this `GATE`; may be repeated"},
		}, findingFlags()...),
		Action: withProject(func(c *cli.Context, project *gates.Project) error {
			if err := wantArgs(c, 0, 0); err != nil {
				return err
			}
			opts := gates.CheckOptions{Staged: c.Bool("staged"), Range: c.String("range"), Gates: c.StringSlice("gate")}
			if opts.Staged && c.IsSet("range") {
				return usagef(c, "choose one of --staged and --range")
			}
			if c.IsSet("range") && opts.Range == "" {
				return usagef(c, "--range is empty: write A..B")
			}
			opts.OnlyNews = opts.Staged && !c.Bool("verbose")
			opts.Stage = workflow.StageOf(opts.Gates)
			result, err := project.Check(opts)
			if err != nil {
				return err
			}
			if opts.Staged {
				result = buildon.Fit(project, result)
			}
			return printResult(c, result)
		}),
	}
}
