package audit

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"gitgm/gates"
	"gitgm/gates/internal/authors"
	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/rules/overlap"
	"gitgm/gates/internal/rules/verify"
	"gitgm/gates/mergeorder"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/reflog"
	"gitgm/gitops/remotes"
	"gitgm/gitops/shellword"
)

// State is an audit's one word for a branch.
type State string

// The states of a branch. It gets the first that fits, from the bottom up.
const (
	Ready      State = "ready"
	Blocked    State = "blocked"
	Stale      State = "stale"
	Unfinished State = "unfinished"
	Merged     State = "merged"
	Empty      State = "empty"
)

// States lists the states in the order of a report.
func States() []State {
	return []State{Ready, Blocked, Unfinished, Stale, Merged, Empty}
}

// Options say what to audit.
type Options struct {
	// All takes every branch, and not only those of agents.
	All bool
}

// Report is the state of the branches that agents left.
type Report struct {
	// OK is set when no finding is an error.
	OK       bool     `json:"ok"`
	Base     string   `json:"base"`
	Branches []Branch `json:"branches"`
	// Skipped counts the branches that show no sign of an agent.
	Skipped int `json:"skipped"`
	// Fetch is set in a clone that does not fetch every branch, to the command that gets the rest.
	Fetch      string     `json:"fetch"`
	MergeOrder []string   `json:"merge_order"`
	SameWork   []SameWork `json:"same_work"`
	Stranded   []Stranded `json:"stranded"`
	// Recorded is false when this clone has no ledger: waivers and stops are then unknown, not absent.
	Recorded bool `json:"recorded"`
	// CleanUp holds commands that delete what has landed. The audit runs none of them.
	CleanUp []string `json:"clean_up"`
}

// Branch is one audited lane.
type Branch struct {
	Name     string   `json:"name"`
	Agent    string   `json:"agent"`
	Evidence []string `json:"evidence"`
	State    State    `json:"state"`
	// Needs says what stands between the branch and the merge order, in words that follow "needs".
	Needs    string          `json:"needs"`
	Findings []gates.Finding `json:"findings"`
	Waivers  []Waiver        `json:"waivers"`
	// UnfinishedStops lists the stops that were allowed with work unfinished.
	UnfinishedStops []UnfinishedStop `json:"let_go"`
	Head            gitops.OID       `json:"head"`
	Worktree        string           `json:"worktree"`
	Commits         int              `json:"commits"`
	Files           []string         `json:"files"`
	Updated         time.Time        `json:"updated,omitzero"`

	lane *gitops.Lane
}

// Findings returns the findings of all branches, the gravest first.
func (a *Report) Findings() []gates.Finding {
	var findings []gates.Finding
	for _, branch := range a.Branches {
		findings = append(findings, branch.Findings...)
	}
	return gates.NewResult(findings).Findings
}

// auditor holds what is known of all branches at once.
type auditor struct {
	*gates.Project
	lanes       *gitops.Lanes
	authorships map[gitops.OID]gitops.Authorship
	mainline    map[gitops.OID]bool
	unpushed    map[string][]gitops.Commit
	// recorded is set when the clone has a ledger.
	recorded bool
}

// Run judges every agent branch, and changes nothing. Open the project with AllLanes and Equals.
func Run(p *gates.Project, opts Options) (*Report, error) {
	a, err := newAuditor(p)
	if err != nil {
		return nil, err
	}
	audit := &Report{Base: a.lanes.Base.Name, Recorded: a.recorded, Fetch: a.fetchRest()}
	for _, lane := range a.branches() {
		branch := a.describe(lane)
		if branch.Agent == "" && !opts.All && lane.Problem == nil {
			audit.Skipped++
			continue
		}
		audit.Branches = append(audit.Branches, branch)
	}
	a.judgeAll(audit.Branches)
	if err := a.order(audit); err != nil {
		return nil, err
	}
	audit.SameWork = a.sameWork(audit.Branches)
	damaged, err := a.damagedBranches()
	if err != nil {
		return nil, err
	}
	audit.Branches = append(audit.Branches, damaged...)
	slices.SortStableFunc(audit.Branches, func(x, y Branch) int {
		if x.State != y.State {
			return slices.Index(States(), x.State) - slices.Index(States(), y.State)
		}
		return strings.Compare(x.Name, y.Name)
	})
	audit.OK = gates.NewResult(audit.Findings()).OK
	var kept []Stranded
	audit.CleanUp, kept = a.cleanUp(audit.Branches)
	audit.Stranded, err = a.stranded()
	audit.Stranded = append(audit.Stranded, kept...)
	return audit, err
}

func newAuditor(p *gates.Project) (*auditor, error) {
	lanes, err := p.Lanes()
	if err != nil {
		return nil, err
	}
	events, _ := p.Ledger().Lines() // the ledger gate reports a failure
	a := &auditor{Project: p, lanes: lanes, recorded: len(events) > 0}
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
	reads.Go(func() (err error) { a.authorships, err = p.Repo().Authorships(commits); return err })
	reads.Go(func() (err error) { a.unpushed, err = remotes.Unpushed(p.Repo(), readable...); return err })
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
	remote := remotes.SingleBranchRemote(a.Repo())
	if remote == "" {
		return ""
	}
	fetch := "git fetch "
	if a.Repo().Shallow {
		fetch += "--unshallow "
	}
	return fmt.Sprintf("git remote set-branches -- %s '*' && %s-- %[1]s", shellword.Quote(remote), fetch)
}

// damagedBranches gives one finding to each ref that git itself passes over.
func (a *auditor) damagedBranches() ([]Branch, error) {
	names, err := a.Repo().DamagedBranches()
	rule := overlap.Gate.Incomplete()
	var branches []Branch
	for _, name := range names {
		branch := Branch{Name: name, State: Blocked, Needs: "to be readable: its ref is damaged", lane: &gitops.Lane{Name: name}}
		branch.Agent, branch.Evidence = authors.Recognise(a.Config().Agents, name, nil)
		if level := a.Inputs().Level(rule); level != gates.Off {
			branch.Findings = []gates.Finding{{Rule: rule.ID, Level: level, Lane: name, Message: "its ref names no commit", Next: step.Git("fsck")}}
		}
		branches = append(branches, branch)
	}
	return branches, err
}

func (a *auditor) describe(lane *gitops.Lane) Branch {
	branch := Branch{
		Name: lane.Name, Head: lane.Head, Worktree: lane.Worktree.Path, Commits: len(lane.Commits),
		Files: gitops.Paths(lane.Changes), Updated: lane.Updated.UTC(), lane: lane,
	}
	// A detached HEAD has no ref to give its date.
	if lane.Updated.IsZero() && len(lane.Commits) > 0 {
		branch.Updated = lane.Commits[0].Authored.UTC()
	}
	branch.State, branch.Needs = a.stateBeforeGates(lane)
	var own []authors.Commit
	for _, commit := range lane.Commits {
		own = append(own, authors.Commit{ID: commit.ID, Authorship: a.authorships[commit.ID]})
	}
	if lane.InBase() && branch.State == Merged {
		own = append(own, authors.Commit{ID: lane.Head, Authorship: a.authorships[lane.Head]})
	}
	branch.Agent, branch.Evidence = authors.Recognise(a.Config().Agents, lane.Branch, own)
	if a.recorded {
		a.addRecords(&branch)
	}
	return branch
}

func (a *auditor) stateBeforeGates(lane *gitops.Lane) (state State, needs string) {
	unsaved := a.unsavedFiles(lane)
	switch {
	case lane.Worktree.Operation != "":
		return Unfinished, "its " + string(lane.Worktree.Operation) + " finished"
	case unsaved > 0:
		return Unfinished, phrase.Count(unsaved, "file") + " committed"
	case lane.Problem != nil:
		return Blocked, "to be readable: " + lane.Problem.Error()
	case lane.Unrelated:
		return Blocked, "a history in common with " + lane.Base.Name
	case lane.State == gitops.Merged, lane.InBase() && a.madeItsLastCommit(lane):
		return Merged, ""
	case len(lane.With(nil).Changes) == 0:
		return Empty, ""
	case a.Config().Push && len(a.unpushed[lane.Name]) > 0:
		return Unfinished, phrase.Count(len(a.unpushed[lane.Name]), "commit") + " pushed"
	case a.endsInCheckpoint(lane):
		return Unfinished, "finishing: its last commit is a checkpoint"
	case lane.State == gitops.Stale:
		return Stale, "an owner"
	}
	return Ready, ""
}

// madeItsLastCommit tells a branch that was merged from one that never began: the base holds the last commit of both.
func (a *auditor) madeItsLastCommit(lane *gitops.Lane) bool {
	if !a.mainline[lane.Head] || reflog.WasMadeOn(a.Repo(), lane) {
		return true
	}
	if !lane.IsRemote() && a.Repo().Root != "" {
		return false
	}
	// After a fast-forward, and with no reflog to ask, it is the branch's if the branch's own agent wrote it.
	byName, _ := authors.Recognise(a.Config().Agents, lane.Branch, nil)
	byCommit, _ := authors.Recognise(a.Config().Agents, "", []authors.Commit{{ID: lane.Head, Authorship: a.authorships[lane.Head]}})
	return byName != "" && byName == byCommit
}

// judgeAll runs the gates on each open branch. An abandoned branch is no rival of a live one.
func (a *auditor) judgeAll(branches []Branch) {
	withStale := slices.Clone(a.lanes.List)
	// Only those in the report: old branches lie far apart, so their trial merges are the slowest of all.
	for _, branch := range branches {
		if branch.lane.State == gitops.Stale {
			withStale = append(withStale, branch.lane)
		}
	}
	var work errgroup.Group
	work.SetLimit(2 * runtime.NumCPU())
	var done atomic.Int64
	for i := range branches {
		work.Go(func() error {
			if branch := &branches[i]; branch.lane.State == gitops.Stale {
				a.judgeBranch(branch, withStale)
			} else if branch.State != Merged && branch.State != Empty && !branch.lane.Unrelated {
				a.judgeBranch(branch, a.lanes.List)
			}
			if a.Inputs().Progress != nil {
				a.Inputs().Progress("auditing branches", int(done.Add(1)), len(branches))
			}
			return nil
		})
	}
	_ = work.Wait()
}

func (a *auditor) judgeBranch(branch *Branch, rivals []*gitops.Lane) {
	// Another branch that cannot be read has a finding of its own.
	rivals = slices.DeleteFunc(slices.Clone(rivals), func(lane *gitops.Lane) bool { return lane.Problem != nil })
	branch.Findings = a.findingsOf(branch, a.LaneSubject(branch.lane, rivals))
	if branch.State != Ready {
		return
	}
	for _, finding := range branch.Findings {
		if finding.Level == gates.Error || finding.Rule == overlap.Base.ID {
			branch.State = Blocked
		}
		// A merge order may yet settle a collision in this branch's favour.
		if finding.Level == gates.Error && finding.Rule != overlap.Conflict.ID && finding.Rule != overlap.File.ID && branch.Needs == "" {
			branch.Needs = "to clear " + strings.TrimSpace(finding.Rule+" "+finding.Path)
		}
	}
}

// findingsOf holds a branch to what a finish would ask, since that is what a merge takes it for.
func (a *auditor) findingsOf(branch *Branch, subject *gate.Subject) []gates.Finding {
	if branch.lane.Problem != nil {
		return a.Judge(subject, []gate.Gate{overlap.Gate})
	}
	// For any other branch, its state has shown that the work is saved.
	if branch.State == Unfinished || branch.Worktree != "" {
		subject.Stage = gate.Stopping
	}
	findings := a.Judge(subject, slices.DeleteFunc(slices.Clone(gates.All), func(g gate.Gate) bool { return g.Name == verify.Gate.Name }))
	subject.Stage = gate.Finishing
	subject.Finish = gate.Finish{ReadOnly: true}
	return gates.NewResult(append(findings, a.Judge(subject, []gate.Gate{verify.Gate})...)).Findings
}

// order finds the merge order of the branches that need nothing else.
func (a *auditor) order(audit *Report) error {
	var candidates []*gitops.Lane
	for _, branch := range audit.Branches {
		if (branch.State == Ready || branch.State == Blocked) && branch.Needs == "" {
			candidates = append(candidates, branch.lane)
		}
	}
	request, err := a.OrderRequest(candidates)
	if err != nil {
		return err
	}
	order, err := mergeorder.Most(request)
	if err != nil {
		return err
	}
	audit.MergeOrder = order.Lanes
	for i := range audit.Branches {
		branch := &audit.Branches[i]
		if reason, isLeft := order.Left[branch.Name]; isLeft {
			branch.Needs = reason.Needs()
			if reason.Alone {
				branch.State = Blocked
			}
		}
	}
	return nil
}
