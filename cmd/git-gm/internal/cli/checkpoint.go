package cli

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/agent/authors"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gates/phrase"
	"gitgm/gates/report"
)

func checkpointCommand() *cli.Command {
	return &cli.Command{
		Name: "checkpoint", ArgsUsage: "[PATH...]",
		Usage: "commit and push now, whatever the gates say",
		Description: "It leaves out likely secrets, dependencies, build output, files over 50 MB and, for an agent, other people's files.\n" +
			"Naming a path includes it, unless it holds a secret. It never forces a push, and pushes a long-lived branch only with --push.\n" +
			"If a hook or the remote refuses, or a merge is half done, it keeps the work under a ref and says where.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "message", Aliases: []string{"m"}, Usage: "the commit's message, as `TEXT`"},
			&cli.BoolFlag{Name: "no-push", Usage: "only commit"},
			&cli.BoolFlag{Name: "no-files", Usage: "commit nothing, as when the changes here are another agent's"},
			&cli.BoolFlag{Name: "push", Usage: "push even a long-lived branch, or where .gm.yml says push: false"},
			&cli.StringSliceFlag{Name: "done", Usage: "record `TEXT` as done; may be repeated"},
			&cli.StringFlag{Name: "task", Usage: "record `TEXT` as the task in hand"},
			&cli.StringFlag{Name: "next", Usage: "record `TEXT` as the next action"},
			&cli.StringSliceFlag{Name: "decision", Usage: "record `TEXT` as decided; may be repeated"},
			formatFlag(),
		},
		Action: withProject(func(c *cli.Context, project *gates.Project) error {
			if c.Bool("push") && c.Bool("no-push") {
				return usagef(c, "choose one of --push and --no-push")
			}
			if c.Bool("no-files") && c.Args().Present() {
				return usagef(c, "choose one of --no-files and paths")
			}
			saved, err := workflow.Checkpoint(c.Context, project, workflow.CheckpointOptions{
				FindOthers: authors.OthersFiles,
				Paths:      c.Args().Slice(), NoFiles: c.Bool("no-files"), Message: c.String("message"), NoPush: c.Bool("no-push"), Push: c.Bool("push"),
				Resume: ledger.Resume{Done: c.StringSlice("done"), Task: c.String("task"), Next: c.String("next"), Decisions: c.StringSlice("decision")},
			})
			if err != nil {
				return err
			}
			if err := printEither(c, saved, savedText(saved)); err != nil || !saved.Refused {
				return err
			}
			return errRefused
		}),
	}
}

func savedText(saved *workflow.Saved) string {
	var lines []string
	failed := "not pushed"
	outcome := "nothing to commit"
	if saved.Commit == "" && saved.Snapshot.Ref != "" {
		failed = "not committed"
	} else {
		if len(saved.Files) > 0 {
			outcome = fmt.Sprintf("committed %s as %s", phrase.Count(len(saved.Files), "file"), saved.Commit.Short())
		}
		if saved.Pushed {
			outcome += "; " + saved.Lane + " is pushed"
		}
		if saved.Remote != "" {
			outcome += " to " + saved.Remote
		}
		lines = append(lines, outcome)
	}
	if saved.Reason != "" {
		// A hook or a remote may say several lines.
		lines = append(lines, strings.Split(strings.ReplaceAll(failed+": "+saved.Reason, "\n", "\n  "), "\n")...)
	}
	lines = append(lines, leftOutLines(saved.Omitted)...)
	if saved.Snapshot.Ref != "" {
		lines = append(lines, "the work is saved in "+saved.Snapshot.Ref, "to get it back: "+saved.Snapshot.Restore.String())
	}
	if saved.Staged.Ref != "" {
		lines = append(lines, "changes that were staged, and no longer in their files, are saved in "+saved.Staged.Ref)
	}
	for _, rescued := range saved.Rescued {
		lines = append(lines, "a hook undid uncommitted changes, which are saved in "+rescued.Ref, "to get them back: "+rescued.Restore.String())
	}
	if saved.Unrecorded != "" {
		lines = append(lines, "not recorded: "+saved.Unrecorded)
	}
	if !saved.Next.IsZero() {
		lines = append(lines, saved.Next.Line())
	}
	return report.Lines(lines...)
}

// maxLeftOutShown keeps a person's thousand files from flooding an agent's context.
const maxLeftOutShown = 30

func leftOutLines(omitted workflow.Omitted) []string {
	var lines []string
	for i, path := range omitted.LeftOut {
		if i == maxLeftOutShown {
			return append(lines, fmt.Sprintf("and %d more, which --format json lists", len(omitted.LeftOut)-i))
		}
		lines = append(lines, fmt.Sprintf("left out %s: %s", path, omitted.Why[i]))
		if !omitted.Advice[i].IsZero() {
			lines = append(lines, "  "+omitted.Advice[i].String())
		}
		if !omitted.Include[i].IsZero() {
			lines = append(lines, "  only if it belongs in git: "+omitted.Include[i].String())
		}
	}
	return lines
}
