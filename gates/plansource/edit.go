package plansource

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/prd"
	"gitgm/prd/formats"
)

// Saved says where an edit was made.
type Saved struct {
	// Root is the worktree, and File the path in it.
	Root, File string
}

func (s *Source) editorIn(w gitops.Worktree) formats.Editor {
	return formats.Editor{Root: w.Path, LockFile: filepath.Join(s.repo.Store.StateDir(), "plan.lock")}
}

func (s *Source) editable() (*View, error) {
	if s.repo.Root == "" {
		return nil, errors.New("a plan is edited in a worktree, and the repository is bare")
	}
	view, err := s.Here()
	if err != nil {
		return nil, err
	}
	if file := s.name.File; file != "" {
		return nil, fmt.Errorf("git gm reads the plans of %s, and never writes to them: change %s with that tool", formats.ToolName(file), step.QuotePath(file))
	}
	if s.policy.InRun && view.home.Path != s.repo.Root {
		return nil, fmt.Errorf("this worktree belongs to %s, which alone changes its plan: edit the plan where the run was started, or waive the finding with %s",
			step.GM("run"), step.GM("allow"))
	}
	return view, nil
}

// Add appends an item to the plan. A first plan is made in the main worktree, where every lane finds it.
func (s *Source) Add(ctx context.Context, item prd.Item) (Saved, error) {
	view, err := s.editable()
	if err != nil {
		return Saved{}, err
	}
	_, inOwn := view.own.Item(item.ID)
	if other, has := view.Plan.Item(item.ID); has && !inOwn {
		return Saved{}, fmt.Errorf("the base's plan already has an item %s: %s", item.ID, other.Subject)
	}
	if view.Removed(item.ID) {
		return Saved{}, view.behind(fmt.Sprintf("the base has removed %s, and this copy of the plan still has it", item.ID))
	}
	if err := view.mustKnow(view.own, item.BlockedBy); err != nil {
		return Saved{}, err
	}
	return s.apply(ctx, view.home, "", func(editor formats.Editor, _ string) (string, error) { return editor.Add(ctx, item) })
}

// Edit changes an item in a copy where the change takes effect. started says that this lane works on the item.
func (s *Source) Edit(ctx context.Context, id string, change prd.Change, started bool) (Saved, error) {
	view, err := s.editable()
	if err != nil {
		return Saved{}, err
	}
	home, err := view.homeFor(id, change)
	if err != nil {
		return Saved{}, err
	}
	item, _ := view.WithClaimed().Item(id)
	if started && home.Path != s.repo.Root && weakens(change, item) {
		return Saved{}, fmt.Errorf("a lane cannot change what proves its own item done; the plan's owner can, in %s", home.Path)
	}
	if change.BlockedBy != nil {
		target, _ := s.inWorktree(home) // homeFor has read it
		if err := view.mustKnow(target, *change.BlockedBy); err != nil {
			return Saved{}, err
		}
	}
	return s.apply(ctx, home, id, func(editor formats.Editor, id string) (string, error) { return editor.Edit(ctx, id, change) })
}

func weakens(change prd.Change, item prd.Item) bool {
	changed := change.Apply(item)
	isDropped := func(line string) bool { return !slices.Contains(changed.Acceptance, line) }
	return item.Verify != "" && changed.Verify != item.Verify || slices.ContainsFunc(item.Acceptance, isDropped)
}

// Remove deletes an item, in a copy where that takes effect.
func (s *Source) Remove(ctx context.Context, id string) (Saved, error) {
	view, err := s.editable()
	if err != nil {
		return Saved{}, err
	}
	home := view.home
	if _, has := view.own.Item(id); !has {
		home, err = view.homeFor(id, prd.Change{})
	} else if view.staysIfRemoved(id) {
		err = view.behind(fmt.Sprintf("the base has changed %s since this lane left it", id))
	}
	if err != nil {
		return Saved{}, err
	}
	return s.apply(ctx, home, id, func(editor formats.Editor, id string) (string, error) { return editor.Remove(ctx, id) })
}

func (v *View) staysIfRemoved(id string) bool {
	if v.isBase() || v.base == v.own {
		return false
	}
	merge := v.merge()
	merge.Ours = &prd.Plan{}
	_, stays := merge.Plan().Item(id)
	return stays
}

// apply first writes down the ids that only the ledger keeps, and those of the item's like lines.
// The editor goes by the file, and an edit would renumber them.
func (s *Source) apply(ctx context.Context, w gitops.Worktree, id string, edit func(formats.Editor, string) (string, error)) (Saved, error) {
	defer s.Forget()
	editor := s.editorIn(w)
	written, err := s.loadWorktree(w)
	if err != nil {
		return Saved{}, err
	}
	if ids := s.idsToWrite(written, w.Head, id); len(ids) > 0 {
		if err := editor.WriteIDs(ctx, written, ids); err != nil {
			return Saved{}, err
		}
		written, err = s.loadWorktree(w)
		if err != nil {
			return Saved{}, err
		}
	}
	inFile := id
	_, ids := s.recognise(written, w.Head)
	for fileID, kept := range ids {
		if kept == id {
			inFile = fileID
		}
	}
	file, err := edit(editor, inFile)
	return Saved{Root: w.Path, File: file}, err
}

func (s *Source) idsToWrite(written *prd.Plan, head gitops.OID, id string) map[string]string {
	_, kept := s.recognise(written, head)
	edited, _ := written.Renamed(kept).Item(id)
	ids := map[string]string{}
	for _, item := range written.Items {
		if keptID, differs := kept[item.ID]; differs {
			ids[item.ID] = keptID
		} else if item.Place.Likes > 1 && strings.EqualFold(item.Subject, edited.Subject) {
			ids[item.ID] = item.ID
		}
	}
	return ids
}

// homeFor returns the worktree to make a change in: the lane's own if the merge then shows it, else the base's.
func (v *View) homeFor(id string, change prd.Change) (gitops.Worktree, error) {
	if v.Removed(id) {
		return gitops.Worktree{}, fmt.Errorf("the base has removed %s from the plan", id)
	}
	item, inPlan := v.WithClaimed().Item(id)
	own, inOwn := v.own.Item(id)
	if !inPlan || inOwn && v.takesEffect(own, change) {
		return v.home, nil // the editor says that an item is unknown
	}
	for _, w := range []gitops.Worktree{v.copies.worktree, v.source.mainWorktree()} {
		// The main worktree's branch gives only the items that the base lacks.
		_, inBase := v.base.Item(id)
		mayGiveItem := !inBase || w.Path == v.copies.worktree.Path
		if w.Path == "" || w.Path == v.home.Path || !mayGiveItem {
			continue
		}
		there, err := v.source.ofWorktree(w.Path)
		if err != nil {
			return gitops.Worktree{}, err
		}
		if other, has := there.own.Item(id); has && there.takesEffect(other, change) {
			return w, nil
		}
	}
	return gitops.Worktree{}, v.behind(fmt.Sprintf("the base has a later version of %s than %s here", id, item.Source))
}

func (v *View) takesEffect(own prd.Item, change prd.Change) bool {
	theirs := v.base
	merge := v.merge()
	if v.isBase() {
		if len(v.copies.tips) < 2 {
			return true
		}
		remote := v.copies.tips[0]
		theirs = v.source.ancestorAt(remote.commit)
		merge = prd.Merge{Ancestor: v.source.ancestorAt(v.source.forkOf(v.home.Head, []tip{remote})), Same: isSameItem}
	}
	their, shared := theirs.Item(own.ID)
	if !shared || theirs == v.own {
		return true
	}
	ancestor, _ := merge.Ancestor.Item(own.ID)
	// Whether it is still one item is asked of the lane's copy as it is now.
	same := merge.Same
	merge.Same = func(earlier, later prd.Item) bool {
		later.Formerly = append(slices.Clone(later.Formerly), own.Subject)
		return same(earlier, later)
	}
	return change.Shows(merge.Item(ancestor, change.Apply(own), their))
}

// mustKnow refuses a dependency on an item that only the base's copy has. The editor would call it unknown.
func (v *View) mustKnow(target *prd.Plan, ids []string) error {
	for _, id := range ids {
		_, inTarget := target.Item(id)
		if _, inPlan := v.Plan.Item(id); inPlan && !inTarget {
			return v.behind(fmt.Sprintf("only the base's copy of the plan has %s", id))
		}
	}
	return nil
}

// BehindError is an edit that this copy of the plan is too old for.
type BehindError struct {
	Cause string
	// CatchUp brings the base's commits in. It is the zero step if the base's edit is not committed.
	CatchUp step.Step
	// Worktree has the base checked out.
	Worktree string
}

func (e *BehindError) Error() string {
	if e.CatchUp.IsZero() {
		return fmt.Sprintf("%s: make this edit in %s", e.Cause, e.Worktree)
	}
	return fmt.Sprintf("%s; try again after: %s", e.Cause, e.CatchUp)
}

func (v *View) behind(cause string) error {
	return &BehindError{Cause: cause, CatchUp: v.CatchUp(), Worktree: v.copies.worktree.Path}
}

// BeforeEdit returns what must be run in a worktree before a change can be made from there. Mostly that is nothing.
func (s *Source) BeforeEdit(dir, id string, change prd.Change) step.Step {
	view, err := s.ofWorktree(dir)
	// A lane that has the base's plan has nothing to catch up on.
	if err == nil && view.Plan != view.own {
		_, err = view.homeFor(id, change)
	}
	if behind, isBehind := errors.AsType[*BehindError](err); isBehind {
		return behind.CatchUp
	}
	return step.Step{}
}
