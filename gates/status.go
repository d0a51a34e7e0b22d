package gates

import (
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"gitgm/gitops"
	"gitgm/gitops/remotes"
)

// maxBareSubjects bounds how many bare branches a status judges in their own
// right, since their pairs grow with the square. Lanes at work are compared with all of them.
const maxBareSubjects = 20

// Status is the whole picture of a repository.
type Status struct {
	Base     string       `json:"base"`
	Lanes    []LaneStatus `json:"lanes"`
	Findings []Finding    `json:"findings"`
	Plan     PlanStatus   `json:"plan"`
	// Unsynced counts the ledger's events that the remote lacks, in a clone that syncs.
	Unsynced int `json:"unsynced"`
	// Unjudged counts the older bare branches that were not compared with each other.
	Unjudged int `json:"unjudged"`
}

// LaneStatus is one lane at a glance.
type LaneStatus struct {
	Name     string   `json:"name"`
	Worktree string   `json:"worktree"`
	Item     string   `json:"item"`
	Files    []string `json:"files"`
	// Uncommitted counts files, and Unpushed commits.
	Uncommitted int `json:"uncommitted"`
	Unpushed    int `json:"unpushed"`
	Commits     int `json:"commits"`
	// Pushed is set when a remote has all of the lane's commits.
	Pushed    bool      `json:"pushed"`
	Current   bool      `json:"current"`
	BuildsOn  []string  `json:"builds_on"`
	Operation string    `json:"operation"`
	Updated   time.Time `json:"updated,omitzero"`
}

// Status lists the lanes, and judges each against the others.
func (p *Project) Status() (*Status, error) {
	lanes, err := p.Lanes()
	if err != nil {
		return nil, err
	}
	status := &Status{Base: lanes.Base.Name}
	var work errgroup.Group
	work.SetLimit(runtime.NumCPU() + 1)
	work.Go(func() (err error) { status.Lanes, err = p.describe(lanes); return err })
	work.Go(func() error {
		status.Plan = p.PlanStatus()
		status.Unsynced = p.unsynced()
		return nil
	})

	subjects := p.statusSubjects(lanes.List)
	status.Unjudged = len(lanes.List) - len(subjects)
	found := make([][]Finding, len(subjects))
	for i, lane := range subjects {
		work.Go(func() error {
			found[i] = p.judgeForStatus(lane, lanes.List, subjects)
			return nil
		})
	}
	err = work.Wait()
	status.Findings = NewResult(onceForLedger(slices.Concat(found...))).Findings
	return status, err
}

func (p *Project) statusSubjects(lanes []*gitops.Lane) []*gitops.Lane {
	var atWork, bare []*gitops.Lane
	for _, lane := range lanes {
		if p.inputs.IsBare(lane) {
			bare = append(bare, lane)
		} else {
			atWork = append(atWork, lane)
		}
	}
	slices.SortStableFunc(bare, func(a, b *gitops.Lane) int { return b.Updated.Compare(a.Updated) })
	return append(atWork, bare[:min(len(bare), maxBareSubjects)]...)
}

func (p *Project) judgeForStatus(lane *gitops.Lane, lanes, subjects []*gitops.Lane) []Finding {
	if !p.inputs.IsBare(lane) {
		return p.judge(p.laneSubject(lane, lanes), all)
	}
	findings := p.judge(p.laneSubject(lane, subjects), all)
	for i := range findings {
		findings[i].Level = findings[i].Level.AtMost(Warning)
	}
	return findings
}

func (p *Project) describe(lanes *gitops.Lanes) ([]LaneStatus, error) {
	config, err := p.Repo().Config()
	if err != nil {
		return nil, err
	}
	unpushed, err := remotes.Unpushed(p.Repo(), slices.DeleteFunc(slices.Clone(lanes.List), func(l *gitops.Lane) bool { return l.Problem != nil && l.Worktree.Path == "" })...)
	var described []LaneStatus
	for _, lane := range lanes.List {
		claim, _ := p.claimOf(lane)
		described = append(described, LaneStatus{
			Name: lane.Name, Worktree: lane.Worktree.Path, Item: claim.Item, Files: gitops.Paths(lane.Changes),
			Uncommitted: len(lane.Uncommitted), Unpushed: len(unpushed[lane.Name]), Commits: len(lane.Commits),
			Pushed:  len(config.Remotes()) > 0 && len(lane.Commits) > 0 && len(unpushed[lane.Name]) == 0,
			Current: lane == lanes.Current, BuildsOn: lane.BuildsOn, Operation: string(lane.Worktree.Operation),
			Updated: lane.Updated.UTC(),
		})
	}
	return described, err
}
