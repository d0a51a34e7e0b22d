package cli

import (
	"cmp"
	"log/slog"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/inspect"
	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/gates/report"
	"gitgm/gitops"
)

var logLevels = []string{"debug", "info", "warn", "error"}

func debugCommand() *cli.Command {
	return &cli.Command{
		Name: "debug", ArgsUsage: "[SUBSYSTEM]",
		Usage: "show a subsystem's state, or git gm's own log",
		Description: "The subsystems are " + strings.Join(inspect.Names(), ", ") + ".\n" +
			"The log also has gates, git and mcp. A new level reaches programs that are already running.",
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "log", Usage: "show the log, in place of the state"},
			&cli.StringFlag{Name: "level", Usage: "show the log from this `LEVEL` up"},
			&cli.IntFlag{Name: "limit", Aliases: []string{"n"}, Value: logPage, Usage: "show only the log's last `N`; 0 shows all"},
			&cli.StringFlag{Name: "set-level", Usage: "from now on, log from this `LEVEL` up: " + strings.Join(logLevels, ", ")},
			formatFlag(), verboseFlag(),
		},
		Action: func(c *cli.Context) error {
			switch err := wantArgs(c, 0, 1); {
			case err != nil:
				return err
			case slices.ContainsFunc([]string{"log", "level", "limit", "set-level"}, c.IsSet):
				return debugLog(c)
			case c.Args().Present():
				return debugState(c)
			}
			var rows [][]string
			for _, subsystem := range inspect.Subsystems() {
				rows = append(rows, []string{subsystem.Name, subsystem.About})
			}
			return printEither(c, inspect.Contents{Subsystems: inspect.Names()}, table(c, rows))
		},
	}
}

func debugState(c *cli.Context) error {
	subsystem, err := inspect.Find(c.Args().First())
	if err != nil {
		return usagef(c, "%s", err)
	}
	state, err := subsystem.Load(c.Context)
	if err != nil {
		return err
	}
	return printEither(c, state, state.Text(reportOptions(c, c.App.Writer)))
}

// debugLog reads no settings, so it works when they are what is broken.
func debugLog(c *cli.Context) error {
	subsystem := c.Args().First()
	name := cmp.Or(c.String("set-level"), c.String("level"), "debug")
	var level slog.Level
	switch {
	case subsystem != "" && !slices.Contains(inspect.LogNames(), subsystem):
		return usagef(c, "unknown subsystem %q: choose from %s", subsystem, strings.Join(inspect.LogNames(), ", "))
	case c.IsSet("set-level") && (c.String("set-level") == "" || slices.ContainsFunc([]string{"log", "level", "limit"}, c.IsSet)):
		return usagef(c, "--set-level takes a level, and none of --log, --level and --limit")
	case level.UnmarshalText([]byte(strings.Replace(name, "warning", "warn", 1))) != nil:
		return usagef(c, "unknown level %q: choose from %s", name, strings.Join(logLevels, ", "))
	case c.Int("limit") < 0:
		return usagef(c, "--limit is negative")
	}
	repo, err := gitops.Open(c.Context, gitops.OpenOptions{})
	if err != nil {
		return err
	}
	defer repo.Close()
	j := journal.At(repo.Store.StateDir())
	if !c.IsSet("set-level") {
		log := inspect.ReadLog(j, subsystem, level, c.Int("limit"))
		return printEither(c, log, log.Text(reportOptions(c, c.App.Writer)))
	}
	if err := j.SetLevel(subsystem, level); err != nil {
		return err
	}
	return printEither(c, inspect.Log{Level: level}, report.Lines(cmp.Or(subsystem, "every subsystem")+" now logs from "+strings.ToLower(level.String())+" up"))
}

// openLog is where gitops and gates write their log.
func openLog(stateDir, subsystem string) *slog.Logger { return journal.At(stateDir).Logger(subsystem) }
