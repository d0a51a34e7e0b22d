// Package manual turns the commands' own descriptions into help, man pages and shell completions.
package manual

import (
	"strings"

	"github.com/urfave/cli/v2"
)

const exitCodes = "0 all is well, 1 refused, 2 bad usage or a failure"

// Group is a heading of the overview, with its commands.
type Group struct {
	Title    string
	Commands []*cli.Command
}

// The help and the man page open with these words.
const (
	pathTitle = "From parallel work to a green main"
	laneIs    = "A lane is one line of work: a worktree or an unmerged branch, with its uncommitted changes."
)

// Stop is a command on a newcomer's path, without the program's name, and what it is for there.
type Stop struct{ Command, Purpose string }

// Manual describes the program.
type Manual struct {
	// Summary follows the program's name, to make a sentence.
	Summary string
	Version string
	Path    []Stop
	Groups  []Group
}

// Commands lists the commands of all groups.
func (m Manual) Commands() (all []*cli.Command) {
	for _, group := range m.Groups {
		all = append(all, group.Commands...)
	}
	return all
}

// ChoiceFlag is a flag that takes one of a few words, which completion offers.
type ChoiceFlag struct {
	*cli.StringFlag
	Choices []string
}

// flag is a flag as it is documented.
type flag struct {
	// names have their dashes, and the long one is first.
	names []string
	// value is the placeholder that the usage has in backquotes. A switch has none.
	value string
	usage string
	// choices are those of a ChoiceFlag.
	choices []string
}

func flagsOf(command *cli.Command) (flags []flag) {
	for _, declared := range command.VisibleFlags() {
		if documented, ok := declared.(cli.DocGenerationFlag); ok && declared != cli.HelpFlag {
			flags = append(flags, describe(documented))
		}
	}
	return flags
}

func describe(declared cli.DocGenerationFlag) flag {
	f := flag{usage: strings.ReplaceAll(declared.GetUsage(), "`", "")}
	for _, name := range declared.Names() {
		f.names = append(f.names, strings.Repeat("-", min(len(name), 2))+name)
	}
	if !declared.TakesValue() {
		return f
	}
	f.value = "VALUE"
	if limited, ok := declared.(ChoiceFlag); ok {
		f.choices = limited.Choices
	}
	if parts := strings.Split(declared.GetUsage(), "`"); len(parts) > 2 {
		f.value = parts[1]
	}
	if preset := strings.Trim(declared.GetDefaultText(), `"`); preset != "" && preset != "0" && preset != "0s" {
		f.usage += " (default: " + preset + ")"
	}
	return f
}

func (f flag) spelled() string { return strings.TrimSpace(strings.Join(f.names, ", ") + " " + f.value) }

// subcommandsOf leaves out the "help" that the parser adds.
func subcommandsOf(command *cli.Command) (subcommands []*cli.Command) {
	for _, subcommand := range command.VisibleCommands() {
		if subcommand.Name != "help" {
			subcommands = append(subcommands, subcommand)
		}
	}
	return subcommands
}

// synopsis is a command line, where name is all of "git gm plan add".
func synopsis(name string, command *cli.Command) string {
	if len(subcommandsOf(command)) > 0 {
		return name + " COMMAND"
	}
	if len(flagsOf(command)) > 0 {
		name += " [flags]"
	}
	return strings.TrimSpace(name + " " + command.ArgsUsage)
}

func sentence(summary string) string {
	if summary == "" {
		return ""
	}
	return strings.ToUpper(summary[:1]) + summary[1:] + "."
}
