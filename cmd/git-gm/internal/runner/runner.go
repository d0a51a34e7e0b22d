// Package runner carries a plan out with any agent. It starts agents, checks what they report
// against git, and merges what passes into an integration branch. It calls no model itself.
//
// Run checks the options and prepares that branch. A scheduler (schedule.go) then starts a job (job.go)
// for each item that can start. A job works in a runLane (lane.go), and has a launcher (launch.go) start
// its agents. With a goal, a goalRun (goal.go) has the plan written first, and the result verified afterwards.
//
// A run may be killed at any moment, so each step can be done again, and what matters is in git:
// an item's work on its branch, its claim and finish in the ledger, its merge in the integration branch.
package runner

import (
	"context"
	"errors"
	"fmt"
	"time"

	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/ledgersync"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// The defaults of a run.
const (
	DefaultInto    = "gm/run"
	DefaultRetries = 2
)

// Options say how to run.
type Options struct {
	// Exec is the shell command of every role that neither Roles nor the settings give one.
	Exec  string
	Roles map[string]string
	// Goal, when set, is planned first and verified afterwards.
	Goal string
	// Into is the integration branch.
	Into string
	Push bool
	// Test replaces the test of the settings, and NoTest runs none.
	Test   string
	NoTest bool
	// Timeout bounds each command; 0 is no bound.
	Timeout time.Duration
	// Retries is how many fresh agents follow one that failed, before the debugger.
	Retries           int
	AssumeIndependent bool
	// Answers are the user's decisions, by item.
	Answers map[string]string
	// Progress hears of each step, from one goroutine at a time.
	Progress func(Event)
}

// Report is the end of a run.
type Report struct {
	// OK is set when every item is complete or set aside, the goal is met, and what was to be pushed is.
	OK          bool       `json:"ok"`
	Into        string     `json:"into"`
	Commit      gitops.OID `json:"commit"`
	Pushed      bool       `json:"pushed"`
	Interrupted bool       `json:"interrupted"`
	// Misstarted is set when the run ended because the shell could not start an agent's command.
	Misstarted bool `json:"misstarted"`
	// Broken is nil unless the run ended because Into fails the test by itself.
	Broken *Broken `json:"broken,omitempty"`
	// Next lands the work of a run that succeeded.
	Next step.Step `json:"next"`
	// Unmerged is set when Into has work that the user's checkout lacks.
	Unmerged bool      `json:"unmerged"`
	Goal     *Outcome  `json:"goal,omitempty"`
	Items    []Outcome `json:"items"`
	Notices  []string  `json:"notices"`
}

// run holds what all the parts of one call of Run share.
type run struct {
	opts Options
	// stop ends agents. ctx outlasts it, so that their work can be saved.
	stop, ctx context.Context
	began     time.Time
	// checkout is the user's worktree.
	checkout string
	// planDir is the worktree that holds the plan: the checkout, or a goal's planning worktree.
	planDir string
	// repo remembers the refs, config and worktrees from the start of the run. To read those, use withProject.
	repo *gitops.Repo
	// planName is empty for the project's own plan.
	planName string
	// setup is the command that prepares a new worktree.
	setup string

	journal     journal.Journal
	progress    *progress
	launcher    *launcher
	integration *integration
}

// Run carries the plan out. When stop ends, so do the agents, and their work is saved.
func Run(stop context.Context, opts Options) (*Report, error) {
	p, err := gates.Open(context.WithoutCancel(stop), gates.Options{})
	if err != nil {
		return nil, err
	}
	defer p.Close()
	fetchNotices := ledgersync.Fetch(p, ledgersync.ToDecide)
	r, err := newRun(stop, p, opts)
	if err != nil {
		return nil, err
	}
	for _, notice := range fetchNotices {
		r.progress.Notice("%s", notice)
	}
	if err := r.prepare(p); err != nil {
		return nil, err
	}
	report := &Report{Into: opts.Into}
	switch {
	case opts.Goal == "":
		report.Items, err = runPlan(r)
	case r.integration.isBroken():
		report.Goal = &Outcome{ID: goalID, Result: Waiting, Reason: r.integration.brokenReason()}
	default:
		report.Goal, report.Items, err = runGoal(r)
	}
	if err != nil {
		return nil, err
	}
	return report, r.withProject(r.checkout, func(p *gates.Project) error { return r.completeReport(p, report) })
}

// newRun checks what a run and a dry run both need, and changes nothing.
func newRun(stop context.Context, p *gates.Project, opts Options) (*run, error) {
	repo := p.Repo()
	if err := checkOptions(repo, opts); err != nil {
		return nil, err
	}
	r := &run{
		opts:     opts,
		stop:     stop,
		ctx:      context.WithoutCancel(stop),
		began:    time.Now(),
		checkout: repo.Root,
		planDir:  repo.Root,
		planName: p.PlanName(),
		repo:     repo,
		setup:    p.Config().Setup,
		journal:  journalOf(p),
	}
	r.progress = &progress{journal: r.journal, listener: opts.Progress}
	tester, err := newTester(stop, p, opts, r.progress)
	if err != nil {
		return nil, err
	}
	r.integration = &integration{branch: opts.Into, progress: r.progress, tester: tester}
	r.launcher, err = newLauncher(stop, p, opts, r.progress)
	if err != nil {
		return nil, err
	}
	if opts.Goal != "" {
		return r, nil
	}
	return r, checkPlan(p)
}

// prepare does all that comes before the first agent.
func (r *run) prepare(p *gates.Project) error {
	if r.launcher.commands[brief.Executor] == "" {
		return fmt.Errorf("say which agent to start, as in: %s", step.GM("run", "--exec", "claude -p"))
	}
	if err := p.Repo().CheckIdentity(); err != nil {
		return err
	}
	if r.opts.Push {
		if err := r.integration.checkPush(p); err != nil {
			return err
		}
	}
	if err := recordAnswers(p, r.opts); err != nil {
		return err
	}
	here, err := p.CurrentLane()
	if err != nil {
		return err
	}
	if err := r.integration.check(p.Repo(), here); err != nil {
		return err
	}
	if r.planName != "" {
		r.progress.tell(Event{Text: "the plan is " + r.planName})
	}
	r.noticeUncommitted(p, here)
	err = r.integration.prepare(p.Repo(), here)
	if err == nil {
		err = r.integration.testAlone(p.Repo())
	}
	// After Ctrl-C during the test nothing starts, and the report says so.
	if err != nil && !errors.Is(err, errInterrupted) {
		return err
	}
	if r.opts.Goal != "" {
		return nil
	}
	return r.noticeLost(p)
}

// completeReport pushes the integration branch if that was asked for, and fills in how the run as a whole went.
func (r *run) completeReport(p *gates.Project, report *Report) (err error) {
	repo := p.Repo()
	report.Commit, err = repo.BranchTip(r.opts.Into)
	if err != nil {
		return err
	}
	if head, err := repo.ResolveCommit("HEAD"); err == nil && report.Commit != "" {
		isMerged, _ := repo.IsAncestor(report.Commit, head) // at worst the user is told to merge again
		report.Unmerged = !isMerged
		if report.Unmerged {
			r.noticeOverwritten(repo, head, report.Commit)
		}
	}
	if r.opts.Push {
		report.Pushed = r.integration.push(p)
	}
	isGoalMet := report.Goal == nil || report.Goal.Result == Complete
	isAllDone := isGoalMet && len(unsettled(report.Items)) == 0
	report.Broken = r.integration.tester.broken.Load()
	report.OK = isAllDone && report.Broken == nil && report.Pushed == r.opts.Push
	if report.OK && report.Unmerged {
		report.Next = landStep(p, r.opts)
	}
	report.Interrupted = r.stopped() && !report.OK
	report.Misstarted = r.launcher.cannotStart.Load()
	report.Notices = r.progress.notices
	return nil
}

func (r *run) stopped() bool { return r.stop.Err() != nil }

// projectOptions open a worktree with the integration branch as its base.
func (r *run) projectOptions(dir string) gates.Options {
	return gates.Options{Dir: dir, Base: gitops.LocalPrefix + r.opts.Into}
}

// withProject opens a worktree as it is now, for one step.
func (r *run) withProject(dir string, use func(*gates.Project) error) error {
	return workflow.WithProject(r.ctx, r.projectOptions(dir), use)
}
