package cli

import (
	"os"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/runner"
	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/gates"
)

func runCommand() *cli.Command {
	boolean := func(name, usage string) cli.Flag {
		return &cli.BoolFlag{Name: name, Usage: usage}
	}
	return &cli.Command{
		Name:  "run",
		Usage: "carry the plan out with any agent, and merge what passes",
		Description: "Each item gets a worktree and a fresh agent, with its brief on stdin. This checkout is never changed.\n" +
			"After Ctrl-C or a kill, the same command resumes. It runs the plan's verify commands and the setup and test commands of .gm.yml.",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "exec", Usage: "start each agent with the shell command `CMD`, such as 'claude -p'"},
			&cli.StringFlag{Name: "goal", Usage: "first research and plan `TEXT`, and afterwards verify it"},
			&cli.StringFlag{Name: "into", Value: runner.DefaultInto, Usage: "merge finished items into `BRANCH`"},
			boolean("push", "push the items' branches and the one that they merge into"),
			&cli.StringFlag{Name: "test", Usage: "merge only what passes the shell command `CMD`, in place of the test of the base's .gm.yml"},
			boolean("no-test", "do not run the test of the base's .gm.yml"),
			&cli.StringFlag{Name: "timeout", Value: "1h", Usage: "end an agent or a command after `TIME`; 0 is never"},
			&cli.IntFlag{Name: "retries", Value: runner.DefaultRetries, Base: 10, Usage: "follow a failed agent with `N` fresh ones, and then a debugger"},
			&cli.StringSliceFlag{Name: "role", Usage: "give a role its own command, as `ROLE=CMD`; may be repeated"},
			&cli.StringSliceFlag{Name: "answer", Usage: "decide what a paused item asks, as `ID=TEXT`; may be repeated"},
			boolean("assume-independent", "let items that name no files run beside others"),
			boolean("dry-run", "show the waves and the commands, and start nothing"),
			formatFlag(),
		},
		Action: func(c *cli.Context) error {
			opts, err := runOptions(c)
			switch {
			case err != nil:
				return err
			case c.Bool("dry-run"):
				return withProject(func(c *cli.Context, project *gates.Project) error { return previewRun(c, project, opts) })(c)
			}
			return carryOut(c, opts)
		},
	}
}

func runOptions(c *cli.Context) (opts runner.Options, err error) {
	if err := wantArgs(c, 0, 0); err != nil {
		return opts, err
	}
	opts = runner.Options{
		Exec: strings.TrimSpace(c.String("exec")), Goal: strings.TrimSpace(c.String("goal")), Into: c.String("into"), Push: c.Bool("push"),
		Retries: c.Int("retries"), AssumeIndependent: c.Bool("assume-independent"),
		Test: strings.TrimSpace(c.String("test")), NoTest: c.Bool("no-test"),
	}
	opts.Timeout, err = timeoutOf(c)
	switch {
	case err != nil:
		return opts, err
	case opts.Retries < 0:
		return opts, usagef(c, "--retries cannot be %d", opts.Retries)
	case c.IsSet("test") && opts.NoTest:
		return opts, usagef(c, "give --test or --no-test, not both")
	case c.IsSet("test") && opts.Test == "":
		return opts, usagef(c, "--test needs its command; --no-test runs none")
	case c.IsSet("goal") && opts.Goal == "":
		return opts, usagef(c, "--goal needs its text")
	}
	opts.Roles, err = pairs(c, "role", "ROLE=CMD")
	if err == nil {
		opts.Answers, err = pairs(c, "answer", "ID=TEXT")
	}
	return opts, err
}

// timeoutOf reads --timeout, in which a bare number is seconds.
func timeoutOf(c *cli.Context) (time.Duration, error) {
	text := c.String("timeout")
	if strings.Trim(text, "0123456789.") == "" {
		text += "s"
	}
	timeout, err := time.ParseDuration(text)
	if err != nil || timeout < 0 {
		return 0, usagef(c, "--timeout: %q is not a length of time: write one like 90s, 20m or 2h", c.String("timeout"))
	}
	return timeout, nil
}

func pairs(c *cli.Context, flag, form string) (map[string]string, error) {
	values := map[string]string{}
	for _, pair := range c.StringSlice(flag) {
		name, value, _ := strings.Cut(pair, "=")
		values[name] = strings.TrimSpace(value)
		if values[name] == "" {
			return nil, usagef(c, "--%s takes %s, and got %q", flag, form, pair)
		}
	}
	return values, nil
}

func carryOut(c *cli.Context, opts runner.Options) error {
	stop, release := untilSignal(c)
	defer release()
	board := newBoard(os.Stderr)
	opts.Progress = board.show
	ran, err := runner.Run(stop, opts)
	board.close()
	if err != nil {
		return err
	}
	return refusedUnless(ran.OK, printEither(c, ran, runText(ran)))
}

func previewRun(c *cli.Context, project *gates.Project, opts runner.Options) error {
	fetchLedger(c, project)
	preview, err := runner.DryRun(c.Context, project, opts)
	if err != nil {
		return err
	}
	return printEither(c, preview, previewText(preview, reportOptions(c, c.App.Writer)))
}

func briefCommand() *cli.Command {
	return &cli.Command{
		Name: "brief", ArgsUsage: "ID",
		Usage:       "print what an agent should be told of an item",
		Description: "It is the text that git gm run puts on an agent's stdin.",
		Flags:       []cli.Flag{&cli.StringFlag{Name: "role", Value: string(brief.Executor), Usage: "write it for `ROLE`: executor or debugger"}, formatFlag()},
		Action: withProject(func(c *cli.Context, project *gates.Project) error {
			if err := wantArgs(c, 1, 1); err != nil {
				return err
			}
			briefing, err := runner.Brief(project, c.Args().First(), brief.Role(c.String("role")))
			if err != nil {
				return err
			}
			return printUnfitted(c, briefing, plainLines(briefing.Brief))
		}),
	}
}
