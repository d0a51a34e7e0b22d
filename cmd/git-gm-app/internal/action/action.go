// Package action is git-gm-app action: the App's work for one event of a workflow.
package action

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"gitgm/gates"
	"gitgm/gates/report"
	"gitgm/gates/step"
	"gitgm/ghapp"
)

// Settings are what GitHub Actions tells a step.
type Settings struct {
	EventName, EventFile string
	GitHubURL, APIURL    string
	Token                string
	SummaryFile          string
	Commit, Run, Attempt string
	// Actor started this attempt.
	Actor string
	// WorkflowRef is OWNER/NAME/.github/workflows/FILE@REF.
	WorkflowRef string
	// RerunOthers is the action's input of that name.
	RerunOthers string
	Clock       ghapp.Clock
}

// Run judges the job's commit, and then updates the pull requests that the event touches.
// It reports false if a finding on that commit is an error, whatever the token may write.
func Run(ctx context.Context, s Settings, out io.Writer) (passed bool, err error) {
	job, err := s.job()
	if err != nil {
		return false, err
	}
	mirrors, err := os.MkdirTemp(os.Getenv("RUNNER_TEMP"), "git-gm-")
	if err != nil {
		return false, err
	}
	defer os.RemoveAll(mirrors)
	app, err := ghapp.New(ghapp.Options{GitHubURL: s.GitHubURL, APIURL: s.APIURL, Token: s.Token, MirrorDir: mirrors, Clock: s.Clock})
	if err != nil {
		return false, err
	}
	outcome, err := app.Judge(ctx, job)
	if err != nil {
		return false, err
	}
	if err := appendTo(s.SummaryFile, outcome.Summary); err != nil {
		return false, err
	}
	result := gates.NewResult(outcome.Findings)
	if err := annotate(out, result); err != nil {
		return false, err
	}
	if outcome.Judged {
		fmt.Fprintln(out, cmp.Or(report.Tally(result.Findings), "No findings")+". The job's summary has the details.")
	} else {
		fmt.Fprintln(out, "No open pull request has this job's commit.")
	}
	return result.OK, publish(outcome, out)
}

// publish fails only a job that has no verdict of its own, since any other's conclusion is that verdict.
func publish(outcome *ghapp.Outcome, out io.Writer) error {
	published, err := outcome.Publish()
	if published.Checks {
		fmt.Fprintln(out, "The checks are up to date.")
	}
	var warnings []gates.Finding
	warn := func(message, next string) {
		warnings = append(warnings, gates.Finding{Rule: "git gm", Level: gates.Warning, Message: message, Next: step.Say("%s", next)})
	}
	for _, rerun := range published.Reruns {
		if rerun.Refusal == nil {
			fmt.Fprintf(out, "The verdict on #%d has changed, so its job runs again.\n", rerun.Number)
		} else {
			warn(fmt.Sprintf("the job of #%d may be out of date, and was not run again: %v", rerun.Number, rerun.Refusal),
				"edit that pull request's title or text, which starts a new job")
		}
	}
	const catchUp = "start the workflow by hand, which checks every open pull request"
	if err != nil && outcome.Judged {
		warn("check runs or other jobs may be out of date: "+err.Error(), catchUp)
		err = nil
	} else if err != nil {
		err = fmt.Errorf("%w: %s", err, catchUp)
	}
	return errors.Join(err, annotate(out, &gates.Result{Findings: warnings}))
}

func annotate(out io.Writer, result *gates.Result) error {
	return report.Result(out, result, report.Options{Format: report.GitHub})
}

func (s Settings) job() (job ghapp.Job, err error) {
	switch {
	case s.EventName == "" || s.EventFile == "" || s.GitHubURL == "":
		return job, errors.New("this runs in a workflow, which sets GITHUB_EVENT_NAME, GITHUB_EVENT_PATH and GITHUB_SERVER_URL; elsewhere, try git gm check")
	case s.Token == "":
		return job, errors.New("no token: give the step GITHUB_TOKEN: ${{ github.token }} under env")
	}
	payload, err := os.ReadFile(s.EventFile)
	if err != nil {
		return job, err
	}
	job, err = ghapp.ReadJob(s.EventName, payload, s.Commit)
	if err != nil {
		return job, fmt.Errorf("%s: %w", s.EventFile, err)
	}
	// Outside GitHub's runners these may be missing, and 0 stands for that.
	job.Run, _ = strconv.ParseInt(s.Run, 10, 64)
	job.Attempt, _ = strconv.Atoi(s.Attempt)
	job.Actor = s.Actor
	job.Workflow, err = s.workflowToRerun()
	return job, err
}

// workflowToRerun returns the workflow's file, or nothing unless rerun-others is on.
func (s Settings) workflowToRerun() (string, error) {
	rerun, err := strconv.ParseBool(cmp.Or(s.RerunOthers, "false"))
	if err != nil {
		return "", fmt.Errorf("rerun-others is %q: give true or false", s.RerunOthers)
	}
	if !rerun {
		return "", nil
	}
	_, rest, _ := strings.Cut(s.WorkflowRef, "/.github/workflows/")
	file, _, found := strings.Cut(rest, "@")
	if !found {
		return "", fmt.Errorf("rerun-others needs the workflow's file, and GITHUB_WORKFLOW_REF is %q", s.WorkflowRef)
	}
	return file, nil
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
