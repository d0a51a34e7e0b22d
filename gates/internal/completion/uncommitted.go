package completion

import (
	"fmt"
	"path/filepath"
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gitops"
)

// Uncommitted is the rule for work that is in no commit.
var Uncommitted = &gate.Rule{
	ID: "completion/uncommitted", Standard: gate.Error, Strict: gate.Error,
	Summary: "Work is staged, unstaged, untracked or inside a dirty submodule when the lane is called done.",
	Why:     "Files that are in no commit go when the worktree does, and nobody else can see them.",
	Example: "An agent reports the login form as done, and web/login.tsx was never added.",
	WaysOut: []string{"Commit it, or run git gm checkpoint.", "If it does not belong in git, delete it or add it to .gitignore."},
}

// InProgress is the rule for a git operation that stopped half way.
var InProgress = &gate.Rule{
	ID: "completion/in-progress", Standard: gate.Error, Strict: gate.Error,
	Summary: "A merge, rebase, cherry-pick, revert or am is half done when the lane is called done.",
	Why:     "Until it ends, the branch does not hold what the worktree shows.",
	Example: "A rebase stopped at a conflict, and the agent went on to write its summary.",
	WaysOut: []string{"Resolve the conflicts and continue.", "Abort the operation."},
}

func uncommitted(s *gate.Subject) ([]gate.Finding, error) {
	// What a half-done operation leaves is told once, as in-progress.
	if s.View == gate.Commits || s.Lane.Worktree.Operation != "" && s.On(InProgress) {
		return nil, nil
	}
	all, err := unsavedIn(s)
	work := slices.DeleteFunc(slices.Clone(all), func(w Work) bool {
		beingCommitted := s.View == gate.Index && w.State == gitops.Staged
		return beingCommitted || w.UntrackedPlan || !s.IsOwn(w.Path) || s.Config.Ignores(w.Path)
	})
	checkpoint := "git gm checkpoint"
	if s.Owns != nil {
		checkpoint += " " + arguments(s, shortened(gitops.PendingPaths(Savable(work)), all)...)
	}
	var findings []gate.Finding
	for _, w := range work {
		finding := gate.Finding{Rule: Uncommitted.ID, Path: w.Path, Message: fmt.Sprintf("%s, and in no commit", w.State), Next: checkpoint}
		switch {
		case w.State == gitops.Unmerged:
			finding.Next = "resolve its conflicts, then: git add " + arguments(s, w.Path) + " && " + checkpoint
		case w.State == gitops.DirtySubmodule:
			inside := gate.Quote(filepath.Join(s.Lane.Worktree.Path, w.Path))
			finding.Next = fmt.Sprintf("git -C %s gm checkpoint --push && git gm checkpoint %s", inside, arguments(s, w.Path))
		case w.Hazard != "":
			finding.Message += "; a checkpoint leaves it out as " + w.Hazard
			finding.Next = hazardAdvice(w) + ", or: " + gate.Allow(Uncommitted, w.Path)
		}
		findings = append(findings, finding)
	}
	return findings, err
}

// hazardAdvice names the ways out for a file that no checkpoint will take.
func hazardAdvice(w Work) string {
	switch w.State {
	case gitops.NestedRepository:
		return "make it a submodule or add it to .gitignore"
	case gitops.Untracked:
		return "add it to .gitignore or commit it yourself"
	}
	return "take it out of the change or commit it yourself"
}

// unsavedIn lists what is uncommitted in the subject's worktree, whichever view is judged.
func unsavedIn(s *gate.Subject) ([]Work, error) {
	if s.View == gate.Index {
		return rescan(s.Repo, s.Lane)
	}
	return Unsaved(s.Repo, s.Lane)
}

func inProgress(s *gate.Subject) ([]gate.Finding, error) {
	operation := s.Lane.Worktree.Operation
	if operation == "" {
		return nil, nil
	}
	// In a shared worktree it is the business of those who have files in it.
	if s.Owns != nil && !slices.ContainsFunc(gitops.PendingPaths(s.Lane.Uncommitted), s.Owns) {
		return nil, nil
	}
	finding := gate.Finding{
		Rule: InProgress.ID, Message: fmt.Sprintf("git %s is half done", operation),
		Next: fmt.Sprintf("git %s --continue", operation),
	}
	var conflicts []string
	for _, p := range s.Lane.Uncommitted {
		if p.State == gitops.Unmerged {
			conflicts = append(conflicts, p.Path)
		}
	}
	if len(conflicts) > 0 {
		finding.Message += ", with conflicts in " + gate.Some(conflicts)
		finding.Next = fmt.Sprintf("resolve and add them, or give it up with --abort; then: %s", finding.Next)
	} else if files := changedFiles(s.Lane, gitops.Staged); len(files) > 0 && operation == gitops.Rebasing {
		finding.Next = "git add -- " + arguments(s, files...) + " && " + finding.Next
	}
	return []gate.Finding{finding}, nil
}

// changedFiles lists the tracked files with uncommitted changes, which stop a rebase.
func changedFiles(lane *gitops.Lane, except ...gitops.PendingState) []string {
	except = append(except, gitops.Untracked, gitops.NestedRepository, gitops.DirtySubmodule)
	return gitops.PendingPaths(slices.DeleteFunc(slices.Clone(lane.Uncommitted), func(p gitops.Pending) bool { return slices.Contains(except, p.State) }))
}
