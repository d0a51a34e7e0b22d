package runner

import (
	"cmp"
	"fmt"

	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/cmd/git-gm/internal/runner/reply"
	"gitgm/gates"
	"gitgm/gitops"
)

// review asks a read-only agent for its verdict on the plan or the work, and returns the faults that it names.
// One that gives no verdict is followed by another.
func (g *goalRun) review(role brief.Role) ([]string, error) {
	var reviewer commandResult
	for try := 1; ; try++ {
		cmd, err := g.reviewerCommand(role, try, reviewer.Reply)
		if err != nil {
			return nil, err
		}
		reviewer, err = g.runAgent(cmd, noChanges)
		if err != nil {
			return nil, err
		}
		switch {
		case reviewer.Stopped:
			return nil, errInterrupted
		case reviewer.neverStarted():
			return nil, g.run.launcher.giveUp(role, reviewer)
		case reviewer.Kind == reply.Faults:
			if faults := reviewer.Points(); len(faults) > 0 {
				return faults, nil
			}
			reviewer.failure = "found faults, and named none"
		case reviewer.Kind == reply.Complete:
			return nil, nil
		case reviewer.Kind == reply.Blocked:
			return nil, &halt{result: Blocked, reason: fmt.Sprintf("the %s: %s", role, cmp.Or(reviewer.Body, "it gave no reason"))}
		case reviewer.Question() != "":
			return nil, &halt{result: Paused, reason: reviewer.Question(), asks: true}
		}
		failure := fmt.Sprintf("the %s %s%s", role, cmp.Or(reviewer.failure, "gave no verdict"), reviewer.lastLine())
		if try > g.run.opts.Retries {
			return nil, &halt{result: Failed, reason: failure}
		}
		g.tell(failure)
	}
}

// reviewerCommand shows the reviewer the plan, and what was not understood of the one before it.
func (g *goalRun) reviewerCommand(role brief.Role, try int, previous reply.Reply) (cmd command, err error) {
	err = g.planning.open(func(p *gates.Project, _ *gitops.Lane) error {
		plan, err := p.Plan()
		if err != nil {
			return err
		}
		b := g.newBrief(p, role, planSection(plan), handoffSection(brief.NotUnderstood(previous)))
		cmd = g.run.launcher.agentCommand(goalID, g.planning.Lane, b, try)
		return nil
	})
	return cmd, err
}
