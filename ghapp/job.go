package ghapp

import (
	"context"
	"fmt"
	"slices"
	"time"

	"gitgm/gates"
	"gitgm/gitops"
)

const (
	jobAttempts = 3
	// longestWait is the longest rate limit worth a runner's time.
	longestWait = 5 * time.Minute
)

// Job is one job of a workflow. GitHub shows its conclusion on a commit, so
// that conclusion is the verdict on the open pull requests that have the commit.
type Job struct {
	// Run is the id of the workflow's run, and Attempt counts its re-runs from 1.
	Run     int64
	Attempt int
	// Actor is the login that started this attempt.
	Actor string
	// Workflow, when set, is the file of a workflow that has no other job. Its runs on other commits are re-run if their verdict has changed.
	Workflow string

	tasks []Task
	head  gitops.OID
	// pull is the pull request that the event says is open, or 0.
	pull int
	// superseded is set once the pull request is known to have moved past the job's commit.
	superseded bool
	// failedHeads are the commits of the workflow's latest failed runs.
	failedHeads []gitops.OID
	// recallErr says why earlier jobs' results could not be read. Only the other pull requests need those.
	recallErr error
}

// ReadJob reads a workflow's event. Commit is GITHUB_SHA. Unlike a webhook, a
// job has a verdict to give on any event: it replaces the last job's.
func ReadJob(name string, payload []byte, commit string) (Job, error) {
	job := Job{head: gitops.OID(hint(commit))}
	var err error
	job.tasks, err = readEvent(name, "", payload, func(e event) []Task {
		var tasks []Task
		if handle := handlers[name]; handle != nil {
			tasks = handle(e)
		}
		switch {
		case e.Pull.Number != 0, name == "pull_request", name == "pull_request_target":
			tasks = e.pullTask()
			job.head = gitops.OID(tasks[0].Head)
			if e.Action != "closed" && e.Pull.State != "closed" {
				job.pull = tasks[0].Number
			}
		case len(tasks) == 0 && job.head != "":
			tasks = e.task(Task{Kind: HeadPushed, Head: string(job.head)})
		case len(tasks) > 0 && tasks[0].Kind == MergeGroup:
			job.head = gitops.OID(tasks[0].Head)
		}
		return tasks
	})
	return job, err
}

// Outcome is what a job found on its commit.
type Outcome struct {
	// Judged is false when the commit is neither an open pull request's nor a merge group's.
	Judged   bool
	Findings []gates.Finding
	// Summary is the checks' summaries, in Markdown.
	Summary string

	pass *pass
}

type noMemory struct{}

func (noMemory) Load(context.Context) ([]byte, error) { return nil, nil }
func (noMemory) Save(context.Context, []byte) error   { return nil }

// Judge works out a job's verdict, and those of the pull requests that its event touches. It writes nothing.
func (a *App) Judge(ctx context.Context, job Job) (*Outcome, error) {
	if len(job.tasks) == 0 {
		return &Outcome{}, nil
	}
	var p *pass
	var err error
	for attempt := 1; ; attempt++ {
		p, err = a.judgeOnce(ctx, job)
		wait, limited := RateLimited(err)
		if !limited {
			wait = time.Second << attempt
		}
		if err == nil || attempt == jobAttempts || wait > longestWait {
			break
		}
		if err := a.sleep(ctx, wait); err != nil {
			return nil, err
		}
	}
	if err != nil {
		return nil, err
	}
	return p.outcome(), nil
}

func (a *App) sleep(ctx context.Context, wait time.Duration) error {
	return a.clock.SleepUntil(ctx, a.clock.Now().Add(wait))
}

func (a *App) judgeOnce(ctx context.Context, job Job) (*pass, error) {
	p, err := a.newPass(ctx, job.tasks, noMemory{})
	if err != nil {
		return nil, err
	}
	p.job = &job
	for _, step := range []func() error{p.prepare, p.pinHead, p.judgeAll, p.wantVerdict} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// pinHead has the job judge the commit that it is shown on, though the API may lag behind the event, or be ahead of it.
func (p *pass) pinHead() error {
	pull := p.state.Pulls[p.job.pull]
	if pull == nil || pull.Head == p.job.head {
		return nil
	}
	if p.job.head == "" {
		p.job.head = pull.Head
		return nil
	}
	p.job.superseded = string(pull.Head) != p.tasks[0].Before
	pull.Head = p.job.head
	return p.fetchByID()
}

func (p *pass) isOwn(u update) bool { return u.head == p.job.head }

// wantVerdict keeps a job from passing what it has not judged.
func (p *pass) wantVerdict() error {
	switch {
	case p.job.pull != 0 && p.state.Pulls[p.job.pull] == nil:
		return fmt.Errorf("pull request %d was not judged, since GitHub does not show it as open: if it is, run this job again", p.job.pull)
	case p.has(MergeGroup) && !slices.ContainsFunc(p.updates, p.isOwn):
		return fmt.Errorf("the merge group was not judged, since GitHub does not serve its commit %s: queue the pull request again", p.job.head.Short())
	}
	return nil
}

func (p *pass) outcome() *Outcome {
	outcome := &Outcome{pass: p}
	own := slices.IndexFunc(p.updates, p.isOwn)
	if own < 0 {
		return outcome
	}
	outcome.Judged = true
	for _, verdict := range p.updates[own].verdicts {
		outcome.Findings = append(outcome.Findings, verdict.Findings...)
	}
	for _, check := range p.updates[own].checks {
		outcome.Summary += "## " + check.Name + "\n\n" + check.Summary + "\n"
	}
	return outcome
}
