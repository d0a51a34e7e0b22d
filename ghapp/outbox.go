package ghapp

import (
	"cmp"
	"errors"
	"slices"

	"gitgm/ghapp/internal/api"
	"gitgm/ghapp/internal/pace"
	"gitgm/ghapp/internal/pullcheck"
	"gitgm/gitops"
)

const (
	// writesPerPass bounds how long a new delivery, which may bring a graver verdict, waits for a pass to end.
	writesPerPass = 8
	// triesPerHead and failuresPerPass keep an outage from using up the hour's allowance.
	triesPerHead    = 2
	failuresPerPass = 2
)

// outgoing is the checks that GitHub lacks on one commit.
type outgoing struct {
	Head   gitops.OID
	Checks []api.CheckWrite
	// Serial is its place among the writes of one rank.
	Serial int
	// Awaited is as in an update, and Queued is set for a merge group.
	Awaited, Queued bool
	// Unsure is set when GitHub must be asked what it has before the next write, as when the last may have landed unheard.
	Unsure bool
}

// enqueue puts a commit's checks in the outbox, in place of any that still wait there.
func (p *pass) enqueue(u update) error {
	p.state.Serial++
	o := &outgoing{Head: u.head, Serial: p.state.Serial, Awaited: u.awaited, Queued: len(u.pulls) == 0, Unsure: true}
	if earlier := p.state.Outbox[u.head]; earlier != nil {
		o.Serial = earlier.Serial
		o.Awaited = o.Awaited || earlier.Awaited
	}
	for _, check := range u.checks {
		o.Checks = append(o.Checks, api.NewCheckWrite(u.head, check, u.round))
	}
	// After a rejection, GitHub is asked once more at the entry's turn.
	if err := p.compare(o); err != nil && !errors.Is(err, api.ErrRejected) {
		return err
	}
	p.state.Outbox[u.head] = o
	return nil
}

// compare asks GitHub what it has of an entry's checks.
func (p *pass) compare(o *outgoing) error {
	runs, err := p.github.Runs(p.ctx, o.Head)
	if err != nil {
		return err
	}
	for i := range o.Checks {
		o.Checks[i].Run = runs[o.Checks[i].Check.Name]
	}
	o.Unsure = false
	o.rank()
	return nil
}

// rank drops the checks that GitHub has, and ranks the others.
func (o *outgoing) rank() {
	o.Checks = slices.DeleteFunc(o.Checks, api.CheckWrite.IsDone)
	for i, c := range o.Checks {
		o.Checks[i].Rank = o.rankOf(c)
	}
}

func (o *outgoing) rankOf(c api.CheckWrite) pace.Rank {
	shown := c.Run.Conclusion
	turnsRed := c.Check.Conclusion == pullcheck.Failure && shown != pullcheck.Failure
	switch {
	case c.IsShown():
		return pace.Detail
	case turnsRed && shown != "":
		return pace.Stale
	case turnsRed:
		return pace.Failing
	case o.Queued:
		return pace.Queued
	case o.Awaited, shown != "" && shown != c.Check.Conclusion:
		return pace.Awaited
	case shown == "":
		return pace.Unasked
	}
	return pace.Detail
}

// flush writes from the outbox, the gravest first. It returns a pace.Hold if the rest has to wait, if only for the next pass.
func (p *pass) flush() error {
	p.state.pruneOutbox()
	if len(p.state.Outbox) == 0 {
		return nil
	}
	p.state.Writing = true
	if err := p.save(); err != nil {
		return err
	}
	err := p.writeSome()
	p.state.Writing = false
	p.state.pruneOutbox()
	if _, held := RateLimited(err); held {
		return err
	}
	return cmp.Or(err, p.github.Pacer().Leave(p.ctx))
}

// pruneOutbox drops what is written, and what is about a commit that no open pull request has any more.
func (s *state) pruneOutbox() {
	heads := map[gitops.OID]bool{}
	for _, pull := range s.Pulls {
		heads[pull.Head] = true
	}
	for head, o := range s.Outbox {
		if len(o.Checks) == 0 || !o.Queued && !heads[head] {
			delete(s.Outbox, head)
		}
	}
}

func (p *pass) writeSome() error {
	// A verdict that is due again may no longer hold.
	skipped := map[gitops.OID]bool{}
	for _, pull := range p.state.Pulls {
		skipped[pull.Head] = skipped[pull.Head] || pull.Due
	}
	var failures []error
	tries := map[gitops.OID]int{}
	for written := 0; len(failures) < failuresPerPass; {
		o, c := p.state.gravest(skipped)
		var err error
		switch {
		case o == nil:
			return errors.Join(failures...)
		case written == writesPerPass:
			return &pace.Hold{Until: p.app.clock.Now()}
		case o.Unsure:
			err = p.compare(o)
		default:
			err = p.write(o, c)
			if err == nil {
				written++
				tries[o.Head] = 0
			}
		}
		if endsPass(err) || p.ctx.Err() != nil {
			return cmp.Or(err, p.ctx.Err())
		}
		if err == nil {
			continue
		}
		if errors.Is(err, api.ErrRejected) {
			p.leaveToRefresh(o, err)
			continue
		}
		tries[o.Head]++
		if tries[o.Head] == triesPerHead || !api.MayHaveLanded(err) {
			p.log.Warn("cannot write a check", "head", o.Head, "error", err)
			skipped[o.Head] = true
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

// leaveToRefresh drops an entry that GitHub rejects, since trying again now would hold up the
// repository's other work. The cause may pass, as when a commit has not reached all of its servers.
func (p *pass) leaveToRefresh(o *outgoing, err error) {
	p.log.Error("the checks cannot be written", "head", o.Head, "error", err)
	o.Checks = nil
	for _, pull := range p.state.withHead(o.Head) {
		pull.Shown = ""
	}
}

// gravest picks the next write: by rank, then by conclusion, then the one that has waited longest.
func (s *state) gravest(skipped map[gitops.OID]bool) (next *outgoing, check *api.CheckWrite) {
	for _, o := range s.Outbox {
		if skipped[o.Head] {
			continue
		}
		for i, c := range o.Checks {
			if next == nil || cmp.Or(compareGravity(c, *check), cmp.Compare(next.Serial, o.Serial)) > 0 {
				next = o
				check = &o.Checks[i]
			}
		}
	}
	return next, check
}

func compareGravity(c, other api.CheckWrite) int {
	return cmp.Or(cmp.Compare(c.Rank, other.Rank), cmp.Compare(c.Check.Conclusion.Weight(), other.Check.Conclusion.Weight()))
}

// write makes one request about a check of an entry.
func (p *pass) write(o *outgoing, c *api.CheckWrite) error {
	run, err := p.github.WriteCheck(p.ctx, *c)
	switch bare := c.Check.WithoutDetails(); {
	case err == nil:
		p.log.Info("checked", "head", o.Head, "check", c.Check.Name, "conclusion", c.Check.Conclusion)
		c.Run = run
	case errors.Is(err, api.ErrRejected) && c.Check.Summary != bare.Summary:
		// A required check that never appears would hold the pull request for good.
		*c = api.NewCheckWrite(o.Head, bare, c.Round)
		c.Run = run
	default:
		o.Unsure = api.MayHaveLanded(err)
		return err
	}
	o.rank()
	return nil
}
