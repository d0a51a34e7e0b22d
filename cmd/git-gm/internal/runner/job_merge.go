package runner

import (
	"errors"
	"slices"

	"gitgm/cmd/git-gm/internal/land"
	"gitgm/cmd/git-gm/internal/process"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/resolve"
	"gitgm/gitops"
	"gitgm/gitops/merge"
	"gitgm/gitops/reflog"
	"gitgm/prd"
	"gitgm/prd/formats"
)

// brokenMerge is work that passes its verify command alone, and fails it with what was merged meanwhile.
type brokenMerge struct{ verified commandResult }

func (b *brokenMerge) Error() string {
	return "the verify command " + b.verified.failure + " on the merged result"
}

var errOnlyPlanChanged = errors.New("refused: verify/no-change only the plan's records have changed")

// merge merges the lane into the integration branch, if the item's verify command passes on the result.
func (j *job) merge(p *gates.Project, lane *gitops.Lane) error {
	if changesOnlyPlan(j.item, lane) && j.state.Completion.NoChange == "" {
		return errOnlyPlanChanged
	}
	if err := j.checkBreaks(p, lane); err != nil {
		return err
	}
	// An agent must not finish, drop or ease items by editing them.
	pinned := editedPlanFiles(j.item, lane)
	if len(pinned) > 0 {
		j.tell("its changes to " + phrase.Some(pinned) + " are not merged: the plan is yours to edit")
	}
	return j.run.integration.land(p.Repo(), j.item.ID, j.item.Subject, land.Request{
		Head:      lane.Head,
		Resolvers: resolversFor(j.item),
		Pinned:    pinned,
		Test: func(merged gitops.OID) error {
			if err := checkCase(p.Repo(), lane, merged); err != nil {
				return err
			}
			return j.verifyMerged(p, lane, merged)
		},
		AddRecords: func(merged gitops.OID) (gitops.OID, error) { return j.commitStatusFiles(p.Repo(), lane, merged) },
	})
}

// isKeptByRun picks the plan and its status files, unless the item is to change them.
func isKeptByRun(item prd.Item, path string) bool {
	return (formats.IsStatusFile(path) || formats.IsPlanFile(path)) && !item.Declares(path)
}

// resolversFor lists, in the order that they are tried, what may resolve a conflict between the integration branch and an item's lane.
func resolversFor(item prd.Item) []merge.Resolver {
	// Agents often edit the plan and its status files, and the run rewrites them. Keep the integration branch's version.
	keepRuns := merge.KeepOurs(func(path string) bool { return formats.IsStatusFile(path) || isKeptByRun(item, path) })
	return append([]merge.Resolver{keepRuns}, resolve.Additions.List...)
}

// changesOnlyPlan reports whether a lane has changes, and all are to the plan, its status files or the item's summary.
func changesOnlyPlan(item prd.Item, lane *gitops.Lane) bool {
	isWork := func(change gitops.Change) bool {
		isSummary := change.Path == item.Summary && !item.Declares(change.Path)
		return !isSummary && !isKeptByRun(item, change.Path)
	}
	return len(lane.Changes) > 0 && !slices.ContainsFunc(lane.Changes, isWork)
}

// editedPlanFiles lists the plan's files that a lane changed or deleted, though the item does not name them.
func editedPlanFiles(item prd.Item, lane *gitops.Lane) []string {
	var paths []string
	for _, change := range lane.Changes {
		if change.Old.Exists() && formats.IsPlanFile(change.Path) && !item.Declares(change.Path) {
			paths = append(paths, change.Path)
		}
	}
	return paths
}

// verifyMerged runs the verify command on a merge in the item's own worktree, which is set up for that.
func (j *job) verifyMerged(p *gates.Project, lane *gitops.Lane, merged gitops.OID) error {
	if j.item.Verify == "" {
		return nil
	}
	guard := j.run.guard(p, lane)
	if err := guard.MoveTo(merged); err != nil {
		return err
	}
	errVerify := j.verifyCheckedOut(p, lane)
	errReset := guard.ResetTo(lane.Head)
	return errors.Join(errVerify, errReset)
}

func (j *job) verifyCheckedOut(p *gates.Project, lane *gitops.Lane) error {
	script, err := process.EveryLine(j.item.Verify)
	if err != nil {
		return err
	}
	folder, err := workflow.OpenVerifyFolder(p, lane)
	if err != nil {
		return err
	}
	defer folder.Close()
	verified, err := j.verify(script, folder, "verifying the merged result")
	if err == nil && verified.failure != "" {
		return &brokenMerge{verified}
	}
	return err
}

// recoverMerge deals with a merge that a kill cut short: one that was made needs only its finish, and one that was being verified is taken back.
func (j *job) recoverMerge(p *gates.Project, lane *gitops.Lane) error {
	repo := p.Repo()
	if lane.InBase() {
		if j.state.Completion == nil && reflog.WasMadeOn(repo, lane) {
			j.state.Completion = &completion{}
		}
		return nil
	}
	if id, err := repo.Trailer(lane.Head, itemTrailer); err != nil || id != j.item.ID {
		return err
	}
	ownHead, err := repo.ResolveCommit(string(lane.Head) + "^2")
	if err != nil {
		return nil //nolint:nilerr // no merge, and so not the run's
	}
	return j.run.guard(p, lane).MoveTo(ownHead)
}
