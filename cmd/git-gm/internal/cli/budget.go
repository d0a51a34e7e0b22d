package cli

import (
	"github.com/urfave/cli/v2"

	"gitgm/gates"
	"gitgm/gates/step"
)

func budgetCommand() *cli.Command {
	number := func(name, usage string) cli.Flag {
		return &cli.IntFlag{Name: name, Usage: usage, Base: 10, DefaultText: "none", Action: func(c *cli.Context, n int) error {
			isLimit := name == "window" || name == "max-turns"
			if n < 0 || n == 0 && isLimit {
				return usagef(c, "--%s cannot be %d", name, n)
			}
			return nil
		}}
	}
	return &cli.Command{
		Name:        "budget",
		Usage:       "say whether an agent should make a checkpoint now",
		Description: "It exits 1 when one is due. It needs no repository.",
		Flags: []cli.Flag{
			number("window", "the model's context window is `N` tokens"), number("used", "`N` tokens are in use"),
			number("max-turns", "the agent may take `N` turns"), number("turns", "it has taken `N`"), formatFlag(),
		},
		Action: func(c *cli.Context) error {
			if err := wantArgs(c, 0, 0); err != nil {
				return err
			}
			halfGiven := c.IsSet("window") != c.IsSet("used") || c.IsSet("max-turns") != c.IsSet("turns")
			noneGiven := !c.IsSet("window") && !c.IsSet("turns")
			if halfGiven || noneGiven {
				return usagef(c, "give --window with --used, --max-turns with --turns, or both pairs")
			}
			usage := gates.Usage{Window: c.Int("window"), Tokens: c.Int("used"), MaxTurns: c.Int("max-turns"), Turns: c.Int("turns")}
			budget := usage.Budget()
			if !budget.Due {
				return printEither(c, budget, "Within budget: "+usage.DescribeBudget()+".\n")
			}
			if err := printEither(c, budget, "A checkpoint is due: "+usage.DescribeBudget()+".\n"+step.GM("checkpoint").Line()+"\n"); err != nil {
				return err
			}
			return errRefused
		},
	}
}
