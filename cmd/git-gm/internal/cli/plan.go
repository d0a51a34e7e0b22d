package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/urfave/cli/v2"

	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/planning"
	"gitgm/gates/plansource"
	"gitgm/gates/report"
	"gitgm/gates/step"
	"gitgm/prd"
)

// noItems says that a plan is empty.
func noItems(project *gates.Project, plan *prd.Plan) string {
	name := project.PlanName()
	switch {
	case name == "":
		return step.Say("the plan has no items; add one with").Run(step.GM("plan", "add", "ID", "SUBJECT")).String()
	// Only a claim makes a plan count that is not there.
	case len(plan.Sources) == 0:
		return step.Say("%s is gone, but this lane has started one of its tasks; to give that up", name).Run(step.GM("release")).String()
	}
	return name + " has no tasks"
}

func planCommand() *cli.Command {
	return &cli.Command{
		Name:        "plan",
		Usage:       "list, change, check and schedule the plan's items",
		Description: "The plan is read in place from .prd, .gm/prd.yml and GSD's .planning, or else from the files of spec-kit, Task Master, beads, OpenSpec or Kiro.",
		Subcommands: []*cli.Command{
			planListCommand(), planNextCommand(), planWavesCommand(), planCheckCommand(), planGraphCommand(),
			planAddCommand(), planEditCommand(), planRemoveCommand(),
		},
	}
}

// withPlan reads the plan for a command that takes no arguments.
func withPlan(action func(*cli.Context, *gates.Project, *prd.Plan) error) cli.ActionFunc {
	return withProject(func(c *cli.Context, project *gates.Project) error {
		if err := wantArgs(c, 0, 0); err != nil {
			return err
		}
		fetchLedger(c, project)
		plan, err := project.Plan()
		if err != nil {
			return err
		}
		return action(c, project, plan)
	})
}

func planListCommand() *cli.Command {
	return &cli.Command{
		Name: "list", Aliases: []string{"ls"}, Usage: "show every item",
		Flags: []cli.Flag{formatFlag(), verboseFlag()},
		Action: withPlan(func(c *cli.Context, project *gates.Project, plan *prd.Plan) error {
			return report.PlanItems(c.App.Writer, planning.Describe(project, plan, plan.Items), noItems(project, plan), reportOptions(c, c.App.Writer))
		}),
	}
}

func planNextCommand() *cli.Command {
	return &cli.Command{
		Name: "next", Usage: "show the items that can start now, best first",
		Flags: []cli.Flag{formatFlag(), verboseFlag()},
		Action: withPlan(func(c *cli.Context, project *gates.Project, plan *prd.Plan) error {
			next := planning.Describe(project, plan, plan.Next(project.Config().WaveOptions()))
			return report.PlanItems(c.App.Writer, next, whyNothingIsNext(project, plan), reportOptions(c, c.App.Writer))
		}),
	}
}

func whyNothingIsNext(project *gates.Project, plan *prd.Plan) string {
	if len(plan.Items) == 0 {
		return noItems(project, plan)
	}
	if unclaimed := planning.InProgressUnclaimed(project, plan); len(unclaimed) > 0 {
		item, _ := plan.Item(unclaimed[0])
		return fmt.Sprintf("nothing can start beside %s, which no lane has started: %s", phrase.Some(unclaimed), plansource.TakeOutOfProgress(item))
	}
	for _, item := range plan.Items {
		if !item.Done() && !item.IsHeld() {
			return fmt.Sprintf("nothing can start now; %s shows what must finish first", step.GM("plan", "waves"))
		}
	}
	if len(planning.HeldItems(plan)) > 0 {
		return "every item that is left is held"
	}
	return "every item is done"
}

func planWavesCommand() *cli.Command {
	return &cli.Command{
		Name: "waves", Usage: "schedule what is left, in waves of independent items",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "assume-independent", Usage: "let items that name no files run beside others"},
			formatFlag(), verboseFlag(),
		},
		Action: withPlan(func(c *cli.Context, project *gates.Project, _ *prd.Plan) error {
			waves, err := planning.Waves(project, c.Bool("assume-independent"))
			if err != nil {
				return err
			}
			return report.PlanWaves(c.App.Writer, waves, reportOptions(c, c.App.Writer))
		}),
	}
}

func planCheckCommand() *cli.Command {
	check := withProject(func(c *cli.Context, project *gates.Project) error {
		result, err := planning.Check(project)
		if err != nil {
			return err
		}
		opts := reportOptions(c, c.App.Writer)
		opts.Unfolded = true
		return refusedUnless(result.OK, report.Result(c.App.Writer, result, opts))
	})
	fix := withProject(func(c *cli.Context, project *gates.Project) error {
		added, err := planning.FillGaps(c.Context, project)
		if len(added) > 0 {
			fmt.Fprintln(c.App.ErrWriter, "added", report.Plain(strings.Join(added, ", ")))
		}
		return err
	})
	return &cli.Command{
		Name: "check", Usage: "report every fault of the plan, old or new",
		Flags: append(findingFlags(), &cli.BoolFlag{Name: "fix", Usage: "add an item for each subsystem that cannot be inspected"}),
		Action: func(c *cli.Context) error {
			err := wantArgs(c, 0, 0)
			if err == nil && c.Bool("fix") {
				err = fix(c)
			}
			if err != nil {
				return err
			}
			return check(c)
		},
	}
}

func planGraphCommand() *cli.Command {
	return &cli.Command{
		Name: "graph", Usage: "draw the dependencies",
		Flags: []cli.Flag{formatFlag("mermaid", "dot")},
		Action: withPlan(func(c *cli.Context, project *gates.Project, plan *prd.Plan) error {
			if draw := map[string]func() string{"mermaid": plan.Mermaid, "dot": plan.DOT}[c.String("format")]; draw != nil {
				_, err := io.WriteString(c.App.Writer, draw())
				return err
			}
			items := planning.Describe(project, plan, plan.Items)
			if len(plan.Items) == 0 {
				return printEither(c, items, noItems(project, plan)+"\n")
			}
			opts := reportOptions(c, c.App.Writer)
			return printEither(c, items, report.PlanTree(items.Items, opts)+opts.Held(items.Held))
		}),
	}
}
