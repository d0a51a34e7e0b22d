package cli

import (
	"context"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/land"
	"gitgm/gates"
)

func landCommand() *cli.Command {
	flags := []cli.Flag{
		&cli.BoolFlag{Name: "all", Usage: "land every ready lane of a worktree, a claim or an agent"},
		&cli.StringFlag{Name: "base", Usage: "land on `BRANCH`, in place of the base"},
		&cli.BoolFlag{Name: "squash", Usage: "make one commit of each lane"},
		&cli.BoolFlag{Name: "keep", Usage: "keep the worktrees and branches that have landed"},
		&cli.BoolFlag{Name: "no-push", Usage: "move only this clone's base"},
		&cli.BoolFlag{Name: "dry-run", Usage: "only gate and merge, and show the order"},
		&cli.BoolFlag{Name: "no-test", Usage: "land without the test"},
	}
	return &cli.Command{
		Name: "land", ArgsUsage: "[LANE...]",
		Usage: "gate, merge and test lanes, and push the base",
		Description: "With no lane named, it lands this one. The base moves only to a tree that passed, and is never forced.\n" +
			"A lane that fails is left with its reason, and the others land. What has landed is removed: worktree, branch\n" +
			"and the remote's branch. After Ctrl-C or a kill, the same command resumes.",
		Flags:  append(append(flags, testFlags()...), formatFlag()),
		Action: landLanes,
	}
}

func landLanes(c *cli.Context) error {
	switch {
	case c.Bool("all") && c.Args().Present():
		return usagef(c, "name the lanes to land, or give --all, but not both")
	case c.Bool("no-test") && c.IsSet("test"):
		return usagef(c, "give --test or --no-test, not both")
	}
	landed, err := withTests(c, func(ctx context.Context, project *gates.Project, tests land.TestOptions) (*land.Report, error) {
		return land.Lanes(ctx, project, land.Options{
			Lanes: c.Args().Slice(), All: c.Bool("all"), Base: c.String("base"), Squash: c.Bool("squash"), Keep: c.Bool("keep"),
			NoPush: c.Bool("no-push"), NoTest: c.Bool("no-test"), DryRun: c.Bool("dry-run"), TestOptions: tests,
		})
	})
	if err != nil {
		return err
	}
	return refusedUnless(landed.OK, printUnfitted(c, landed, landedText(landed, reportOptions(c, c.App.Writer))))
}
