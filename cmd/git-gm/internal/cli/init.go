package cli

import (
	"errors"
	"strings"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/setup"
	"gitgm/gates/report"
	"gitgm/gitops"
)

func initCommand() *cli.Command {
	return &cli.Command{
		Name:        "init",
		Usage:       "run the gates at each commit, in every worktree",
		Description: "Hooks that are there already keep running. Run it again to mend the set-up.",
		Flags:       []cli.Flag{agentFlag("also run them inside"), formatFlag()},
		Action: func(c *cli.Context) error {
			return changeSetup(c, setup.Install, "Commits are checked in every worktree.", "Nothing to do: git gm is set up.")
		},
	}
}

func uninstallCommand() *cli.Command {
	return &cli.Command{
		Name:        "uninstall",
		Usage:       "take out what init put in",
		Description: "The ledger, .gm.yml and the plan stay.",
		Flags:       []cli.Flag{agentFlag("take out only the hooks of"), formatFlag()},
		Action: func(c *cli.Context) error {
			return changeSetup(c, setup.Uninstall, "Those hooks are gone.", "Nothing to do: git gm has no hooks here.")
		},
	}
}

func agentFlag(purpose string) cli.Flag {
	return &cli.StringSliceFlag{Name: "agent", Usage: purpose + " the agent `NAME`: " + strings.Join(client.Names(), ", ") + "; may be repeated"}
}

// changeSetup needs no settings, so a broken .gm.yml never stands in the way of uninstall.
func changeSetup(c *cli.Context, change func(*gitops.Repo, []*client.Client) (*setup.Report, error), done, idle string) error {
	if err := wantArgs(c, 0, 0); err != nil {
		return err
	}
	var agents []*client.Client
	for _, name := range strings.FieldsFunc(strings.Join(c.StringSlice("agent"), ","), func(r rune) bool { return r == ',' }) {
		agent, err := client.Named(strings.ToLower(name))
		if err != nil {
			return usagef(c, "%v", err)
		}
		agents = append(agents, agent)
	}
	repo, err := gitops.Open(c.Context, gitops.OpenOptions{})
	if err != nil {
		return err
	}
	defer repo.Close()
	result, failure := change(repo, agents)
	var rows [][]string
	for _, change := range result.Changes {
		rows = append(rows, []string{change.Action, change.Path})
	}
	text := table(c, rows)
	if failure == nil && len(rows) > 0 {
		text += done + "\n"
	} else if failure == nil {
		text += idle + "\n"
	}
	for _, note := range result.Notes {
		text += report.Plain(note) + "\n"
	}
	return errors.Join(failure, printEither(c, result, text))
}
