package runner

import (
	"cmp"
	"fmt"
	"slices"

	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/cmd/git-gm/internal/runner/reply"
	"gitgm/cmd/git-gm/internal/sorted"
	"gitgm/gates"
	"gitgm/gitops"
)

// runAgent starts one agent, saves what it left, and acts on its report.
func (j *job) runAgent() error {
	role, err := j.nextRole()
	if err != nil {
		return err
	}
	if err := j.catchUp(); err != nil {
		return err
	}
	var cmd command
	var headBefore gitops.OID
	var answers int
	err = j.lane.open(func(p *gates.Project, lane *gitops.Lane) error {
		answers = len(brief.Answers(p, j.item))
		if j.awaitsAnswer(answers) {
			return &halt{result: Paused, reason: j.state.Question.Text, log: j.state.Question.Log, asks: true}
		}
		if err := j.adoptMerge(p, lane); err != nil {
			return err
		}
		b := itemBrief(p, lane, role, j.item, j.state)
		b.Context = append(b.Context, checkoutSection(j.run.checkout, j.state.CheckoutChanged))
		cmd = j.run.launcher.agentCommand(j.item.ID, j.lane.Lane, b, j.outcome.Attempts+1)
		headBefore = lane.Head
		return nil
	})
	if err != nil {
		return err
	}
	agent, err := j.run.launcher.run(cmd)
	if err != nil {
		return err
	}
	j.outcome.countAgent(agent)
	if err := j.recordReport(agent, role, answers); err != nil {
		return err
	}
	headAfter, err := j.save(resumeOf(agent.Reply))
	if err != nil {
		return err
	}
	return j.actOnReport(agent, role, headAfter != headBefore)
}

// nextRole gives the executor its retries, and then the debugger one try. After that the item has failed.
func (j *job) nextRole() (brief.Role, error) {
	retries := j.run.opts.Retries
	switch {
	case j.failures > retries+1:
		return "", &halt{result: Failed, reason: j.lastFailure}
	case j.failures > retries, j.item.Category == gapCategory:
		return brief.Debugger, nil
	}
	return brief.Executor, nil
}

// awaitsAnswer reports whether an agent's question is still open, given how many answers the item has now.
func (j *job) awaitsAnswer(answers int) bool {
	// The same words may answer a second question, though the ledger has them once.
	isAnsweredNow := j.run.opts.Answers[j.item.ID] != ""
	return j.state.Question != nil && j.state.Question.Answers == answers && !isAnsweredNow
}

// recordReport writes down what an agent said before anything else can go wrong. Answers counts those that its brief had.
func (j *job) recordReport(agent commandResult, role brief.Role, answers int) error {
	const saved = "Its work so far is committed here: go on from that, and do not repeat it."
	j.reportedUnfinished = agent.Unknown != "" || agent.Kind != reply.Silent && agent.Kind != reply.Complete
	j.state.CheckoutChanged = sorted.Union(j.state.CheckoutChanged, agent.checkoutChanged)
	j.state.Question = nil
	switch agent.Kind {
	case reply.Complete:
		j.state.Completion = &completion{Attempt: agent.attemptID, Report: agent.Body, NoChange: agent.NoChange()}
		// The lane may be unchanged because the work was done in the wrong folder.
		if slices.ContainsFunc(agent.checkoutChanged, j.item.Declares) {
			j.state.Completion.NoChange = ""
		}
	case reply.Checkpoint:
		j.state.Handoff = fmt.Sprintf("The last %s stopped at a checkpoint. %s%s", role, saved, brief.Quoted(agent.Body))
		if agent.Question() != "" {
			j.state.Question = &question{Text: agent.Question(), Log: agent.log, Answers: answers}
		}
	case reply.Blocked, reply.Faults:
		j.state.Handoff = fmt.Sprintf("The last %s could not go on. See whether that still holds. %s%s", role, saved, brief.Quoted(agent.Body))
	default:
		// What that agent was told may be what this one needs.
		j.state.Handoff = addFailure(j.state.Handoff, fmt.Sprintf("%s %s. %s%s The end of its output:%s",
			role, agent.failure, brief.NotUnderstood(agent.Reply), saved, brief.Quoted(cmp.Or(agent.tail, "(none)"))))
	}
	return j.saveState()
}

// actOnReport returns nil if the item goes on, to its finish or to another agent.
func (j *job) actOnReport(agent commandResult, role brief.Role, madeCommits bool) error {
	switch {
	case agent.Stopped:
		return errInterrupted
	case j.state.Completion != nil:
		return nil
	case j.state.Question != nil:
		return &halt{result: Paused, reason: agent.Question(), asks: true}
	case agent.Kind == reply.Checkpoint && madeCommits:
		j.countFreeRestart("reached a checkpoint")
	case agent.Kind == reply.Checkpoint:
		j.countFailure(fmt.Sprintf("the %s reached a checkpoint with no new work", role))
	case agent.Kind == reply.Blocked:
		waited, err := j.waitOutOverlap()
		if waited || err != nil {
			return err
		}
		return &halt{result: Blocked, reason: cmp.Or(agent.Body, "the agent gave no reason")}
	case agent.neverStarted() && !madeCommits:
		return j.run.launcher.giveUp(role, agent)
	case agent.Kind == reply.Faults:
		j.countFailure(fmt.Sprintf("the %s found faults: %s", role, firstLine(agent.Body)))
	default:
		j.countFailure(fmt.Sprintf("the %s %s%s", role, agent.failure, agent.lastLine()))
	}
	return nil
}
