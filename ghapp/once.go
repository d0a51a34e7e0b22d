package ghapp

import (
	"context"
	"errors"
	"slices"

	"gitgm/gates"
	"gitgm/ghapp/internal/api"
)

// Outcome is what one run found on the pull request or merge group of its event.
type Outcome struct {
	// ReadOnly is set when the token may not write checks, so that the caller must show the findings.
	ReadOnly bool
	Findings []gates.Finding
	// Summary is the checks' summaries, in Markdown.
	Summary string
}

type noMemory struct{}

func (noMemory) Load(context.Context) ([]byte, error) { return nil, nil }
func (noMemory) Save(context.Context, []byte) error   { return nil }

// RunOnce is Process for a workflow: it remembers nothing, and offers no buttons.
func (a *App) RunOnce(ctx context.Context, tasks []Task) (*Outcome, error) {
	outcome := &Outcome{}
	if len(tasks) == 0 {
		return outcome, nil
	}
	p, err := a.newPass(ctx, tasks, noMemory{})
	if err != nil {
		return nil, err
	}
	p.once = outcome
	return outcome, p.run()
}

func (p *pass) publishOnce(u update) error {
	for i, verdict := range u.verdicts {
		// A merge group has no pull request.
		if len(u.pulls) == 0 || slices.ContainsFunc(p.tasks, func(task Task) bool { return task.Number == u.pulls[i].Number }) {
			p.once.Findings = append(p.once.Findings, verdict.Findings...)
			for _, check := range verdict.Checks {
				p.once.Summary += "## " + check.Name + "\n\n" + check.Summary + "\n"
			}
		}
	}
	if p.once.ReadOnly {
		return nil
	}
	err := p.github.Publish(p.ctx, u.head, u.checks, u.round)
	p.once.ReadOnly = errors.Is(err, api.ErrReadOnly)
	if p.once.ReadOnly {
		return nil
	}
	return err
}
