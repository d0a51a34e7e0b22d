package gates

import (
	"gitgm/gates/internal/rules/overlap"
	"gitgm/gates/step"
)

// PointToCheckout says where to take the next steps of a subject that is not checked out here.
// Run in the base's checkout, a step such as "git merge" would land another lane.
func PointToCheckout(s *Subject, findings []Finding) {
	if len(findings) == 0 || isCheckedOutHere(s) {
		return
	}
	for i, finding := range findings {
		switch worktree := s.Lane.Worktree.Path; {
		case finding.Rule == overlap.File.ID: // its step only shows a diff
		case finding.Next.HasArgument(s.Lane.Name): // it works from anywhere
		case worktree != "":
			findings[i].Next = finding.Next.In(worktree)
		case finding.Next.HasCommand():
			findings[i].Next = step.Join(step.Say("in a checkout of %s, ", s.Lane.Name), finding.Next)
		}
	}
}

func isCheckedOutHere(s *Subject) bool {
	if worktree := s.Lane.Worktree.Path; worktree != "" {
		return worktree == s.Repo.Root
	}
	head, err := s.Repo.ResolveCommit("HEAD")
	if err != nil {
		return false
	}
	isHeld, err := s.Repo.IsAncestor(s.Lane.Head, head)
	return isHeld && err == nil
}
