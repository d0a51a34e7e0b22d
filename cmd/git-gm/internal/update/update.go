// Package update brings the base into lanes. It merges, and never rewrites a commit.
package update

import (
	"context"
	"fmt"

	"gitgm/cmd/git-gm/internal/sorted"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/lane"
)

// Outcome is what became of one lane.
type Outcome string

// The outcomes.
const (
	Merged   Outcome = "updated"
	Current  Outcome = "current"  // it had all of the base already
	Conflict Outcome = "conflict" // somebody has to resolve it
	Refused  Outcome = "refused"
)

// Lane is the update of one lane.
type Lane struct {
	Lane string `json:"lane"`
	// Base is what was to be merged, as a user would type it.
	Base    string  `json:"base"`
	Outcome Outcome `json:"outcome"`
	// Resolved are the files in which both sides' additions were kept, and Conflicts those that are left.
	Resolved  []string `json:"resolved"`
	Conflicts []string `json:"conflicts"`
	// Message says why the lane is not updated.
	Message string    `json:"message"`
	Next    step.Step `json:"next"`
	// Abort backs out of a half-done merge.
	Abort step.Step `json:"abort"`
}

// Result is the update of all the lanes. Resolved and Conflicts join the paths of each.
type Result struct {
	OK        bool     `json:"ok"`
	Updated   []string `json:"updated"`
	Resolved  []string `json:"resolved"`
	Conflicts []string `json:"conflicts"`
	Lanes     []Lane   `json:"lanes"`
	Notices   []string `json:"notices"`
}

// Run updates the named lanes, or with none the current one. A lane that is refused does not stop the others.
func Run(ctx context.Context, p *gates.Project, names []string) (*Result, error) {
	lanes, err := choose(p, names)
	if err != nil {
		return nil, err
	}
	result := &Result{OK: true, Notices: workflow.FetchBases(p.Repo(), lanes)}
	occupants := workflow.FindOccupants(p.Repo())
	for _, chosen := range lanes {
		// The fetch has moved the base, and so may the update of an earlier lane.
		p.Repo().Refresh()
		fresh, err := choose(p, []string{chosen.Name})
		if err != nil {
			return nil, err
		}
		u := &updater{project: p, repo: p.Repo(), lane: fresh[0], isNamed: len(names) > 0, occupants: occupants}
		u.report.Lane = chosen.Name
		if err := u.run(ctx); err != nil {
			u.refuse(err.Error(), step.Say("mend that, then").Run(u.again()))
		}
		result.add(u.report)
		result.Notices = sorted.Union(result.Notices, u.notices)
	}
	return result, nil
}

func choose(p *gates.Project, names []string) ([]*gitops.Lane, error) {
	lanes, err := lane.List(p.Repo(), p.Config().Base)
	switch {
	case err != nil:
		return nil, err
	case len(names) > 0:
		return workflow.NamedLanes(lanes, names)
	case lanes.Current == nil:
		return nil, fmt.Errorf("the repository is bare, so name a lane: %s lists them", step.GM("status"))
	}
	return []*gitops.Lane{lanes.Current}, nil
}

func (r *Result) add(l Lane) {
	r.Lanes = append(r.Lanes, l)
	r.Resolved = sorted.Union(r.Resolved, l.Resolved)
	r.Conflicts = sorted.Union(r.Conflicts, l.Conflicts)
	switch l.Outcome {
	case Merged:
		r.Updated = append(r.Updated, l.Lane)
	case Conflict, Refused:
		r.OK = false
	case Current:
	}
}
