package completion

import (
	"gitgm/gates/internal/gate"
	"gitgm/gates/ledger"
	"gitgm/gates/saving"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// Checkpoint is the rule for a pull request that was saved, and never finished.
var Checkpoint = &gate.Rule{
	ID: "completion/checkpoint", Standard: gate.Error, Strict: gate.Error,
	Summary: "A pull request ends in a checkpoint, with no summary or finish after it.",
	Why:     "A checkpoint commits whatever the gates say, so it may hold work that stopped halfway.",
	Example: "An agent reaches its budget and checkpoints, and its pull request is opened as it stands.",
	WaysOut: []step.Step{
		step.Say("Finish the work, and push an ordinary commit."),
		step.Join(step.Say("If the checkpoint holds all of it: "), step.GM("summary").Then(step.GM("sync")), step.Say(", and run the check again.")),
		step.Say("Keep the pull request a draft meanwhile."),
	},
}

// EndsInCheckpoint reports whether a lane's last commit is a checkpoint's, by
// its trailer or by the ledger, and no summary or finish has followed it.
func EndsInCheckpoint(record *ledger.Ledger, lane *gitops.Lane, hasTrailer bool) bool {
	// The ledger gate reports a ledger that cannot be read. Here the trailer then decides.
	checkpoint, recorded, _ := ledger.Latest[ledger.Checkpoint](record, lane)
	if !hasTrailer && (!recorded || checkpoint.Body.Commit != lane.Head) {
		return false
	}
	summary, _, _ := ledger.Latest[ledger.Summary](record, lane)
	finish, _, _ := ledger.Latest[ledger.Finish](record, lane)
	return summary.Body.Commit != lane.Head && finish.Body.Commit != lane.Head
}

func checkpointLast(s *gate.Subject) ([]gate.Finding, error) {
	if !s.Policy.Submitted || len(s.Lane.Commits) == 0 {
		return nil, nil
	}
	trailer, err := s.Repo.Trailer(s.Lane.Head, saving.CheckpointTrailer)
	if err != nil || !EndsInCheckpoint(s.Ledger, s.Lane, trailer != "") {
		return nil, err
	}
	return []gate.Finding{{
		Rule: Checkpoint.ID, Message: "the last commit, " + s.Lane.Head.Short() + ", is a checkpoint, and no summary or finish follows it",
		Next: step.Say("finish the work and push it; if it is all there").Run(step.Git("commit", "--allow-empty", "-m", step.Blank).Then(step.Git("push"))),
	}}, nil
}
