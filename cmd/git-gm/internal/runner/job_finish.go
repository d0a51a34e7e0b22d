package runner

import (
	"errors"
	"fmt"

	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gitops"
	"gitgm/gitops/merge"
)

// finish checks an agent's report of completion against git, and reports whether the item is merged.
// If it is not, the handoff tells the next agent why.
func (j *job) finish() (merged bool, err error) {
	isResolved, err := j.checkResolved()
	if err != nil {
		return false, err
	}
	if !isResolved {
		return false, j.dropCompletion()
	}
	j.state.HasPassed = false
	done, verified, err := j.checkAndMerge()
	if errors.Is(err, errJudgeAgain) {
		done, verified, err = j.checkAndMerge()
	}
	switch {
	case err != nil:
		return false, j.handOffMergeFailure(err)
	case done.Already:
		return false, &halt{result: Blocked, reason: "it was finished in another lane meanwhile, so this work is not merged"}
	case done.OK:
		return true, nil
	}
	j.handOffRefusal(done.Findings, verified)
	if err := j.dropCompletion(); err != nil {
		return false, err
	}
	return false, j.waitForRefusers(done.Findings)
}

// checkAndMerge applies every gate, runs the verify command, and merges if all that passes.
func (j *job) checkAndMerge() (done *workflow.Finished, verified commandResult, err error) {
	err = j.lane.open(func(p *gates.Project, _ *gitops.Lane) (err error) {
		done, err = workflow.Finish(j.run.ctx, p, workflow.FinishOptions{
			Item:     j.item.ID,
			NoChange: j.state.Completion.NoChange,
			Run: func(script string, in *workflow.VerifyFolder) (code int, err error) {
				verified, err = j.verify(script, in, "verifying")
				return verified.Code, err
			},
			Merge: func(lane *gitops.Lane) error { return j.merge(p, lane) },
		})
		return err
	})
	return done, verified, err
}

func (j *job) verify(script string, in *workflow.VerifyFolder, doing string) (commandResult, error) {
	cmd := command{item: j.item.ID, role: "verify", line: script, lane: j.lane.Lane, dir: in.Dir, env: in.Env(), doing: doing}
	result, err := j.run.launcher.runTool(cmd, j.item)
	if err == nil && result.Stopped {
		err = errInterrupted
	}
	if result.failure != "" {
		j.outcome.Log = result.log
	}
	if result.TimedOut {
		result.Code = -1 // whatever it said on its way out
	}
	return result, err
}

// handOffMergeFailure leaves to another agent a merge that failed because of the work. It returns any other error.
func (j *job) handOffMergeFailure(err error) error {
	conflict, isConflict := errors.AsType[*merge.ConflictError](err)
	broken, isBroken := errors.AsType[*brokenMerge](err)
	failed, hasFailed := errors.AsType[*failedTest](err)
	foreseen, isForeseen := errors.AsType[*foreseenBreak](err)
	switch {
	case isForeseen:
		return j.handOffBreaks(foreseen)
	case isConflict && j.gaveUpMerge:
		j.behind = true
		j.state.HasPassed = true
		j.state.Handoff = "The last agent reported this item complete without the merge that it was given. The conflict is still there."
		j.countFailure("the merge was given up, and it still conflicts in " + phrase.Some(conflict.Paths()))
	case isConflict:
		j.behind = true
		j.state.HasPassed = true
		j.state.Handoff = ""
		j.countFreeRestart("it conflicts with merged work in " + phrase.Some(conflict.Paths()))
	case isBroken:
		j.behind = true
		j.state.Handoff = fmt.Sprintf("The work passed on its own, and fails together with what other items have merged into %s since. "+
			"This worktree now holds both: make them work together.\n%s", j.run.opts.Into, verifyOutput(broken.verified))
		j.countFailure(err.Error())
	case hasFailed:
		j.behind = true
		j.outcome.Log = failed.verdict.LogFile
		j.state.Handoff = testHandoff(j.run.opts.Into, failed.verdict)
		j.countFailure(err.Error())
	case errors.Is(err, errOnlyPlanChanged):
		j.state.Handoff = "The last agent reported this item complete, and changed only the plan's records. Do the work, or report why it needs no change."
		j.countFailure(err.Error())
	default:
		return err
	}
	return j.dropCompletion()
}

// handOffRefusal tells the next agent, and the user, what the gates refused.
func (j *job) handOffRefusal(findings []gates.Finding, verified commandResult) {
	j.state.Handoff = "The last agent reported this item complete, and it is not. Its work is committed here. Mend these:\n\n" +
		brief.List(refusals(findings)) + verifyOutput(verified)
	first := findings[0]
	why := fmt.Sprintf("refused: %s %s", first.Rule, firstLine(placeOf(first)+" "+first.Message))
	if j.saveProblem != "" {
		j.state.Handoff += "\nIts work could not be saved as it is:" + brief.Quoted(j.saveProblem)
		why += " (" + firstLine(j.saveProblem) + ")"
	}
	j.countFailure(why)
}

// dropCompletion forgets a report of completion that did not stand.
func (j *job) dropCompletion() error {
	j.state.Completion = nil
	return j.saveState()
}
