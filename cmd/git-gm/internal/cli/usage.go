package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/manual"
)

func findCommand(commands []*cli.Command, name string) *cli.Command {
	if i := slices.IndexFunc(commands, func(command *cli.Command) bool { return command.HasName(name) }); i >= 0 {
		return commands[i]
	}
	return nil
}

// unknownCommand runs when no subcommand matched.
func unknownCommand(c *cli.Context) error {
	switch top := c.Command.HelpName == c.App.HelpName; {
	case c.Args().Present():
		return notACommand(c.Command, c.Args().First())
	case top:
		return cli.ShowAppHelp(c)
	}
	var names []string
	for _, command := range c.Command.VisibleCommands() {
		names = append(names, command.Name)
	}
	return usagef(c, "say which: %s", strings.Join(names, ", "))
}

func notACommand(parent *cli.Command, name string) error {
	if name == "version" {
		return misuse(parent, `unknown command "version". Did you mean "git gm --version"?`)
	}
	return misuse(parent, fmt.Sprintf("unknown command %q. %s", name, cli.SuggestCommand(parent.Subcommands, name)))
}

func usageError(c *cli.Context, err error, _ bool) error {
	return usagef(c, "%s", strings.Replace(err.Error(), "flag provided but not defined: -", "unknown flag --", 1))
}

// usagef is an error of usage, with the way to the command's help.
func usagef(c *cli.Context, format string, args ...any) error {
	return misuse(c.Command, fmt.Sprintf(format, args...))
}

func misuse(command *cli.Command, message string) error {
	return fmt.Errorf("%s\nsee: %s", strings.TrimSpace(message), manual.HelpCommand(command.HelpName))
}

// wantArgs checks that a command got between least and most arguments; a negative most is no limit.
func wantArgs(c *cli.Context, least, most int) error {
	switch {
	case c.NArg() < least:
		return usagef(c, "usage: %s %s", c.Command.HelpName, c.Command.ArgsUsage)
	case most >= 0 && c.NArg() > most:
		return usagef(c, "unexpected argument %q", c.Args().Get(most))
	}
	return nil
}

// flagsFirst moves a command's flags ahead of its arguments, since the parser
// stops at the first argument. Whatever follows "--" stays an argument.
func flagsFirst(commands []*cli.Command, args []string) ([]string, error) {
	var command *cli.Command
	var path []string
	for len(args) > 0 {
		next := findCommand(commands, args[0])
		if next == nil {
			break
		}
		command = next
		commands = next.Subcommands
		path = append(path, args[0])
		args = args[1:]
	}
	if command == nil || command.SkipFlagParsing {
		return append(path, args...), nil
	}
	var flags, operands []string
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			operands = append(operands, args[i+1:]...)
			i = len(args)
		case len(arg) < 2 || arg[0] != '-':
			operands = append(operands, arg)
		case !takesValue(command, strings.TrimLeft(arg, "-")):
			flags = append(flags, arg)
		case i+1 == len(args):
			return nil, fmt.Errorf("%s needs a value", arg)
		default:
			flags = append(flags, arg, args[i+1])
			i++
		}
	}
	if len(operands) > 0 && len(commands) == 0 {
		flags = append(flags, "--")
	}
	return slices.Concat(path, flags, operands), nil
}

func takesValue(command *cli.Command, name string) bool {
	return slices.ContainsFunc(command.Flags, func(flag cli.Flag) bool {
		documented, ok := flag.(cli.DocGenerationFlag)
		return ok && documented.TakesValue() && slices.Contains(flag.Names(), name)
	})
}
