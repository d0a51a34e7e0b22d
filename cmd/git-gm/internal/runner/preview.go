package runner

import (
	"context"

	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/gates"
	"gitgm/gates/planning"
)

// Preview is what a run would do.
type Preview struct {
	DryRun bool   `json:"dry_run"`
	Into   string `json:"into"`
	// Plan names the plan of another tool, if that is what it would run.
	Plan string `json:"plan,omitempty"`
	// Setup, Test, Commands and Verify are every command that it would run: the last two by role and by item.
	Setup    string                `json:"setup"`
	Test     string                `json:"test"`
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
	preview := &Preview{DryRun: true, Plan: r.planName, Into: opts.Into, Setup: r.setup, Test: r.integration.tester.command, Commands: r.launcher.commands, Verify: map[string]string{}}
	if opts.Goal != "" {
		preview.Stages = []string{"research", "plan", "check", "execute", "verify"}
		return preview, nil
	}
	waves, err := planning.Waves(p, opts.AssumeIndependent)
	if err != nil {
		return nil, err
	}
	preview.Schedule = *waves
	plan, err := p.Plan()
	if err != nil {
		return nil, err
	}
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
