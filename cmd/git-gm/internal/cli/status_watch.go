package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"time"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/watch"
	"gitgm/gates"
	"gitgm/gates/report"
	"gitgm/gates/status"
)

func watchFlags() []cli.Flag {
	return []cli.Flag{
		&cli.BoolFlag{Name: "watch", Aliases: []string{"w"}, Usage: "keep showing it as it changes, until Ctrl-C"},
		&cli.DurationFlag{Name: "interval", Value: time.Second, Usage: "with --watch, rest at least this `TIME` between looks"},
	}
}

// watchStatus redraws a terminal. Anywhere else, and as JSON, it appends each new report.
func watchStatus(c *cli.Context) error {
	interval := c.Duration("interval")
	if interval <= 0 {
		return usagef(c, "--interval must be more than 0, such as 2s")
	}
	ctx, stop := untilInterrupted(c)
	defer stop()
	opts := reportOptions(c, c.App.Writer)
	load := func(ctx context.Context) (watch.Render, error) { return loadStatus(ctx, opts) }
	if opts.Format == report.Text && isTerminal(os.Stdout) && os.Getenv("TERM") != "dumb" {
		return watch.Screen(ctx, os.Stdin, os.Stdout, load, interval)
	}
	return watch.Stream{Out: c.App.Writer, Errors: os.Stderr, Stamped: opts.Format == report.Text}.Run(ctx, load, interval)
}

func loadStatus(ctx context.Context, opts report.Options) (watch.Render, error) {
	project, err := gates.Open(ctx, gates.Options{})
	if err != nil {
		return nil, err
	}
	defer project.Close()
	status, err := status.Read(project)
	if err != nil {
		return nil, err
	}
	return func(width int) string {
		var text, line bytes.Buffer
		opts.Width = width
		_ = report.Status(&text, status, opts) // a buffer takes all
		if opts.Format == report.JSON && json.Compact(&line, text.Bytes()) == nil {
			return line.String() + "\n"
		}
		return text.String()
	}, nil
}
