package workflow

import (
	"context"

	"gitgm/gates"
)

// WithProject opens the project for one step.
func WithProject(ctx context.Context, where gates.Options, step func(*gates.Project) error) error {
	p, err := gates.Open(ctx, where)
	if err != nil {
		return err
	}
	defer p.Close()
	return step(p)
}
