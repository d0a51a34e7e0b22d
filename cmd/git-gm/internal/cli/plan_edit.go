package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/report"
	"gitgm/prd"
	"gitgm/prd/formats"
)

// The words that are offered for --status. It takes their synonyms too.
var (
	progressWords = []string{string(prd.Pending), string(prd.InProgress), string(prd.Completed)}
	holdWords     = []string{
		string(prd.Cancelled), string(prd.Superseded), string(prd.Deferred), string(prd.Backlog),
		string(prd.Blocked), string(prd.External), string(prd.NeedsPerson),
	}
)

func itemFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringSliceFlag{Name: "files", Usage: "it will change this path, folder or `GLOB`, from the repository's root"},
		&cli.StringSliceFlag{Name: "reads", Usage: "no other item may change this `GLOB` while it runs"},
		&cli.StringSliceFlag{Name: "resource", Usage: "it needs sole use of `NAME`, such as postgres or browser"},
		&cli.StringSliceFlag{Name: "blocked-by", Usage: "it waits for the item `ID`"},
		&cli.StringSliceFlag{Name: "acceptance", Usage: "it is done when `TEXT` holds"},
		&cli.StringFlag{Name: "verify", Usage: "finish runs `CMD` to prove it done"},
		&cli.StringFlag{Name: "category", Usage: "its `KIND`; observability is scheduled first"},
		&cli.StringFlag{Name: "description", Usage: "more `TEXT` for whoever does it"},
		formatFlag(),
	}
}

// listOf returns a repeated flag's values. An empty value gives an empty list.
func listOf(c *cli.Context, name string) []string {
	return slices.DeleteFunc(slices.Clone(c.StringSlice(name)), func(value string) bool { return value == "" })
}

// ifSet returns nil for a flag that was not given.
func ifSet[T any](c *cli.Context, name string, value func(*cli.Context, string) T) *T {
	if !c.IsSet(name) {
		return nil
	}
	return new(value(c, name))
}

// editPlan runs an edit of the item that the first argument names, and says where it was saved.
func editPlan(verb string, args int, edit func(*cli.Context, *gates.Project, string) (*workflow.PlanEdited, error)) cli.ActionFunc {
	return withProject(func(c *cli.Context, project *gates.Project) error {
		if err := wantArgs(c, args, args); err != nil {
			return err
		}
		edited, err := edit(c, project, c.Args().First())
		if err != nil {
			return err
		}
		lines := append([]string{fmt.Sprintf(verb, edited.Item, edited.File)}, edited.Notices...)
		if !edited.OK {
			lines = slices.Concat([]string{edited.Message}, edited.Notices, []string{edited.Next.Line()})
		}
		return refusedUnless(edited.OK, printEither(c, edited, report.Lines(lines...)))
	})
}

func planAddCommand() *cli.Command {
	return &cli.Command{
		Name: "add", ArgsUsage: "ID SUBJECT", Usage: "add an item", Flags: itemFlags(),
		Action: editPlan("added %s to %s", 2, func(c *cli.Context, project *gates.Project, id string) (*workflow.PlanEdited, error) {
			return workflow.AddItem(c.Context, project, prd.Item{
				ID: id, Subject: c.Args().Get(1), Verify: c.String("verify"), Category: c.String("category"), Text: c.String("description"),
				Files: listOf(c, "files"), Reads: listOf(c, "reads"), Resources: listOf(c, "resource"),
				BlockedBy: listOf(c, "blocked-by"), Acceptance: listOf(c, "acceptance"),
			})
		}),
	}
}

func planEditCommand() *cli.Command {
	return &cli.Command{
		Name: "edit", ArgsUsage: "ID", Usage: "change an item",
		Description: "Each flag replaces its field, and an empty value empties it.",
		Flags: append([]cli.Flag{
			&cli.StringFlag{Name: "subject", Usage: "its one line of `TEXT`"},
			&cli.StringSliceFlag{Name: "formerly", Usage: "it was claimed, finished or waited for under this `SUBJECT`, since changed by hand"},
			&cli.StringFlag{Name: "status", Usage: "its `STATUS` in the file: pending, in_progress, completed, or a word that holds it, such as deferred"},
			&cli.StringFlag{Name: "wave", Usage: "the `NUMBER` of the wave that the plan itself gives it"},
			&cli.StringSliceFlag{Name: "add-files", Usage: "add this `GLOB` to its files"},
		}, itemFlags()...),
		Action: editPlan("changed %s in %s", 1, func(c *cli.Context, project *gates.Project, id string) (*workflow.PlanEdited, error) {
			change, err := changeFromFlags(c)
			if err != nil {
				return nil, err
			}
			return workflow.EditItem(c.Context, project, id, change)
		}),
	}
}

func changeFromFlags(c *cli.Context) (prd.Change, error) {
	text := (*cli.Context).String
	change := prd.Change{
		Subject: ifSet(c, "subject", text), Verify: ifSet(c, "verify", text), Category: ifSet(c, "category", text), Text: ifSet(c, "description", text),
		Files: ifSet(c, "files", listOf), Reads: ifSet(c, "reads", listOf), Resources: ifSet(c, "resource", listOf),
		BlockedBy: ifSet(c, "blocked-by", listOf), Acceptance: ifSet(c, "acceptance", listOf), AddFiles: listOf(c, "add-files"), Wave: ifSet(c, "wave", text),
		Formerly: ifSet(c, "formerly", listOf),
	}
	if c.IsSet("status") && !formats.SetStatus(&change, c.String("status")) {
		return change, usagef(c, "unknown status %q: choose from %s, or to hold the item: %s",
			c.String("status"), strings.Join(progressWords, ", "), strings.Join(holdWords, ", "))
	}
	if !slices.ContainsFunc(c.LocalFlagNames(), func(name string) bool { return name != "format" }) {
		return change, usagef(c, "say what to change, such as --files or --subject")
	}
	return change, nil
}

func planRemoveCommand() *cli.Command {
	return &cli.Command{
		Name: "rm", Aliases: []string{"remove"}, ArgsUsage: "ID", Usage: "remove an item",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "force", Aliases: []string{"f"}, Usage: "also if it is started, which releases the claim, or if others wait for its unmerged work"},
			formatFlag(),
		},
		Action: editPlan("removed %s from %s", 1, func(c *cli.Context, project *gates.Project, id string) (*workflow.PlanEdited, error) {
			return workflow.RemoveItem(c.Context, project, id, c.Bool("force"))
		}),
	}
}
