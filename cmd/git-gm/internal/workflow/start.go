package workflow

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gates/ledger"
	"gitgm/gates/ledgersync"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/laneid"
	"gitgm/prd"
)

// LaneBranchPrefix starts the name of a branch that Start makes.
const LaneBranchPrefix = "agent/"

// StartOptions say what to start, and where.
type StartOptions struct {
	Item string
	// Worktree makes a new lane for the item, in place of the current one.
	Worktree bool
	// AssumeIndependent lets items that name no files run beside others.
	AssumeIndependent bool
	// Attended lets an item start that waits for a person.
	Attended bool
	// KeepConflict makes the new lane even if the work that it starts from does not merge, and leaves that to resolve.
	KeepConflict bool
	// ClaimedOnly holds the item only against those that a lane has claimed, and not those that the plan's file calls in progress.
	ClaimedOnly bool
	// Since, when set, is where the lane stood when its work on the item began, under an earlier claim.
	Since gitops.OID
}

// command repeats the start in this lane.
func (o StartOptions) command() step.Step {
	command := step.GM("start", o.Item)
	if o.AssumeIndependent {
		command = command.With("--assume-independent")
	}
	if o.Attended {
		command = command.With("--attended")
	}
	return command
}

// Started is the outcome of a start. Unless OK is set, Refusal says why nothing was claimed.
type Started struct {
	OK       bool   `json:"ok"`
	Item     string `json:"item"`
	Lane     string `json:"lane"`
	Worktree string `json:"worktree"`
	// Provisional is set while another clone may have been first: there is a remote, and it lacks the claim.
	Provisional bool `json:"provisional"`
	// TakenFrom names the lane, gone or stale, whose claim this one replaces.
	TakenFrom string `json:"taken_from"`
	// BuildsOn is the finished work that the item starts from, and that the base lacks.
	BuildsOn []claims.Unlanded `json:"builds_on"`
	Notices  []string          `json:"notices"`
	Refusal

	claim ledger.Event
	lane  *gitops.Lane
	isNew bool
	since gitops.OID
	// judgedBy holds the claims that stood when this one was made.
	judgedBy []gates.Claim
	// unlanded is BuildsOn with its evidence.
	unlanded []claims.Need
	states   claims.States
}

// Start claims an item. Of any number of racing starts of one item, one wins:
// a lock decides within a clone, and the first push among clones that sync by themselves.
func Start(ctx context.Context, where gates.Options, opts StartOptions) (*Started, error) {
	started := &Started{Item: opts.Item, since: opts.Since}
	var online bool
	err := look(ctx, where, func(p *gates.Project) error {
		online, started.Notices = ledgersync.Auto(p)
		opts.Item = p.ItemID(opts.Item)
		started.Item = opts.Item
		item, plan, err := findItem(p, opts.Item)
		if err != nil {
			return err
		}
		if ShouldFetch(p, plan, item, opts) {
			started.fetch(p, plan)
		}
		// All that a start is judged by must be read under the lock, so the project is opened again.
		return underClaimLock(ctx, where, p, func(p *gates.Project) error { return started.claimIn(p, opts) })
	})
	if err != nil || !started.OK || !online {
		return started, err
	}
	return started, started.publish(ctx, where, opts)
}

// StartLooking is Start for a caller that has just looked, and has held LockClaims since before that.
// It does not sync, so the claim is provisional where there is a remote.
func StartLooking(p *gates.Project, opts StartOptions) (*Started, error) {
	started := &Started{Item: opts.Item, since: opts.Since}
	return started, started.claimIn(p, opts)
}

// LockClaims keeps every other start in this clone waiting.
func LockClaims(repo *gitops.Repo) (unlock func(), err error) { return repo.Store.Lock("claims") }

// Claimant is the lane that got the claim, with its worktree.
func (s *Started) Claimant() *gitops.Lane { return s.lane }

// look opens the project for one step.
func look(ctx context.Context, where gates.Options, step func(*gates.Project) error) error {
	p, err := gates.Open(ctx, where)
	if err != nil {
		return err
	}
	defer p.Close()
	return step(p)
}

func underClaimLock(ctx context.Context, where gates.Options, p *gates.Project, step func(*gates.Project) error) error {
	unlock, err := LockClaims(p.Repo())
	if err != nil {
		return err
	}
	defer unlock()
	return look(ctx, where, step)
}

// noPlan does not propose a second plan to a clone that has only the claims of the first.
func noPlan(p *gates.Project, id string) error {
	if claims, _ := p.Claims(); len(claims) > 0 {
		return fmt.Errorf("there is no plan here, yet %s has claimed %s: sync carries no plan, so have its file committed and pushed, then: git pull",
			claims[0].LaneName(), claims[0].Item)
	}
	return fmt.Errorf("there is no plan; to begin one: %s", step.GM("plan", "add", id, "SUBJECT"))
}

// NoSuchItem is the error for an id that the plan lacks.
func NoSuchItem(id string) error {
	return fmt.Errorf("the plan has no item %q: %s shows them", id, step.GM("plan", "list"))
}

func findItem(p *gates.Project, id string) (prd.Item, *prd.Plan, error) {
	plan, err := p.Plan()
	if err != nil {
		return prd.Item{}, nil, err
	}
	item, ok := plan.Item(id)
	switch {
	case len(plan.Items) == 0:
		err = noPlan(p, id)
	case !ok:
		err = NoSuchItem(id)
	}
	return item, plan, err
}

func (s *Started) claimIn(p *gates.Project, opts StartOptions) error {
	item, plan, err := findItem(p, opts.Item)
	if err != nil {
		return err
	}
	s.judgedBy, err = p.Claims()
	if err != nil {
		return err
	}
	s.states = p.States(plan)
	s.lane, err = p.CurrentLane()
	if err != nil && !opts.Worktree {
		return err
	}
	s.Refusal, err = s.judge(p, plan, item, opts)
	if err != nil {
		return err
	}
	if s.Reason == "" && !opts.Worktree {
		s.Refusal = BehindThePlan(p, plan, []prd.Item{item}, opts.command())
	}
	if s.Reason == "" {
		s.Notices = append(s.Notices, p.Tracker().RemovedNeeds(plan, item)...)
		if opts.Worktree {
			err = s.claimInNewLane(p, item, opts)
		} else {
			err = s.claimHere(p, item)
		}
	}
	if s.Reason != "" {
		s.BuildsOn = nil
		s.Ready = slices.DeleteFunc(ready(plan, opts.terms(p)), func(id string) bool { return id == item.ID })
		p.Repo().Store.Logger("tasks").Debug("refused a start", "item", item.ID, "reason", s.Reason, "why", s.Message)
	}
	return err
}

func (s *Started) claimHere(p *gates.Project, item prd.Item) (err error) {
	if s.since == "" {
		holdsOthers := slices.ContainsFunc(s.judgedBy, func(c gates.Claim) bool { return c.Holder == s.lane })
		s.since, err = p.Tracker().Beginning(item, s.lane, holdsOthers)
		if err != nil {
			return err
		}
	}
	return s.record(p, item, "")
}

// judge says why the item cannot start, if anything does.
func (s *Started) judge(p *gates.Project, plan *prd.Plan, item prd.Item, opts StartOptions) (Refusal, error) {
	if refusal := s.whyNot(p, plan, item, opts); refusal.Reason != "" {
		return refusal, nil
	}
	// A lane that takes its own work up again was judged when it began.
	if opts.Since != "" {
		return Refusal{}, nil
	}
	needs := s.states.Needs(plan, item, opts.terms(p))
	if refusal := s.settleNeeds(p, needs); refusal.Reason != "" {
		return refusal, nil
	}
	refusal, err := s.undone(p, needs, opts)
	if refusal.Reason != "" || err != nil || opts.Worktree {
		return refusal, err
	}
	if revert := s.states[item.ID].Revert(); revert != "" {
		hasRevert, err := p.Repo().IsAncestor(revert, s.lane.Head)
		if !hasRevert {
			return beforeRevert(s.lane, revert, opts), err
		}
	}
	return behind(p, s.lane, needs, opts)
}

var errOvertaken = errors.New("a sync brought another claim")

// record appends the claim, and with it the end of a lapsed one, and of the finishes whose work is lost.
func (s *Started) record(p *gates.Project, item prd.Item, by string) error {
	task := ledger.TaskOf(item)
	bodies, err := s.endsOfLost(p, task)
	if err != nil {
		return err
	}
	var lapsed string
	if old, ok := claimOn(s.judgedBy, item.ID); ok {
		bodies = append(bodies, old.Release(ledger.TakenOver, s.lane.Name))
		lapsed = old.ID
		s.TakenFrom = old.LaneName()
		s.Notices = append(s.Notices, fmt.Sprintf("taken over from %s, which is %s", old.LaneName(), old.Lapsed))
	}
	events, err := p.Ledger().AppendIf(s.lane, func() ([]ledger.Body, error) {
		now, err := p.Ledger().Claims()
		if i := slices.IndexFunc(now, func(h ledger.ItemEvent) bool { return h.ID != lapsed && h.IsOf(task) }); i >= 0 {
			s.Refusal = heldBy(gates.Claim{ItemEvent: now[i]})
			return nil, errOvertaken
		}
		return append(bodies, ledger.Claim{Task: task, Commit: s.since, By: by}), err
	})
	if errors.Is(err, errOvertaken) {
		s.TakenFrom = ""
		return nil
	} else if err != nil {
		return err
	}
	p.Repo().Store.Logger("tasks").Debug("started", "item", item.ID, "lane", s.lane.Name, "taken_from", s.TakenFrom)
	_, noRemote := ledgersync.Remote(p, "")
	s.OK = true
	s.Lane = s.lane.Name
	s.Worktree = s.lane.Worktree.Path
	s.Provisional = noRemote == nil
	s.claim = events[len(events)-1]
	return settleHeir(p, s.lane)
}

func (s *Started) endsOfLost(p *gates.Project, task ledger.Task) ([]ledger.Body, error) {
	it := s.states[task.Item]
	if it.State != claims.Lost {
		return nil, nil
	}
	s.Notices = append(s.Notices, fmt.Sprintf("%s was open again: %s", it.ID, it.Why()))
	finishes, err := p.Ledger().Finishes(it.ID)
	var ends []ledger.Body
	for _, finish := range finishes[it.ID] {
		// One that came meanwhile has not been judged.
		if finish.IsOf(task) && !finish.Time.After(it.Finish.Time) {
			ends = append(ends, finish.Release(ledger.Redone, s.lane.Name))
		}
	}
	return ends, err
}

// settleHeir lets the base branch's claims, while it has any, pass to the next branch that is made from it.
func settleHeir(p *gates.Project, lane *gitops.Lane) error {
	if !lane.OnBase() || lane.Worktree.Path == "" {
		return nil
	}
	holds, err := p.ClaimsOf(lane)
	if err != nil {
		return err
	}
	return laneid.SetTransfer(p.Repo(), lane, len(holds) > 0)
}
