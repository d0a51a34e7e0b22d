package cli

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/update"
	"gitgm/gates"
	"gitgm/gates/report"
)

func updateCommand() *cli.Command {
	return &cli.Command{
		Name: "update", ArgsUsage: "[LANE...]",
		Usage: "merge the base into this lane, or into those named",
		Description: "It fetches first, rewrites no commit, and also works after the lane below was squashed into the base.\n" +
			"Where both sides only add different things at one place, it keeps both. Any other conflict is left as git leaves it,\n" +
			"with exit code 1: resolve it, and run the command again to commit the merge.",
		Flags: []cli.Flag{formatFlag()},
		Action: withProject(func(c *cli.Context, project *gates.Project) error {
			result, err := update.Run(c.Context, project, c.Args().Slice())
			if err != nil {
				return err
			}
			return refusedUnless(result.OK, printEither(c, result, updatedText(result)))
		}),
	}
}

func updatedText(result *update.Result) string {
	lines := result.Notices
	for _, lane := range result.Lanes {
		switch lane.Outcome {
		case update.Merged:
			lines = append(lines, fmt.Sprintf("updated %s from %s", lane.Lane, lane.Base))
		case update.Current:
			lines = append(lines, fmt.Sprintf("%s is up to date with %s", lane.Lane, lane.Base))
		case update.Conflict, update.Refused:
			lines = append(lines, indented(lane.Lane+" is not updated: "+lane.Message)...)
		}
		for _, path := range lane.Resolved {
			lines = append(lines, "  kept what both sides added: "+path)
		}
		for _, path := range lane.Conflicts {
			lines = append(lines, "  conflict: "+path)
		}
		if !lane.Abort.IsZero() {
			lines = append(lines, "to back out: "+lane.Abort.String())
		}
		if !lane.Next.IsZero() {
			lines = append(lines, lane.Next.Line())
		}
	}
	return report.Lines(lines...)
}
