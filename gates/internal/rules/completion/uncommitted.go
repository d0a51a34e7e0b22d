package completion

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/gates/internal/gate"
	"gitgm/gates/ledger"
	"gitgm/gates/phrase"
	"gitgm/gates/saving"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// Uncommitted is the rule for work that is in no commit.
var Uncommitted = &gate.Rule{
	ID: "completion/uncommitted", Standard: gate.Error, Strict: gate.Error,
	Summary: "Work is staged, unstaged, untracked or inside a dirty submodule when the lane is called done. Dependencies, caches and build output are at most a warning.",
	Why:     "Files that are in no commit go when the worktree does, and nobody else can see them.",
	Example: "An agent reports the login form as done, and web/login.tsx was never added.",
	WaysOut: []step.Step{
		step.Join(step.Say("Run "), step.GM("checkpoint"), step.Say(", which leaves out what must not be published.")),
		step.Say("If it does not belong in git, delete it or add it to .gitignore."),
	},
}

// InProgress is the rule for a git operation that stopped half way.
var InProgress = &gate.Rule{
	ID: "completion/in-progress", Standard: gate.Error, Strict: gate.Error,
	Summary: "A merge, rebase, cherry-pick, revert or am is half done when the lane is called done.",
	Why:     "Until it ends, the branch does not hold what the worktree shows.",
	Example: "A rebase stopped at a conflict, and the agent went on to write its summary.",
	WaysOut: []step.Step{
		step.Say("Resolve the conflicts and continue."),
		step.Say("Abort the operation."),
	},
}

func checkUncommitted(s *gate.Subject) ([]gate.Finding, error) {
	// What a half-done operation leaves is told once, as in-progress.
	if s.View == gate.Commits || s.Lane.Worktree.Operation != "" && s.On(InProgress) {
		return nil, nil
	}
	all, err := saving.Uncommitted(s)
	work := slices.DeleteFunc(slices.Clone(all), func(w saving.Work) bool {
		beingCommitted := s.View == gate.Index && w.State == gitops.Staged
		return beingCommitted || w.UntrackedPlan || !isJudged(s, w.Path)
	})
	savable := saving.Savable(work)
	checkpoint := step.GM("checkpoint")
	if s.Owns != nil {
		checkpoint = saving.CheckpointCommand(s, saving.Shortened(gitops.UncommittedPaths(savable), all)...)
	}
	var findings []gate.Finding
	if isCountEnough(s, savable) {
		findings = append(findings, manyFinding(gitops.UncommittedPaths(savable), checkpoint))
		savable = nil
	}
	for _, p := range savable {
		finding := gate.Finding{Rule: Uncommitted.ID, Path: p.Path, Message: fmt.Sprintf("%s, and in no commit", p.State), Next: checkpoint}
		if p.State == gitops.Unmerged {
			finding.Next = step.Say("resolve its conflicts, then").Run(step.Git("add").With(saving.Arguments(s, p.Path)...).Then(checkpoint))
		}
		findings = append(findings, finding)
	}
	for _, leftOut := range saving.LeftOuts(s, work) {
		findings = append(findings, leftOutFinding(leftOut))
	}
	return findings, err
}

// isCountEnough reports whether one finding can stand for all the files: an agent's hook names only a few, and counts its holds for each finding.
func isCountEnough(s *gate.Subject, files []gitops.Uncommitted) bool {
	if s.Owns == nil || s.Stage != gate.Stopping || len(files) < gate.ManyFiles {
		return false
	}
	waivers, _ := s.Ledger.Waivers(s.Lane) // the ledger gate reports a failure
	isWaived := slices.ContainsFunc(waivers, func(w ledger.Waiver) bool { return w.Rule == Uncommitted.ID })
	isUnmerged := slices.ContainsFunc(files, func(file gitops.Uncommitted) bool { return file.State == gitops.Unmerged })
	return !isWaived && !isUnmerged
}

// manyFinding is another finding once the list of files is another.
func manyFinding(paths []string, checkpoint step.Step) gate.Finding {
	return gate.Finding{
		Rule: Uncommitted.ID, About: strings.Join(paths, "\x00"), Next: checkpoint,
		Message: fmt.Sprintf("%s are in no commit: %s", phrase.Count(len(paths), "file"), phrase.Some(paths)),
	}
}

func inProgress(s *gate.Subject) ([]gate.Finding, error) {
	operation := s.Lane.Worktree.Operation
	if operation == "" {
		return nil, nil
	}
	// In a shared worktree it is the business of those who have files in it.
	if s.Owns != nil && !slices.ContainsFunc(gitops.UncommittedPaths(s.Lane.Uncommitted), s.Owns) {
		return nil, nil
	}
	finding := gate.Finding{
		Rule: InProgress.ID, Message: fmt.Sprintf("git %s is half done", operation),
		Next: step.Git(string(operation), "--continue"),
	}
	var conflicts []string
	for _, p := range s.Lane.Uncommitted {
		if p.State == gitops.Unmerged {
			conflicts = append(conflicts, p.Path)
		}
	}
	if len(conflicts) > 0 {
		finding.Message += ", with conflicts in " + phrase.Some(conflicts)
		finding.Next = step.Say("resolve and add them, or give it up with --abort; then").Run(finding.Next)
	} else if files := saving.ChangedFiles(s.Lane, gitops.Staged); len(files) > 0 && operation == gitops.Rebasing {
		finding.Next = saving.AddCommand(s, files...).Then(finding.Next)
	}
	return []gate.Finding{finding}, nil
}

func leftOutFinding(l saving.LeftOut) gate.Finding {
	finding := gate.Finding{Rule: Uncommitted.ID, Path: l.Root, Line: l.Line, Next: l.Next}
	finding.Message = fmt.Sprintf("%s, and in no commit; a checkpoint leaves it out as %s", l.State, l.Why)
	switch {
	case l.IsSandboxStub():
		finding.Level = gate.Note
	case l.Cause == saving.Disposable:
		finding.Level = gate.Warning
	case l.Cause == saving.LikelySecret:
		finding.Message += fmt.Sprintf(" (%s)", saving.ExplainSecret)
	}
	return finding
}
