package manual

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"gitgm/gates/report"
	"gitgm/gates/step"
)

// Overview is the top-level help, for a terminal of this width.
func (m Manual) Overview(width int) string {
	opts := report.Options{Width: width}
	widest := 0
	for _, command := range m.Commands() {
		widest = max(widest, len(command.Name))
	}
	var path [][]string
	for _, stop := range m.Path {
		path = append(path, []string{"", "git gm " + stop.Command, stop.Purpose})
	}
	text := opts.Prose("git gm "+m.Summary+".", laneIs) + "\nusage: git gm COMMAND [flags]\n"
	text += "\n" + pathTitle + "\n" + opts.Table(path)
	for _, group := range m.Groups {
		text += "\n" + group.Title + "\n" + commandRows(opts, group.Commands, widest)
	}
	return text + "\n" + opts.Prose(fmt.Sprintf("More on one command: %s", step.GM("help", "COMMAND")), "Exit codes: "+exitCodes)
}

func commandRows(opts report.Options, commands []*cli.Command, widest int) string {
	var rows [][]string
	for _, command := range commands {
		rows = append(rows, []string{"", command.Name + strings.Repeat(" ", max(0, widest-len(command.Name))), command.Usage})
	}
	return opts.Table(rows)
}

// HelpCommand is the command that shows the help of another, whose name is all of "git gm plan add".
func HelpCommand(name string) step.Step { return step.GM("help").With(strings.Fields(name)[2:]...) }

// Help is one command's help, where name is all of "git gm plan add".
func Help(name string, command *cli.Command, width int) string {
	opts := report.Options{Width: width}
	text := opts.Prose("usage: "+synopsis(name, command), "") + opts.Prose(sentence(command.Usage)) + description(opts, command)
	if subcommands := subcommandsOf(command); len(subcommands) > 0 {
		text += "\nCommands\n" + commandRows(opts, subcommands, 0) + "\n" + opts.Prose(fmt.Sprintf("More on one of them: %s", HelpCommand(name).With("COMMAND")))
	}
	var rows [][]string
	for _, f := range flagsOf(command) {
		rows = append(rows, []string{"", f.spelled(), f.usage})
	}
	if len(rows) > 0 {
		text += "\nFlags\n" + opts.Table(rows)
	}
	return text
}

func description(opts report.Options, command *cli.Command) string {
	if command.Description == "" {
		return ""
	}
	return "\n" + opts.Prose(strings.ReplaceAll(command.Description, "\n", " "))
}
