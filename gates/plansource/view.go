package plansource

import (
	"errors"
	"slices"
	"sync"

	"gitgm/gates/ledger"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/prd"
)

// View is the plan as one lane sees it.
type View struct {
	// Plan is the merge of the lane's copy and the base's. With no plan it is empty.
	Plan *prd.Plan
	// Unread is set when the base's copy is missing from Plan.
	Unread *UnreadError

	source *Source
	// home holds own. Its Path is empty if a commit does.
	home gitops.Worktree
	// borrowed is set when home is not the lane's worktree, or is a run's.
	borrowed bool
	copies   baseCopies
	own      *prd.Plan
	base     *prd.Plan
	fork     func() gitops.OID
}

// alone is the view from a plan that is merged with no other.
func (s *Source) alone(plan *prd.Plan, err error) (*View, error) {
	if err != nil {
		return nil, err
	}
	return s.newView(plan, "", baseCopies{}), nil
}

func (s *Source) newView(own *prd.Plan, head gitops.OID, copies baseCopies) *View {
	fork := sync.OnceValue(func() gitops.OID { return s.forkOf(head, copies.tips) })
	return &View{Plan: own, source: s, copies: copies, own: own, base: own, fork: fork}
}

// BorrowedFrom is the worktree whose plan is read in place of the lane's own, or "".
func (v *View) BorrowedFrom() string {
	if !v.borrowed {
		return ""
	}
	return v.home.Path
}

func (v *View) isBase() bool { return v.home.Path != "" && v.home.Path == v.copies.worktree.Path }

func (v *View) merged() *View {
	// Whoever deletes the plan in the base's own worktree sees it gone.
	isDeleted := v.isBase() && len(v.own.Sources) == 0 && len(v.ancestor().Sources) > 0
	if len(v.copies.tips) == 0 || isDeleted {
		return v
	}
	return v.mergedWith(v.source.basePlan(v.copies))
}

func (v *View) mergedWith(base *prd.Plan, err error) *View {
	if unread, failed := errors.AsType[*UnreadError](err); failed {
		v.noteUnread(unread)
		return v
	}
	v.base = base
	switch {
	case v.isBase():
		v.Plan = base
	case !v.own.SameItems(base):
		v.Plan = v.merge().Plan()
	}
	return v
}

// noteUnread passes over a fault that the lane began with, and has mended in its own copy.
func (v *View) noteUnread(unread *UnreadError) {
	if _, err := v.source.At(v.fork()); err != nil && err.Error() == unread.Cause.Error() {
		return
	}
	v.Unread = unread
	problem := prd.Problem{Kind: prd.Outside, Cause: unread.Error()}
	if fault, ok := errors.AsType[*prd.Error](unread.Cause); ok {
		problem.File = fault.File
	}
	v.Plan = v.own.Reporting(problem)
}

func (v *View) ancestor() *prd.Plan { return v.source.ancestorAt(v.fork()) }

// merge lets the base win, since that is where the plan's owner edits it.
func (v *View) merge() prd.Merge {
	merge := prd.Merge{Ancestor: v.ancestor(), Ours: v.own, Theirs: v.base, TheirsWins: true, Same: isSameItem}
	if v.borrowed {
		// A goal's worktree takes edits to its items, and no new items: they are not the goal's.
		merge.Theirs = v.base.Within(merge.Ancestor)
	}
	return merge
}

// Removed reports whether the base has removed an item that the lane's own copy still has.
func (v *View) Removed(id string) bool {
	_, inOwn := v.own.Item(id)
	_, inPlan := v.Plan.Item(id)
	return inOwn && !inPlan
}

// DoneOnlyInBase returns what an item waits for that the base's copy has done or deleted, and the lane's own has not.
func (v *View) DoneOnlyInBase(item prd.Item) []string {
	if v.borrowed {
		return nil
	}
	own, _ := v.own.Item(item.ID)
	var ids []string
	for _, id := range slices.Concat(item.BlockedBy, own.BlockedBy) {
		mine, _ := v.own.Item(id)
		merged, _ := v.Plan.Item(id)
		isMet := merged.Done() && slices.Contains(item.BlockedBy, id) || v.Removed(id)
		if isMet && !mine.Done() && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

// CatchUp merges the base's commits that change the plan. It is the zero step if the lane has them all.
func (v *View) CatchUp() step.Step {
	var merges step.Step
	for _, t := range v.copies.tips {
		if !v.source.holdSamePlan(v.source.forkOf(v.home.Head, []tip{t}), t.commit) {
			merges = merges.Then(mergeStep(t))
		}
	}
	if v.home.Path != v.source.repo.Root {
		return merges.In(v.home.Path)
	}
	return merges
}

// IsTracked reports whether an item's file is committed in the lane. Other lanes read an untracked plan in place.
func (v *View) IsTracked(item prd.Item) bool {
	blob, err := v.source.repo.FilesAt(v.home.Head).Blob(item.Source)
	return err == nil && blob.Exists()
}

// WithClaimed is Plan, with the claimed items that it lacks: a lane may delete its item before it finishes it,
// and the main worktree may have added one on a branch of its own.
func (v *View) WithClaimed() *prd.Plan {
	claims, _ := v.source.ledger.Claims() // the ledger gate reports a failure
	var missing []prd.Item
	for _, claim := range claims {
		if _, has := v.Plan.Item(claim.Item); has || v.Removed(claim.Item) {
			continue
		}
		for _, other := range []*prd.Plan{v.base, v.mainPlan()} {
			if item, has := other.Item(claim.Item); has && claim.IsOf(ledger.TaskOf(item)) {
				missing = append(missing, item)
				break
			}
		}
	}
	if len(missing) == 0 {
		return v.Plan
	}
	return v.Plan.Including(missing...)
}

// mainPlan is what the main worktree sees. It is empty for a view from commits alone.
func (v *View) mainPlan() *prd.Plan {
	main := v.source.mainWorktree().Path
	if main == "" || v.home.Path == "" {
		return &prd.Plan{}
	}
	view, err := v.source.ofWorktree(main)
	if err != nil {
		return &prd.Plan{}
	}
	return view.Plan
}

// HeldTo is WithClaimed for the lane that works on these items. The lane may ask more proof of itself than
// the base does, and no less: it would otherwise finish by editing its verify command.
func (v *View) HeldTo(items ...string) *prd.Plan {
	plan := v.WithClaimed()
	if v.borrowed {
		return plan
	}
	for _, id := range slices.Compact(slices.Sorted(slices.Values(items))) {
		own, inPlan := plan.Item(id)
		shared, inBase := v.base.Item(id)
		isOpenInBase := inBase && !shared.Done()
		if inPlan && isOpenInBase && isSameItem(shared, own) {
			plan = plan.Replacing(own.WithProofOf(shared))
		}
	}
	return plan
}
