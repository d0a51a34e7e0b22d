package runner

import (
	"fmt"
	"slices"

	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gitops"
	"gitgm/gitops/binding"
	"gitgm/prd"
)

// Briefing is a brief for someone who starts an agent by hand.
type Briefing struct {
	Item  string     `json:"item"`
	Role  brief.Role `json:"role"`
	Brief string     `json:"brief"`
}

// Brief writes what a run would tell an item's executor or debugger.
func Brief(p *gates.Project, id string, role brief.Role) (*Briefing, error) {
	if role != brief.Executor && role != brief.Debugger {
		return nil, fmt.Errorf("an item's brief is for the executor or the debugger, and not for %q", role)
	}
	plan, err := p.Plan()
	if err != nil {
		return nil, err
	}
	item, ok := plan.Item(plan.IDFor(id))
	if !ok {
		return nil, workflow.NoSuchItem(id)
	}
	root := p.Repo().Root
	if bound, inRun := binding.OfWorktree(p.Repo().GitDir); inRun {
		root = bound.Settings
	}
	templates, err := brief.LoadTemplates(root)
	if err != nil {
		return nil, err
	}
	lane, _ := p.CurrentLane() // with none, there is no merge to tell of
	b := itemBrief(p, lane, role, item, loadItemState(journalOf(p), p.PlanName(), item))
	return &Briefing{Item: id, Role: role, Brief: templates.Render(b)}, nil
}

func itemBrief(p *gates.Project, lane *gitops.Lane, role brief.Role, item prd.Item, state itemState) brief.Brief {
	b := brief.ForItem(p, role, item)
	switch {
	case lane == nil:
	case state.Merge.waitsIn(lane):
		b.Task = slices.Insert(b.Task, 0, brief.ForMerge(p, state.Merge.Merge, state.HasPassed))
	case state.HasPassed && slices.Contains(p.Claims().ItemsOf(lane), item.ID):
		b.Task = slices.Insert(b.Task, 0, brief.AfterMerge())
	}
	b.Context = append(b.Context, handoffSection(state.Handoff))
	return b
}
