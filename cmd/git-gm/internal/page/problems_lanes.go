package page

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/gates"
	"gitgm/gates/audit"
	"gitgm/gates/landable"
	"gitgm/gates/phrase"
	"gitgm/gates/status"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// laneProblems finds what is against one lane alone. An abandoned one needs nobody now.
func (g gatherer) laneProblems(audited *audit.Report, standings *status.Report) []problem {
	found := map[string][]gates.Finding{}
	for _, finding := range standings.Findings {
		found[finding.Lane] = append(found[finding.Lane], finding)
	}
	left := map[string]leftLane{}
	for _, lane := range g.Landing.Left {
		left[lane.Lane] = lane
	}
	var problems []problem
	for _, branch := range audited.Branches {
		if branch.State == audit.Stale || branch.State == audit.Merged {
			continue
		}
		findings := found[branch.Name]
		// The audit asks what a finish would, which is too much of a lane that is still at work.
		if standing := left[branch.Name].Standing; standing != status.Working && branch.State == audit.Blocked || standing == status.Refused {
			findings = branch.Findings
		}
		problems = slices.Concat(problems, g.gateProblem(branch.Name, findings, left[branch.Name]), stopProblem(branch))
	}
	return problems
}

// gateProblem tells what the gates have against a lane, but for what a pair of lanes has told.
func (g gatherer) gateProblem(name string, findings []gates.Finding, left leftLane) []problem {
	found := problem{Key: "gates " + name, Kind: clashKind, Title: name + " needs a look before it lands", Lanes: []string{name}, View: "branches"}
	isExplained := false
	for _, finding := range findings {
		if !isGrave(finding) {
			continue
		}
		isExplained = true
		if _, hasCell := g.otherLaneOf(finding); hasCell {
			continue
		}
		if finding.Level == gates.Error {
			found.Kind = refusedKind
			found.Title = name + " is refused"
		}
		found.Details = append(found.Details, detail{landable.SummaryOf(finding), advise(g.fromAnywhere(finding))})
	}
	if left.Standing == status.Refused && !isExplained {
		found.Kind = refusedKind
		found.Title = name + " is refused"
		found.Details = []detail{{"It needs " + left.Needs + ".", advise(step.Say("to see why").Run(step.GM("land", "--dry-run", name)))}}
	}
	if len(found.Details) == 0 {
		return nil
	}
	return []problem{found}
}

// isGrave picks the errors that keep a lane from landing, and the warnings of harm to the base or of a check that did not run.
func isGrave(finding gates.Finding) bool {
	switch {
	case finding.Rule == "completion/unpushed", finding.Rule == "completion/uncommitted":
		return false // both are usual while work goes on
	case finding.Level == gates.Warning:
		return gates.IsBreak(finding.Rule) || finding.Rule == "overlap/undone" || strings.HasSuffix(finding.Rule, "/incomplete")
	}
	return landable.Bars(finding)
}

// stopProblem is for an agent that was let go with work unsaved, in a lane that has had no commit since.
func stopProblem(branch audit.Branch) []problem {
	if branch.State != audit.Unfinished || branch.Worktree == "" || len(branch.UnfinishedStops) == 0 {
		return nil
	}
	stop := branch.UnfinishedStops[len(branch.UnfinishedStops)-1]
	if stop.Time.Before(branch.Updated) {
		return nil
	}
	save := step.Say("to save its work").Run(step.GM("checkpoint").In(branch.Worktree))
	return []problem{{
		Key: "stop " + branch.Name, Kind: stuckKind, Title: "An agent stopped in " + branch.Name + " with its work unfinished", Lanes: []string{branch.Name},
		View: "branches", Details: []detail{{"It needs " + branch.Needs + ".", advise(save)}},
	}}
}

// checkoutProblems tells of a checkout of the base that stops every landing.
func (g gatherer) checkoutProblems() []problem {
	var waiting []*gitops.Lane
	for _, left := range g.Landing.Left {
		if left.Standing == status.Waits {
			waiting = append(waiting, g.lane(left.Lane))
		}
	}
	needs := landable.CheckoutNeeds(g.project.Repo(), g.lanes, waiting)
	if needs == "" || len(g.Landing.Order) > 0 {
		return nil
	}
	look := step.Say("to see what is there").Run(step.Git("status").In(g.lane(g.lanes.Base.Branch).Worktree.Path))
	return []problem{{Key: "checkout", Kind: stuckKind, Title: "Nothing can land", View: "landing", Details: []detail{{"A landing needs " + needs + ".", advise(look)}}}}
}

// planProblems tells of a plan that is at fault, and of the items that no agent will take up by itself.
func (g gatherer) planProblems() []problem {
	var details []detail
	check := advise(step.GM("plan", "check"))
	switch {
	case len(g.Plan.Choices) > 0: // to name none is no fault
	case g.Plan.Error != "":
		details = append(details, detail{"It cannot be read: " + g.Plan.Error, check})
	case g.Plan.Faults > 0:
		details = append(details, detail{"It has " + phrase.Count(g.Plan.Faults, "fault") + ".", check})
	}
	for _, id := range g.Plan.Lost {
		details = append(details, detail{fmt.Sprintf("The work on %s is lost, so it is open again.", id), advise(step.GM("start", id, "--worktree"))})
	}
	for _, held := range g.Plan.held {
		if !held.SetAside || len(held.Blocks) > 0 {
			details = append(details, detail{fmt.Sprintf("%s is held: %s.", held.Item, held.Hold), advise(held.Next)})
		}
	}
	if len(details) == 0 {
		return nil
	}
	return []problem{{Key: "plan", Kind: stuckKind, Title: "The plan needs a look", View: "plan", Details: details}}
}
