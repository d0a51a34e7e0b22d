package ghapp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"gitgm/ghapp/internal/api"
)

// publishTime is how long a job goes on writing. One that ran out of time would lose its own verdict.
const publishTime = 10 * time.Minute

// Published is what a job made of the verdicts that it worked out.
type Published struct {
	// Checks is set when the token may write check runs, and they are up to date.
	Checks bool
	// Reruns are the jobs of other pull requests whose verdict has changed.
	Reruns []JobRerun
}

// Publish re-runs the jobs whose verdict has changed, and writes the check runs if the token may.
func (o *Outcome) Publish() (published Published, err error) {
	p := o.pass
	// After a later push, that push's job sees to all this.
	if p == nil || p.job.superseded {
		return published, nil
	}
	if len(p.updates) == 0 {
		return published, p.job.recallErr
	}
	ctx, cancel := context.WithTimeout(p.ctx, publishTime)
	defer cancel()
	p.ctx = ctx
	var rerunErr error
	if p.job.rerunsOthers() {
		published.Reruns, rerunErr = p.rerunOthers()
	}
	err = p.writeChecks()
	published.Checks = err == nil
	if errors.Is(err, api.ErrNotPermitted) {
		err = nil
	}
	return published, cmp.Or(p.job.recallErr, rerunErr, err)
}

// patiently repeats a step for as long as short waits hold it.
func (p *pass) patiently(step func() error) error {
	for {
		err := step()
		wait, held := RateLimited(err)
		if !held || wait > longestWait {
			return err
		}
		if err := p.app.sleep(p.ctx, wait); err != nil {
			return err
		}
	}
}

func (p *pass) writeChecks() error {
	for _, u := range p.updates {
		if p.isOwn(u) && p.job.Run != 0 {
			// The runs of an earlier job may be in a suite that GitHub no longer shows.
			u.round = fmt.Sprint(p.job.Run, "/", p.job.Attempt)
		}
		if err := p.patiently(func() error { return p.enqueue(u) }); err != nil {
			return err
		}
	}
	return p.patiently(p.flush)
}
