// Package audit reports on the branches that agents left: which can merge and in what order, which are
// unfinished, and which can be deleted. It changes nothing.
package audit

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"gitgm/gates"
	"gitgm/gitops"
	"gitgm/gitops/remotes"
	"gitgm/gitops/shellword"
)

// Options say what to audit.
type Options struct {
	// All takes every branch, and not only those of agents.
	All bool
	// Revive treats none of the branches that it takes as stale, however old.
	Revive bool
}

func (o Options) lists(branch Branch) bool {
	return o.All || branch.Agent != "" || branch.lane.Problem != nil
}

// auditor holds what is known of all branches at once.
type auditor struct {
	project     *gates.Project
	repo        *gitops.Repo
	settings    *gates.Config
	lanes       *gitops.Lanes
	authorships map[gitops.OID]gitops.Authorship
	mainline    map[gitops.OID]bool
	unpushed    map[string][]gitops.Commit
	// recorded is set when the clone has a ledger.
	recorded bool
}

// Run judges every agent branch, and changes nothing. The project is one that Open gave for the same options.
func Run(p *gates.Project, opts Options) (*Report, error) {
	a, err := newAuditor(p)
	if err != nil {
		return nil, err
	}
	report := &Report{Base: a.lanes.Base.Name, Recorded: a.recorded, Fetch: a.fetchRest()}
	for _, lane := range a.branches() {
		branch := a.describe(lane)
		if !opts.lists(branch) {
			report.Skipped++
			continue
		}
		report.Branches = append(report.Branches, branch)
	}
	if err := a.position(report.Branches); err != nil {
		return nil, err
	}
	a.judgeAll(report.Branches)
	if err := a.order(report); err != nil {
		return nil, err
	}
	report.SameWork = a.sameWork(report.Branches)
	damaged, err := a.damagedBranches()
	if err != nil {
		return nil, err
	}
	report.Branches = append(report.Branches, damaged...)
	slices.SortStableFunc(report.Branches, func(x, y Branch) int {
		if x.State != y.State {
			return slices.Index(States(), x.State) - slices.Index(States(), y.State)
		}
		return strings.Compare(x.Name, y.Name)
	})
	report.OK = gates.NewResult(report.Findings()).OK
	var kept []Stranded
	report.CleanUp, kept = a.cleanUp(report.Branches)
	report.Drop = a.dropStep(report.Branches)
	report.Stranded, err = a.stranded()
	report.Stranded = append(report.Stranded, kept...)
	return report, err
}

func newAuditor(p *gates.Project) (*auditor, error) {
	lanes, err := p.Lanes()
	if err != nil {
		return nil, err
	}
	events, _ := p.Ledger().Lines() // the ledger gate reports a failure
	a := &auditor{project: p, repo: p.Repo(), settings: p.Config(), lanes: lanes, recorded: len(events) > 0}
	var commits []gitops.OID
	var readable []*gitops.Lane
	oldest := time.Now()
	for _, lane := range a.branches() {
		if lane.Head == "" || lane.Problem != nil && lane.Updated.IsZero() {
			continue
		}
		commits = append(commits, lane.Head)
		readable = append(readable, lane)
		for _, commit := range lane.Commits {
			commits = append(commits, commit.ID)
		}
		if lane.InBase() && lane.Updated.Before(oldest) {
			oldest = lane.Updated
		}
	}
	var reads errgroup.Group
	reads.Go(func() (err error) {
		a.authorships, err = a.repo.Authorships(commits)
		return err
	})
	reads.Go(func() (err error) {
		a.unpushed, err = remotes.Unpushed(a.repo, readable...)
		return err
	})
	if lanes.Base.ID != "" {
		// A day's margin allows for clocks that disagree.
		reads.Go(func() (err error) {
			a.mainline, err = p.Repo().Mainline(lanes.Base.ID, oldest.AddDate(0, 0, -1))
			return err
		})
	}
	return a, reads.Wait()
}

// branches are all lanes but the base itself, and orphans that have not begun.
func (a *auditor) branches() []*gitops.Lane {
	return slices.DeleteFunc(slices.Concat(a.lanes.List, a.lanes.Aside), func(lane *gitops.Lane) bool {
		return lane.OnBase() || lane.Unrelated && lane.Head == ""
	})
}

// fetchRest keeps a single-branch clone from passing for a repository with nothing to audit.
func (a *auditor) fetchRest() string {
	remote := remotes.SingleBranchRemote(a.repo)
	if remote == "" {
		return ""
	}
	fetch := "git fetch "
	if a.repo.Shallow {
		fetch += "--unshallow "
	}
	return fmt.Sprintf("git remote set-branches -- %s '*' && %s-- %[1]s", shellword.Quote(remote), fetch)
}
