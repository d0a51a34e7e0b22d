package overlap

import (
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/lane"
	"gitgm/gitops/merge"
)

// isBetweenOwnChanges reports whether each lane has made its side of a conflict on its own account.
// Any other conflict comes of how their histories cross, and neither can clear it by leaving the lines alone.
func (p pair) isBetweenOwnChanges(conflict merge.Conflict) bool {
	hasTwoNames := conflict.PathIn(p.Lane) != conflict.PathIn(p.trial.Other)
	if conflict.Kind == merge.FolderRename || hasTwoNames {
		return true
	}
	return slices.ContainsFunc(conflict.Covers, func(path string) bool { return slices.Contains(p.overlap, path) })
}

// onlyHoldsLanded reports whether all that a lane has of a conflict is its own copy of work that the base has since taken.
func onlyHoldsLanded(holder *gitops.Lane, conflict merge.Conflict) bool {
	isOwn := gitops.HasChange(holder.Changes, conflict.PathIn(holder))
	return holder.History.LandedUpTo != "" && !isOwn && conflict.Kind != merge.FolderRename
}

// asCrossed rewords a conflict that comes of commits which the lanes share, have copied or got from elsewhere. It refuses neither.
func (p pair) asCrossed(finding gate.Finding, conflict merge.Conflict) gate.Finding {
	other := p.trial.Other
	finding.Level = gate.Warning
	finding.Message = other.Name + " " + whatTheyDid(conflict, p.Lane, other)
	finding.Next = step.Say("go on: whichever merges second resolves it; to see its side").Run(p.showTheirs(conflict))
	switch {
	case onlyHoldsLanded(p.Lane, conflict):
		finding.Message += "; this lane still holds its own copy of work that has landed"
		finding.Next = updateCommand(p.Subject)
	case lane.Supersedes(p.Repo, p.Lane, other, conflict.Path):
		finding.Message += "; this lane has copies of its commits, and has gone on from there"
		finding.Next = step.Say("go on: whichever merges second keeps this lane's version")
	case lane.Supersedes(p.Repo, other, p.Lane, conflict.Path):
		finding.Message += "; it has copies of this lane's commits, and has gone on from there"
		finding.Next = step.Say("go on: whichever merges second keeps the version of %s", other.Name)
	case p.holdsRewrittenWorkOf(other):
		finding.Message += "; it has rewritten commits that this lane builds on"
		finding.Next = step.Say("follow it").Run(restackCommand(p.Subject, other))
	default:
		finding.Message += "; the conflict comes of commits that were shared, copied or merged in"
	}
	return finding
}

// holdsRewrittenWorkOf reports whether the lane builds on a local branch that has since amended or rebased what it got from there.
func (p pair) holdsRewrittenWorkOf(lower *gitops.Lane) bool {
	if !slices.Contains(p.Lane.BuildsOn, lower.Name) || !lower.IsLocalBranch() || p.Lane.Worktree.Path == "" {
		return false
	}
	known := lower.History.CommitSet()
	for _, commit := range p.Lane.Commits {
		known[commit.ID] = true
	}
	return len(p.Lane.BuildsOn) == 1 && slices.ContainsFunc(p.Lane.History.Commits, func(commit gitops.Commit) bool { return !known[commit.ID] })
}

// restackCommand moves the lane's own commits onto the lower branch as it is now.
func restackCommand(s *gate.Subject, lower *gitops.Lane) step.Step {
	return gate.In(s.Repo, s.Lane.Worktree.Path, step.Git("rebase", "--autostash", "--fork-point", gate.Revision(lower)))
}
