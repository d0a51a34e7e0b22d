package runner

import (
	"context"
	"fmt"
	"slices"

	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/planning"
	"gitgm/gitops/binding"
	"gitgm/prd"
)

// Preview is what a run would do.
type Preview struct {
	DryRun bool   `json:"dry_run"`
	Into   string `json:"into"`
	// Setup, Commands and Verify are every command that it would run: the last two by role and by item.
	Setup    string                `json:"setup"`
	Commands map[brief.Role]string `json:"commands"`
	Verify   map[string]string     `json:"verify"`
	// Stages are those of a goal, whose waves are not known before it is planned.
	Stages []string `json:"stages"`
	planning.Schedule
	Items []Outcome `json:"items"`
}

// DryRun starts nothing and changes nothing.
func DryRun(ctx context.Context, p *gates.Project, opts Options) (*Preview, error) {
	r, err := newRun(ctx, p, opts)
	if err != nil {
		return nil, err
	}
	preview := &Preview{DryRun: true, Into: r.Into, Setup: r.settings.Setup, Commands: r.commands, Verify: map[string]string{}}
	if r.Goal != "" {
		preview.Stages = []string{"research", "plan", "check", "execute", "verify"}
		return preview, nil
	}
	waves, err := planning.Waves(p, r.AssumeIndependent)
	if err != nil {
		return nil, err
	}
	plan, _ := p.Plan()
	preview.Schedule = *waves
	for _, item := range plan.Items {
		outcome := Outcome{ID: item.ID, Result: Complete}
		if item.IsHeld() {
			outcome = heldOutcome(plan, item, outcome)
		} else if !item.Done() {
			outcome.Result = Waiting
			if item.Verify != "" {
				preview.Verify[item.ID] = item.Verify
			}
		}
		preview.Items = append(preview.Items, outcome)
	}
	return preview, nil
}

// Briefing is a brief for someone who starts an agent by hand.
type Briefing struct {
	Item  string     `json:"item"`
	Role  brief.Role `json:"role"`
	Brief string     `json:"brief"`
}

// Brief writes what a run would tell an item's executor or debugger.
func Brief(p *gates.Project, id string, role brief.Role) (*Briefing, error) {
	if !slices.Contains([]brief.Role{brief.Executor, brief.Debugger}, role) {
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
	if tie, tied := binding.OfWorktree(p.Repo().GitDir); tied {
		root = tie.Settings
	}
	templates, err := brief.LoadTemplates(root)
	if err != nil {
		return nil, err
	}
	handoff := loadMemo(journalOf(p), item).Handoff
	return &Briefing{id, role, templates.Render(itemBrief(p, role, item, handoff))}, nil
}

func itemBrief(p *gates.Project, role brief.Role, item prd.Item, handoff string) brief.Brief {
	b := brief.ForItem(p, role, item)
	b.Context = append(b.Context, brief.Section{Title: "What came before you", Text: handoff})
	return b
}
