package runner

import (
	"fmt"

	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/phrase"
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

// verify brings the planning worktree up to the merged work, and returns the gaps that a verifier finds between that and the goal.
func (g *goalRun) verify() (gaps []string, err error) {
	var tip gitops.OID
	err = g.planning.open(func(p *gates.Project, lane *gitops.Lane) error {
		tip = lane.Base.ID
		return g.run.guard(p, lane).MoveTo(tip)
	})
	if err != nil || tip == g.state.Verified {
		return nil, err
	}
	// The work may have changed what the setup installs, so that runs again.
	if err := g.planning.bind(false); err != nil {
		return nil, err
	}
	if err := g.planning.setUp(goalItem(g.run.opts.Goal)); err != nil {
		return nil, err
	}
	gaps, err = g.review(brief.Verifier)
	if err != nil || len(gaps) > 0 {
		return gaps, err
	}
	g.state.Verified = tip
	return nil, g.saveState()
}

// planGaps makes an item of each gap, so that its mending is saved, checked and merged like any other work.
func (g *goalRun) planGaps(gaps []string) error {
	g.tell("the verifier found " + phrase.Count(len(gaps), "gap"))
	gaps = gaps[:min(len(gaps), maxGaps)]
	return g.restrict(planChanges("Plan the gaps that the verifier found"), func() error {
		return g.planning.open(func(p *gates.Project, _ *gitops.Lane) error { return g.addGapItems(p, gaps) })
	})
}

func (g *goalRun) addGapItems(p *gates.Project, gaps []string) error {
	plan, err := p.Plan()
	if err != nil {
		return err
	}
	for number := 1; len(gaps) > 0; number++ {
		id := fmt.Sprint("gap-", number)
		if _, taken := plan.Item(id); taken {
			continue
		}
		gap := gaps[0]
		gaps = gaps[1:]
		text := fmt.Sprintf("The plan for this goal was carried out: %s\n\nA verifier then found this gap: %s", g.run.opts.Goal, gap)
		item := prd.Item{ID: id, Subject: firstLine(secret.Redact(gap)), Category: gapCategory, Text: secret.Redact(text)}
		if _, err := workflow.AddItem(g.run.ctx, p, item); err != nil {
			return err
		}
	}
	return nil
}
