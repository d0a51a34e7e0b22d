// Package cli is git gm's command line. Each command parses its flags, calls
// one function, and hands the result to a renderer.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/urfave/cli/v2"

	"gitgm/gates/report"
	"gitgm/gates/step"
	"gitgm/gitops/store"
)

// The exit codes.
const (
	exitOK      = 0
	exitRefused = 1
	exitFailed  = 2
)

// errRefused ends a command whose report has already said why.
var errRefused = errors.New("refused")

// release is set by the linker in a release build.
var release string

func version() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return strings.TrimPrefix(info.Main.Version, "v")
	}
	return "0.1.0-dev"
}

// Run carries out a command line, and returns the exit code.
func Run(args []string) int {
	step.CallProgram(sync.OnceValue(program))
	if serveAgent(args) {
		return exitOK
	}
	if len(args) > 0 && args[0] == completeWord {
		fmt.Print(newManual().Complete(args[1:], slotValues))
		return exitOK
	}
	app := newApp()
	ordered, err := flagsFirst(app.Commands, args)
	if err == nil {
		err = app.RunContext(store.WithLog(context.Background(), openLog), append([]string{app.Name}, ordered...))
	}
	switch {
	case err == nil:
		return exitOK
	case errors.Is(err, errRefused):
		return exitRefused
	}
	for line := range strings.Lines(err.Error()) {
		fmt.Fprintln(os.Stderr, "git gm:", report.Plain(strings.TrimRight(line, "\r\n")))
	}
	return failureCode(args)
}

func newApp() *cli.App {
	cli.HelpPrinter = printHelp
	cli.VersionPrinter = func(c *cli.Context) { fmt.Fprintln(c.App.Writer, "git gm version", c.App.Version) }
	described := newManual()
	unlisted := []*cli.Command{helpCommand()}
	adopt(unlisted, "")
	return &cli.App{
		Name: "git gm", HelpName: "git gm", Version: described.Version,
		Usage:    described.Summary,
		Commands: append(described.Commands(), unlisted...),
		// The parser adds this flag only beside a help command of its own.
		Flags:  []cli.Flag{cli.HelpFlag},
		Action: unknownCommand,
		// A glob such as web/*.{ts,tsx} is one value.
		DisableSliceFlagSeparator: true,
		OnUsageError:              usageError,
		ExitErrHandler:            func(*cli.Context, error) {},
	}
}

// adopt gives every command the same handling of mistakes and of the plan. parent is the words before their names.
func adopt(commands []*cli.Command, parent string) {
	for _, command := range commands {
		command.OnUsageError = usageError
		command.Before = nameProgram
		// Otherwise "git gm scan help page" would ask for help.
		command.HideHelpCommand = len(command.Subcommands) == 0
		if command.Action == nil {
			command.Action = unknownCommand
		}
		addPlanFlag(command, parent+command.Name)
		adopt(command.Subcommands, parent+command.Name+" ")
	}
}
