package cli

import (
	"cmp"
	"io"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/manual"
	"gitgm/gates/report"
	"gitgm/gitops/shellword"
)

// helpWidth keeps the help readable on a wide terminal, and in a pipe.
const helpWidth = 100

// printHelp stands in for the parser's templates.
func printHelp(w io.Writer, _ string, subject any) {
	width := min(cmp.Or(terminalWidth(w), helpWidth), helpWidth)
	if command, ok := subject.(*cli.Command); ok && command.HelpName != "git gm" {
		_, _ = io.WriteString(w, manual.Help(command.HelpName, command, width))
		return
	}
	_, _ = io.WriteString(w, newManual().Overview(width))
}

func helpCommand() *cli.Command {
	return &cli.Command{
		Name: "help", Hidden: true, ArgsUsage: "[COMMAND...]",
		Usage: "list the commands, or describe one",
		Action: func(c *cli.Context) error {
			command := &cli.Command{HelpName: c.App.HelpName, Subcommands: c.App.Commands}
			for _, name := range c.Args().Slice() {
				next := findCommand(command.Subcommands, name)
				if next == nil {
					return notACommand(command, name)
				}
				next.HelpName = command.HelpName + " " + next.Name
				command = next
			}
			printHelp(c.App.Writer, "", command)
			return nil
		},
	}
}

func completionsCommand() *cli.Command {
	return &cli.Command{
		Name: "completions", ArgsUsage: "SHELL",
		Usage:       "print the completion script of a shell: " + strings.Join(manual.Shells(), ", "),
		Description: "It serves both git gm and git-gm. To put it where your shell looks: git gm install-help",
		Action: func(c *cli.Context) error {
			if err := wantArgs(c, 1, 1); err != nil {
				return err
			}
			script, err := manual.Script(c.Args().First())
			if err != nil {
				return usagef(c, "%s", err)
			}
			return printUnfitted(c, nil, script)
		},
	}
}

func installHelpCommand() *cli.Command {
	return &cli.Command{
		Name:  "install-help",
		Usage: "install the man pages and the shells' completions",
		Description: "The pages go beside the program, where man looks unasked, and the completions to ~/.local/share.\n" +
			"It edits no file of yours. Run it again after an upgrade.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "prefix", Usage: "put them all in the folder share of `DIR`"},
			&cli.BoolFlag{Name: "remove", Usage: "take them out again"},
			formatFlag(),
		},
		Action: installHelp,
	}
}

func installHelp(c *cli.Context) error {
	if err := wantArgs(c, 0, 0); err != nil {
		return err
	}
	places, err := manual.UserPlaces()
	if prefix := c.String("prefix"); prefix != "" {
		prefix, err = filepath.Abs(prefix)
		places = manual.Under(prefix)
	}
	if err != nil {
		return err
	}
	rows := [][]string{{"man", places.Pages}}
	for _, shell := range manual.Shells() {
		rows = append(rows, []string{shell, places.ScriptFile(shell)})
	}
	change := newManual().Install
	outcome := report.Lines("installed, for each new shell",
		"next: for zsh, put this in ~/.zshrc before compinit: fpath+=("+shellword.Quote(filepath.Dir(places.ScriptFile("zsh")))+")")
	if c.Bool("remove") {
		change = newManual().Remove
		outcome = "removed\n"
	}
	if err := change(places); err != nil {
		return err
	}
	return printEither(c, places, table(c, rows)+outcome)
}
