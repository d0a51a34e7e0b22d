// Package landable tells whether a lane may land, by all that can be known without merging it or running anything.
// Both land and status ask it, so that "ready" has one meaning.
package landable

import (
	"slices"
	"strings"

	"gitgm/gates"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// Kind is a sort of obstacle.
type Kind int

// The kinds of obstacle.
const (
	Unreadable Kind = iota + 1
	ForOtherBase
	Unfinished
	Refused
)

// Obstacle is what keeps a lane from landing. The zero value is none.
type Obstacle struct {
	Kind Kind
	// Why is a clause about the lane. Needs says the same in words that follow "needs".
	Why, Needs string
	// Next is to be run in the lane's worktree, but for a landing, which works anywhere.
	Next step.Step
	// Findings are those of the gates that refuse the lane.
	Findings []gates.Finding
	// Warnings are set where nothing is in the way: the harm to the base that the settings let through.
	Warnings []gates.Finding
}

// IsZero reports whether nothing is in the way.
func (o Obstacle) IsZero() bool { return o.Kind == 0 }

// Request names the lane to check.
type Request struct {
	Lane  *gitops.Lane
	Lanes *gitops.Lanes
	// IsClean is set by a caller that has run every gate on the lane, and found nothing that Bars it.
	// Only the gates that ask more of work that is done are then run.
	IsClean bool
}

// Check returns the first thing that keeps a lane from landing, even if it is named.
func Check(p *gates.Project, req Request) Obstacle {
	lane := req.Lane
	if obstacle := WhyUnreadable(lane); !obstacle.IsZero() {
		return obstacle
	}
	if base := OtherBase(p, lane, req.Lanes.Base); base != "" {
		return Obstacle{Kind: ForOtherBase, Why: "its base is " + base, Needs: "--base " + base, Next: step.GM("land", "--base", base, lane.Name)}
	}
	if obstacle := WhyUnfinished(p, lane); !obstacle.IsZero() {
		return obstacle
	}
	judged := judge(p, req)
	findings := slices.DeleteFunc(slices.Clone(judged), func(f gates.Finding) bool { return !Bars(f) })
	if at := slices.IndexFunc(findings, isUnsaved); at >= 0 {
		return obstacleOf(Unfinished, findings[at])
	}
	if len(findings) > 0 {
		obstacle := obstacleOf(Refused, findings[0])
		obstacle.Findings = findings
		return obstacle
	}
	if len(lane.History.Commits) == 0 {
		next := step.Say("commit its work, or give it up").Run(step.GM("drop", lane.Name))
		return Obstacle{Kind: Unfinished, Why: "it has no commit that " + req.Lanes.Base.Name + " lacks", Needs: "a commit", Next: next}
	}
	return Obstacle{Warnings: slices.DeleteFunc(judged, func(f gates.Finding) bool { return !harmsBase(f, lane) })}
}

func obstacleOf(kind Kind, finding gates.Finding) Obstacle {
	next := finding.Next.Else(step.GM("explain", finding.Rule))
	return Obstacle{Kind: kind, Why: SummaryOf(finding), Needs: "to clear " + nameOf(finding), Next: next}
}

// SummaryOf is a finding on one line.
func SummaryOf(finding gates.Finding) string { return nameOf(finding) + ": " + finding.Message }

func nameOf(finding gates.Finding) string {
	return strings.TrimSpace(finding.Rule + " " + finding.Path)
}

// WhyUnreadable gives the obstacle of a lane that cannot even be tried.
func WhyUnreadable(lane *gitops.Lane) Obstacle {
	switch {
	case lane.Problem != nil:
		return Obstacle{Kind: Unreadable, Why: "it cannot be read: " + lane.Problem.Error(), Needs: "to be readable", Next: step.GM("doctor")}
	case lane.Unrelated:
		history := "history in common with " + lane.Base.Name
		next := step.Say("copy its work to a branch that starts from %s", lane.Base.Name)
		return Obstacle{Kind: Unreadable, Why: "it has no " + history, Needs: "a " + history, Next: next}
	}
	return Obstacle{}
}

// OtherBase names the long-lived branch that a lane is meant for, if that is not this base.
func OtherBase(p *gates.Project, lane *gitops.Lane, base gitops.Base) string {
	if own := lane.Base.Branch; own != base.Branch && p.Inputs().IsLongLived(own) {
		return own
	}
	return ""
}
