package completion

import (
	"fmt"
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/saving"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// Secret is the rule for a secret that a push would publish.
var Secret = &gate.Rule{
	ID: saving.SecretRule, Standard: gate.Error, Strict: gate.Error,
	Summary: "A commit that is on no remote yet adds a likely secret, when the lane is called done.",
	Why:     "A push publishes every commit, also one whose secret a later commit takes out, and it cannot be undone.",
	Example: "An agent runs git add -A and commits .env with its work, then deletes it in the next commit.",
	WaysOut: []step.Step{
		step.Say("Commit the work again without it; the finding prints the command."),
		step.Join(step.Say("If it is no secret, such as a made-up key for a test: "), step.GM("allow", "completion/secret", "PATH", "--why", step.Blank), step.Say(". A checkpoint then takes and pushes that file.")),
	},
}

func secrets(s *gate.Subject) ([]gate.Finding, error) {
	if s.Lane.Head == "" || s.Lane.Worktree.Operation != "" || s.Policy.Submitted {
		return nil, nil
	}
	commits, err := onNoRemote(s)
	if err != nil {
		return nil, err
	}
	if len(s.Lane.Below) > 0 && !s.Config.Push {
		// In a run that pushes nothing, an agent is not to rewrite the user's commits.
		commits = slices.DeleteFunc(commits, func(c gitops.Commit) bool {
			return !slices.ContainsFunc(s.Lane.Commits, func(own gitops.Commit) bool { return own.ID == c.ID })
		})
		if len(s.Repo.Config().Remotes()) == 0 {
			commits = s.Lane.Commits // once merged, they are hard to mend for a first push
		}
	}
	flaws, err := saving.Flaws(s, commits)
	if !slices.ContainsFunc(flaws, saving.IsSecret) {
		return nil, err
	}
	next := saving.Recommit(s, commits, flaws)
	var findings []gate.Finding
	for _, flaw := range flaws {
		if saving.IsSecret(flaw) && (flaw.Root == "" || s.IsOwn(flaw.Root)) {
			findings = append(findings, gate.Finding{
				Rule: Secret.ID, Path: flaw.Root, Line: flaw.Line, Next: next,
				Message: fmt.Sprintf("%s, which a push would publish (%s)", flaw, saving.ExplainSecret),
			})
		}
	}
	return findings, nil
}
