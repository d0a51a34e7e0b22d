package runner

import (
	"errors"
	"fmt"
	"slices"

	"gitgm/cmd/git-gm/internal/land"
	"gitgm/cmd/git-gm/internal/process"
	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gitops"
	"gitgm/gitops/merge"
	"gitgm/gitops/reflog"
	"gitgm/prd/formats"
)

// brokenMerge is work that passes its verify command alone, and fails it with what was merged meanwhile.
type brokenMerge struct{ turn }

func (b *brokenMerge) Error() string {
	return "the verify command " + b.failure + " on the merged result"
}

var errOnlyStatusFiles = errors.New("refused: verify/no-change only the plan's records have changed")

// finish holds an agent's word against git, and reports whether the item is merged. If not, it says why in the handoff.
func (j *job) finish() (merged bool, err error) {
	var verified turn
	var done *workflow.Finished
	err = j.inLane(j.lane, func(p *gates.Project, _ *gitops.Lane) (err error) {
		done, err = workflow.Finish(j.ctx, p, workflow.FinishOptions{
			Item: j.item.ID, NoChange: j.memo.Claimed.NoChange,
			Run: func(script string, in *workflow.VerifyFolder) (code int, err error) {
				verified, err = j.verify(script, in, "verifying")
				return verified.Code, err
			},
			Merge: func(lane *gitops.Lane) error { return j.merge(p, lane) },
		})
		return err
	})
	broken, isBroken := errors.AsType[*brokenMerge](err)
	conflict, isConflict := errors.AsType[*merge.ConflictError](err)
	switch {
	case isConflict:
		j.behind = true // catchUp writes the handoff
		j.goOn("it conflicts with merged work in " + phrase.Some(conflict.Paths()))
	case isBroken:
		j.behind = true
		j.memo.Handoff = fmt.Sprintf("The work passed on its own, and fails together with what other items have merged into %s since. "+
			"This worktree now holds both: make them work together.\n%s", j.Into, verifyOutput(broken.turn))
		j.fail(err.Error())
	case errors.Is(err, errOnlyStatusFiles):
		j.memo.Handoff = "The last agent reported this item complete, and changed only the plan's records. Do the work, or report why it needs no change."
		j.fail(err.Error())
	case err != nil:
		return false, err
	case done.Already:
		return false, &halt{result: Blocked, reason: "it was finished in another lane meanwhile, so this work is not merged"}
	case done.OK:
		return true, nil
	default:
		j.refuse(done.Findings, verified)
	}
	j.memo.Claimed = nil
	if err := j.remember(); err != nil || done == nil || done.OK {
		return false, err
	}
	return false, j.catchUpWith(done.Findings)
}

func (j *job) refuse(findings []gates.Finding, verified turn) {
	j.memo.Handoff = "The last agent reported this item complete, and it is not. Its work is committed here. Mend these:\n\n" +
		brief.List(refusals(findings)) + verifyOutput(verified)
	if j.unsaved != "" {
		j.memo.Handoff += "\nIts work could not be saved as it is:" + brief.Quoted(j.unsaved)
	}
	first := findings[0]
	setback := fmt.Sprintf("refused: %s %s", first.Rule, firstLine(placeOf(first)+" "+first.Message))
	if j.unsaved != "" {
		setback += " (" + firstLine(j.unsaved) + ")"
	}
	j.fail(setback)
}

func (j *job) verify(script string, in *workflow.VerifyFolder, doing string) (turn, error) {
	t, err := j.runTool(call{item: j.item.ID, role: "verify", line: script, lane: j.lane, dir: in.Dir, env: in.Env(), doing: doing}, j.item)
	if err == nil && t.Stopped {
		err = errInterrupted
	}
	if t.failure != "" {
		j.Log = t.log
	}
	if t.TimedOut {
		t.Code = -1 // whatever it said on its way out
	}
	return t, err
}

func (j *job) merge(p *gates.Project, lane *gitops.Lane) error {
	repo := p.Repo()
	changed := gitops.Paths(lane.Changes)
	isWork := func(path string) bool { return !j.isRunsOwn(path) && (path != j.item.Summary || j.item.Declares(path)) }
	if len(changed) > 0 && !slices.ContainsFunc(changed, isWork) && j.memo.Claimed.NoChange == "" {
		return errOnlyStatusFiles
	}
	// An agent must not finish, drop or ease items by editing them.
	var pinned []string
	for _, change := range lane.Changes {
		if change.Old.Exists() && formats.IsPlanFile(change.Path) && j.isRunsOwn(change.Path) {
			pinned = append(pinned, change.Path)
		}
	}
	if len(pinned) > 0 {
		j.tell(Event{Item: j.item.ID, Text: "its changes to " + phrase.Some(pinned) + " are not merged: the plan is yours to edit"})
	}
	return j.land(repo, j.item.ID, j.item.Subject, land.Request{
		Head: lane.Head, Resolvers: j.resolvers(), Pinned: pinned,
		Test:       func(merged gitops.OID) error { return j.verifyMerged(p, lane, merged) },
		AddRecords: func(merged gitops.OID) (gitops.OID, error) { return j.commitStatusFiles(repo, lane, merged) },
	})
}

// verifyMerged runs the verify command on a merge in the item's own worktree, which is set up for that.
func (j *job) verifyMerged(p *gates.Project, lane *gitops.Lane, merged gitops.OID) error {
	if j.item.Verify == "" {
		return nil
	}
	if err := j.moveLane(p.Repo(), lane, merged); err != nil {
		return err
	}
	err := j.verifyCommitted(p, lane)
	return errors.Join(err, j.resetLane(p.Repo(), lane, lane.Head))
}

func (j *job) verifyCommitted(p *gates.Project, lane *gitops.Lane) error {
	script, err := process.EveryLine(j.item.Verify)
	if err != nil {
		return err
	}
	committed, err := workflow.OpenVerifyFolder(p, lane)
	if err != nil {
		return err
	}
	defer committed.Close()
	t, err := j.verify(script, committed, "verifying the merged result")
	if err == nil && t.failure != "" {
		return &brokenMerge{t}
	}
	return err
}

// settleMerge deals with a merge that a kill cut short: one that was being verified is taken back, and one that was made needs only its finish.
func (j *job) settleMerge(p *gates.Project, lane *gitops.Lane) error {
	repo := p.Repo()
	if lane.InBase() {
		if j.memo.Claimed == nil && reflog.WasMadeOn(repo, lane) {
			j.memo.Claimed = &completion{}
		}
		return nil
	}
	if label, err := repo.Trailer(lane.Head, itemTrailer); err != nil || label != j.item.ID {
		return err
	}
	own, err := repo.ResolveCommit(string(lane.Head) + "^2")
	if err != nil {
		return nil //nolint:nilerr // no merge, and so not the run's
	}
	return j.moveLane(repo, lane, own)
}
