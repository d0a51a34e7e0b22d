package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/agent"
	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/gates/report"
	"gitgm/gates/step"
	"gitgm/gitops/store"
)

// agentHookCommands are for the help. An event never gets as far as the parser: see serveAgent.
func agentHookCommands() []*cli.Command {
	var commands []*cli.Command
	for _, name := range client.Names() {
		commands = append(commands, &cli.Command{
			Name: name, Usage: "answer the event that " + name + " sends on stdin",
			Action: func(c *cli.Context) error {
				return usagef(c, "this reads an event from %s on stdin; to set that up: %s", name, step.GM("init", "--agent", name))
			},
		})
	}
	return commands
}

// maxHead is how much of an event is read to tell who sent it.
const maxHead = 16 << 20

// serveAgent runs "hook CLIENT", if that is the command line. Agents take exit 2 for a refusal,
// so here neither a failure nor a mistake in the line has an exit code.
func serveAgent(args []string) (served bool) {
	// cmd.exe does not know the end of a hook's line, and hands it on.
	if ending := strings.Fields(client.Ending); len(args) > len(ending) && slices.Equal(args[len(args)-len(ending):], ending) {
		args = args[:len(args)-len(ending)]
	}
	isHelp := func(arg string) bool { return arg == "-h" || arg == "--help" || arg == "help" }
	if len(args) < 2 || args[0] != "hook" || slices.ContainsFunc(args, isHelp) {
		return false
	}
	for i, arg := range args {
		named, err := client.Named(arg)
		if err != nil || isTerminal(os.Stdin) {
			continue
		}
		// The process ends within milliseconds, so collecting garbage early only delays the agent.
		debug.SetGCPercent(400)
		head, _ := io.ReadAll(io.LimitReader(os.Stdin, maxHead)) // the hook reads on, and meets the same error
		sender := named.Sender(head)
		if sender == nil {
			return true
		}
		call := agent.Call{Client: sender, In: io.MultiReader(bytes.NewReader(head), os.Stdin), Out: os.Stdout}
		if extra := slices.Concat(args[1:i], args[i+1:]); len(extra) > 0 {
			call.Misuse = fmt.Errorf("git gm hook %s takes no arguments, and got: %s", arg, strings.Join(extra, " "))
		}
		if err := agent.Serve(store.WithLog(context.Background(), openLog), call); err != nil {
			fmt.Fprintln(os.Stderr, "git gm:", report.Plain(err.Error()))
		}
		return true
	}
	return false
}

// failureCode is 1 for a hook whose name is mistyped, since an agent may be the caller.
func failureCode(args []string) int {
	if len(args) > 1 && args[0] == "hook" && args[1] != "pre-commit" {
		return exitRefused
	}
	return exitFailed
}
