package cli

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/drop"
	"gitgm/cmd/git-gm/internal/manual"
	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/report"
	"gitgm/gates/step"
	"gitgm/gitops/lane"
)

func dropCommand() *cli.Command {
	return &cli.Command{
		Name: "drop", ArgsUsage: "[LANE...]",
		Usage: "give lanes up after a snapshot, or remove those that have landed",
		Description: "It keeps a lane's commits and files in a snapshot, releases its claims, and removes its worktree and its local branch.\n" +
			"It never removes a long-lived branch, the main worktree, a locked one, or one in which an agent is at work.",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "landed", Usage: "remove every lane whose work has landed, and the snapshots that nothing needs"},
			&cli.BoolFlag{Name: "remote", Usage: "delete the branch on the lane's remote too"},
			&cli.BoolFlag{Name: "dry-run", Usage: "only say what would go"},
			formatFlag(),
		},
		Action: dropLanes,
	}
}

func dropLanes(c *cli.Context) error {
	if c.Bool("landed") == c.Args().Present() {
		return usagef(c, "name the lanes to drop, or give --landed, but not both")
	}
	project, err := gates.Open(c.Context, gates.Options{AllLanes: c.Bool("landed"), Progress: terminalProgress()})
	if err != nil {
		return err
	}
	defer project.Close()
	opts := drop.Options{Remote: c.Bool("remote"), DryRun: c.Bool("dry-run")}
	var result *drop.Result
	if c.Bool("landed") {
		result, err = drop.Landed(c.Context, project, opts)
	} else {
		result, err = drop.Lanes(c.Context, project, c.Args().Slice(), opts)
	}
	if err != nil {
		return err
	}
	return refusedUnless(result.OK, printEither(c, result, droppedText(result)))
}

func droppedText(result *drop.Result) string {
	dropped, cleared := "dropped ", "cleared "
	if result.DryRun {
		dropped, cleared = "would drop ", "would clear "
	}
	var lines []string
	for _, lane := range result.Dropped {
		lines = append(lines, dropped+lane.Lane+droppedDetails(lane))
		if lane.Snapshot == "" {
			continue
		}
		lines = append(lines, "  saved in "+lane.Snapshot+", in this clone only")
		for _, ref := range lane.More {
			lines = append(lines, "  and in "+ref)
		}
		lines = append(lines, "  to get it back: "+lane.Restore.String())
	}
	if len(result.Cleared) > 0 {
		lines = append(lines, cleared+phrase.Count(len(result.Cleared), "snapshot")+" that nothing needs")
	}
	if len(lines)+len(result.Kept) == 0 {
		lines = append(lines, "nothing to drop")
	}
	for _, notice := range result.Notices {
		lines = append(lines, indented(notice)...)
	}
	for _, lane := range result.Kept {
		lines = append(lines, indented("kept "+lane.Lane+": "+lane.Why)...)
		lines = append(lines, "  "+lane.Next.Line())
	}
	if result.LeftFolder != "" {
		lines = append(lines, folderIsGone(result.LeftFolder))
	}
	return report.Lines(lines...)
}

// folderIsGone sends a user who stood in a removed worktree to another folder.
func folderIsGone(other string) string {
	return step.Say("this folder is gone").Run(step.Program("cd", other)).Line()
}

func droppedDetails(lane drop.Dropped) string {
	var details string
	if lane.Snapshot == "" && lane.Head != "" {
		details += fmt.Sprintf(" (at %s)", lane.Head.Short())
	}
	if lane.Remote != "" {
		details += ", also on " + lane.Remote
	}
	if len(lane.Released) > 0 {
		details += ", with its claim on " + strings.Join(lane.Released, ", ")
	}
	return details
}

// indented parts a text in which git, a hook or a remote may have said several lines.
func indented(text string) []string {
	return strings.Split(strings.NewReplacer("\n\t", "\n    ", "\n", "\n  ").Replace(text), "\n")
}

// droppableCandidates also has the lanes that are merged, stale or empty.
func droppableCandidates(project *gates.Project) []manual.Candidate {
	lanes, err := lane.List(project.Repo(), project.Config().Base)
	if err != nil {
		return nil
	}
	var names []string
	for _, found := range lanes.List {
		if !project.Inputs().IsLongLived(found.Branch) {
			names = append(names, found.Name)
		}
	}
	return manual.Words(names...)
}
