package gate

import (
	"strings"

	"gitgm/gates/step"
	"gitgm/gitops"
)

// In makes a step act in a worktree, for a user who is in the repository's own.
func In(repo *gitops.Repo, worktree string, s step.Step) step.Step {
	if worktree == repo.Root {
		return s
	}
	return s.In(worktree)
}

// Allow is the command that waives a rule's finding at a path.
func Allow(rule *Rule, path string) step.Step {
	if path == "" {
		return step.GM("allow", rule.ID, "--why", step.Blank)
	}
	return step.GM("allow", rule.ID, step.Path(path), "--why", step.Blank)
}

// Revision is a word that git resolves to the lane's last commit.
func Revision(lane *gitops.Lane) string {
	name := strings.TrimPrefix(strings.TrimPrefix(lane.Ref, "refs/heads/"), "refs/remotes/")
	if name == "" || strings.HasPrefix(name, "-") {
		return lane.Head.Short()
	}
	return name
}

// BaseRevision is a word that git resolves to the base's last commit.
func BaseRevision(base gitops.Base) string {
	// A range may start at HEAD, which is another commit in the lane's checkout.
	if strings.HasPrefix(base.Name, "-") || strings.HasPrefix(base.Name, "HEAD") {
		return base.ID.Short()
	}
	return base.Name
}
