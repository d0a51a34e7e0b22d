package ghapp

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"gitgm/ghapp/internal/api"
	"gitgm/ghapp/internal/pace"
)

// runTime is how long a job waits for earlier runs to end, and runPoll how often it looks.
const (
	runTime = 2 * time.Minute
	runPoll = 10 * time.Second
)

// JobRerun is the job of another pull request, whose verdict has changed.
type JobRerun struct {
	Number int
	// Refusal says why it was not started again, or is nil.
	Refusal error
}

// rerunsOthers is false in a re-run that no person asked for, so that two jobs cannot keep starting each other.
func (job *Job) rerunsOthers() bool {
	isByPerson := job.Actor != "" && !isBot(job.Actor)
	return job.Workflow != "" && (job.Attempt <= 1 || isByPerson)
}

// recallJobs makes due the pull requests with the job's commit, and notes whose jobs have failed.
func (p *pass) recallJobs() {
	for _, pull := range p.state.withHead(p.job.head) {
		pull.Due = true
	}
	if !p.job.rerunsOthers() || p.has(MergeGroup) {
		return
	}
	failed, err := p.github.FailedRuns(p.ctx, p.job.Workflow)
	if !errors.Is(err, api.ErrNotPermitted) {
		p.job.recallErr = cmp.Or(p.job.recallErr, err)
	}
	for _, run := range failed {
		p.job.failedHeads = append(p.job.failedHeads, run.Head)
	}
}

// failedPulls lists the pull requests whose jobs have failed, which the event may clear.
func (p *pass) failedPulls() []*pull {
	return p.state.where(func(pull *pull) bool { return p.job != nil && slices.Contains(p.job.failedHeads, pull.Head) })
}

// checkFailed notes those of them that now pass. One that still fails costs no request, since all jobs share one allowance.
func (p *pass) checkFailed() error {
	for _, pull := range p.failedPulls() {
		if slices.ContainsFunc(p.updates, func(u update) bool { return u.head == pull.Head }) {
			continue
		}
		u, err := p.judgeHead(pull.Head)
		if err != nil {
			return err
		}
		if u.passes() {
			p.updates = append(p.updates, u)
		}
	}
	return nil
}

// rerunOthers starts again each job that contradicts its pull request's verdict: first those that pass and should not.
func (p *pass) rerunOthers() (reruns []JobRerun, err error) {
	others := slices.DeleteFunc(slices.Clone(p.updates), func(u update) bool { return p.isOwn(u) || len(u.pulls) == 0 })
	slices.SortStableFunc(others, func(a, b update) int { return int(rerunRank(b) - rerunRank(a)) })
	for deadline := p.app.clock.Now().Add(runTime); p.app.clock.Now().Before(deadline); {
		var running []update
		for _, u := range others {
			started, isRunning, err := p.rerunIfContradicted(u)
			reruns = append(reruns, started...)
			if err != nil {
				return reruns, err
			}
			if isRunning {
				running = append(running, u)
			}
		}
		if len(running) == 0 {
			return reruns, nil
		}
		others = running
		if err := p.app.sleep(p.ctx, runPoll); err != nil {
			return reruns, err
		}
	}
	for _, u := range others {
		reruns = append(reruns, JobRerun{u.pulls[0].Number, errors.New("it is still running")})
	}
	return reruns, nil
}

func rerunRank(u update) pace.Rank {
	if u.passes() {
		return pace.Awaited
	}
	return pace.Stale
}

// rerunIfContradicted also reports whether an earlier run is under way, and so may have missed this job's event.
// A later one has seen it. Since only later runs wait for earlier ones, no two wait for each other.
func (p *pass) rerunIfContradicted(u update) (reruns []JobRerun, isRunning bool, err error) {
	var runs []api.WorkflowRun
	err = p.patiently(func() (err error) {
		runs, err = p.github.CurrentRuns(p.ctx, p.job.Workflow, u.head)
		return err
	})
	if err != nil {
		return nil, false, err
	}
	if slices.ContainsFunc(runs, func(run api.WorkflowRun) bool { return run.InProgress() && run.ID < p.job.Run }) {
		return nil, true, nil
	}
	for _, run := range runs {
		if !run.Contradicts(u.passes()) {
			continue
		}
		err := p.patiently(func() error { return p.github.Rerun(p.ctx, run, rerunRank(u)) })
		if errors.Is(err, api.ErrNotPermitted) {
			err = errors.New("this job's token lacks actions: write, as a fork's always does")
		} else if err != nil && !errors.Is(err, api.ErrRejected) {
			return reruns, false, err
		}
		reruns = append(reruns, JobRerun{u.pulls[0].Number, err})
	}
	return reruns, false, nil
}
