package cli

import (
	"strings"

	"github.com/urfave/cli/v2"

	"gitgm/gates/plansource"
	"gitgm/gates/step"
)

// planUse is how a command depends on the plan. One that is not in planUses never looks for another tool's.
type planUse int

const (
	// showsPlan works without one.
	showsPlan planUse = iota + 1
	// needsPlanForItem needs one when it is given an item.
	needsPlanForItem
	needsPlan
)

// planUses lists the commands that take --plan.
var planUses = map[string]planUse{
	"plan list": needsPlan, "plan next": needsPlan, "plan waves": needsPlan, "plan check": needsPlan, "plan graph": needsPlan,
	"plan edit": needsPlan, "plan rm": needsPlan, "start": needsPlan, "run": needsPlan,
	"finish": needsPlanForItem, "release": needsPlanForItem, "brief": needsPlanForItem,
	"status": showsPlan, "serve": showsPlan, "audit": showsPlan, "mcp": showsPlan, "debug": showsPlan,
	"try": showsPlan, "land": showsPlan, "update": showsPlan, "drop": showsPlan,
}

// addPlanFlag has a command choose its plan, if it uses one. path is the command's words.
func addPlanFlag(command *cli.Command, path string) {
	use := planUses[path]
	if use == 0 {
		return
	}
	command.Flags = append(command.Flags, &cli.StringFlag{
		Name: "plan", TakesFile: true, Usage: "read the plan of another tool at `PATH`, such as specs/001-login/tasks.md",
	})
	action := command.Action
	command.Action = func(c *cli.Context) error {
		request := &plansource.Request{Want: plansource.IfClear, Typed: c.String("plan")}
		if use == needsPlan || use == needsPlanForItem && c.NArg() > 0 {
			request.Want = plansource.Needed
		}
		if c.IsSet("goal") {
			request.Want = plansource.OwnOnly // a goal's agents write a plan
			if request.Typed != "" {
				return usagef(c, "--goal has a plan written, and --plan carries one out: give one of them")
			}
		}
		if request.Typed != "" {
			step.AddFlags(func(args []string) []string { return planFlagFor(args, request.Path()) })
		}
		c.Context = plansource.WithRequest(c.Context, request)
		return action(c)
	}
}

// planFlagFor keeps a next step to the plan that the user has named.
func planFlagFor(args []string, path string) []string {
	for words := 1; words <= min(2, len(args)); words++ {
		if planUses[strings.Join(args[:words], " ")] >= needsPlanForItem {
			return []string{"--plan", path}
		}
	}
	return nil
}
