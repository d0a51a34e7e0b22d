package cli

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/report"
)

// maxListed is how many commits or files a summary spells out unasked.
const maxListed = 20

func summaryCommand() *cli.Command {
	return &cli.Command{
		Name:        "summary",
		Usage:       "sum the lane up, once its work is committed and pushed",
		Description: "It refuses until the completion gate passes. Then it records your words, and prints them with the facts from git.",
		Flags:       append([]cli.Flag{&cli.StringFlag{Name: "message", Aliases: []string{"m"}, Usage: "the summary, as `TEXT`"}}, findingFlags()...),
		Action: withProject(func(c *cli.Context, project *gates.Project) error {
			if err := wantArgs(c, 0, 0); err != nil {
				return err
			}
			summed, err := workflow.Summary(project, c.String("message"), nil)
			if err != nil {
				return err
			}
			return printVerdict(c, &summed.Result, summed, func() string { return factsText(summed.Summary, c.Bool("verbose")) })
		}),
	}
}

// printVerdict prints a value that holds a verdict: whole as JSON, and otherwise its findings and then, if they allow, the text.
func printVerdict(c *cli.Context, result *gates.Result, value any, text func() string) error {
	format := report.Format(c.String("format"))
	if format == report.JSON {
		if err := report.Object(c.App.Writer, value); err != nil || result.OK {
			return err
		}
		return errRefused
	}
	if err := printResult(c, result); err != nil {
		return err
	}
	switch format {
	case report.Text:
		return printEither(c, nil, text())
	case report.Markdown:
		return printUnfitted(c, nil, "\n"+report.MarkdownBlock(text()))
	default:
		return nil
	}
}

func factsText(facts *workflow.Facts, verbose bool) string {
	var lines []string
	if text := strings.TrimSpace(strings.ReplaceAll(facts.Text, "\r\n", "\n")); text != "" {
		lines = append(strings.Split(text, "\n"), "")
	}
	head := facts.Lane
	if facts.Item != "" {
		head += " (" + facts.Item + ")"
	}
	if facts.Commit != "" {
		head += " at " + facts.Commit.Short()
	}
	state := "not pushed"
	if facts.Pushed {
		state = "pushed"
	}
	lines = append(lines, fmt.Sprintf("%s: %s, %s, %s", head, phrase.Count(len(facts.Commits), "commit"), phrase.Count(len(facts.Files), "file"), state))
	var commits []string
	for _, commit := range facts.Commits {
		commits = append(commits, commit.ID.Short()+" "+commit.Subject)
	}
	for _, list := range [][]string{commits, facts.Files} {
		for i, entry := range list {
			if i == maxListed && !verbose {
				lines = append(lines, fmt.Sprintf("  and %d more (--verbose shows them)", len(list)-i))
				break
			}
			lines = append(lines, "  "+entry)
		}
	}
	for _, j := range facts.Justifications {
		lines = append(lines, "", "why "+j.Path+" had to be written",
			"  native     "+j.Native, "  library    "+j.Library, "  structure  "+j.Structure)
	}
	return report.Lines(lines...)
}
