package plansource

import (
	"errors"
	"fmt"
	"slices"

	"gitgm/gates/internal/once"
	"gitgm/gates/ledger"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/prd"
)

// tip is a branch that holds a copy of the base's plan.
type tip struct {
	name   string
	commit gitops.OID
}

// baseCopies say where the base's plan is written.
type baseCopies struct {
	// tips are the base, and then its local branch if that stands elsewhere.
	tips []tip
	// worktree has the base checked out. Its Path is empty if none has.
	worktree gitops.Worktree
}

func (s *Source) findBase() baseCopies {
	base, err := s.Base()
	if err != nil || base.ID == "" {
		return baseCopies{} // whatever needs the lanes reports that
	}
	copies := baseCopies{tips: []tip{{base.Name, base.ID}}}
	if base.Branch == "" {
		return copies
	}
	local, err := s.repo.BranchTip(base.Branch)
	if err == nil && local != "" && local != base.ID {
		copies.tips = append(copies.tips, tip{base.Branch, local})
	}
	worktrees, _ := s.repo.Worktrees() // worktreeAt reports the failure
	for _, w := range worktrees {
		if w.Branch == base.Branch {
			copies.worktree = w
		}
	}
	return copies
}

// UnreadError is a copy of the base's plan that cannot be read. A lane then goes by its own.
type UnreadError struct {
	// Where is a branch or a worktree.
	Where string
	Cause error
	Next  step.Step
}

func (e *UnreadError) Error() string {
	return fmt.Sprintf("the plan in %s cannot be read, so its edits do not count here: %v", e.Where, e.Cause)
}

func (e *UnreadError) Unwrap() error { return e.Cause }

func (s *Source) atTip(t tip) (*prd.Plan, error) {
	plan, err := s.At(t.commit)
	if err != nil {
		next := step.Say("merge it, and correct the file if need be").Run(mergeStep(t))
		return nil, &UnreadError{Where: t.name, Cause: err, Next: next}
	}
	return plan, nil
}

// mergeStep works in a worktree with uncommitted and staged changes too.
func mergeStep(t tip) step.Step { return step.Git("merge", "--autostash", "--no-edit", t.name) }

// basePlan returns the plan that all lanes share. Where this clone and the remote have changed one field,
// this clone's edit wins: its user would otherwise make an edit and see no effect.
func (s *Source) basePlan(base baseCopies) (*prd.Plan, error) {
	return once.Get(&s.read, baseKey{}, func() (*prd.Plan, error) {
		local, err := s.localBasePlan(base)
		if err != nil || len(base.tips) < 2 {
			return local, err
		}
		remote := base.tips[0]
		ancestor := s.forkOf(base.tips[1].commit, base.tips[:1])
		if s.holdSamePlan(ancestor, remote.commit) {
			return local, nil
		}
		theirs, err := s.atTip(remote)
		if err != nil {
			return nil, err
		}
		return prd.Merge{Ancestor: s.ancestorAt(ancestor), Ours: local, Theirs: theirs, Same: isSameItem}.Plan(), nil
	})
}

func (s *Source) localBasePlan(base baseCopies) (*prd.Plan, error) {
	if w := base.worktree; w.Path != "" {
		plan, err := s.inWorktree(w)
		if err != nil {
			return nil, &UnreadError{Where: w.Path, Cause: err, Next: step.Say("correct it there").Run(step.GM("plan", "check").In(w.Path))}
		}
		// A sparse checkout may lack the plan. That removes no item from other worktrees.
		if len(plan.Sources) > 0 {
			return plan, nil
		}
	}
	if len(base.tips) == 0 {
		return &prd.Plan{}, nil
	}
	return s.atTip(base.tips[len(base.tips)-1])
}

// forkOf returns a commit with the plan that head and the tips last shared, or "" if git finds none.
func (s *Source) forkOf(head gitops.OID, tips []tip) gitops.OID {
	differs := func(t tip) bool { return !s.holdSamePlan(head, t.commit) }
	if head == "" || !slices.ContainsFunc(tips, differs) {
		return head
	}
	commits := make([]gitops.OID, len(tips))
	for i, t := range tips {
		commits[i] = t.commit
	}
	fork, err := s.repo.MergeBase(head, commits[0], commits[1:]...)
	if err != nil {
		return ""
	}
	return fork
}

func (s *Source) holdSamePlan(a, b gitops.OID) bool {
	first, errFirst := s.contentOf(a)
	second, errSecond := s.contentOf(b)
	return first == second && errors.Join(errFirst, errSecond) == nil
}

// ancestorAt is empty where the fork's plan is out of reach, as in a shallow clone. Then no item counts as removed.
func (s *Source) ancestorAt(fork gitops.OID) *prd.Plan {
	plan, err := s.At(fork)
	if err != nil {
		return &prd.Plan{}
	}
	return plan
}

func isSameItem(earlier, later prd.Item) bool {
	return ledger.TaskOf(earlier).IsStillAtWork(ledger.TaskOf(later))
}
