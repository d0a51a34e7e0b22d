package verify

import (
	"fmt"
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/ledger"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/prd"
)

// Unwitnessed is the rule for a claim that no command has borne out.
var Unwitnessed = &gate.Rule{
	ID: "verify/unwitnessed", Standard: gate.Error, Strict: gate.Error,
	Summary: "At finish, an unknown of the lane is open, or the item's verify command has not passed on what is committed.",
	Why:     "Saying that something works is not seeing it work.",
	Example: "The item's verify command is go test ./web/..., and it exits with 1.",
	WaysOut: []step.Step{
		step.Join(step.Say("Mend the work, and run "), step.GM("finish"), step.Say(" again.")),
		step.Join(step.Say("Settle the unknown with "), step.GM("unknown", "witness"), step.Say(", or add it again with what you now expect.")),
	},
}

// OpenUnknowns finds the unknowns of a lane that are not settled.
func OpenUnknowns(l *ledger.Ledger, lane *gitops.Lane) ([]gate.Finding, error) {
	unknowns, err := l.Unknowns(lane)
	var findings []gate.Finding
	for _, unknown := range unknowns {
		if unknown.IsOpen() {
			findings = append(findings, gate.Finding{
				Rule: Unwitnessed.ID, Message: fmt.Sprintf("the unknown %s is open: no command has shown %q", unknown.Name, unknown.Expect),
				Next: step.GM("unknown", "witness", unknown.Name, "--", "COMMAND"),
			})
		}
	}
	return findings, err
}

// failedCommand looks for the last run of the item's command on the content that the lane has now.
func failedCommand(s *gate.Subject, item prd.Item) ([]gate.Finding, error) {
	if item.Verify == "" || s.Finish.BeforeCommand {
		return nil, nil
	}
	tree, err := s.Repo.TreeOf(s.Lane.Head)
	if err != nil {
		return nil, err
	}
	finish := step.GM("finish", item.ID)
	finding := gate.Finding{Rule: Unwitnessed.ID, Message: "the verify command has not run on this content: " + item.Verify, Next: finish}
	if s.Finish.ReadOnly {
		finding.Level = gate.Note
		finding.Message = "no run of the verify command on this content is recorded: " + item.Verify
	}
	runs, _ := ledger.Of[ledger.Verification](s.Ledger, s.Lane) // the ledger gate reports a failure
	for _, entry := range slices.Backward(runs) {
		run := entry.Body
		sameContent := run.Tree == tree || run.Commit == s.Lane.Head
		if run.Item != item.ID || run.Digest != ledger.CommandDigest(item.Verify) || !sameContent {
			continue
		}
		if run.ExitCode == 0 {
			return nil, nil
		}
		finding.Message = fmt.Sprintf("the verify command exited with %d: %s", run.ExitCode, item.Verify)
		finding.Level = ""
		finding.Next = step.Say("make it pass and commit, then").Run(finish)
		if without := s.Finish.Without; len(without) > 0 {
			finding.Message = fmt.Sprintf("run without %s, which no commit holds, %s", phrase.Some(without), finding.Message)
			finding.Next = step.Join(
				step.Say("for private data, or a file of which each clone has its own").Run(step.GM("allow", "completion/ignored", "PATH", "--why", step.Blank)),
				step.Say("; for source that every clone needs").Run(step.GM("checkpoint", "PATH")),
				step.Say(". Then").Run(finish),
			)
		}
		if run.TimedOut {
			finding.Message = "the verify command ran out of time, and was stopped: " + item.Verify
			finding.Next = step.Say("make it end by itself or raise verify-timeout in .gm.yml, then").Run(finish)
		}
		break
	}
	return []gate.Finding{finding}, nil
}
