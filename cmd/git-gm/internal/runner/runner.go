// Package runner carries a plan out with any agent. It starts agents, holds what they say
// against git, and merges what passes. It calls no model itself.
//
// A run may be killed at any moment, so each step can be done again, and what matters is in git:
// an item's work on a feeder branch, its claim and finish in the ledger, its merge in the integration branch.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gates/ledgersync"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/binding"
	"gitgm/prd"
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
	Into string
	Push bool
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

// Event is one step of a run.
type Event struct {
	// Item is empty for a notice about the whole run.
	Item, Text string
	// Busy is set when Text says what goes on now, and Over when the item has its result.
	Busy, Over bool
}

// Line is the event as a line of progress.
func (e Event) Line() string {
	if e.Item == "" {
		return e.Text
	}
	return e.Item + ": " + e.Text
}

// Result is what became of an item.
type Result string

// The results.
const (
	Complete Result = "complete"
	Blocked  Result = "blocked"
	Failed   Result = "failed"
	Paused   Result = "paused"
	Waiting  Result = "waiting"
	Held     Result = "held"
)

// Outcome is the end of one item, or of a goal.
type Outcome struct {
	ID     string `json:"id"`
	Result Result `json:"result"`
	Reason string `json:"reason"`
	// Asks is set when Reason is a question for the user.
	Asks bool `json:"asks"`
	// Held is what holds the item, and Next is the step that lets it, or one that waits, go on.
	Held prd.Hold  `json:"held,omitzero"`
	Next step.Step `json:"next"`
	// Attempts counts the agents that this run started for it.
	Attempts int `json:"attempts"`
	// Lane and Worktree hold work that is not merged, and Log is the last command's.
	Lane     string `json:"lane"`
	Worktree string `json:"worktree"`
	Log      string `json:"log"`
	// CheckoutChanged lists the files of the user's checkout that changed while its agents were at work.
	CheckoutChanged []string `json:"checkout_changed"`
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
	// Unmerged is set when Into has work that the user's checkout lacks.
	Unmerged bool      `json:"unmerged"`
	Goal     *Outcome  `json:"goal,omitempty"`
	Items    []Outcome `json:"items"`
	Notices  []string  `json:"notices"`
}

// run is one call of Run.
type run struct {
	Options
	// stop ends agents. ctx outlasts it, so that their work can be saved.
	stop, ctx context.Context
	began     time.Time
	// checkout is the user's worktree, and home the one that holds the plan.
	checkout, home string
	// repo is the run's first look, for what does not go by the refs, config and worktrees that it remembers.
	repo      *gitops.Repo
	state     string
	journal   journal.Journal
	settings  *gates.Config
	templates brief.Templates
	commands  map[brief.Role]string

	// misstarted is set once the shell could not start an agent's command, which would fail every other item too.
	misstarted atomic.Bool
	// merging keeps this run's merges from making each other start again.
	merging    sync.Mutex
	publishing sync.Mutex
	telling    sync.Mutex
	notices    []string
	// told holds the lines of progress, less the results, which anyone might write.
	told []string
}

// Run carries the plan out. When stop ends, so do the agents, and their work is saved.
func Run(stop context.Context, opts Options) (*Report, error) {
	p, err := gates.Open(context.WithoutCancel(stop), gates.Options{})
	if err != nil {
		return nil, err
	}
	defer p.Close()
	unfetched := ledgersync.Fetch(p, ledgersync.ToDecide)
	r, err := newRun(stop, p, opts)
	if err != nil {
		return nil, err
	}
	for _, notice := range unfetched {
		r.notice("%s", notice)
	}
	if r.commands[brief.Executor] == "" {
		return nil, fmt.Errorf("say which agent to start, as in: %s", step.GM("run", "--exec", "claude -p"))
	}
	if err := p.Repo().CheckIdentity(); err != nil {
		return nil, err
	}
	if r.Push {
		if err := r.checkPush(p); err != nil {
			return nil, err
		}
	}
	if err := r.recordAnswers(p); err != nil {
		return nil, err
	}
	if err := r.prepareBranch(p); err != nil {
		return nil, err
	}
	report := &Report{Into: r.Into}
	if r.Goal != "" {
		report.Goal, report.Items, err = r.pursueGoal()
	} else if err = r.noteLost(p); err == nil {
		report.Items, err = r.executePlan()
	}
	if err != nil {
		return nil, err
	}
	return report, r.look(r.checkout, func(p *gates.Project) error { return r.conclude(p, report) })
}

func newRun(stop context.Context, p *gates.Project, opts Options) (r *run, err error) {
	repo := p.Repo()
	r = &run{
		Options: opts, stop: stop, ctx: context.WithoutCancel(stop), began: time.Now(), checkout: repo.Root, home: repo.Root,
		repo: repo, state: repo.Store.StateDir(), journal: journal.At(repo.Store.StateDir()), settings: p.Config(),
	}
	if repo.Root == "" {
		return nil, errors.New("a run needs a worktree, and the repository is bare: add one with git worktree add")
	}
	if tie, tied := binding.OfWorktree(repo.GitDir); tied {
		return nil, fmt.Errorf("this worktree is part of a run: start %s in %s", step.GM("run"), tie.Settings)
	}
	if err := repo.CheckBranchName(r.Into); err != nil {
		return nil, fmt.Errorf("--into: %w", err)
	}
	if config := repo.Config(); r.Push && len(config.Remotes()) == 0 {
		return nil, errors.New("--push needs a remote, and there is none")
	}
	if r.commands, err = commandsOf(opts, p.Config()); err != nil {
		return nil, err
	}
	r.templates, err = brief.LoadTemplates(repo.Root)
	if err != nil || r.Goal != "" {
		return r, err
	}
	plan, err := p.Plan()
	if err != nil {
		return nil, err
	}
	if behind := workflow.BehindThePlan(p, plan, plan.Items, step.Step{}); behind.Reason != "" {
		return nil, fmt.Errorf("%s; run again after: %s", behind.Message, behind.Next)
	}
	if len(plan.Items) == 0 {
		err = fmt.Errorf("there is no plan to run: add items with %s, or have one written with --goal TEXT", step.GM("plan", "add", "ID", "SUBJECT"))
	}
	return r, err
}

// commandsOf gives each role that the run may need its command.
func commandsOf(opts Options, settings *gates.Config) (map[brief.Role]string, error) {
	for source, named := range map[string]map[string]string{"--role": opts.Roles, ".gm.yml: roles": settings.Roles} {
		for name := range named {
			if !slices.Contains(brief.Roles(), brief.Role(name)) {
				return nil, fmt.Errorf("%s: unknown role %q: the roles are %v", source, name, brief.Roles())
			}
		}
	}
	needed := brief.Roles()
	if opts.Goal == "" {
		needed = []brief.Role{brief.Executor, brief.Debugger}
	}
	commands := map[brief.Role]string{}
	for _, role := range needed {
		commands[role] = cmp.Or(opts.Roles[string(role)], settings.Roles[string(role)], opts.Exec, commands[brief.Executor])
	}
	return commands, nil
}

func (r *run) recordAnswers(p *gates.Project) error {
	var decisions []ledger.Body
	for _, id := range slices.Sorted(maps.Keys(r.Answers)) {
		item, err := r.answered(p, id)
		if err != nil {
			return err
		}
		if !slices.Contains(brief.Answers(p, item), r.Answers[id]) {
			decisions = append(decisions, ledger.Decision{Task: ledger.TaskOf(item), Text: r.Answers[id]})
		}
	}
	if len(decisions) == 0 {
		return nil
	}
	_, err := p.Ledger().Append(nil, decisions...)
	return err
}

// answered finds the item that an answer is for. A goal's plan is in the integration branch.
func (r *run) answered(p *gates.Project, id string) (prd.Item, error) {
	if r.Goal != "" && id == goalID {
		return r.goalItem(), nil
	}
	plan, err := p.Plan()
	if tip, _ := p.Repo().BranchTip(r.Into); r.Goal != "" && tip != "" {
		plan, err = p.PlanAt(tip)
	}
	if err != nil {
		return prd.Item{}, err
	}
	item, ok := plan.Item(plan.IDFor(id))
	if !ok {
		return item, fmt.Errorf("--answer: the plan has no item %q", id)
	}
	return item, nil
}

func (r *run) conclude(p *gates.Project, report *Report) (err error) {
	repo := p.Repo()
	if report.Commit, err = repo.BranchTip(r.Into); err != nil {
		return err
	}
	if head, err := repo.ResolveCommit("HEAD"); err == nil && report.Commit != "" {
		held, _ := repo.IsAncestor(report.Commit, head)
		report.Unmerged = !held
		if report.Unmerged {
			r.noteOverwritten(repo, head, report.Commit)
		}
	}
	report.Pushed = r.Push && r.publish(p)
	report.OK = report.Pushed == r.Push && (report.Goal == nil || report.Goal.Result == Complete) &&
		!slices.ContainsFunc(report.Items, func(item Outcome) bool { return !item.Settled() })
	report.Interrupted = r.stopped() && !report.OK
	report.Misstarted = r.misstarted.Load()
	report.Notices = r.notices
	return nil
}

func (r *run) stopped() bool { return r.stop.Err() != nil }

// where opens a worktree with the integration branch as its base.
func (r *run) where(dir string) gates.Options {
	return gates.Options{Dir: dir, Base: "refs/heads/" + r.Into}
}

// look takes one look at a worktree.
func (r *run) look(dir string, step func(*gates.Project) error) error {
	p, err := gates.Open(r.ctx, r.where(dir))
	if err != nil {
		return err
	}
	defer p.Close()
	return step(p)
}

func (r *run) tell(event Event) {
	r.journal.Logger("tasks").Info(event.Text, "item", event.Item)
	r.telling.Lock()
	defer r.telling.Unlock()
	if event.Item == "" {
		if slices.Contains(r.notices, event.Text) {
			return
		}
		r.notices = append(r.notices, event.Text)
	}
	if !event.Over {
		r.told = append(r.told, event.Line())
	}
	if r.Progress != nil {
		r.Progress(event)
	}
}

func (r *run) notice(format string, args ...any) { r.tell(Event{Text: fmt.Sprintf(format, args...)}) }
