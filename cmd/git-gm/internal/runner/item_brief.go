package runner

import (
	"fmt"

	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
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
	handoff := loadItemState(journalOf(p), item).Handoff
	return &Briefing{Item: id, Role: role, Brief: templates.Render(itemBrief(p, role, item, handoff))}, nil
}

func itemBrief(p *gates.Project, role brief.Role, item prd.Item, handoff string) brief.Brief {
	b := brief.ForItem(p, role, item)
	b.Context = append(b.Context, handoffSection(handoff))
	return b
}
