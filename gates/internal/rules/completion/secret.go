package completion

import (
	"fmt"
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/remotes"
)

// Secret is the rule for a secret that a push would publish.
var Secret = &gate.Rule{
	ID: "completion/secret", Standard: gate.Error, Strict: gate.Error,
	Summary: "A commit that is on no remote yet adds a likely secret, when the lane is called done.",
	Why:     "A push publishes every commit, also one whose secret a later commit takes out, and it cannot be undone.",
	Example: "An agent runs git add -A and commits .env with its work, then deletes it in the next commit.",
	WaysOut: []step.Step{
		step.Say("Commit the work again without it; the finding prints the command."),
		step.Join(step.Say("If it is no secret, such as a made-up key for a test: "), step.GM("allow", "completion/secret", "PATH", "--why", step.Blank), step.Say(". A checkpoint then takes and pushes that file.")),
	},
}

// explainSecret ends advice about a secret. The waiver itself is not printed, since agents run what they are shown.
var explainSecret = step.GM("explain", "completion/secret")

// HeldPush is an error that says why a lane's commits must not be pushed as they are.
type HeldPush struct {
	// Flaws holds the oldest first.
	Flaws []Flaw
	Next  step.Step
}

func (h *HeldPush) Error() string {
	var flaws []string
	for _, flaw := range h.Flaws {
		flaws = append(flaws, flaw.String())
	}
	return gate.Some(flaws)
}

// HasSecret is false when the commits only hold what a user may still choose to push.
func (h *HeldPush) HasSecret() bool { return slices.ContainsFunc(h.Flaws, isSecret) }

func isSecret(flaw Flaw) bool { return flaw.Cause == LikelySecret }

// HoldPush judges a lane's unpushed commits. It returns nil when they may be published.
func HoldPush(s *gate.Subject, commits []gitops.Commit) (*HeldPush, error) {
	flaws, err := Flaws(s, commits)
	flaws = slices.DeleteFunc(flaws, func(flaw Flaw) bool { return isSecret(flaw) && isAllowed(s, flaw.Root) })
	flaws = slices.DeleteFunc(flaws, func(flaw Flaw) bool {
		return flaw.Cause == TooLarge && isFiltered(s.Repo.FilesOf(s.Lane).Attributes(), flaw.Root)
	})
	if len(flaws) == 0 {
		return nil, err
	}
	return &HeldPush{Flaws: flaws, Next: recommit(s, commits, flaws)}, nil
}

// recommit is the advice to commit the same files again, as one checkpoint that leaves the flaws out.
func recommit(s *gate.Subject, commits []gitops.Commit, flaws []Flaw) step.Step {
	checkpoint := step.GM("checkpoint")
	clean := lastCleanCommit(s.Repo, commits, flaws)
	if clean == "" && len(commits) == 1 && s.Lane.Worktree.Path != "" && s.Lane.Branch != "" {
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
		if contains, _ := repo.IsAncestor(clean, other); contains && !flawed[other] {
			return other
		}
	}
	return clean
}

func secrets(s *gate.Subject) ([]gate.Finding, error) {
	if s.Lane.Head == "" || s.Lane.Worktree.Operation != "" || s.Lane.IsPull() {
		return nil, nil
	}
	byLane, err := remotes.Unpushed(s.Repo, s.Lane)
	if err != nil {
		return nil, err
	}
	commits := byLane[s.Lane.Name]
	if len(s.Lane.Below) > 0 && !s.Config.Push {
		// In a run that pushes nothing, an agent is not to rewrite the user's commits.
		commits = slices.DeleteFunc(commits, func(c gitops.Commit) bool {
			return !slices.ContainsFunc(s.Lane.Commits, func(own gitops.Commit) bool { return own.ID == c.ID })
		})
		if config, _ := s.Repo.Config(); len(config.Remotes()) == 0 {
			commits = s.Lane.Commits // once merged, they are hard to mend for a first push
		}
	}
	flaws, err := Flaws(s, commits)
	if !slices.ContainsFunc(flaws, isSecret) {
		return nil, err
	}
	next := recommit(s, commits, flaws)
	var findings []gate.Finding
	for _, flaw := range flaws {
		if isSecret(flaw) && (flaw.Root == "" || s.IsOwn(flaw.Root)) {
			findings = append(findings, gate.Finding{
				Rule: Secret.ID, Path: flaw.Root, Line: flaw.Line, Next: next,
				Message: fmt.Sprintf("%s, which a push would publish (%s)", flaw, explainSecret),
			})
		}
	}
	return findings, nil
}
