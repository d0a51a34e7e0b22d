// Package action is git-gm-app action: the App's work for one event of a workflow.
package action

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"gitgm/gates"
	"gitgm/gates/report"
	"gitgm/ghapp"
)

const (
	attempts = 3
	// longestWait is the longest rate limit worth a runner's time.
	longestWait = 5 * time.Minute
)

// Settings are what GitHub Actions tells a step.
type Settings struct {
	EventName, EventFile string
	GitHubURL, APIURL    string
	Token                string
	SummaryFile          string
}

// Run checks the event's pull request, and those that it touches. It reports
// false only if a finding is an error and no check run could say so.
func Run(ctx context.Context, s Settings, out io.Writer) (passed bool, err error) {
	tasks, err := s.tasks()
	if err != nil {
		return false, err
	}
	if len(tasks) == 0 {
		fmt.Fprintf(out, "This %s event changes no verdict.\n", report.Plain(s.EventName))
		return true, nil
	}
	mirrors, err := os.MkdirTemp(os.Getenv("RUNNER_TEMP"), "git-gm-")
	if err != nil {
		return false, err
	}
	defer os.RemoveAll(mirrors)
	app, err := ghapp.New(ghapp.Options{GitHubURL: s.GitHubURL, APIURL: s.APIURL, Token: s.Token, MirrorDir: mirrors})
	if err != nil {
		return false, err
	}
	outcome, err := runPatiently(ctx, app, tasks)
	if err != nil {
		return false, err
	}
	if err := appendTo(s.SummaryFile, outcome.Summary); err != nil {
		return false, err
	}
	if !outcome.ReadOnly {
		fmt.Fprintln(out, "The checks are up to date.")
		return true, nil
	}
	fmt.Fprintln(out, "The token may not write checks, so the findings are here, and in the job's summary.")
	result := gates.NewResult(outcome.Findings)
	return result.OK, report.Result(out, result, report.Options{Format: report.GitHub})
}

func (s Settings) tasks() ([]ghapp.Task, error) {
	switch {
	case s.EventName == "" || s.EventFile == "" || s.GitHubURL == "":
		return nil, errors.New("this runs in a workflow, which sets GITHUB_EVENT_NAME, GITHUB_EVENT_PATH and GITHUB_SERVER_URL; elsewhere, try git gm check")
	case s.Token == "":
		return nil, errors.New("no token: give the step GITHUB_TOKEN: ${{ github.token }} under env")
	}
	payload, err := os.ReadFile(s.EventFile)
	if err != nil {
		return nil, err
	}
	tasks, err := ghapp.Tasks(s.EventName, "", payload)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.EventFile, err)
	}
	return tasks, nil
}

func runPatiently(ctx context.Context, app *ghapp.App, tasks []ghapp.Task) (*ghapp.Outcome, error) {
	for attempt := 1; ; attempt++ {
		outcome, err := app.RunOnce(ctx, tasks)
		wait := time.Duration(attempt) * time.Second
		if until, limited := ghapp.RateLimited(err); limited {
			wait = time.Until(until)
		}
		if err == nil || attempt == attempts || wait > longestWait {
			return outcome, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(wait):
		}
	}
}

func appendTo(name, text string) error {
	if name == "" || text == "" {
		return nil
	}
	file, err := os.OpenFile(name, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
