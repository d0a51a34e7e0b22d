package api

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"gitgm/ghapp/internal/pace"
	"gitgm/gitops"
)

// WorkflowRun is what we read of one.
type WorkflowRun struct {
	ID         int64      `json:"id"`
	Event      string     `json:"event"`
	Head       gitops.OID `json:"head_sha"`
	Status     string     `json:"status"`
	Conclusion string     `json:"conclusion"`
}

// InProgress reports whether the run has started, and not ended.
func (run WorkflowRun) InProgress() bool { return run.Status == "in_progress" }

// Contradicts reports whether the run ended with the other verdict. One that was cancelled or awaits approval has none.
func (run WorkflowRun) Contradicts(passes bool) bool {
	return passes && run.Conclusion == "failure" || !passes && run.Conclusion == "success"
}

// FailedRuns lists one page of a workflow's latest runs that failed. The workflow is named by its file.
func (r *Repo) FailedRuns(ctx context.Context, workflow string) ([]WorkflowRun, error) {
	return r.workflowRuns(ctx, workflow, "status=failure")
}

// CurrentRuns lists the runs of a workflow that count on a commit: the newest of each event.
func (r *Repo) CurrentRuns(ctx context.Context, workflow string, head gitops.OID) ([]WorkflowRun, error) {
	runs, err := r.workflowRuns(ctx, workflow, "head_sha="+string(head))
	var current []WorkflowRun
	for _, run := range runs {
		supersedes := func(other WorkflowRun) bool { return other.Event == run.Event && other.ID > run.ID }
		if !slices.ContainsFunc(runs, supersedes) {
			current = append(current, run)
		}
	}
	return current, err
}

func (r *Repo) workflowRuns(ctx context.Context, workflow, filter string) ([]WorkflowRun, error) {
	var page struct {
		Runs []WorkflowRun `json:"workflow_runs"`
	}
	path := fmt.Sprintf("/actions/workflows/%s/runs?per_page=%d&%s", url.PathEscape(workflow), PageSize, filter)
	_, err := r.get(ctx, path, &page)
	return page.Runs, classified(err)
}

// Rerun starts a workflow's run again. It fails with ErrRejected for one that is too old, or is running already.
func (r *Repo) Rerun(ctx context.Context, run WorkflowRun, rank pace.Rank) error {
	err := classified(r.write(ctx, rank, func(ctx context.Context) error {
		_, err := r.client.Actions.RerunWorkflowByID(ctx, r.owner, r.name, run.ID)
		return err
	}))
	if status, message := refusalIn(err); status == http.StatusForbidden && !errors.Is(err, ErrNotPermitted) {
		return fmt.Errorf("%w: %s", ErrRejected, message)
	}
	return err
}
