package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"gitgm/gates"
	"gitgm/gates/report"
	"gitgm/prd"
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
func editPlan(verb string, args int, edit func(*cli.Context, prd.Editor, string) (string, error)) cli.ActionFunc {
	return withProject(func(c *cli.Context, project *gates.Project) error {
		if err := wantArgs(c, args, args); err != nil {
			return err
		}
		id := c.Args().First()
		editor, err := project.PlanEditorFor(id)
		if err != nil {
			return err
		}
		file, err := edit(c, editor, id)
		if err != nil {
			return err
		}
		if added := c.Command.Name == "add"; added || c.IsSet("subject") {
			if err := project.Replanned(id, cmp.Or(c.Args().Get(1), c.String("subject")), added); err != nil {
				return err
			}
		}
		if editor.Root != project.Repo().Root {
			file = filepath.Join(editor.Root, file)
		}
		saved := struct {
			Item string `json:"item"`
			File string `json:"file"`
		}{id, file}
		return printEither(c, saved, report.Plain(fmt.Sprintf(verb, id, file))+"\n")
	})
}

func planAddCommand() *cli.Command {
	return &cli.Command{
		Name: "add", ArgsUsage: "ID SUBJECT", Usage: "add an item", Flags: itemFlags(),
		Action: editPlan("added %s to %s", 2, func(c *cli.Context, editor prd.Editor, id string) (string, error) {
			return editor.Add(c.Context, prd.Item{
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
			&cli.StringFlag{Name: "status", Usage: "its `STATUS` in the file: pending, in_progress, completed, or a word that holds it, such as deferred"},
			&cli.StringFlag{Name: "wave", Usage: "the `NUMBER` of the wave that the plan itself gives it"},
			&cli.StringSliceFlag{Name: "add-files", Usage: "add this `GLOB` to its files"},
		}, itemFlags()...),
		Action: editPlan("changed %s in %s", 1, func(c *cli.Context, editor prd.Editor, id string) (string, error) {
			change, err := changeFromFlags(c)
			if err != nil {
				return "", err
			}
			return editor.Edit(c.Context, id, change)
		}),
	}
}

func changeFromFlags(c *cli.Context) (prd.Change, error) {
	text := (*cli.Context).String
	change := prd.Change{
		Subject: ifSet(c, "subject", text), Verify: ifSet(c, "verify", text), Category: ifSet(c, "category", text), Text: ifSet(c, "description", text),
		Files: ifSet(c, "files", listOf), Reads: ifSet(c, "reads", listOf), Resources: ifSet(c, "resource", listOf),
		BlockedBy: ifSet(c, "blocked-by", listOf), Acceptance: ifSet(c, "acceptance", listOf), AddFiles: listOf(c, "add-files"), Wave: ifSet(c, "wave", text),
	}
	if c.IsSet("status") && !change.SetStatus(c.String("status")) {
		return change, usagef(c, "unknown status %q: choose from pending, in_progress, completed, or to hold the item: cancelled, superseded, deferred, backlog, blocked, external, person", c.String("status"))
	}
	if !slices.ContainsFunc(c.LocalFlagNames(), func(name string) bool { return name != "format" }) {
		return change, usagef(c, "say what to change, such as --files or --subject")
	}
	return change, nil
}

func planRemoveCommand() *cli.Command {
	return &cli.Command{
		Name: "rm", Aliases: []string{"remove"}, ArgsUsage: "ID", Usage: "remove an item", Flags: []cli.Flag{formatFlag()},
		Action: editPlan("removed %s from %s", 1, func(c *cli.Context, editor prd.Editor, id string) (string, error) {
			return editor.Remove(c.Context, id)
		}),
	}
}
