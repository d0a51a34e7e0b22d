package cli

import (
	"fmt"
	"os"
	"strings"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/report"
	"gitgm/gates/step"
)

func finishCommand() *cli.Command {
	return &cli.Command{
		Name: "finish", ArgsUsage: "[ID]",
		Usage:       "verify an item and complete it",
		Description: "It runs every gate on all of the lane's work, and then the item's verify command, whose output goes to stderr.",
		Flags:       append([]cli.Flag{&cli.StringFlag{Name: "no-change", Usage: "finish with no commit, and record `WHY`"}}, findingFlags()...),
		Action: withProject(func(c *cli.Context, project *gates.Project) error {
			if err := wantArgs(c, 0, 1); err != nil {
				return err
			}
			why := strings.TrimSpace(c.String("no-change"))
			if c.IsSet("no-change") && why == "" {
				return usagef(c, "--no-change needs the reason")
			}
			done, err := workflow.Finish(c.Context, project, workflow.FinishOptions{Item: c.Args().First(), NoChange: why, Output: os.Stderr})
			if err != nil {
				return err
			}
			fmt.Fprint(os.Stderr, report.Lines(done.Notices...))
			return printVerdict(c, &done.Result, done, func() string { return finishedText(done) + afterFinish(project, done) })
		}),
	}
}

// afterFinish names the next step to a person. An agent is not told to move the base.
func afterFinish(project *gates.Project, done *workflow.Finished) string {
	lane, err := project.CurrentLane()
	if err != nil || client.StartedThis() {
		return ""
	}
	hasWorkToLand := len(lane.Commits) > 0 && !lane.History.Landed && !lane.OnBase()
	if isInRun := len(lane.Below) > 0; isInRun || !hasWorkToLand {
		return ""
	}
	return report.Lines(step.GM("land", done.Lane).Line())
}

func finishedText(done *workflow.Finished) string {
	if done.Already {
		return report.Lines(done.Item + " is finished already")
	}
	lines := []string{"finished " + done.Item}
	if done.HandedTo != "" {
		lines[0] = fmt.Sprintf("%s passes, and is finished once git gm run has merged it into %s", done.Item, done.HandedTo)
	}
	if done.Verified != "" {
		lines = append(lines, "passed: "+done.Verified)
	}
	if len(done.Unchecked) > 0 {
		lines = append(lines, "no command is known to check these:")
	}
	for _, line := range done.Unchecked {
		lines = append(lines, "  "+line)
	}
	if done.Unsynced {
		lines = append(lines, fmt.Sprintf("other clones see it as unfinished until: %s", step.GM("sync")))
	}
	return report.Lines(lines...)
}
