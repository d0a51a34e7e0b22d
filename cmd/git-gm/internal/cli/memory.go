package cli

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/memory"
)

func rememberCommand() *cli.Command {
	return &cli.Command{
		Name: "remember", ArgsUsage: "TEXT",
		Usage:       "keep a decision, convention, gotcha or reference",
		Description: "It returns once the text is safe on disk, and refuses one that looks like a secret.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "kind", Usage: "the `KIND`: " + strings.Join(memory.Kinds(), ", "), DefaultText: "from the text"},
			&cli.BoolFlag{Name: workflow.FlushFlag, Usage: "only write the memories that wait to the ledger"},
			formatFlag(),
		},
		Action: withProject(func(c *cli.Context, project *gates.Project) error {
			if c.Bool(workflow.FlushFlag) && !c.Args().Present() {
				return project.Memory().Flush()
			}
			if err := wantArgs(c, 1, -1); err != nil {
				return err
			}
			kept, err := workflow.Remember(project, strings.Join(c.Args().Slice(), " "), c.String("kind"))
			if err != nil {
				return err
			}
			return printEither(c, workflow.Memories{Memories: []memory.Memory{kept}}, "remembered as "+kept.ID+"\n")
		}),
	}
}

func recallCommand() *cli.Command {
	return &cli.Command{
		Name: "recall", ArgsUsage: "[WORDS...]",
		Usage: "find memories, best first; with no words, list them",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "kind", Usage: "show only this `KIND`"},
			&cli.IntFlag{Name: "limit", Aliases: []string{"n"}, Usage: "show only the first `N`", DefaultText: "all"},
			formatFlag(),
		},
		Action: withProject(func(c *cli.Context, project *gates.Project) error {
			kind := c.String("kind")
			limit := c.Int("limit")
			if kind != "" && !slices.Contains(memory.Kinds(), kind) {
				return usagef(c, "unknown kind %q: choose from %s", kind, strings.Join(memory.Kinds(), ", "))
			}
			if limit < 0 {
				return usagef(c, "--limit is negative")
			}
			found, err := workflow.Recall(project, strings.Join(c.Args().Slice(), " "), kind, limit)
			if err != nil {
				return err
			}
			return printEither(c, found, memoriesText(c, found.Memories))
		}),
	}
}

func memoriesText(c *cli.Context, found []memory.Memory) string {
	if len(found) == 0 {
		return "no memories\n"
	}
	var rows [][]string
	for _, m := range found {
		rows = append(rows, []string{m.ID, m.Kind, strings.Join(strings.Fields(m.Text), " ")})
	}
	return table(c, rows)
}

func forgetCommand() *cli.Command {
	return &cli.Command{
		Name: "forget", ArgsUsage: "ID | WORDS...",
		Usage:       "retract a memory",
		Description: "Words must pick out one memory. Its text stays in the ledger's history.",
		Flags:       []cli.Flag{formatFlag()},
		Action: withProject(func(c *cli.Context, project *gates.Project) error {
			if err := wantArgs(c, 1, -1); err != nil {
				return err
			}
			gone, err := project.Memory().Forget(strings.Join(c.Args().Slice(), " "))
			if err != nil {
				return err
			}
			forgotten := []memory.Memory{gone}
			return printEither(c, workflow.Memories{Memories: forgotten}, "forgot "+memoriesText(c, forgotten))
		}),
	}
}
