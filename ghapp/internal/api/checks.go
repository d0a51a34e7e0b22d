package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/google/go-github/v62/github"

	"gitgm/ghapp/internal/pullcheck"
	"gitgm/gitops"
)

const (
	annotationsPerRequest = 50
	// actionsApp owns the check runs that a workflow's token writes.
	actionsApp = "github-actions"
)

// externalID holds two digests. GitHub can replace a run's text but only add
// to its annotations, so the first part says whether a run can be reused.
func externalID(check pullcheck.Check, round string) (fixed, whole string) {
	fixed = "gm1:" + pullcheck.Digest(check.Annotations, check.Button, round) + ":"
	return fixed, fixed + pullcheck.Digest(check)
}

// Publish makes these the current check runs of a commit. It writes only what
// GitHub lacks, so it is safe to repeat after any failure. Runs are complete
// from their first request, and none can be left in progress. A new round
// gets new runs.
func (r *Repo) Publish(ctx context.Context, head gitops.OID, checks []pullcheck.Check, round string) error {
	for try := 1; ; try++ {
		err := r.publish(ctx, head, checks, round)
		_, limited := LimitedUntil(err)
		switch status := statusOf(err); {
		case status == http.StatusForbidden, status == http.StatusNotFound:
			return fmt.Errorf("%w: %w", ErrReadOnly, err)
		case status == http.StatusUnprocessableEntity:
			return fmt.Errorf("%w: %w", ErrRejected, err)
		case err == nil, limited, errors.Is(err, ErrGone), status != 0 && status < 500, try == tries, !backOff(ctx, try):
			return err
		}
	}
}

func (r *Repo) publish(ctx context.Context, head gitops.OID, checks []pullcheck.Check, round string) error {
	runs, err := r.currentRuns(ctx, head)
	for i := 0; err == nil && i < len(checks); i++ {
		run := runs[checks[i].Name]
		// A required check that never appears would hold the pull request for good.
		err = r.write(ctx, head, checks[i], round, run)
		if statusOf(err) == http.StatusUnprocessableEntity {
			err = r.write(ctx, head, checks[i].WithoutDetails(), round, run)
		}
	}
	return err
}

// Summaries returns the summaries of our current check runs on a commit.
func (r *Repo) Summaries(ctx context.Context, head gitops.OID) ([]string, error) {
	runs, err := r.currentRuns(ctx, head)
	if status := statusOf(err); status >= 400 && status < 500 {
		return nil, nil // the commit is gone, or the token may not read checks
	}
	var summaries []string
	for _, run := range runs {
		summaries = append(summaries, run.GetOutput().GetSummary())
	}
	return summaries, err
}

// currentRuns returns our newest run of each name.
func (r *Repo) currentRuns(ctx context.Context, head gitops.OID) (map[string]*github.CheckRun, error) {
	opts := &github.ListCheckRunsOptions{ListOptions: github.ListOptions{PerPage: PageSize}}
	appID := r.host.config.AppID
	if appID != 0 {
		opts.AppID = &appID
	}
	runs := map[string]*github.CheckRun{}
	for {
		page, response, err := r.client.Checks.ListCheckRunsForRef(ctx, r.owner, r.name, string(head), opts)
		if isNotFound(err) {
			return runs, nil
		} else if err != nil {
			return nil, err
		}
		for _, run := range page.CheckRuns {
			if (appID != 0 || cmp.Or(run.GetApp().GetSlug(), actionsApp) == actionsApp) && run.GetID() > runs[run.GetName()].GetID() {
				runs[run.GetName()] = run
			}
		}
		opts.Page = response.NextPage
		if opts.Page == 0 {
			return runs, nil
		}
	}
}

func (r *Repo) write(ctx context.Context, head gitops.OID, check pullcheck.Check, round string, run *github.CheckRun) (err error) {
	fixed, whole := externalID(check, round)
	completed := "completed"
	conclusion := string(check.Conclusion)
	// A run has its first annotations from the start.
	sent := max(run.GetOutput().GetAnnotationsCount(), annotationsPerRequest)
	current := run.GetExternalID() == whole && run.GetStatus() == completed
	if !strings.HasPrefix(run.GetExternalID(), fixed) {
		run, _, err = r.client.Checks.CreateCheckRun(ctx, r.owner, r.name, github.CreateCheckRunOptions{
			Name: check.Name, HeadSHA: string(head), ExternalID: &whole, Status: &completed, Conclusion: &conclusion,
			Output: output(check, 0), Actions: actions(check),
		})
		sent = annotationsPerRequest
		current = true
	}
	for ; err == nil && (!current || sent < len(check.Annotations)); sent, current = sent+annotationsPerRequest, true {
		_, _, err = r.client.Checks.UpdateCheckRun(ctx, r.owner, r.name, run.GetID(), github.UpdateCheckRunOptions{
			Name: check.Name, ExternalID: &whole, Status: &completed, Conclusion: &conclusion,
			Output: output(check, sent), Actions: actions(check),
		})
		if isNotFound(err) && current {
			return nil // only annotations are missing, and a new run would lack them too
		} else if isNotFound(err) {
			return r.write(ctx, head, check, round, nil)
		}
	}
	return err
}

// output is a check's text, with one request's worth of the annotations that follow those sent.
func output(check pullcheck.Check, sent int) *github.CheckRunOutput {
	out := &github.CheckRunOutput{Title: &check.Title, Summary: &check.Summary}
	rest := check.Annotations[min(sent, len(check.Annotations)):]
	for _, a := range rest[:min(len(rest), annotationsPerRequest)] {
		out.Annotations = append(out.Annotations, &github.CheckRunAnnotation{
			Path: &a.Path, StartLine: &a.Line, EndLine: &a.Line, AnnotationLevel: &a.Level, Title: &a.Title, Message: &a.Message,
		})
	}
	return out
}

func actions(check pullcheck.Check) []*github.CheckRunAction {
	if check.Button == "" {
		return nil
	}
	return []*github.CheckRunAction{{Label: "Allow", Description: "Let the waivers listed here count", Identifier: check.Button}}
}
