// Package status gives the whole picture of a repository: its lanes, their findings and the plan.
package status

import (
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"gitgm/gates"
	"gitgm/gates/internal/rules/completion"
	"gitgm/gates/internal/rules/ledgercheck"
	"gitgm/gates/landable"
	"gitgm/gates/ledgersync"
	"gitgm/gates/planning"
	"gitgm/gitops"
)

// maxBareSubjects bounds how many bare branches a status judges in their own
// right, since their pairs grow with the square. Lanes at work are compared with all of them.
const maxBareSubjects = 20

// Report is the whole picture of a repository.
type Report struct {
	Base     string           `json:"base"`
	Lanes    []Lane           `json:"lanes"`
	Findings []gates.Finding  `json:"findings"`
	Plan     planning.Summary `json:"plan"`
	// Unsynced counts the ledger's events that the remote lacks, in a clone that syncs.
	Unsynced int `json:"unsynced"`
	// Unjudged counts the older bare branches that were not compared with each other.
	Unjudged int `json:"unjudged"`
}

// Lane sums one lane up.
type Lane struct {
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
	Position
	// Ready is set when a landing would take the lane, with all others that are ready, if the test passes.
	Ready    bool     `json:"ready"`
	Standing Standing `json:"standing"`
	// Needs says why a lane whose work is done is not ready, in words that follow "needs".
	Needs string `json:"needs"`
}

// Read lists the lanes, and judges each against the others.
func Read(p *gates.Project) (*Report, error) { return gates.Steadily(p, read) }

func read(p *gates.Project) (*Report, error) {
	lanes, err := p.Lanes()
	if err != nil {
		return nil, err
	}
	report := &Report{Base: lanes.Base.Name}
	var work errgroup.Group
	work.SetLimit(runtime.NumCPU() + 1)
	work.Go(func() (err error) {
		report.Lanes, err = describe(p, lanes)
		return err
	})
	work.Go(func() error {
		report.Plan = planning.Summarize(p)
		report.Unsynced = ledgersync.Unsynced(p)
		return nil
	})

	var positions map[*gitops.Lane]Position
	work.Go(func() (err error) {
		positions, err = Positions(p, lanes.List)
		return err
	})

	subjects := lanesToJudge(p, lanes.List)
	report.Unjudged = len(lanes.List) - len(subjects)
	found := make([][]gates.Finding, len(subjects))
	verdicts := make([]*verdict, len(subjects))
	for i, lane := range subjects {
		work.Go(func() error {
			found[i], verdicts[i] = judge(p, lane, lanes.List, subjects)
			return nil
		})
	}
	if err := work.Wait(); err != nil {
		return report, err
	}
	report.Findings = gates.NewResult(onceForLedger(slices.Concat(found...))).Findings
	if err := holdBack(p, lanes.Base.ID, verdicts); err != nil {
		return report, err
	}
	for i, lane := range lanes.List {
		v := &verdict{standing: Unchecked}
		if at := slices.Index(subjects, lane); at >= 0 {
			v = verdicts[at]
		}
		report.Lanes[i].stand(positions[lane], v)
	}
	return report, nil
}

func (l *Lane) stand(position Position, v *verdict) {
	l.Position = position
	l.ConflictsWithBase = v.conflictsWithBase
	l.Standing = v.standing
	l.Ready = v.standing == Ready
	l.Needs = v.needs
}

func lanesToJudge(p *gates.Project, lanes []*gitops.Lane) []*gitops.Lane {
	var atWork, bare []*gitops.Lane
	for _, lane := range lanes {
		if p.Inputs().IsBare(lane) {
			bare = append(bare, lane)
		} else {
			atWork = append(atWork, lane)
		}
	}
	slices.SortStableFunc(bare, func(a, b *gitops.Lane) int { return b.Updated.Compare(a.Updated) })
	return append(atWork, bare[:min(len(bare), maxBareSubjects)]...)
}

func judge(p *gates.Project, lane *gitops.Lane, lanes, subjects []*gitops.Lane) ([]gates.Finding, *verdict) {
	isBare := p.Inputs().IsBare(lane)
	if isBare {
		lanes = subjects
	}
	subject := p.LaneSubject(lane, lanes)
	findings := gates.Judge(subject, gates.All).Findings
	gates.PointToCheckout(subject, findings)
	v := verdictOn(subject)
	v.isClean = !slices.ContainsFunc(findings, landable.Bars)
	if isBare {
		for i := range findings {
			findings[i].Level = findings[i].Level.AtMost(gates.Warning)
		}
	}
	return findings, v
}

func describe(p *gates.Project, lanes *gitops.Lanes) ([]Lane, error) {
	config := p.Repo().Config()
	unpushed, err := completion.UnpushedByLane(p.Inputs())
	var described []Lane
	for _, lane := range lanes.List {
		claim, _ := p.Claims().Current(lane)
		described = append(described, Lane{
			Name: lane.Name, Worktree: lane.Worktree.Path, Item: claim.Item, Files: gitops.Paths(lane.Changes),
			Uncommitted: len(lane.Uncommitted), Unpushed: len(unpushed[lane.Name]), Commits: len(lane.Commits),
			Pushed:  len(config.Remotes()) > 0 && len(lane.Commits) > 0 && len(unpushed[lane.Name]) == 0,
			Current: lane == lanes.Current, BuildsOn: lane.BuildsOn, Operation: string(lane.Worktree.Operation),
			Updated: lane.Updated.UTC(),
		})
	}
	return described, err
}

// onceForLedger keeps one lane's word that the ledger cannot be read.
func onceForLedger(findings []gates.Finding) []gates.Finding {
	rule := ledgercheck.Gate.Incomplete().ID
	told := false
	return slices.DeleteFunc(findings, func(finding gates.Finding) bool {
		repeated := told && finding.Rule == rule
		told = told || finding.Rule == rule
		return repeated
	})
}
