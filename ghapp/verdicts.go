package ghapp

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gitgm/gates/step"
	"gitgm/ghapp/internal/api"
	"gitgm/ghapp/internal/pullcheck"
	"gitgm/gitops"
)

const (
	// headsPerSave bounds the work that a kill can cost.
	headsPerSave = 20
	// maxMisses is how many passes may fail to fetch or judge a head before its checks say so.
	maxMisses = 5
)

// update is the checks that one commit should have.
type update struct {
	head     gitops.OID
	pulls    []*pull
	verdicts []pullcheck.Verdict
	checks   []pullcheck.Check
	round    string
	// awaited is set when someone has just changed the pull request, or asked for its checks.
	awaited bool
}

func (u update) digest() string { return pullcheck.Digest(u.head, u.checks, u.round) }

func (u update) passes() bool {
	return pullcheck.Verdict{Checks: u.checks}.Worst() != pullcheck.Failure
}

// checkDue judges each due pull request once, and notes the verdicts that changed. One failure does not hold up the rest.
func (p *pass) checkDue() error {
	var failure error
	seen := map[gitops.OID]bool{}
	for pull := p.nextDue(seen); pull != nil; pull = p.nextDue(seen) {
		seen[pull.Head] = true
		err := p.checkHead(pull.Head)
		if endsPass(err) {
			return err
		}
		failure = cmp.Or(failure, err)
		if len(seen)%headsPerSave > 0 {
			continue
		}
		if err := p.save(); err != nil {
			return err
		}
	}
	return cmp.Or(p.ctx.Err(), failure)
}

// endsPass reports whether any other request would fail alike.
func endsPass(err error) bool {
	_, limited := RateLimited(err)
	return limited || errors.Is(err, api.ErrGone) || errors.Is(err, api.ErrNotPermitted)
}

func (p *pass) checkHead(head gitops.OID) error {
	u, err := p.judgeHead(head)
	if err != nil {
		return err
	}
	digest := u.digest()
	if slices.ContainsFunc(u.pulls, func(pull *pull) bool { return pull.Shown != digest }) {
		if err := p.note(u); err != nil {
			return err
		}
	}
	for _, pull := range u.pulls {
		p.judged[pull.Number] = true
		pull.Due = false
		pull.Changed = false
		pull.Shown = digest
	}
	return nil
}

// note takes in a new verdict. A job only collects it, since its own conclusion must not depend on a write.
func (p *pass) note(u update) error {
	if p.job == nil {
		return p.enqueue(u)
	}
	p.updates = append(p.updates, u)
	return nil
}

// nextDue picks the pull request that someone is likeliest to wait for: one that changed, and the newest.
func (p *pass) nextDue(seen map[gitops.OID]bool) *pull {
	var next *pull
	for _, pull := range p.state.Pulls {
		if !pull.Due || seen[pull.Head] {
			continue
		}
		if next == nil || pull.isMoreUrgent(next) {
			next = pull
		}
	}
	if p.ctx.Err() != nil {
		return nil
	}
	return next
}

func (p *pass) judgeHead(head gitops.OID) (update, error) {
	u := update{head: head, pulls: p.state.withHead(head)}
	slices.Reverse(u.pulls)
	for _, pull := range u.pulls {
		verdict, err := p.verdictOn(pull)
		if err != nil {
			return u, fmt.Errorf("pull request %d: %w", pull.Number, err)
		}
		pull.Touches = verdict.Touches
		pull.Offers = verdict.Offers
		pull.Clean = len(verdict.Findings) == 0
		u.awaited = u.awaited || pull.Changed
		u.verdicts = append(u.verdicts, verdict)
		u.round += pull.Round
	}
	u.checks = pullcheck.Gravest(u.verdicts)
	return u, nil
}

// verdictOn ends a lasting failure by showing it: a check that never appears explains nothing, and its retries slow the other pull requests.
func (p *pass) verdictOn(pull *pull) (pullcheck.Verdict, error) {
	verdict, err := p.judgePull(pull)
	if err == nil || p.ctx.Err() != nil {
		return verdict, err
	}
	pull.Misses++
	if pull.Misses < maxMisses && p.job == nil {
		return verdict, err
	}
	p.log.Error("cannot judge a pull request", "number", pull.Number, "error", err)
	pull.JudgedOn = "" // so that each refresh tries again
	return pullcheck.Unjudged(pullcheck.Failure, strings.ReplaceAll(err.Error(), p.mirror.Dir(), "the mirror"), step.Say("run this check again")), nil
}

func (p *pass) judgePull(pull *pull) (pullcheck.Verdict, error) {
	trunk, tip := p.trunkOf(pull)
	if tip == "" {
		return pullcheck.Verdict{}, fmt.Errorf("GitHub does not serve the commit %s, or the branch %s", pull.Head.Short(), trunk)
	}
	j, err := p.judgeOf(trunk)
	if err != nil {
		return pullcheck.Verdict{}, err
	}
	verdict, err := j.Verdict(pull.Number, pull.Allowed)
	if err != nil {
		return verdict, err
	}
	if pull.Changed {
		for _, number := range append(j.Reach(pull.Number), verdict.Touches...) {
			// One that this pass has judged has seen the change already.
			if other := p.state.Pulls[number]; other != nil && !p.judged[number] {
				other.Due = true
			}
		}
	}
	pull.JudgedOn = tip
	pull.Record = j.Record(pull.Number)
	pull.Misses = 0
	return verdict, nil
}

// isMoreUrgent puts the pull requests that have changed first, and then the newer.
func (p *pull) isMoreUrgent(other *pull) bool {
	if p.Changed != other.Changed {
		return p.Changed
	}
	return p.Number > other.Number
}
