package land

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"gitgm/gates"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/store"
)

// Options say what to land, and how.
type Options struct {
	// Lanes are names. With none, and without All, it is the current lane.
	Lanes []string
	All   bool
	// Base, if set, replaces the one that the settings name.
	Base string
	// Squash makes one commit of each lane, and Keep removes no lane.
	Squash, Keep   bool
	NoPush, NoTest bool
	// DryRun stops once the order is known: it runs nothing, and moves no branch of the user's.
	DryRun bool
	TestOptions
}

// flags repeats what a next step needs to land in the same way.
func (o Options) flags() []string {
	flags := o.TestOptions.flags()
	if o.Base != "" {
		flags = append(flags, "--base", o.Base)
	}
	switches := []struct {
		name  string
		isSet bool
	}{{"--squash", o.Squash}, {"--keep", o.Keep}, {"--no-push", o.NoPush}, {"--no-test", o.NoTest}}
	for _, s := range switches {
		if s.isSet {
			flags = append(flags, s.name)
		}
	}
	return flags
}

// again is the landing as it was asked for.
func (o Options) again() step.Step {
	if o.All {
		return step.GM("land", "--all").With(o.flags()...)
	}
	return step.GM("land").With(o.Lanes...).With(o.flags()...)
}

// maxRounds bounds how often others may move the base first.
const maxRounds = 20

// errMoved ends a round whose base was moved by someone else.
var errMoved = errors.New("the base has moved")

// Lanes lands lanes on the base. It fetches, gates, merges, tests, moves the base, pushes it and removes what is spent.
// All is built aside, and the base moves in one step, so the same command resumes after a kill.
func Lanes(ctx context.Context, p *gates.Project, opts Options) (*Report, error) {
	unlock, err := takeTurn(p.Repo(), opts.Progress)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if !opts.DryRun {
		if err := p.Repo().CheckIdentity(); err != nil {
			return nil, err
		}
	}
	runner := newTestRunner(p, opts.TestOptions)
	for range maxRounds {
		report, err := landOnce(ctx, p, opts, runner)
		if !errors.Is(err, errMoved) {
			return report, err
		}
		opts.Progress.tell("land", "someone else has moved the base, so the lanes are merged again")
	}
	return nil, fmt.Errorf("others moved the base first, %d times in a row\n%s", maxRounds, opts.again().Line())
}

// takeTurn makes the landings of one clone wait for each other.
func takeTurn(repo *gitops.Repo, progress Progress) (unlock func(), err error) {
	unlock, err = repo.Store.LockWithin("land", time.Millisecond)
	if errors.Is(err, store.ErrLocked) {
		progress.begin("land", "waiting for another landing in this clone")
		// The holder's tests have their own timeout.
		const ever = 365 * 24 * time.Hour
		unlock, err = repo.Store.LockWithin("land", ever)
	}
	return unlock, err
}

func landOnce(ctx context.Context, p *gates.Project, opts Options, runner *testRunner) (*Report, error) {
	t, notices, err := fetchTarget(p, opts)
	if err != nil {
		return nil, err
	}
	b, err := newBench(ctx, p.Repo(), t, runner)
	if err != nil {
		return nil, err
	}
	defer b.close()
	missing := nameTest(p, opts.again()).Or(opts.again().With("--no-test"))
	if err := runner.choose(b.project, b.settingsBase(), opts.NoTest, missing); err != nil {
		return nil, err
	}
	r := &round{bench: b, opts: opts, report: &Report{
		OK: true, Base: t.Name, Commit: t.ID, DryRun: opts.DryRun, Test: shown(runner.test.Command),
		Notices: slices.Concat(notices, runner.notices()),
	}}
	if err := r.run(); err != nil {
		return nil, err
	}
	r.report.Tests = runner.runs
	return r.report, nil
}
