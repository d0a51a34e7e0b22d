package runner

import (
	"cmp"
	"errors"
	"slices"

	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/cmd/git-gm/internal/land"
	"gitgm/cmd/git-gm/internal/runner/attempts"
	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/resolve"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
	"gitgm/prd"
)

// goalID stands for a goal where an item's id would.
const goalID = "goal"

func goalItem(goal string) prd.Item { return prd.Item{ID: goalID, Subject: goal} }

// goalRun takes a goal through its stages: research, plan, execute and verify. Its agents share
// the planning worktree, which also holds the plan. So the user's checkout is not written to.
type goalRun struct {
	run *run
	// key tells this goal from others, and names its planning worktree and its state.
	key      string
	planning *runLane
	state    goalState
	outcome  Outcome
	// items holds the outcomes of the plan's items so far.
	items []Outcome
}

// goalState is how far a goal has come, for the next run. Each commit in it counts only while the integration branch holds it.
type goalState struct {
	// NewLane is set while the planning worktree is being made.
	NewLane *laneNames `json:"making,omitempty"`
	// Findings holds the research so far by topic, and Researched the topics that are done.
	Findings   map[string]string `json:"findings"`
	Researched []string          `json:"researched"`
	// Handoff is for the next planner, and Drafted is set while its plan awaits a check.
	Handoff string `json:"handoff"`
	Drafted bool   `json:"drafted"`
	// Planned is the commit with the plan that passed, and Verified the one that meets the goal.
	Planned  gitops.OID `json:"planned"`
	Verified gitops.OID `json:"verified"`
}

// runGoal returns the outcome of the goal, and those of its plan's items.
func runGoal(r *run) (*Outcome, []Outcome, error) {
	g := &goalRun{run: r, key: goalID + "-" + journal.AgentKey(r.opts.Into, r.opts.Goal)[:6], outcome: Outcome{ID: goalID}}
	unlock, err := r.tryLock(g.key)
	if unlock == nil {
		return nil, nil, cmp.Or(err, errors.New("another run is at work on this goal: let it end, or stop it"))
	}
	defer unlock()
	g.state = journal.Load[goalState](r.journal, g.stateRecord())
	if err := r.withProject(r.checkout, g.findOrMakeWorktree); err != nil {
		return nil, nil, err
	}
	r.setResult(&g.outcome, g.runStages())
	removed := false
	if g.outcome.Result == Complete {
		removed = g.planning.removeFinished(nil)
	}
	if !removed {
		g.outcome.Lane = g.planning.Name
		g.outcome.Worktree = g.planning.Worktree.Path
	}
	return &g.outcome, g.items, nil
}

// runStages goes on from the stage that an earlier run reached. It returns nil once the goal is met.
func (g *goalRun) runStages() error {
	isPlanned, err := g.resume()
	if err != nil {
		return err
	}
	if !isPlanned {
		if err := g.research(); err != nil {
			return err
		}
		if err := g.plan(); err != nil {
			return err
		}
	}
	for round := 0; ; round++ {
		if err := g.mergePlan(); err != nil {
			return err
		}
		if err := g.execute(); err != nil {
			return err
		}
		gaps, err := g.verify()
		if err != nil || len(gaps) == 0 {
			return err
		}
		if round > g.run.opts.Retries {
			return &halt{result: Failed, reason: "the verifier still finds gaps:\n" + brief.List(gaps)}
		}
		if err := g.planGaps(gaps); err != nil {
			return err
		}
	}
}

// resume makes the planning worktree fit to work in, and reports whether it holds a plan that has passed.
func (g *goalRun) resume() (isPlanned bool, err error) {
	for _, id := range append(researchIDs(), goalID) {
		if err := g.run.launcher.awaitSurvivors(id); err != nil {
			return false, err
		}
	}
	err = g.planning.open(func(p *gates.Project, lane *gitops.Lane) error {
		checkout.ClearLocks(p.Repo(), lane.Worktree)
		isPlanned, _ = p.Repo().IsAncestor(g.state.Planned, lane.Head) // it fails if there is no such commit
		return nil
	})
	return isPlanned, err
}

// mergePlan merges the planning worktree's commits into the integration branch.
func (g *goalRun) mergePlan() error {
	if err := g.planning.open(g.discardUncommitted); err != nil {
		return err
	}
	return g.planning.open(func(p *gates.Project, lane *gitops.Lane) error {
		return g.run.integration.land(p.Repo(), goalID, "plan for "+g.run.opts.Goal, land.Request{Head: lane.Head, Resolvers: resolve.Additions.List})
	})
}

// execute runs the plan, and fails unless all of it is complete.
func (g *goalRun) execute() error {
	g.run.progress.tell(Event{Item: goalID, Text: "carrying the plan out", Busy: true})
	items, err := runPlan(g.run)
	if err != nil {
		return err
	}
	items, err = g.withoutInactive(items)
	if err != nil {
		return err
	}
	earlierAttempts := map[string]int{}
	for _, earlier := range g.items {
		earlierAttempts[earlier.ID] = earlier.Attempts
	}
	for i, item := range items {
		items[i].Attempts += earlierAttempts[item.ID]
	}
	g.items = items
	if open := unsettled(items); len(open) > 0 {
		g.outcome.Log = ""
		return &halt{result: Waiting, reason: "it waits for " + phrase.Some(open)}
	}
	return nil
}

// withoutInactive leaves out what is held in another workstream. The goal would wait for that for ever.
func (g *goalRun) withoutInactive(outcomes []Outcome) ([]Outcome, error) {
	err := g.run.withProject(g.run.planDir, func(p *gates.Project) error {
		plan, err := p.Plan()
		if err != nil {
			return err
		}
		outcomes = slices.DeleteFunc(outcomes, func(outcome Outcome) bool {
			item, _ := plan.Item(outcome.ID)
			return item.Inactive && outcome.Result == Held
		})
		return nil
	})
	return outcomes, err
}

// newBrief starts the brief of an agent in the planning worktree.
func (g *goalRun) newBrief(p *gates.Project, role brief.Role, more ...brief.Section) brief.Brief {
	goal := g.run.opts.Goal
	task := []brief.Section{
		{Title: "Goal", Text: goal},
		{Title: "Locked decisions: follow these exactly", Text: brief.List(brief.Answers(p, goalItem(goal)))},
	}
	background := []brief.Section{brief.Memories(p, goal), checkoutSection(g.run.checkout, g.outcome.CheckoutChanged)}
	return brief.Brief{Role: role, Task: append(task, more...), Context: background}
}

// tell reports a step of the goal's progress.
func (g *goalRun) tell(text string) { g.run.progress.tell(Event{Item: goalID, Text: text}) }

func (g *goalRun) stateRecord() string { return attempts.ItemFolder(g.key) + "/goal" }

func (g *goalRun) saveState() error {
	return journal.Update(g.run.journal, g.stateRecord(), func(stored *goalState) { *stored = g.state })
}
