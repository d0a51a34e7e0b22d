package overlap

import (
	"fmt"
	"slices"

	"gitgm/gates/claims"
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/prd"
	"gitgm/prd/formats"
)

// Claimed is the rule for a change to a file that another lane has claimed.
var Claimed = &gate.Rule{
	ID: "overlap/claimed", Standard: gate.Error, Strict: gate.Error,
	Summary: "A lane changes a file that another lane's started item declares.",
	Why: "The other lane was told that these files are its own, and may not have reached them yet. " +
		"The lane with the earlier claim gets a warning, and the other is refused.",
	Example: "agent/login has started login, which declares web/login/**, and agent/cart edits web/login/form.tsx.",
	WaysOut: []step.Step{
		step.Say("Undo the change, and leave the file to the other item."),
		step.Say("Wait until that item is finished or released."),
		step.Join(step.Say("Waive it with "), step.GM("allow"), step.Say(".")),
	},
}

// claimedFiles finds changes to the files that other lanes' started items will change or read.
func claimedFiles(s *gate.Subject) ([]gate.Finding, error) {
	if len(s.Changes) == 0 || !s.On(Claimed, Assumption) {
		return nil, nil
	}
	rivals := s.Claims.Rivals(s.Lane, s.Others)
	if len(rivals) == 0 {
		return nil, nil
	}
	plan, err := s.Plan()
	if err != nil {
		return nil, &gate.Obstacle{Cause: fmt.Errorf("cannot tell which files are claimed: %w", err), Next: step.GM("plan", "check")}
	}
	var findings []gate.Finding
	for _, rival := range rivals {
		item, _ := plan.Item(rival.Item)
		if item.Done() {
			continue
		}
		for _, change := range s.Changes {
			path := change.Path
			isEveryones := s.Config.IsShared(path) || formats.IsPlanFile(path)
			if item.Claims(path) && !isEveryones && !s.Claims.FinishedBefore(s.Lane, rival.Time, change) {
				findings = append(findings, claimFinding(s, rival, item, path))
			}
		}
	}
	return findings, nil
}

func claimFinding(s *gate.Subject, rival claims.Claim, item prd.Item, path string) gate.Finding {
	finding := gate.Finding{Path: path, Level: s.AgainstClaim(rival, path).Limit(), Related: []gate.Related{{Lane: rival.LaneName(), Item: item.ID, Path: path}}}
	rule := Claimed
	finding.Message = fmt.Sprintf("%s has started %s, which declares this file", rival.LaneName(), item.ID)
	finding.Next = step.Say("leave this file to it")
	if item.Names(path) {
		finding.Message = fmt.Sprintf("%s has started %s, whose text names this file", rival.LaneName(), item.ID)
		finding.Level = gate.Warning
	} else if !item.Declares(path) {
		rule = Assumption
		finding.Message = fmt.Sprintf("%s has started %s, which reads this file", rival.LaneName(), item.ID)
		finding.Next = step.Say("keep it as it is until %s is finished", item.ID)
	}
	finding.Rule = rule.ID
	finding.Next = finding.Next.Or(gate.Allow(rule, path))
	// A commit that takes the change back is the way out.
	if _, stillChanged := s.Lane.Change(path); !stillChanged {
		finding.Level = gate.Off
	} else if slices.Contains(s.Lane.BuildsOn, rival.LaneName()) || s.Claims.IsForcedBeside(s.Lane, item.ID, path) {
		finding.Level = gate.Warning
	}
	return finding
}
