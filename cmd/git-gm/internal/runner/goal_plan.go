package runner

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/cmd/git-gm/internal/runner/reply"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/planning"
	"gitgm/gates/secret"
	"gitgm/gitops"
	"gitgm/prd"
)

const (
	// gapCategory marks an item that a verifier asked for. A debugger carries it out.
	gapCategory = "gap"
	// maxGaps bounds the items of one round. The next verification finds the rest.
	maxGaps = 10
)

// plan has a plan written and revised until both plan check and the checker pass it.
func (g *pursuit) plan() error {
	// A planner that was killed may have written part of it.
	if _, err := g.confined(planChanges("Draft the plan"), func() (turn, error) { return turn{}, nil }); err != nil {
		return err
	}
	for round := 0; ; round++ {
		setback, err := g.draft(round + 1)
		if err == nil && setback == "" {
			setback, err = g.check()
		}
		switch {
		case err != nil:
			return err
		case setback == "":
			return g.inLane(g.desk, func(_ *gates.Project, lane *gitops.Lane) error {
				g.notes.Planned = lane.Head
				g.notes.Handoff = ""
				return g.remember()
			})
		case round >= g.Retries:
			return &halt{result: Failed, reason: fmt.Sprintf("no plan passed in %s: %s", phrase.Count(round+1, "round"), setback)}
		}
		g.tell(Event{Item: goalID, Text: firstLine(setback)})
	}
}

// draft starts a planner, unless a plan awaits its check. It returns what went wrong, if anything did.
func (g *pursuit) draft(round int) (setback string, err error) {
	if g.notes.Drafted {
		return "", nil
	}
	var c call
	if err := g.inLane(g.desk, func(p *gates.Project, _ *gitops.Lane) error {
		b := g.goalBrief(p, brief.Planner)
		if plan, err := p.Plan(); err == nil { // the handoff says what is wrong with one that cannot be read
			b.Task = append(b.Task, planSection(plan))
		}
		b.Context = slices.Concat(b.Context, g.researchSections(), []brief.Section{{Title: "What came before you", Text: g.notes.Handoff}})
		c = g.agentCall(goalID, g.desk, b, round)
		return nil
	}); err != nil {
		return "", err
	}
	t, err := g.confined(planChanges("Plan the goal"), func() (turn, error) { return g.execute(c) })
	if err != nil {
		return "", err
	}
	g.Attempts = g.Attempts + 1
	g.Log = t.log
	g.notes.Drafted = t.Kind == reply.Complete
	g.CheckoutChanged = union(g.CheckoutChanged, t.inCheckout)
	if t.Kind != reply.Complete {
		setback = "the planner " + cmp.Or(t.failure, "stopped early")
		g.notes.Handoff = afterFailure(g.notes.Handoff, "planner did not finish. "+brief.NotUnderstood(t.Reply)+"The end of its output:"+brief.Quoted(t.tail))
	}
	switch err := g.remember(); {
	case t.Stopped:
		return "", errInterrupted
	case t.neverStarted():
		return "", g.misstart(brief.Planner, t)
	case t.Kind == reply.Blocked:
		return "", &halt{result: Blocked, reason: "the planner: " + cmp.Or(t.Body, "it gave no reason")}
	case t.Kind == reply.Checkpoint && t.Question() != "":
		return "", &halt{result: Paused, reason: t.Question(), asks: true}
	case err != nil || setback == "":
		return "", err
	}
	return setback + t.lastLine(), nil
}

// check asks plan check and then the checker, and leaves their faults for the next planner.
func (g *pursuit) check() (setback string, err error) {
	var faults []string
	err = g.inLane(g.desk, func(p *gates.Project, desk *gitops.Lane) error {
		result, err := planning.Check(p)
		if err != nil {
			return err
		}
		faults = refusals(result.Findings)
		if len(faults) == 0 {
			plan, _ := p.Plan() // CheckPlan has read it
			faults = heldByPlanner(p, desk, plan)
			if !slices.ContainsFunc(plan.Items, func(item prd.Item) bool { return !item.Done() && !item.IsSetAside() }) {
				faults = []string{"the plan has no open item"}
			}
		}
		return nil
	})
	if err == nil && len(faults) == 0 {
		faults, err = g.review(brief.Checker)
	}
	if err != nil {
		return "", err
	}
	g.notes.Drafted = false
	if len(faults) == 0 {
		return "", nil
	}
	g.notes.Handoff = "The plan did not pass. Revise it, and mend these:\n\n" + brief.List(faults)
	return strings.Join(faults, "\n"), g.remember()
}

func planSection(plan *prd.Plan) brief.Section {
	var text strings.Builder
	for _, item := range plan.Items {
		status := string(item.Status)
		if item.IsHeld() {
			status = "held, as it is " + item.Held.String()
		}
		fmt.Fprintf(&text, "- %s (%s, in %s): %s\n", item.ID, status, item.Source, item.Subject)
		for _, part := range []struct {
			label  string
			values []string
		}{{"waits for", item.BlockedBy}, {"files", item.Files}, {"acceptance", item.Acceptance}, {"verify", []string{item.Verify}}} {
			if joined := strings.Join(part.values, "; "); joined != "" {
				fmt.Fprintf(&text, "  %s: %s\n", part.label, joined)
			}
		}
	}
	return brief.Section{Title: "The plan", Text: text.String()}
}

// findGaps brings the desk up to the merged work, and has it verified unless it has been.
func (g *pursuit) findGaps() (gaps []string, err error) {
	var tip gitops.OID
	if err := g.inLane(g.desk, func(p *gates.Project, lane *gitops.Lane) error {
		tip = lane.Base.ID
		return g.moveLane(p.Repo(), lane, tip)
	}); err != nil || tip == g.notes.Verified {
		return nil, err
	}
	// The work may have changed what the setup installs.
	if err := g.tie(g.desk, g.key, false); err != nil {
		return nil, err
	}
	if err := g.setUp(g.goalItem(), g.desk, g.key); err != nil {
		return nil, err
	}
	gaps, err = g.review(brief.Verifier)
	if err != nil || len(gaps) > 0 {
		return gaps, err
	}
	g.notes.Verified = tip
	return nil, g.remember()
}

// planGaps makes an item of each gap, so that its mending is saved, checked and merged like any other work.
func (g *pursuit) planGaps(gaps []string) error {
	g.tell(Event{Item: goalID, Text: "the verifier found " + phrase.Count(len(gaps), "gap")})
	add := func(p *gates.Project, _ *gitops.Lane) error {
		plan, err := p.Plan()
		if err != nil {
			return err
		}
		for n := 1; err == nil && len(gaps) > 0; n++ {
			item := prd.Item{ID: fmt.Sprint("gap-", n), Subject: firstLine(secret.Redact(gaps[0])), Category: gapCategory}
			if _, taken := plan.Item(item.ID); taken {
				continue
			}
			item.Text = secret.Redact(fmt.Sprintf("The plan for this goal was carried out: %s\n\nA verifier then found this gap: %s", g.Goal, gaps[0]))
			_, err = workflow.AddItem(g.ctx, p, item)
			if err == nil {
				gaps = gaps[1:]
			}
		}
		return err
	}
	gaps = gaps[:min(len(gaps), maxGaps)]
	_, err := g.confined(planChanges("Plan the gaps that the verifier found"), func() (turn, error) { return turn{}, g.inLane(g.desk, add) })
	return err
}
