package runner

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gitops/checkout"
	"gitgm/prd"
)

// maxFreeRestarts bounds the agents that follow a checkpoint or a conflict, which are no failures.
const maxFreeRestarts = 20

// job takes one item as far as it goes. The scheduler calls claim, work, end and cleanUp, in that order.
type job struct {
	run  *run
	item prd.Item
	// unlock lets other runs have the item.
	unlock  func()
	lane    *runLane
	state   itemState
	outcome Outcome

	// resumed is set when the lane is an earlier run's.
	resumed  bool
	hasClaim bool
	// behind is set when the lane should take in the integration branch before another agent works in it.
	behind bool
	// gaveUpMerge is set when the last report of completion came with the lane's merge aborted.
	gaveUpMerge bool
	// wasGivenBreaks is set once an agent has been asked to mend what the merge would break.
	wasGivenBreaks bool
	// failures counts the agents that led nowhere, and lastFailure says how the last did.
	failures    int
	lastFailure string
	// freeRestarts counts the agents that followed one which had not failed.
	freeRestarts int
	// saveProblem says why the last checkpoint could not commit or push.
	saveProblem string
	// reportedUnfinished is set while the last agent's report is anything but success. That outweighs a finish which it ran before.
	reportedUnfinished bool
}

// work starts one agent after another until a report of completion stands. It returns nil once the item is merged and finished.
func (j *job) work() error {
	if j.resumed {
		if err := j.resume(); err != nil {
			return err
		}
	}
	if err := j.lane.setUp(j.item); err != nil {
		return err
	}
	for {
		if j.state.Completion == nil {
			if err := j.runAgent(); err != nil {
				return err
			}
		}
		if err := j.reloadItem(); err != nil {
			return err
		}
		if j.state.Completion == nil {
			continue
		}
		merged, err := j.finish()
		if merged || err != nil {
			return err
		}
	}
}

// resume makes the lane of an earlier run fit to work in, and saves what that left there.
func (j *job) resume() error {
	j.run.progress.tell(Event{Item: j.item.ID, Text: "resuming in " + j.lane.Name, Busy: true})
	if err := j.run.launcher.awaitSurvivors(j.item.ID); err != nil {
		j.hasClaim = false // it is not ours to give up while someone may work on it
		return err
	}
	j.behind = true
	checkout.ClearLocks(j.run.repo, j.lane.Worktree)
	if err := j.lane.open(j.recoverMerge); err != nil {
		return err
	}
	if err := j.lane.open(j.undoCutShortMerge); err != nil {
		return err
	}
	_, err := j.save(ledger.Resume{})
	return err
}

// reloadItem takes in the edits that were made to the item while the run was at work, and stops work that is no longer wanted.
// Its lane keeps what it has.
func (j *job) reloadItem() error {
	return j.run.withProject(j.run.planDir, func(p *gates.Project) error {
		plan, err := p.Plan()
		if err != nil {
			return nil //nolint:nilerr // a plan that cannot be read for a moment changes nothing, and a finish reports it
		}
		item, inPlan := plan.Item(j.item.ID)
		events := p.Ledger().EventsOn(j.item.ID)
		if !inPlan {
			j.hasClaim = slices.ContainsFunc(events, ledger.ItemEvent.IsClaim)
			return &halt{result: Blocked, reason: "it was removed from the plan, so its work is not merged"}
		}
		if item.IsHeld() {
			return &halt{result: Held, reason: "it is " + item.Held.String()}
		}
		task := ledger.TaskOf(item)
		if !ledger.TaskOf(j.item).IsStillAtWork(task) && !ledger.AnyOf(events, task) {
			return &halt{result: Blocked, reason: "the plan has given its id to another item, so its work is not merged"}
		}
		j.item = item
		j.state.Subject = task.Subject
		return nil
	})
}

// tell reports a step of the item's progress.
func (j *job) tell(text string) { j.run.progress.tell(Event{Item: j.item.ID, Text: text}) }

// countFailure spends one of the item's retries.
func (j *job) countFailure(why string) {
	j.failures++
	j.lastFailure = why
	if j.state.Completion != nil {
		j.run.launcher.attempts.Overrule(j.state.Completion.Attempt, why)
	}
	j.tell(why)
}

// countFreeRestart lets another agent follow at no cost in retries, until that has happened too often.
func (j *job) countFreeRestart(why string) {
	j.freeRestarts++
	if j.freeRestarts > maxFreeRestarts {
		j.countFailure(fmt.Sprintf("it is unfinished after %d agents: split the item", j.outcome.Attempts))
		return
	}
	j.tell(why)
}

// end gives the item its result, from the error that ended the work.
// One that is not complete gives up its claim, so that it keeps no other waiting.
func (j *job) end(err error) {
	if err != nil && j.hasClaim {
		if _, halted := errors.AsType[*halt](err); !halted {
			_, _ = j.save(ledger.Resume{}) // the first failure is the one to report
		}
		j.releaseClaim()
	}
	j.run.setResult(&j.outcome, err)
	if err == nil {
		j.state = itemState{Subject: j.state.Subject}
	}
}

// cleanUp removes the lane unless it holds unmerged work, and lets other runs have the item.
func (j *job) cleanUp() {
	defer j.unlock()
	if j.lane != nil && !j.removeLane() {
		j.outcome.Lane = j.lane.Name
		j.outcome.Worktree = j.lane.Worktree.Path
	}
	if j.outcome.Result != Complete && !j.run.stopped() {
		j.state.Outcome = j.outcome
		j.state.Ended = time.Now()
	}
	_ = j.saveState() // its loss costs at most one more agent
}

// removeLane reports whether the lane is gone.
func (j *job) removeLane() bool {
	switch j.outcome.Result {
	case Paused, Waiting:
		return false // it will go on, and its setup may have been costly
	case Complete:
		j.lane.dropSpentSnapshots()
		return j.lane.removeFinished(j.item.Declared())
	}
	return j.lane.removeIfUnused(j.item.Declared())
}
