package runner

import (
	"cmp"
	"fmt"

	"gitgm/cmd/git-gm/internal/runner/reply"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
)

// save commits whatever lies in the worktree, and returns the lane's last commit.
func (j *job) save(resume ledger.Resume) (head gitops.OID, err error) {
	j.saveProblem = ""
	onSwitchBack := func(text string) {
		j.saveProblem = text
		j.tell(text)
	}
	if j.state.Merge != nil {
		if err := j.lane.openTelling(onSwitchBack, j.concludeMerge); err != nil {
			return "", err
		}
	}
	err = j.lane.openTelling(onSwitchBack, func(p *gates.Project, lane *gitops.Lane) error {
		checkout.ClearLocks(p.Repo(), lane.Worktree)
		if j.state.Merge.waitsIn(lane) {
			// The worktree keeps what was done so far. A snapshot of it would only be left over later.
			head = lane.Head
			return nil
		}
		saved, err := j.commit(p, lane, resume)
		if err != nil {
			return err
		}
		j.saveProblem = cmp.Or(saved.Reason, j.saveProblem)
		if saved.Snapshot.Ref != "" {
			j.tell(fmt.Sprintf("its work is kept in %s: %s", saved.Snapshot.Ref, firstLine(saved.Reason)))
		}
		head, err = p.Repo().BranchTip(lane.Branch)
		if err != nil || head != lane.Head {
			return err
		}
		return j.acceptHandover(p, lane)
	})
	return head, err
}

// commit makes a whole checkpoint only if there is something to push or to record.
func (j *job) commit(p *gates.Project, lane *gitops.Lane, resume ledger.Resume) (*workflow.Saved, error) {
	message := ""
	if j.state.Completion != nil {
		message = j.item.ID + ": " + firstLine(j.item.Subject) // it stays in the project's history
	}
	switch {
	case j.run.opts.Push || resume.Next != "":
		return workflow.Checkpoint(j.run.ctx, p, workflow.CheckpointOptions{Message: message, Resume: resume})
	case len(lane.Uncommitted) > 0 || lane.Problem != nil:
		return workflow.Commit(p, message)
	}
	return &workflow.Saved{}, nil
}

// acceptHandover takes a "git gm finish" that passed on the lane's last commit for a report of completion,
// unless the agent then said otherwise.
func (j *job) acceptHandover(p *gates.Project, lane *gitops.Lane) error {
	last, found, _ := ledger.Latest[ledger.Handover](p.Ledger(), lane) // without it, another agent is started
	isOfThisWork := found && last.Body.Commit == lane.Head && last.Body.Item == j.item.ID
	if !isOfThisWork || last.ID == j.state.SeenHandover {
		return nil
	}
	j.state.SeenHandover = last.ID
	if !j.reportedUnfinished {
		j.state.Completion = cmp.Or(j.state.Completion, &completion{})
		j.state.Completion.NoChange = cmp.Or(j.state.Completion.NoChange, last.Body.NoChange)
	}
	return j.saveState()
}

// resumeOf takes from a checkpoint's report what the ledger keeps of one.
func resumeOf(said reply.Reply) ledger.Resume {
	if said.Kind != reply.Checkpoint {
		return ledger.Resume{}
	}
	next, _ := said.Field("next", "next step", "next action")
	task, _ := said.Field("task", "current task")
	return ledger.Resume{Next: firstLine(next), Task: firstLine(task)}
}
