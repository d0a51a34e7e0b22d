package runner

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"gitgm/cmd/git-gm/internal/journal"
	"gitgm/cmd/git-gm/internal/land"
	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/cmd/git-gm/internal/runner/reply"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gitops"
	"gitgm/gitops/binding"
	"gitgm/gitops/checkout"
	"gitgm/gitops/lane"
	"gitgm/prd"
)

// goalID stands for a goal where an item's id would.
const goalID = "goal"

// pursuit takes a goal from research to its verification. Its agents share one worktree,
// the desk, which also holds the plan: the user's checkout is not written to.
type pursuit struct {
	*run
	Outcome
	// key tells this goal from others, and names its desk and its records.
	key   string
	desk  *gitops.Lane
	notes goalNotes
}

// goalNotes are how far a goal has come. Each commit in them counts only while the integration branch holds it.
type goalNotes struct {
	Making *place `json:"making,omitempty"`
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

func (r *run) goalItem() prd.Item { return prd.Item{ID: goalID, Subject: r.Goal} }

func (r *run) pursueGoal() (*Outcome, []Outcome, error) {
	g := &pursuit{run: r, Outcome: Outcome{ID: goalID}, key: goalID + "-" + journal.AgentKey(r.Into, r.Goal)[:6]}
	unlock, err := r.take(g.key)
	if unlock == nil {
		return nil, nil, cmp.Or(err, errors.New("another run is at work on this goal: let it end, or stop it"))
	}
	defer unlock()
	g.notes = journal.Load[goalNotes](r.journal, folderOf(g.key)+"/goal")
	if err := r.look(r.checkout, g.openDesk); err != nil {
		return nil, nil, err
	}
	items, err := g.pursue()
	r.end(&g.Outcome, err)
	removed := false
	if err == nil {
		removed, err = r.removeLane(g.desk, g.key, func() error { return r.keepLeftovers(g.desk, nil) })
		if err != nil {
			r.notice("the worktree %s is left in place: %v", g.desk.Worktree.Path, err)
		}
	}
	if !removed {
		g.Lane = g.desk.Name
		g.Worktree = g.desk.Worktree.Path
	}
	return &g.Outcome, items, nil
}

func (g *pursuit) remember() error {
	return journal.Update(g.journal, folderOf(g.key)+"/goal", func(kept *goalNotes) { *kept = g.notes })
}

func (g *pursuit) openDesk(p *gates.Project) error {
	repo := p.Repo()
	feeders, err := lane.OfRun(repo, g.Into)
	if err != nil {
		return err
	}
	if feeders[g.key] != nil {
		g.desk = feeders[g.key]
	} else if err := g.makeDesk(p); err != nil {
		return err
	}
	if err := g.reclaimWorktree(repo, g.desk, g.key); err != nil {
		return err
	}
	g.home = g.desk.Worktree.Path
	tie, _ := binding.OfWorktree(g.desk.Worktree.GitDir)
	return g.tie(g.desk, g.key, tie.Prepared)
}

func (g *pursuit) makeDesk(p *gates.Project) (err error) {
	repo := p.Repo()
	if g.notes.Making != nil {
		if err := g.undoMaking(p, *g.notes.Making); err != nil {
			return err
		}
	}
	making := &place{}
	tip, errTip := repo.BranchTip(g.Into)
	making.Dir, making.Branch, err = checkout.NextNames(repo, workflow.LaneBranchPrefix, g.key)
	g.notes.Making = making
	g.notes.Drafted = false
	if err := errors.Join(errTip, err, g.remember()); err != nil {
		return err
	}
	if g.desk, err = checkout.AddLane(repo, workflow.LaneBranchPrefix, g.key, tip); err != nil {
		return err
	}
	g.notes.Making = nil
	if err := g.tie(g.desk, g.key, false); err != nil {
		return err
	}
	return g.remember()
}

func (g *pursuit) pursue() (items []Outcome, err error) {
	for _, id := range append(researchIDs(), goalID) {
		if err := g.awaitSurvivors(id); err != nil {
			return nil, err
		}
	}
	planned := false
	if err := g.inLane(g.desk, func(p *gates.Project, lane *gitops.Lane) error {
		checkout.ClearLocks(p.Repo(), lane.Worktree)
		planned, _ = p.Repo().IsAncestor(g.notes.Planned, lane.Head)
		return nil
	}); err != nil {
		return nil, err
	}
	if !planned {
		if err := g.research(); err != nil {
			return nil, err
		}
		if err := g.plan(); err != nil {
			return nil, err
		}
	}
	for round := 0; ; round++ {
		if err := g.landDesk(); err != nil {
			return items, err
		}
		if items, err = g.execution(items); err != nil {
			return items, err
		}
		gaps, err := g.findGaps()
		if err != nil || len(gaps) == 0 {
			return items, err
		}
		if round > g.Retries {
			return items, &halt{result: Failed, reason: "the verifier still finds gaps:\n" + brief.List(gaps)}
		}
		if err := g.planGaps(gaps); err != nil {
			return items, err
		}
	}
}

// execution runs the plan, and fails unless all of it is complete. Earlier holds the outcomes of the round before.
func (g *pursuit) execution(earlier []Outcome) ([]Outcome, error) {
	g.tell(Event{Item: goalID, Text: "carrying the plan out", Busy: true})
	items, err := g.executePlan()
	if err != nil {
		return earlier, err
	}
	var undone []string
	for i, item := range items {
		if at := slices.IndexFunc(earlier, func(o Outcome) bool { return o.ID == item.ID }); at >= 0 {
			items[i].Attempts += earlier[at].Attempts
		}
		if !item.Settled() {
			undone = append(undone, item.ID)
		}
	}
	if len(undone) > 0 {
		g.Log = ""
		return items, &halt{result: Waiting, reason: "it waits for " + phrase.Some(undone)}
	}
	return items, nil
}

// landDesk merges the desk's plan into the integration branch.
func (g *pursuit) landDesk() error {
	if err := g.clearDesk(nil); err != nil {
		return err
	}
	return g.inLane(g.desk, func(p *gates.Project, lane *gitops.Lane) error {
		return g.land(p.Repo(), goalID, "plan for "+g.Goal, land.Request{Head: lane.Head})
	})
}

// goalBrief starts the brief of an agent at the desk.
func (g *pursuit) goalBrief(p *gates.Project, role brief.Role, more ...brief.Section) brief.Brief {
	task := []brief.Section{{Title: "Goal", Text: g.Goal}, {Title: "Locked decisions: follow these exactly", Text: brief.List(brief.Answers(p, g.goalItem()))}}
	return brief.Brief{Role: role, Task: append(task, more...), Context: []brief.Section{brief.Memories(p, g.Goal), g.checkoutSection(g.CheckoutChanged)}}
}

// review asks a read-only agent for its verdict on the plan or the work, and returns the faults that it names.
func (g *pursuit) review(role brief.Role) ([]string, error) {
	var last turn
	for failures := 0; ; failures++ {
		var c call
		if err := g.inLane(g.desk, func(p *gates.Project, _ *gitops.Lane) error {
			plan, err := p.Plan()
			if err == nil {
				c = g.agentCall(goalID, g.desk, g.goalBrief(p, role, planSection(plan), brief.Section{Title: "What came before you", Text: brief.NotUnderstood(last.Reply)}), failures+1)
			}
			return err
		}); err != nil {
			return nil, err
		}
		t, err := g.readOnly(func() (turn, error) { return g.execute(c) })
		if err != nil {
			return nil, err
		}
		g.Attempts = g.Attempts + 1
		g.Log = t.log
		g.CheckoutChanged = union(g.CheckoutChanged, t.inCheckout)
		last = t
		switch {
		case t.Stopped:
			return nil, errInterrupted
		case t.neverStarted():
			return nil, g.misstart(role, t)
		case t.Kind == reply.Faults:
			if points := t.Points(); len(points) > 0 {
				return points, nil
			}
			t.failure = "found faults, and named none"
		case t.Kind == reply.Complete:
			return nil, nil
		case t.Kind == reply.Blocked:
			return nil, &halt{result: Blocked, reason: fmt.Sprintf("the %s: %s", role, cmp.Or(t.Body, "it gave no reason"))}
		case t.Question() != "":
			return nil, &halt{result: Paused, reason: t.Question(), asks: true}
		}
		setback := fmt.Sprintf("the %s %s%s", role, cmp.Or(t.failure, "gave no verdict"), t.lastLine())
		if failures >= g.Retries {
			return nil, &halt{result: Failed, reason: setback}
		}
		g.tell(Event{Item: goalID, Text: setback})
	}
}
