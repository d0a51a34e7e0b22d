package runner

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/cmd/git-gm/internal/runner/reply"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gitops"
	"gitgm/gitops/checkout"
	"gitgm/prd"
)

// maxFreeTurns bounds the agents that follow a checkpoint or a collision, which are no failures.
const maxFreeTurns = 20

// job takes one item as far as it goes. It holds the item's lock.
type job struct {
	*run
	Outcome
	item   prd.Item
	unlock func()
	memo   memo
	lane   *gitops.Lane

	resumed, holdsClaim bool
	// behind is set when the lane should take in the integration branch before another agent works in it.
	behind bool
	// failures counts the turns that led nowhere, freeTurns the others, and setback says how the last failure came about.
	failures, freeTurns int
	setback             string
	// unsaved says why the last checkpoint could not commit or push.
	unsaved string
	// recanted is set while the last agent's report is anything but success, which outweighs a finish that it ran before.
	recanted bool
}

// halt is an error that ends an item with a result of its own.
type halt struct {
	result      Result
	reason, log string
	asks        bool
}

func (h *halt) Error() string { return h.reason }

var errInterrupted = &halt{result: Paused, reason: "the run was interrupted"}

// end gives an outcome its result, from the error that ended the work.
func (r *run) end(o *Outcome, err error) {
	h, halted := errors.AsType[*halt](err)
	switch {
	case err == nil:
		o.Result = Complete
		o.Log = ""
	case halted:
		o.Result = h.result
		o.Reason = h.reason
		o.Asks = h.asks
		o.Log = cmp.Or(h.log, o.Log)
	case r.stopped(): // Ctrl-C reaches git too
		o.Result = errInterrupted.result
		o.Reason = errInterrupted.reason
	default:
		o.Result = Failed
		o.Reason = err.Error()
	}
	text := string(o.Result)
	if o.Reason != "" {
		text += ": " + firstLine(o.Reason)
	}
	r.tell(Event{Item: o.ID, Text: text, Over: true})
}

func (j *job) remember() error { return j.storeMemo(j.item.ID, j.memo) }

// work returns nil once the item is merged and finished.
func (j *job) work() error {
	if j.resumed {
		if err := j.resume(); err != nil {
			return err
		}
	}
	if err := j.setUp(j.item, j.lane, j.item.ID); err != nil {
		return err
	}
	for {
		if j.memo.Claimed == nil {
			if err := j.takeTurn(); err != nil {
				return err
			}
		}
		if err := j.refreshItem(); err != nil {
			return err
		}
		if j.memo.Claimed != nil {
			if merged, err := j.finish(); merged || err != nil {
				return err
			}
		}
	}
}

// resume makes the lane of an earlier run fit to work in, and saves what that left there.
func (j *job) resume() error {
	j.tell(Event{Item: j.item.ID, Text: "resuming in " + j.lane.Name, Busy: true})
	if err := j.awaitSurvivors(j.item.ID); err != nil {
		j.holdsClaim = false // it is not ours to give up while someone may work on it
		return err
	}
	j.behind = true
	checkout.ClearLocks(j.repo, j.lane.Worktree)
	err := j.inLane(j.lane, j.settleMerge)
	if err == nil {
		_, err = j.save(ledger.Resume{})
	}
	return err
}

// takeTurn starts one agent, saves what it left, and acts on its report.
func (j *job) takeTurn() error {
	role := brief.Executor
	switch {
	case j.failures > j.Retries+1:
		return &halt{result: Failed, reason: j.setback}
	case j.failures > j.Retries, j.item.Category == gapCategory:
		role = brief.Debugger
	}
	if err := j.catchUp(); err != nil {
		return err
	}
	var c call
	var before gitops.OID
	var answers int
	if err := j.inLane(j.lane, func(p *gates.Project, lane *gitops.Lane) error {
		answers = len(brief.Answers(p, j.item))
		// The same words may answer a second question, though the ledger has them once.
		if asked := j.memo.Asked; asked != nil && asked.Answers == answers && j.Answers[j.item.ID] == "" {
			return &halt{result: Paused, reason: asked.Text, log: asked.Log, asks: true}
		}
		b := itemBrief(p, role, j.item, j.memo.Handoff)
		b.Context = append(b.Context, j.checkoutSection(j.memo.InCheckout))
		before = lane.Head
		c = j.agentCall(j.item.ID, j.lane, b, j.Attempts+1)
		return nil
	}); err != nil {
		return err
	}
	t, err := j.execute(c)
	if err != nil {
		return err
	}
	j.Attempts = j.Attempts + 1
	j.Log = t.log
	j.memo.Asked = nil
	if t.Kind == reply.Checkpoint && t.Question() != "" {
		j.memo.Asked = &question{Text: t.Question(), Log: t.log, Answers: answers}
	}
	if err := j.noteReport(t, role); err != nil {
		return err
	}
	after, err := j.save(resumeOf(t.Reply))
	if err != nil {
		return err
	}
	return j.route(t, role, after != before)
}

// noteReport writes down what an agent said before anything else can go wrong.
func (j *job) noteReport(t turn, role brief.Role) error {
	const saved = "Its work so far is committed here: go on from that, and do not repeat it."
	j.recanted = t.Unknown != "" || t.Kind != reply.Silent && t.Kind != reply.Complete
	j.CheckoutChanged = union(j.CheckoutChanged, t.inCheckout)
	j.memo.InCheckout = union(j.memo.InCheckout, t.inCheckout)
	switch t.Kind {
	case reply.Complete:
		j.memo.Claimed = &completion{Attempt: t.attempt, Report: t.Body, NoChange: t.NoChange()}
		// The lane may be unchanged because the work was done in the wrong folder.
		if slices.ContainsFunc(t.inCheckout, j.item.Declares) {
			j.memo.Claimed.NoChange = ""
		}
	case reply.Checkpoint:
		j.memo.Handoff = fmt.Sprintf("The last %s stopped at a checkpoint. %s%s", role, saved, brief.Quoted(t.Body))
	case reply.Blocked, reply.Faults:
		j.memo.Handoff = fmt.Sprintf("The last %s could not go on. See whether that still holds. %s%s", role, saved, brief.Quoted(t.Body))
	default:
		// What that agent was told may be what this one needs.
		j.memo.Handoff = afterFailure(j.memo.Handoff, fmt.Sprintf("%s %s. %s%s The end of its output:%s",
			role, t.failure, brief.NotUnderstood(t.Reply), saved, brief.Quoted(cmp.Or(t.tail, "(none)"))))
	}
	return j.remember()
}

func (j *job) route(t turn, role brief.Role, progressed bool) error {
	switch {
	case t.Stopped:
		return errInterrupted
	case j.memo.Claimed != nil:
	case j.memo.Asked != nil:
		return &halt{result: Paused, reason: t.Question(), asks: true}
	case t.Kind == reply.Checkpoint && progressed:
		j.goOn("reached a checkpoint")
	case t.Kind == reply.Checkpoint:
		j.fail(fmt.Sprintf("the %s reached a checkpoint with no new work", role))
	case t.Kind == reply.Blocked:
		if gaveWay, err := j.giveWay(); gaveWay || err != nil {
			return err
		}
		return &halt{result: Blocked, reason: cmp.Or(t.Body, "the agent gave no reason")}
	case t.neverStarted() && !progressed:
		return j.misstart(role, t)
	case t.Kind == reply.Faults:
		j.fail(fmt.Sprintf("the %s found faults: %s", role, firstLine(t.Body)))
	default:
		j.fail(fmt.Sprintf("the %s %s%s", role, t.failure, t.lastLine()))
	}
	return nil
}

func (j *job) fail(setback string) {
	j.failures = j.failures + 1
	j.setback = setback
	if j.memo.Claimed != nil {
		j.overruleAttempt(j.memo.Claimed.Attempt, setback)
	}
	j.tell(Event{Item: j.item.ID, Text: setback})
}

// goOn calls for another agent at no cost in retries, until that has happened too often.
func (j *job) goOn(why string) {
	j.freeTurns++
	if j.freeTurns > maxFreeTurns {
		j.fail(fmt.Sprintf("it is unfinished after %d agents: split the item", j.Attempts))
		return
	}
	j.tell(Event{Item: j.item.ID, Text: why})
}

// save commits whatever lies in the worktree, and returns the lane's last commit.
func (j *job) save(resume ledger.Resume) (head gitops.OID, err error) {
	j.unsaved = ""
	strayed := func(text string) {
		j.unsaved = text
		j.tell(Event{Item: j.item.ID, Text: text})
	}
	err = j.inLaneTelling(j.lane, strayed, func(p *gates.Project, lane *gitops.Lane) (err error) {
		checkout.ClearLocks(p.Repo(), lane.Worktree)
		saved := &workflow.Saved{}
		message := ""
		if j.memo.Claimed != nil {
			message = j.item.ID + ": " + firstLine(j.item.Subject) // it stays in the project's history
		}
		switch {
		case j.Push || resume.Next != "":
			saved, err = workflow.Checkpoint(j.ctx, p, workflow.CheckpointOptions{Message: message, Resume: resume})
		case len(lane.Uncommitted) > 0 || lane.Problem != nil:
			saved, err = workflow.Commit(p, message)
		}
		if err != nil {
			return err
		}
		j.unsaved = cmp.Or(saved.Reason, j.unsaved)
		if saved.Snapshot.Ref != "" {
			j.tell(Event{Item: j.item.ID, Text: fmt.Sprintf("its work is kept in %s: %s", saved.Snapshot.Ref, firstLine(saved.Reason))})
		}
		head, err = p.Repo().BranchTip(lane.Branch)
		if head == lane.Head {
			err = errors.Join(err, j.noteHandover(p, lane))
		}
		return err
	})
	return head, err
}

// noteHandover believes a finish that passed on the lane's last commit, unless the agent then said otherwise.
func (j *job) noteHandover(p *gates.Project, lane *gitops.Lane) error {
	last, found, _ := ledger.Latest[ledger.Handover](p.Ledger(), lane)
	if !found || last.Body.Commit != lane.Head || last.Body.Item != j.item.ID || last.ID == j.memo.Answered {
		return nil
	}
	j.memo.Answered = last.ID
	if !j.recanted {
		j.memo.Claimed = cmp.Or(j.memo.Claimed, &completion{})
		j.memo.Claimed.NoChange = cmp.Or(j.memo.Claimed.NoChange, last.Body.NoChange)
	}
	return j.remember()
}

// conclude gives the item its result. One that is not complete gives up its claim, so that it keeps no other waiting.
func (j *job) conclude(err error) {
	if err != nil && j.holdsClaim {
		if _, halted := errors.AsType[*halt](err); !halted {
			_, _ = j.save(ledger.Resume{}) // the first failure is the one to report
		}
		if _, failure := workflow.Release(j.ctx, j.where(j.home), workflow.ReleaseOptions{Item: j.item.ID, Force: true}); failure != nil {
			j.notice("%s keeps its claim: %v", j.item.ID, failure)
		}
	}
	j.end(&j.Outcome, err)
	if err == nil {
		j.memo = memo{Subject: j.memo.Subject}
	}
}

// clearAway removes the lane unless it holds unmerged work, and lets go of the item.
func (j *job) clearAway() {
	defer j.unlock()
	// A paused item will go on, and its setup may have been costly.
	kept := j.lane != nil
	if kept && j.Result != Paused && j.Result != Waiting {
		removed, err := j.removeLane(j.lane, j.item.ID, j.saveLeftovers)
		kept = !removed
		if err != nil && j.Result == Complete {
			j.notice("the worktree %s is left in place: %v", j.lane.Worktree.Path, err)
		}
	}
	if kept {
		j.Lane = j.lane.Name
		j.Worktree = j.lane.Worktree.Path
	}
	if j.Result != Complete && !j.stopped() {
		j.memo.Outcome = j.Outcome
		j.memo.Ended = time.Now()
	}
	_ = j.remember() // see memo
}

// saveLeftovers leaves an unfinished item's files where the next agent will find them.
func (j *job) saveLeftovers() error {
	if j.Result != Complete {
		return workflow.CheckRemovable(j.repo, j.lane.Worktree, j.item.Files...)
	}
	return j.keepLeftovers(j.lane, j.item.Files)
}
