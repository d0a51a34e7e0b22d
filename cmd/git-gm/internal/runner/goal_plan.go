package runner

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/cmd/git-gm/internal/runner/reply"
	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/planning"
	"gitgm/gitops"
	"gitgm/prd"
)

// plan has a plan written and revised until both "plan check" and the checker pass it.
func (g *goalRun) plan() error {
	// A planner that was killed may have written part of it.
	err := g.planning.open(func(p *gates.Project, lane *gitops.Lane) error {
		return g.keepOnly(planChanges("Draft the plan"), lane.Head, p, lane)
	})
	if err != nil {
		return err
	}
	for round := 1; ; round++ {
		failure, err := g.draftAndCheck(round)
		switch {
		case err != nil:
			return err
		case failure == "":
			return g.planning.open(g.acceptPlan)
		case round > g.run.opts.Retries:
			return &halt{result: Failed, reason: fmt.Sprintf("no plan passed in %s: %s", phrase.Count(round, "round"), failure)}
		}
		g.tell(firstLine(failure))
	}
}

// draftAndCheck starts a planner, unless a draft awaits its check. It returns what went wrong, or "" if the plan passes.
func (g *goalRun) draftAndCheck(round int) (failure string, err error) {
	if !g.state.Drafted {
		failure, err = g.draftPlan(round)
		if failure != "" || err != nil {
			return failure, err
		}
	}
	return g.checkDraft()
}

func (g *goalRun) acceptPlan(_ *gates.Project, lane *gitops.Lane) error {
	g.state.Planned = lane.Head
	g.state.Handoff = ""
	return g.saveState()
}

// draftPlan runs one planner, and returns how it failed, if it did.
func (g *goalRun) draftPlan(round int) (failure string, err error) {
	var cmd command
	err = g.planning.open(func(p *gates.Project, _ *gitops.Lane) error {
		b := g.newBrief(p, brief.Planner)
		if plan, err := p.Plan(); err == nil { // the handoff says what is wrong with one that cannot be read
			b.Task = append(b.Task, planSection(plan))
		}
		b.Context = append(b.Context, g.researchSections()...)
		b.Context = append(b.Context, handoffSection(g.state.Handoff))
		cmd = g.run.launcher.agentCommand(goalID, g.planning.Lane, b, round)
		return nil
	})
	if err != nil {
		return "", err
	}
	planner, err := g.runAgent(cmd, planChanges("Plan the goal"))
	if err != nil {
		return "", err
	}
	g.state.Drafted = planner.Kind == reply.Complete
	if !g.state.Drafted {
		failure = "the planner " + cmp.Or(planner.failure, "stopped early") + planner.lastLine()
		g.state.Handoff = addFailure(g.state.Handoff, "planner did not finish. "+brief.NotUnderstood(planner.Reply)+"The end of its output:"+brief.Quoted(planner.tail))
	}
	errSave := g.saveState()
	switch {
	case planner.Stopped:
		return "", errInterrupted
	case planner.neverStarted():
		return "", g.run.launcher.giveUp(brief.Planner, planner)
	case planner.Kind == reply.Blocked:
		return "", &halt{result: Blocked, reason: "the planner: " + cmp.Or(planner.Body, "it gave no reason")}
	case planner.Kind == reply.Checkpoint && planner.Question() != "":
		return "", &halt{result: Paused, reason: planner.Question(), asks: true}
	}
	return failure, errSave
}

// checkDraft asks "plan check" and then the checker. It returns their faults, and leaves them for the next planner.
func (g *goalRun) checkDraft() (failure string, err error) {
	var faults []string
	err = g.planning.open(func(p *gates.Project, lane *gitops.Lane) (err error) {
		faults, err = planFaults(p, lane)
		return err
	})
	if err == nil && len(faults) == 0 {
		faults, err = g.review(brief.Checker)
	}
	if err != nil {
		return "", err
	}
	g.state.Drafted = false
	if len(faults) == 0 {
		return "", nil
	}
	g.state.Handoff = "The plan did not pass. Revise it, and mend these:\n\n" + brief.List(faults)
	return strings.Join(faults, "\n"), g.saveState()
}

// planFaults lists what is wrong with a draft, as far as that can be told without an agent.
func planFaults(p *gates.Project, lane *gitops.Lane) ([]string, error) {
	result, err := planning.Check(p)
	if err != nil {
		return nil, err
	}
	if faults := refusals(result.Findings); len(faults) > 0 {
		return faults, nil
	}
	draft, err := p.Plan()
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(draft.Items, func(item prd.Item) bool { return !item.Done() && !item.IsSetAside() && !item.Inactive }) {
		return []string{"the plan has no open item"}, nil
	}
	return newlyHeld(p, lane, draft), nil
}

// newlyHeld returns a fault for each new item of a draft that no agent would be started for.
func newlyHeld(p *gates.Project, lane *gitops.Lane, draft *prd.Plan) []string {
	var oldItems []prd.Item
	if before, err := p.PlanAt(lane.Base.ID); err == nil {
		oldItems = before.Items
	}
	var faults []string
	for _, item := range draft.Items {
		isOld := slices.ContainsFunc(oldItems, func(old prd.Item) bool { return old.ID == item.ID })
		if item.IsHeld() && !item.IsSetAside() && !isOld {
			faults = append(faults, fmt.Sprintf("%s is %s, so no agent would be started for it: plan work that an agent can do, and let it ask when it needs a person", item.ID, item.Held))
		}
	}
	return faults
}

// planSection shows an agent the plan.
func planSection(plan *prd.Plan) brief.Section {
	var text strings.Builder
	detail := func(label string, values ...string) {
		if joined := strings.Join(values, "; "); joined != "" {
			fmt.Fprintf(&text, "  %s: %s\n", label, joined)
		}
	}
	for _, item := range plan.Items {
		status := string(item.Status)
		if item.IsHeld() {
			status = "held, as it is " + item.Held.String()
		}
		fmt.Fprintf(&text, "- %s (%s, in %s): %s\n", item.ID, status, item.Source, item.Subject)
		detail("waits for", item.BlockedBy...)
		detail("files", item.Files...)
		detail("acceptance", item.Acceptance...)
		detail("verify", item.Verify)
	}
	return brief.Section{Title: "The plan", Text: text.String()}
}
