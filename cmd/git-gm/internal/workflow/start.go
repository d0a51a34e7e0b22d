package workflow

import (
	"context"
	"slices"

	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gates/ledger"
	"gitgm/gates/ledgersync"
	"gitgm/gates/step"
	"gitgm/gitops"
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
	// ForceWhy, when set, is the reason to start in spite of independence and the wave size.
	ForceWhy string
	// Setup runs the setup command in the new worktree.
	// OnSetup, when not nil, hears of it first, and gives the context that ends the command alone.
	Setup   bool
	OnSetup func(command string) (context.Context, context.CancelFunc)
	// ClaimedOnly counts as in progress only the items that a lane has claimed, and not those that the plan's file calls so.
	ClaimedOnly bool
	// Since, when set, is where the lane stood when its work on the item began, under an earlier claim.
	Since gitops.OID
}

// Command is the command line that asks for this start.
func (o StartOptions) Command() step.Step {
	command := step.GM("start", o.Item)
	if o.Worktree {
		command = command.With("--worktree")
	}
	if o.AssumeIndependent {
		command = command.With("--assume-independent")
	}
	if o.Attended {
		command = command.With("--attended")
	}
	if o.Worktree && o.KeepConflict {
		command = command.With("--keep-conflict")
	}
	if o.Setup {
		command = command.With("--setup")
	}
	if o.ForceWhy != "" {
		command = command.With("--force", "--why", o.ForceWhy)
	}
	return command
}

// Started is the outcome of a start. Unless OK is set, Refusal says why nothing was claimed, or why the setup failed.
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
	// Force is the command that overrides the refusal, where one does.
	Force step.Step `json:"force"`
	// Override is what was overridden.
	ledger.Override
	// Setup is nil unless the setup command was asked for, and SetupNext is the command for it where it is set and was not.
	Setup     *SetupRun `json:"setup,omitempty"`
	SetupNext step.Step `json:"setup_next"`

	// lane is the current one, until a new one is made for the item.
	lane     *gitops.Lane
	madeLane bool
	claim    ledger.Event
	// since is the commit that the lane's work on the item begins at.
	since gitops.OID
	// earlierClaims holds the claims that stood when this one was made.
	earlierClaims []claims.Claim
	// unlanded is BuildsOn with its evidence.
	unlanded []claims.Need
	states   claims.States
	// withPlan is the branch that a new lane needs for the plan, if any. It has no Item.
	withPlan claims.Unlanded
}

// Start claims an item. Of any number of racing starts of one item, one wins:
// a lock decides within a clone, and the first push among clones that sync by themselves.
func Start(ctx context.Context, where gates.Options, opts StartOptions) (*Started, error) {
	started := &Started{Item: opts.Item, since: opts.Since}
	var online bool
	err := WithProject(ctx, where, func(p *gates.Project) error {
		online, started.Notices = ledgersync.Auto(p)
		opts.Item = p.Plans().ItemID(opts.Item)
		started.Item = opts.Item
		item, plan, err := findItem(p, opts.Item)
		if err != nil {
			return err
		}
		if opts.Setup {
			if _, err := setupScript(p, opts); err != nil {
				return err
			}
		}
		if ShouldFetch(p, plan, item, opts) {
			started.fetch(p, plan)
		}
		// All that a start is judged by must be read under the lock, so the project is opened again.
		return underClaimLock(ctx, where, p, func(p *gates.Project) error { return started.claimIn(p, opts) })
	})
	if err == nil && started.OK && online {
		err = started.publish(ctx, where, opts)
	}
	if err != nil || !started.OK || !opts.Setup {
		return started, err
	}
	// It comes last: it may take long, and is wasted on a claim that another clone wins.
	return started, WithProject(ctx, where, func(p *gates.Project) error { return started.setUp(ctx, p, opts) })
}

// StartUnderLock is Start for a caller that took LockClaims before it opened the project, and still has it.
// It does not sync, so the claim is provisional where there is a remote.
func StartUnderLock(p *gates.Project, opts StartOptions) (*Started, error) {
	started := &Started{Item: opts.Item, since: opts.Since}
	return started, started.claimIn(p, opts)
}

// Claimant is the lane that got the claim, with its worktree.
func (s *Started) Claimant() *gitops.Lane { return s.lane }

// claimIn claims the item, or says why not. The caller has the lock of claims.
func (s *Started) claimIn(p *gates.Project, opts StartOptions) error {
	item, plan, err := findItem(p, opts.Item)
	if err != nil {
		return err
	}
	s.earlierClaims, err = p.Claims().All()
	if err != nil {
		return err
	}
	s.states = p.Claims().States(plan)
	s.lane, err = p.CurrentLane()
	if err != nil && !opts.Worktree {
		return err
	}
	s.Refusal, err = s.judge(p, plan, item, opts)
	if err != nil {
		return err
	}
	if s.Reason == "" && !opts.Worktree {
		s.Refusal = BehindThePlan(p, plan, []prd.Item{item}, opts.Command())
	}
	if s.Reason == "" {
		s.Notices = append(s.Notices, p.Claims().Tracker().RemovedNeeds(plan, item)...)
		if opts.Worktree {
			err = s.claimInNewLane(p, item, opts)
		} else {
			err = s.claimHere(p, item)
		}
	}
	isUnprepared := opts.Worktree && !opts.Setup && p.Config().Setup != ""
	if s.OK && isUnprepared {
		s.SetupNext = step.GM("start", item.ID, "--setup")
	}
	if s.Reason != "" {
		s.offerForce(opts)
		s.Override = ledger.Override{}
		s.BuildsOn = nil
		s.Ready = slices.DeleteFunc(readyItems(plan, opts.waveOptions(p)), func(id string) bool { return id == item.ID })
		p.Repo().Store.Logger("tasks").Debug("refused a start", "item", item.ID, "reason", s.Reason, "why", s.Message)
	}
	return err
}

func (s *Started) claimHere(p *gates.Project, item prd.Item) (err error) {
	if s.since == "" {
		hasOtherClaims := slices.ContainsFunc(s.earlierClaims, func(c claims.Claim) bool { return c.Holder == s.lane })
		s.since, err = p.Claims().Tracker().Beginning(item, s.lane, hasOtherClaims)
		if err != nil {
			return err
		}
	}
	return s.record(p, item, "")
}
