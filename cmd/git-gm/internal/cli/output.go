package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/urfave/cli/v2"
	"golang.org/x/term"

	"gitgm/cmd/git-gm/internal/manual"
	"gitgm/gates"
	"gitgm/gates/report"
)

// formatFlag offers text, JSON and any further formats.
func formatFlag(more ...report.Format) cli.Flag {
	var names []string
	for _, format := range append([]report.Format{report.Text, report.JSON}, more...) {
		names = append(names, string(format))
	}
	flag := &cli.StringFlag{
		Name: "format", Value: string(report.Text), Usage: "write `FORMAT`: " + strings.Join(names, ", "),
		Action: func(c *cli.Context, name string) error {
			if !slices.Contains(names, name) {
				return usagef(c, "unknown format %q: choose from %s", name, strings.Join(names, ", "))
			}
			return nil
		},
	}
	return manual.ChoiceFlag{StringFlag: flag, Choices: names}
}

// findingFlags are the flags of every command that prints findings.
func findingFlags() []cli.Flag {
	return []cli.Flag{formatFlag(report.SARIF, report.Markdown, report.GitHub), verboseFlag()}
}

func verboseFlag() cli.Flag {
	return &cli.BoolFlag{Name: "verbose", Aliases: []string{"v"}, Usage: "show notes, and all of a long list"}
}

// reportOptions fits a report to the command's flags and to where it is written.
func reportOptions(c *cli.Context, to io.Writer) report.Options {
	opts := report.Options{
		Format: report.Format(c.String("format")), Verbose: c.Bool("verbose"), Version: c.App.Version,
	}
	opts.Width = terminalWidth(to)
	if opts.Width > 0 {
		opts.Color = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
	}
	return opts
}

// terminalWidth is 0 for what is no terminal.
func terminalWidth(to io.Writer) int {
	file, ok := to.(*os.File)
	if !ok || !isTerminal(file) {
		return 0
	}
	// A terminal that a program made may have no size.
	width, _, _ := term.GetSize(int(file.Fd()))
	return cmp.Or(width, 80)
}

// table lines rows up for the command's output.
func table(c *cli.Context, rows [][]string) string { return reportOptions(c, c.App.Writer).Table(rows) }

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// printResult prints a verdict, and refuses if it holds an error.
func printResult(c *cli.Context, result *gates.Result) error {
	return refusedUnless(result.OK, report.Result(c.App.Writer, result, reportOptions(c, c.App.Writer)))
}

// refusedUnless ends a command after its report, whose printing may have failed.
func refusedUnless(ok bool, printing error) error {
	if printing == nil && !ok {
		return errRefused
	}
	return printing
}

// printEither prints a struct as JSON if that was asked for, and otherwise the text, fitted to the terminal.
func printEither(c *cli.Context, value any, text string) error {
	return printUnfitted(c, value, reportOptions(c, c.App.Writer).Fit(text))
}

// printUnfitted is printEither for a text whose line breaks matter.
func printUnfitted(c *cli.Context, value any, text string) error {
	if report.Format(c.String("format")) == report.JSON {
		return report.Object(c.App.Writer, value)
	}
	_, err := io.WriteString(c.App.Writer, text)
	return err
}

// withProject opens the current repository for a command's action.
func withProject(action func(*cli.Context, *gates.Project) error) cli.ActionFunc {
	return func(c *cli.Context) error {
		project, err := gates.Open(c.Context, gates.Options{Progress: terminalProgress()})
		if err != nil {
			return err
		}
		defer project.Close()
		return action(c, project)
	}
}

// progressPause keeps quick work from flickering.
const progressPause = 200 * time.Millisecond

// terminalProgress redraws one line on a terminal, and clears it at the end. Elsewhere it is nil.
func terminalProgress() func(task string, done, total int) {
	if !isTerminal(os.Stderr) || os.Getenv("TERM") == "dumb" {
		return nil
	}
	var mu sync.Mutex
	last := time.Now()
	drawn := false
	return func(task string, done, total int) {
		mu.Lock()
		defer mu.Unlock()
		switch {
		case done >= total && drawn:
			fmt.Fprint(os.Stderr, "\r\x1b[K")
			drawn = false
		case done < total && time.Since(last) > progressPause:
			// A line that wraps could not be redrawn.
			fmt.Fprint(os.Stderr, "\r\x1b[K", report.Clip(fmt.Sprintf("%s: %d of %d", task, done, total), terminalWidth(os.Stderr)-1))
			last = time.Now()
			drawn = true
		}
	}
}
