// Package workflow holds the steps that change things: start, checkpoint, finish, release, and edits of the plan.
// The commands, the agent hooks, MCP and the runner share them, so none of them prints.
package workflow

import (
	"context"

	"gitgm/gates"
	"gitgm/gates/ledgersync"
)

// WithProject opens the project for one step.
func WithProject(ctx context.Context, where gates.Options, use func(*gates.Project) error) error {
	p, err := gates.Open(ctx, where)
	if err != nil {
		return err
	}
	defer p.Close()
	return use(p)
}

// hasRemote reports whether there is a remote to share the ledger with.
func hasRemote(p *gates.Project) bool {
	_, err := ledgersync.Remote(p, "")
	return err == nil
}
