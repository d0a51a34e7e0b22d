package gates

import (
	"context"
	"fmt"
	"sync"
	"time"

	"gitgm/gates/claims"
	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/policy"
	"gitgm/gates/ledger"
	"gitgm/gates/plansource"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/lane"
	"gitgm/prd"
)

// Options say how to open a project.
type Options struct {
	// Dir is any folder in the repository. When empty, the current folder and git's variables decide.
	Dir string
	// Env holds extra KEY=value settings for every git process.
	Env []string
	// SettingsFrom is the commit whose .gm.yml counts. When empty it is the
	// worktree's file, or in a bare repository the base's.
	SettingsFrom gitops.OID
	// Base overrides the base that the settings name.
	Base string
	// PullRequests, when not nil, are the lanes, in place of the repository's worktrees and branches.
	PullRequests []lane.Spec
	// Focus, when not nil, holds the paths of an edit that is about to be judged.
	// In other worktrees only those must be current; the rest may be as last seen.
	Focus []string
	// OwnFocus is the same for the current worktree, for a caller that knows what has changed there.
	OwnFocus []string
	// AllLanes finds the merged, stale and empty lanes too, as an audit needs.
	AllLanes bool
	// Revive names lanes that are not stale, however old. It needs AllLanes.
	Revive []string
	// Equals ranks branches with no worktree and no claim like any other lane.
	Equals bool
	// Progress, when not nil, hears of work that takes long enough to notice.
	Progress func(task string, done, total int)
}

// Project is a repository with its settings, as they were when it was opened. It checks subjects.
// It reads each thing once, so open a new one after changing the repository.
type Project struct {
	opts     Options
	inputs   *gate.Inputs
	laneOpts lane.Options
	lanes    func() (*gitops.Lanes, error)
	plan     func() (*prd.Plan, error)
}

// ErrSettings is, for errors.Is, what Open returns when .gm.yml is not valid.
var ErrSettings = policy.ErrSettings

// Open finds the repository, reads its settings and decides the policy. All else is read on first use.
func Open(ctx context.Context, opts Options) (*Project, error) {
	repo, err := gitops.Open(ctx, gitops.OpenOptions{Dir: opts.Dir, Env: opts.Env})
	if err != nil {
		return nil, err
	}
	terms, settings, err := policy.Decide(repo, policy.Request{
		SettingsFrom: opts.SettingsFrom,
		Base:         opts.Base,
		PullRequests: opts.PullRequests != nil,
		Equals:       opts.Equals,
		RuleIDs:      ruleIDs(),
	})
	if err != nil {
		repo.Close()
		return nil, err
	}
	laneOpts := lane.Options{
		Base:       settings.Base,
		StaleAfter: time.Duration(settings.StaleAfter),
		Ignore:     settings.IgnoreLanes.Match,
		Only:       opts.PullRequests,
		Focus:      opts.Focus,
		OwnFocus:   opts.OwnFocus,
		All:        opts.AllLanes,
	}
	lanes := sync.OnceValues(func() (*gitops.Lanes, error) {
		found, err := lane.Find(repo, laneOpts)
		if err == nil {
			revive(found, opts.Revive)
		}
		return found, err
	})
	p := &Project{opts: opts, inputs: gate.NewInputs(repo, settings, terms, lanes), laneOpts: laneOpts, lanes: lanes}
	p.inputs.Progress = opts.Progress
	p.plan = sync.OnceValues(p.readPlan)
	return p, nil
}

// ReadConfig returns the settings of the worktree at root, without starting git.
func ReadConfig(root string) (*Config, error) { return policy.SettingsIn(root, ruleIDs()) }

// Reopen opens the project again with the same options, after the repository has changed. The caller closes it.
func (p *Project) Reopen(ctx context.Context) (*Project, error) { return Open(ctx, p.opts) }

// Steadily runs a job that only reads. If a file was rewritten between being listed and being needed,
// it runs the job again on a new project, which reads each file as it lists it.
func Steadily[T any](p *Project, job func(*Project) (T, error)) (T, error) {
	result, err := job(p)
	if !p.Repo().Objects.HasMissed() {
		return result, err
	}
	fresh, err := p.Reopen(p.Repo().Git.Context)
	if err != nil {
		return result, err
	}
	defer fresh.Close()
	fresh.Repo().Objects.ReadAtOnce()
	return job(fresh)
}

// WithSettingsFrom opens the project again under a commit's settings, and against the same base. The caller closes it.
func (p *Project) WithSettingsFrom(commit gitops.OID) (*Project, error) {
	opts := p.opts
	opts.SettingsFrom = commit
	opts.Base = p.Config().Base
	return Open(p.Repo().Git.Context, opts)
}

// Close ends the project's git processes.
func (p *Project) Close() { p.inputs.Repo.Close() }

// Repo returns the repository.
func (p *Project) Repo() *gitops.Repo { return p.inputs.Repo }

// Config returns the settings.
func (p *Project) Config() *Config { return p.inputs.Config }

// Inputs returns what every gate reads besides its subject.
func (p *Project) Inputs() *Inputs { return p.inputs }

// Ledger returns the record of what happened.
func (p *Project) Ledger() *ledger.Ledger { return p.inputs.Ledger }

// Plans returns the copies of the plan that counts, and edits it.
func (p *Project) Plans() *plansource.Source { return p.inputs.Plans.Chosen() }

// PlanName names the plan of another tool that counts. It is empty for the project's own.
func (p *Project) PlanName() string { return p.inputs.Plans.Name() }

// Claims returns what tells who works on which item.
func (p *Project) Claims() *claims.Reader { return p.inputs.Claims }

// Lanes returns the lanes that are at work.
func (p *Project) Lanes() (*gitops.Lanes, error) { return p.lanes() }

// CurrentLane returns the lane of the worktree that the project was opened in.
func (p *Project) CurrentLane() (*gitops.Lane, error) {
	lanes, err := p.Lanes()
	if err != nil {
		return nil, err
	}
	return currentOf(lanes)
}

func currentOf(lanes *gitops.Lanes) (*gitops.Lane, error) {
	if lanes.Current == nil {
		return nil, errBare()
	}
	return lanes.Current, nil
}

func errBare() error {
	return fmt.Errorf("this needs a worktree, and the repository is bare: try %s, or %s", step.GM("status"), step.GM("check", "--range", "A..B"))
}
