package cli

import (
	"cmp"
	"os"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/report"
	"gitgm/gates/step"
)

func phaseCommand() *cli.Command {
	return &cli.Command{
		Name: "phase", ArgsUsage: "[NAME]",
		Usage:       "show or change the lane's phase",
		Description: "The phases are plan, execute, emit, verify and complete.\nEmit waits until no unknown is open, and complete until every gate passes.",
		Flags:       []cli.Flag{formatFlag(), verboseFlag()},
		Action: withProject(func(c *cli.Context, project *gates.Project) error {
			if err := wantArgs(c, 0, 1); err != nil {
				return err
			}
			standing, err := workflow.Phase(project)
			if c.Args().Present() {
				standing, err = workflow.MovePhase(project, c.Args().First())
			}
			if err != nil {
				return err
			}
			text := string(standing.Phase)
			if standing.Why != "" {
				text += ", because " + standing.Why
			}
			return printVerdict(c, &standing.Result, standing, func() string { return report.Lines(text) })
		}),
	}
}

func unknownsCommand() *cli.Command {
	return &cli.Command{
		Name:  "unknown",
		Usage: "name an assumption, and settle it by running a command",
		Subcommands: []*cli.Command{{
			Name: "add", ArgsUsage: "NAME --expect TEXT", Usage: "name an assumption, or change what it expects",
			Flags:  []cli.Flag{&cli.StringFlag{Name: "expect", Usage: "the `TEXT` that a command must print"}, formatFlag()},
			Action: withProject(addUnknown),
		}, {
			Name: "witness", ArgsUsage: "NAME -- COMMAND...", Usage: "run a command that must exit with 0 and print what is expected",
			Flags:  []cli.Flag{formatFlag()},
			Action: withProject(witnessUnknown),
		}, {
			Name: "list", Usage: "list the lane's unknowns",
			Flags:  []cli.Flag{formatFlag()},
			Action: withProject(listUnknowns),
		}},
	}
}

func addUnknown(c *cli.Context, project *gates.Project) error {
	if err := wantArgs(c, 1, 1); err != nil {
		return err
	}
	name := c.Args().First()
	added, err := workflow.AddUnknown(project, name, c.String("expect"))
	if err != nil {
		return err
	}
	return printUnknowns(c, added, name+" is open", step.GM("unknown", "witness", name, "--", "COMMAND").Line())
}

func witnessUnknown(c *cli.Context, project *gates.Project) error {
	if err := wantArgs(c, 2, -1); err != nil {
		return err
	}
	name := c.Args().First()
	seen, err := workflow.Witness(c.Context, project, name, c.Args().Tail(), os.Stderr)
	if err != nil {
		return err
	}
	if seen.Failure == "" {
		return printUnknowns(c, seen, name+" is witnessed")
	}
	next := step.Say("run another witness, or if the assumption was wrong").Run(step.GM("unknown", "add", name, "--expect", step.Blank)).Line()
	if err := printUnknowns(c, seen, name+" is open: "+seen.Failure, next); err != nil {
		return err
	}
	return errRefused
}

func printUnknowns(c *cli.Context, unknowns *workflow.Unknowns, outcome string, more ...string) error {
	if unknowns.SentBack {
		outcome += "; the lane is back in the phase plan"
	}
	return printEither(c, unknowns, report.Lines(append([]string{outcome}, more...)...))
}

func listUnknowns(c *cli.Context, project *gates.Project) error {
	if err := wantArgs(c, 0, 0); err != nil {
		return err
	}
	listed, err := workflow.ListUnknowns(project)
	if err != nil {
		return err
	}
	if len(listed.Unknowns) == 0 {
		return printEither(c, listed, "no unknowns\n")
	}
	rows := [][]string{{"NAME", "STATE", "EXPECTS", "LAST WITNESS"}}
	for _, unknown := range listed.Unknowns {
		rows = append(rows, []string{unknown.Name, unknown.State, unknown.Expect, cmp.Or(unknown.Command, unknown.Program)})
	}
	return printEither(c, listed, table(c, rows))
}
