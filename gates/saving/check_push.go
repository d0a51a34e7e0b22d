package saving

import (
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/remotes"
)

// ExplainSecret ends advice about a secret. The waiver itself is not printed, since agents run what they are shown.
var ExplainSecret = step.GM("explain", SecretRule)

// UnsafePush is an error that says why a lane's commits must not be pushed as they are.
type UnsafePush struct {
	// Flaws holds the oldest first.
	Flaws []Flaw
	Next  step.Step
}

func (h *UnsafePush) Error() string {
	var flaws []string
	for _, flaw := range h.Flaws {
		flaws = append(flaws, flaw.String())
	}
	return phrase.Some(flaws)
}

// HasSecret is false when the commits only hold what a user may still choose to push.
func (h *UnsafePush) HasSecret() bool { return slices.ContainsFunc(h.Flaws, IsSecret) }

// IsSecret picks the flaws that no user may choose to push.
func IsSecret(flaw Flaw) bool { return flaw.Cause == LikelySecret }

// CheckCommits judges a lane's unpushed commits. It returns nil when they may be published.
func CheckCommits(s *gate.Subject, commits []gitops.Commit) (*UnsafePush, error) {
	flaws, err := Flaws(s, commits)
	flaws = slices.DeleteFunc(flaws, func(flaw Flaw) bool { return IsSecret(flaw) && isAllowed(s, flaw.Root) })
	flaws = slices.DeleteFunc(flaws, func(flaw Flaw) bool {
		return flaw.Cause == TooLarge && isFiltered(s.Repo.FilesOf(s.Lane).Attributes(), flaw.Root)
	})
	if len(flaws) == 0 {
		return nil, err
	}
	return &UnsafePush{Flaws: flaws, Next: Recommit(s, commits, flaws)}, nil
}

// Recommit is the advice to commit the same files again, as one checkpoint that leaves the flaws out.
func Recommit(s *gate.Subject, commits []gitops.Commit, flaws []Flaw) step.Step {
	checkpoint := step.GM("checkpoint")
	clean := lastCleanCommit(s.Repo, commits, flaws)
	isOnlyCommit := clean == "" && len(commits) == 1
	isCheckedOut := s.Lane.Worktree.Path != "" && s.Lane.Branch != ""
	if isOnlyCommit && isCheckedOut {
		return gate.In(s.Repo, s.Lane.Worktree.Path, step.Git("update-ref", "-d", "HEAD").Then(checkpoint))
	}
	if clean == "" || s.IsLongLived(s.Lane.Branch) && !isShortLine(commits, clean) {
		// These commits may be a long history, and other people's: it is not for one command to squash them.
		from := "--root"
		if clean != "" {
			from = clean.Short()
		}
		return step.Say("take it out of %s", flaws[0].Commit.Short()).Run(step.Git("rebase", "-i", from))
	}
	again := step.Git("reset", "--soft", clean.Short()).Then(checkpoint)
	if s.Lane.Worktree.Path == "" {
		return step.Git("switch", "--", s.Lane.Branch).Then(again)
	}
	return gate.In(s.Repo, s.Lane.Worktree.Path, again)
}

// maxJoined is how many commits of a long-lived branch the advice may join into one.
const maxJoined = 5

// isShortLine reports whether only a few commits, and no merge, follow the clean one.
func isShortLine(commits []gitops.Commit, clean gitops.OID) bool {
	for _, commit := range commits[:min(len(commits), maxJoined)] {
		if len(commit.Parents) != 1 {
			return false
		}
		if commit.Parents[0] == clean {
			return true
		}
	}
	return false
}

// lastCleanCommit returns the newest commit of a lane that has no flaw in its history, or "" if the first commit has one.
func lastCleanCommit(repo *gitops.Repo, commits []gitops.Commit, flaws []Flaw) gitops.OID {
	parents := map[gitops.OID][]gitops.OID{}
	flawed := map[gitops.OID]bool{}
	for _, flaw := range flaws {
		flawed[flaw.Commit] = true
	}
	for _, commit := range slices.Backward(commits) {
		parents[commit.ID] = commit.Parents
		if slices.ContainsFunc(commit.Parents, func(parent gitops.OID) bool { return flawed[parent] }) {
			flawed[commit.ID] = true
		}
	}
	var merged []gitops.OID
	clean := commits[0].ID
	for flawed[clean] {
		if len(parents[clean]) == 0 {
			return ""
		}
		merged = append(merged, parents[clean][1:]...)
		clean = parents[clean][0]
	}
	// What the lane has since merged in should not come back as its own work.
	for _, other := range merged {
		if contains, err := repo.IsAncestor(clean, other); err == nil && contains && !flawed[other] {
			return other
		}
	}
	return clean
}

// CheckPush returns nil if the lane's commits that no remote has may be pushed. The error is an *UnsafePush if they
// hold what a checkpoint leaves out.
func CheckPush(s *gate.Subject) error {
	unpushed, err := remotes.Unpushed(s.Repo, s.Lane)
	if err != nil {
		return err
	}
	unsafe, err := CheckCommits(s, unpushed[s.Lane.Name])
	if unsafe != nil {
		return unsafe
	}
	return err
}
