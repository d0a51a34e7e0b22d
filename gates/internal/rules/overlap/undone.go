package overlap

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/rules/overlap/undone"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// Undone is the rule for a lane that takes landed work back without a word.
var Undone = &gate.Rule{
	ID: "overlap/undone", Standard: gate.Warning, Strict: gate.Error,
	Summary: "A lane puts back what the base held before a commit of someone else's, and does not say that it reverts it.",
	Why:     "The lane merges cleanly and its tests pass, since the lost work takes its own tests with it.",
	Example: "An agent squashes with git reset --soft origin/main after main has moved, and its commit deletes what landed meanwhile.",
	WaysOut: []step.Step{
		step.Say("Run the finding's next step, which applies the landed work again beside the lane's own, and commit."),
		step.Say(`If it is meant, use git revert, or say "revert" in the message of the commit that does it.`),
		step.Join(step.Say("Waive it with "), step.GM("allow"), step.Say(".")),
	},
}

// fewPaths is the most that a next step stages by name.
const fewPaths = 8

func undoneWork(s *gate.Subject) ([]gate.Finding, error) {
	// An edit has no time for history. The commit that follows is checked.
	if s.View == gate.Edit || !s.On(Undone) {
		return nil, nil
	}
	losses, err := undone.Find(s)
	var findings []gate.Finding
	for _, loss := range losses {
		finding := gate.Finding{
			Rule: Undone.ID, Path: loss.Main, About: string(loss.From),
			Message: describeLoss(loss, branchOfLoss(s, loss)),
			Next:    restoreLoss(s, loss),
		}
		if loss.MayBeExplained {
			finding.Level = gate.Warning
		}
		for _, change := range loss.Changes {
			finding.Related = append(finding.Related, gate.Related{Lane: loss.Base, Path: change.Path})
		}
		findings = append(findings, finding)
	}
	return findings, err
}

// branchOfLoss names the branch that holds the undone work. The start of a range may be typed as any revision.
func branchOfLoss(s *gate.Subject, loss undone.Loss) string {
	if !s.Range.IsSet {
		return loss.Base
	}
	// Where either cannot be told, the name stays as it was typed.
	base, _ := s.Repo.FindBase(s.Config.Base)
	if base.ID != "" && isAncestor(s.Repo, loss.To, base.ID) {
		return base.Name
	}
	if whole := s.Range.Whole; whole != nil && whole.History.CommitSet()[loss.To] {
		return whole.Name
	}
	return loss.Base
}

func describeLoss(loss undone.Loss, branch string) string {
	var commits []string
	for _, commit := range loss.Commits {
		commits = append(commits, fmt.Sprintf(`%s "%s"`, commit.ID.Short(), commit.Subject))
	}
	message := fmt.Sprintf("undoes %s of %s", phrase.Some(commits), branch)
	others := slices.DeleteFunc(gitops.Paths(loss.Changes), func(path string) bool { return path == loss.Main })
	if len(others) > 0 {
		message += ", here and in " + phrase.Some(others)
	}
	return message
}

// restoreLoss applies what the base did to the files again, as a merge with the lane's own edits.
func restoreLoss(s *gate.Subject, loss undone.Loss) step.Step {
	ifMeant := step.Say("if it is meant, waive it with allow")
	if loss.MayBeExplained || s.Policy.Submitted {
		ifMeant = step.Say(`if it is meant, say "revert" in the commit's message`)
	}
	paths := slices.DeleteFunc(gitops.Paths(loss.Changes), func(path string) bool { return slices.Contains(loss.Outdated, path) })
	if len(paths) == 0 {
		return step.Say("move this lane's edits to where that code is now, and delete %s", phrase.Some(loss.Outdated)).Or(gate.Allow(Undone, loss.Main))
	}
	// Unlike git diff, diff-tree heeds none of the user's settings.
	patch := step.Git("diff-tree", "-p", "--binary", loss.From.Short(), loss.To.Short())
	patch = patch.With(pathspecs(paths, slices.Concat(loss.Untouched, loss.Outdated))...)
	apply := step.Git("apply", "--3way", "--whitespace=nowarn")
	restore := stageFirst(s.Lane, paths).Then(patch).Pipe(apply)
	words := step.Say("bring it back")
	worktree := s.Lane.Worktree.Path
	if worktree == "" {
		words = step.Say("bring it back, at the root of a checkout of this branch")
	} else if worktree != s.Repo.Root || s.Repo.Prefix != "" {
		restore = restore.In(worktree)
	}
	return step.Join(ifMeant, step.Say("; else "), words.Run(restore))
}

// pathspecs picks some paths by the shorter list: their own, or that of the others.
func pathspecs(paths, others []string) []string {
	if len(others) == 0 {
		return nil
	}
	specs := []string{"--"}
	if len(others) < len(paths) {
		for _, path := range others {
			specs = append(specs, ":(exclude,literal)"+path)
		}
		return specs
	}
	for _, path := range paths {
		if strings.ContainsAny(path, `*?[\:`) {
			path = ":(literal)" + path
		}
		specs = append(specs, path)
	}
	return specs
}

// stageFirst stages the uncommitted ones of some paths, since git applies a patch only to a file that is as the index has it.
func stageFirst(lane *gitops.Lane, paths []string) step.Step {
	uncommitted := slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !isUncommitted(lane, path) })
	if len(uncommitted) == 0 {
		return step.Step{}
	}
	// In a merge, to stage everything would also mark its conflicts as resolved.
	if len(uncommitted) <= fewPaths || lane.Worktree.Operation != "" {
		return step.Git("update-index", "--add", "--remove", "--").With(uncommitted...)
	}
	stage := step.Git("add", "--update")
	isAdded := func(path string) bool {
		change, _ := gitops.ChangeAt(lane.SinceHead(), path)
		return !change.Old.Exists()
	}
	added := slices.DeleteFunc(uncommitted, func(path string) bool { return !isAdded(path) })
	if len(added) == 0 {
		return stage
	}
	return stage.Then(step.Git("update-index", "--add", "--remove", "--").With(added...))
}
