package api

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"github.com/google/go-github/v62/github"

	"gitgm/ghapp/internal/pace"
	"gitgm/ghapp/internal/pullcheck"
	"gitgm/gitops"
)

const (
	annotationsPerRequest = 50
	// actionsApp owns the check runs that a workflow's token writes.
	actionsApp = "github-actions"
	completed  = "completed"
)

// Run is what GitHub has of one of our checks. The zero value is none.
type Run struct {
	ID         int64
	ExternalID string
	Conclusion pullcheck.Conclusion
	// Annotations counts those that need not be sent again.
	Annotations int
	Unfinished  bool
}

// CheckWrite is the way from the run that a commit has to the check that it should have.
type CheckWrite struct {
	Head  gitops.OID
	Check pullcheck.Check
	// A round wants a run of its own. Without one, any run will do.
	Round string
	// Fixed and Text are digests, which make up a run's external id. GitHub can replace a
	// run's text but only add to its annotations, so Fixed says whether a run can be reused.
	Fixed, Text string
	Run         Run
	Rank        pace.Rank
}

// NewCheckWrite starts from no run.
func NewCheckWrite(head gitops.OID, check pullcheck.Check, round string) CheckWrite {
	fixed := "gm1:" + pullcheck.Digest(check.Annotations, check.Button, round) + ":"
	return CheckWrite{Head: head, Check: check, Round: round, Fixed: fixed, Text: pullcheck.Digest(check)}
}

// IsShown reports whether the run has the check's conclusion and text.
func (w CheckWrite) IsShown() bool {
	isOfRound := w.Round == "" || strings.HasPrefix(w.Run.ExternalID, w.Fixed)
	return isOfRound && strings.HasSuffix(w.Run.ExternalID, ":"+w.Text) && !w.Run.Unfinished
}

// IsDone reports whether the run has its annotations too.
func (w CheckWrite) IsDone() bool {
	return w.IsShown() && w.Run.Annotations >= len(w.Check.Annotations)
}

// Runs returns our newest run of each name on a commit.
func (r *Repo) Runs(ctx context.Context, head gitops.OID) (map[string]Run, error) {
	listed, err := r.listRuns(ctx, head)
	runs := map[string]Run{}
	for name, run := range listed {
		runs[name] = Run{
			ID: run.GetID(), ExternalID: run.GetExternalID(), Conclusion: pullcheck.Conclusion(run.GetConclusion()),
			// A run has its first annotations from the start.
			Annotations: max(run.GetOutput().GetAnnotationsCount(), annotationsPerRequest), Unfinished: run.GetStatus() != completed,
		}
	}
	return runs, classified(err)
}

// Summaries returns the summaries of our current check runs on a commit: none if it is gone, or the token may not read them.
func (r *Repo) Summaries(ctx context.Context, head gitops.OID) ([]string, error) {
	runs, err := r.listRuns(ctx, head)
	if lacksPermission(err) || statusOf(err) == http.StatusUnprocessableEntity {
		return nil, nil
	}
	var summaries []string
	for _, run := range runs {
		summaries = append(summaries, run.GetOutput().GetSummary())
	}
	return summaries, err
}

func (r *Repo) listRuns(ctx context.Context, head gitops.OID) (map[string]*github.CheckRun, error) {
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

// WriteCheck makes one request, and returns the run as it then is. A run is
// complete from its first request, so none can be left in progress.
func (r *Repo) WriteCheck(ctx context.Context, w CheckWrite) (Run, error) {
	// A workflow's token may be refused a change of conclusion.
	isReusable := r.host.config.AppID != 0 && strings.HasPrefix(w.Run.ExternalID, w.Fixed)
	step := r.createRun
	if w.IsShown() {
		step = r.annotateRun
	} else if isReusable {
		step = r.rewriteRun
	}
	run, err := step(ctx, w)
	if err != nil {
		return w.Run, classified(err)
	}
	return run, nil
}

// written is the run once it has the check's text, and one more request's worth of annotations.
func (w CheckWrite) written(id int64, sent int) Run {
	return Run{ID: id, ExternalID: w.Fixed + w.Text, Conclusion: w.Check.Conclusion, Annotations: sent + annotationsPerRequest}
}

func (r *Repo) createRun(ctx context.Context, w CheckWrite) (Run, error) {
	run := w.written(0, 0)
	err := r.write(ctx, w.Rank, func(ctx context.Context) error {
		created, _, err := r.client.Checks.CreateCheckRun(ctx, r.owner, r.name, github.CreateCheckRunOptions{
			Name: w.Check.Name, HeadSHA: string(w.Head), ExternalID: &run.ExternalID, Status: new(completed), Conclusion: new(string(run.Conclusion)),
			Output: output(w.Check, 0), Actions: actions(w.Check),
		})
		run.ID = created.GetID()
		return err
	})
	return run, err
}

func (r *Repo) rewriteRun(ctx context.Context, w CheckWrite) (Run, error) {
	run := w.written(w.Run.ID, w.Run.Annotations)
	err := r.updateRun(ctx, w, github.UpdateCheckRunOptions{ExternalID: &run.ExternalID, Status: new(completed), Conclusion: new(string(run.Conclusion))})
	if isNotFound(err) {
		return r.createRun(ctx, w)
	}
	return run, err
}

func (r *Repo) annotateRun(ctx context.Context, w CheckWrite) (Run, error) {
	run := w.Run
	run.Annotations += annotationsPerRequest
	err := r.updateRun(ctx, w, github.UpdateCheckRunOptions{})
	if status := statusOf(err); status >= 400 && status < 500 {
		// Only annotations are missing, and a new run would lack them too.
		run.Annotations = len(w.Check.Annotations)
		return run, nil
	}
	return run, err
}

func (r *Repo) updateRun(ctx context.Context, w CheckWrite, opts github.UpdateCheckRunOptions) error {
	opts.Name = w.Check.Name
	opts.Output = output(w.Check, w.Run.Annotations)
	opts.Actions = actions(w.Check)
	return r.write(ctx, w.Rank, func(ctx context.Context) error {
		_, _, err := r.client.Checks.UpdateCheckRun(ctx, r.owner, r.name, w.Run.ID, opts)
		return err
	})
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
