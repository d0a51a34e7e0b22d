package plansource

import (
	"slices"
	"sync"

	"gitgm/gates/internal/once"
	"gitgm/gates/internal/policy"
	"gitgm/gates/ledger"
	"gitgm/gitops"
	"gitgm/prd"
	"gitgm/prd/formats"
)

// Plans are all the plans of a repository: its own, and those of other tools. One of them is chosen.
// It reads nothing until it is asked, and is safe for concurrent use.
type Plans struct {
	repo *gitops.Repo
	// ledger shows ids as they are stored.
	ledger *ledger.Ledger
	policy policy.Policy
	// setting is "plan" in .gm.yml.
	setting string
	choice  func() choice
	sources once.Values
}

// Open reads nothing yet.
func Open(repo *gitops.Repo, events *ledger.Ledger, terms policy.Policy, setting string) *Plans {
	p := &Plans{repo: repo, ledger: events, policy: terms, setting: setting}
	p.choice = sync.OnceValue(p.choose)
	return p
}

// Name is that of the chosen plan. It is empty for the project's own.
func (p *Plans) Name() string { return p.choice().name.String() }

// Chosen holds the copies of the plan that counts.
func (p *Plans) Chosen() *Source {
	chosen := p.choice()
	return p.source(chosen.name, chosen.failure)
}

// PassedOver says why a command that can do without has no plan, though the repository holds another tool's. It is nil otherwise.
func (p *Plans) PassedOver() error { return p.choice().passedOver }

// IsOnlyShown reports whether the chosen plan was merely found, by a command that can do without, and nobody works on any.
func (p *Plans) IsOnlyShown() bool {
	if !p.choice().isFound || requestIn(p.repo.Git.Context).Want == Needed {
		return false
	}
	claims, _ := p.ledger.Claims() // the ledger gate reports a failure
	return len(claims) == 0
}

// WouldHide lists the plans of other tools that a first item of the project's own would take the place of.
func (p *Plans) WouldHide() []string {
	if p.setting != "" || p.hasOwnPlan() {
		return nil
	}
	return p.listed()
}

// MarkedInstead is the plan that its tool calls current and that has no file yet, where another was found in its place.
func (p *Plans) MarkedInstead() string { return p.choice().markedInstead.File }

func (p *Plans) own() *Source { return p.source(formats.Name{}, nil) }

type sourceKey struct {
	name      formats.Name
	hasFailed bool
}

func (p *Plans) source(name formats.Name, failure error) *Source {
	return once.Value(&p.sources, sourceKey{name, failure != nil}, func() *Source {
		return &Source{repo: p.repo, ledger: p.ledger.ForPlan(name.String), policy: p.policy, name: name, failure: failure}
	})
}

// IsGuarded reports whether a change to a file is judged as a change to the plan. Another tool's file
// is only where the settings name it: its tool, and not git gm, says what may be written there.
func (p *Plans) IsGuarded(file string) bool {
	if formats.IsOwnPlanFile(file) {
		return true
	}
	return p.setting != "" && formats.IsPlanFile(file) && p.choice().name.File == file
}

// HeldTo returns the plan that a lane is held to, which works on these items. A plan that was merely found
// holds no other lane. The claimed items of every plan are in it, so that lanes keep out of each other's files.
func (p *Plans) HeldTo(lane *gitops.Lane, which Copy, items ...string) (*prd.Plan, error) {
	source := p.Chosen()
	worksOnIt := slices.ContainsFunc(items, func(id string) bool { return id != "" })
	if p.choice().isFound && !worksOnIt {
		source = p.own()
	}
	return p.withClaimed(source, func(of *Source) (*View, error) { return of.For(lane, which) }, items)
}

// WithClaimed is the chosen plan as this worktree sees it, with the claimed items of every plan.
func (p *Plans) WithClaimed() (*prd.Plan, error) {
	return p.withClaimed(p.Chosen(), (*Source).Here, nil)
}

func (p *Plans) withClaimed(source *Source, viewOf func(*Source) (*View, error), items []string) (*prd.Plan, error) {
	view, err := viewOf(source)
	if err != nil {
		return nil, err
	}
	plan := view.HeldTo(items...)
	if others := p.claimedOutside(source, viewOf); len(others) > 0 {
		plan = plan.Including(others...)
	}
	return plan, nil
}

// claimedOutside returns the claimed items of other plans than one, under the ids that their claims show.
func (p *Plans) claimedOutside(source *Source, viewOf func(*Source) (*View, error)) []prd.Item {
	claims, _ := p.ledger.Claims() // the ledger gate reports a failure
	var items []prd.Item
	for _, claim := range claims {
		name, id := planOf(claim.Item)
		if name == source.name {
			continue
		}
		view, err := viewOf(p.source(name, nil))
		if err != nil {
			continue // that is for the lane that works on it to hear
		}
		item, has := view.WithClaimed().Item(id)
		if !has {
			continue
		}
		if name != p.choice().name {
			item.ID = ledger.QualifiedID(name.String(), id)
		}
		// Its order means nothing without the rest of its plan.
		item.BlockedBy = nil
		item.Wave = ""
		items = append(items, item)
	}
	return items
}

// planOf parts an id as the ledger stores it.
func planOf(stored string) (name formats.Name, id string) {
	plan, id, _ := ledger.SplitID(stored)
	name, isTools := formats.ParseName(plan)
	if !isTools {
		return formats.Name{}, stored
	}
	return name, id
}
