package ghapp

import (
	"context"
	"errors"
	"log/slog"
	"slices"

	"gitgm/gates"
	"gitgm/ghapp/internal/api"
	"gitgm/ghapp/internal/pullcheck"
	"gitgm/gitops"
	"gitgm/gitops/mirror"
)

// judge is the policy: it says what the checks of one trunk's pull requests are, and what they depend on.
type judge interface {
	Verdict(number int, allowed map[string]string) (pullcheck.Verdict, error)
	// MovedFrom lists the pull requests that a move of the trunk bears on.
	MovedFrom(earlier gitops.OID) []int
	// Reach lists those that a pull request bears on, beside the ones that its verdict names.
	Reach(number int) []int
	// Record is a digest of a pull request's claims and waivers.
	Record(number int) string
	Close()
}

// pass is one round of work on a repository: learn what changed, fetch it, judge what it touches, and write what differs.
type pass struct {
	ctx    context.Context
	app    *App
	log    *slog.Logger
	repo   Repository
	github *api.Repo
	tasks  []Task
	memory Memory
	state  *state
	// job is set in a workflow, which has no memory. There updates collects the verdicts.
	job     *Job
	updates []update

	// mirror is nil until there is something to judge.
	mirror     *mirror.Mirror
	refs       map[string]gitops.OID
	stackBases map[int]pullcheck.StackBase
	judges     map[string]judge
	judged     map[int]bool
}

func (a *App) newPass(ctx context.Context, tasks []Task, memory Memory) (*pass, error) {
	for _, task := range tasks {
		if err := task.validate(); err != nil {
			return nil, err
		}
		if task.Repository.Key() != tasks[0].Repository.Key() {
			return nil, errors.New("the tasks are of several repositories")
		}
	}
	stored, err := memory.Load(ctx)
	repo := tasks[len(tasks)-1].Repository
	return &pass{
		ctx: ctx, app: a, log: a.log.With("repository", repo.Key()), repo: repo, tasks: tasks, memory: memory,
		github: a.host.Repo(repo.Installation, repo.ID, repo.Name), state: decodeState(stored),
		judges: map[string]judge{}, judged: map[int]bool{},
	}, err
}

func (p *pass) run() (*Rest, error) {
	if err := p.github.Pacer().Paused(p.ctx); err != nil {
		return nil, err
	}
	if err := p.prepare(); err != nil {
		return nil, err
	}
	// A pull request that cannot be judged does not hold up the others' checks.
	judgeErr := p.judgeAll()
	writeErr := p.flush()
	if err := p.save(); err != nil {
		return nil, err
	}
	wait, held := RateLimited(writeErr)
	switch {
	case judgeErr != nil:
		return nil, judgeErr
	case held:
		return &Rest{Task: Task{Kind: Write, Repository: p.repo}, Wait: wait}, nil
	}
	return nil, writeErr
}

// prepare learns what has changed, and fetches what there is to judge.
func (p *pass) prepare() error {
	if err := p.learn(); err != nil {
		return err
	}
	if !p.hasWork() {
		return nil
	}
	return p.fetch()
}

// judgeAll works out the verdicts that are due, and notes those that changed.
func (p *pass) judgeAll() error {
	if p.mirror == nil {
		return nil
	}
	defer func() {
		for _, j := range p.judges {
			j.Close()
		}
	}()
	p.stackBases = pullcheck.StackBases(p.pulls(p.hasHead))
	if err := p.noteMoves(); err != nil {
		return err
	}
	err := errors.Join(p.checkGroups(), p.checkDue(), p.checkFailed())
	if err == nil && p.has(Refresh) && p.job == nil {
		return p.mirror.Tidy()
	}
	return err
}

func (p *pass) has(kind Kind) bool {
	return slices.ContainsFunc(p.tasks, func(task Task) bool { return task.Kind == kind })
}

// hasWork spares the fetch after a delivery that was a repeat, or about a branch that is no base.
func (p *pass) hasWork() bool {
	if len(p.groups()) > 0 || len(p.failedPulls()) > 0 {
		return true
	}
	for _, pull := range p.state.Pulls {
		moved := func(task Task) bool {
			baseMoved := task.Kind == BranchMoved && task.Branch == pull.Base
			return task.Kind == Refresh || task.Kind == LedgerMoved || baseMoved
		}
		if pull.Due || slices.ContainsFunc(p.tasks, moved) {
			return true
		}
	}
	return false
}

func (p *pass) save() error {
	stored, err := p.state.encode()
	if err != nil {
		return err
	}
	return p.memory.Save(p.ctx, stored)
}

func (p *pass) pulls(matches func(*pull) bool) []pullcheck.Pull {
	var pulls []pullcheck.Pull
	for _, pull := range slices.Backward(p.state.where(matches)) {
		pulls = append(pulls, pull.Pull)
	}
	return pulls
}

// bases lists the branches that pull requests merge into.
func (p *pass) bases() []string {
	var bases []string
	for _, pull := range p.state.Pulls {
		if !slices.Contains(bases, pull.Base) {
			bases = append(bases, pull.Base)
		}
	}
	return bases
}

// trunkOf returns the branch where a pull request ends up, and its tip: empty if the mirror lacks that, or the head.
func (p *pass) trunkOf(pull *pull) (string, gitops.OID) {
	stackBase, fetched := p.stackBases[pull.Number]
	if !fetched {
		return pull.Base, ""
	}
	return stackBase.Trunk, p.refs[basePrefix+stackBase.Trunk]
}

func (p *pass) judgeOf(trunk string) (judge, error) {
	if j := p.judges[trunk]; j != nil {
		return j, nil
	}
	req := p.requestFor(trunk)
	req.StackBases = p.stackBases
	req.Pulls = p.pulls(func(pull *pull) bool { return p.stackBases[pull.Number].Trunk == trunk })
	j, err := p.open(req)
	if err == nil {
		p.judges[trunk] = j
	}
	return j, err
}

func (p *pass) requestFor(trunk string) pullcheck.Request {
	return pullcheck.Request{Dir: p.mirror.Dir(), URL: p.github.URL(), Trunk: trunk, Tip: p.refs[basePrefix+trunk], Workflow: p.job != nil}
}

func (p *pass) open(req pullcheck.Request) (judge, error) {
	j, err := pullcheck.Open(p.ctx, req)
	switch {
	case errors.Is(err, gates.ErrSettings):
		return pullcheck.WithoutSettings(p.ctx, req, err), nil
	case err != nil:
		return nil, err
	}
	return j, nil
}

// noteMoves makes due the pull requests that a move of their trunk, or of the ledger, bears on.
func (p *pass) noteMoves() error {
	tips := map[string]gitops.OID{}
	ledgerMoved := p.job == nil && p.state.Ledger != p.refs[ledgerRef]
	refresh := p.has(Refresh)
	for _, pull := range p.state.Pulls {
		trunk, tip := p.trunkOf(pull)
		isOutdated := pull.Shown == "" || pull.JudgedOn != tip
		pull.Due = pull.Due || refresh && isOutdated
		earlier := p.state.Bases[trunk]
		trunkMoved := tips[trunk] == "" && earlier != "" && earlier != tip
		if tip == "" {
			continue
		}
		tips[trunk] = tip
		if !trunkMoved && (!ledgerMoved || pull.Shown == "") {
			continue
		}
		j, err := p.judgeOf(trunk)
		if err != nil {
			return err
		}
		if trunkMoved {
			p.state.makeDue(j.MovedFrom(earlier))
		}
		if ledgerMoved && pull.Shown != "" {
			// Other events, such as scans, can only clear a finding.
			pull.Due = pull.Due || !pull.Clean
			if j.Record(pull.Number) != pull.Record {
				p.state.markDependentsDue(pull)
				pull.Changed = true
			}
		}
	}
	p.state.Bases = tips
	p.state.Ledger = p.refs[ledgerRef]
	return nil
}
