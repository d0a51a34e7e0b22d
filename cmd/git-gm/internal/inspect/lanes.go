package inspect

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gates/report"
	"gitgm/gitops"
)

// Lanes is how git gm sees the lines of work.
type Lanes struct {
	Base       string     `json:"base"`
	BaseCommit gitops.OID `json:"base_commit"`
	Lanes      []Lane     `json:"lanes"`
}

// Lane is one line of work, or a branch that is none, as State says.
type Lane struct {
	Name        string           `json:"name"`
	ID          string           `json:"id"`
	State       gitops.LaneState `json:"state"`
	Current     bool             `json:"current"`
	Ref         string           `json:"ref"`
	Worktree    string           `json:"worktree"`
	Operation   string           `json:"operation"`
	Head        gitops.OID       `json:"head"`
	Base        string           `json:"base"`
	Fork        gitops.OID       `json:"fork"`
	Commits     int              `json:"commits"`
	BuildsOn    []string         `json:"builds_on"`
	Files       []string         `json:"files"`
	Uncommitted []string         `json:"uncommitted"`
	Updated     time.Time        `json:"updated,omitzero"`
	// Problem says why Files may be incomplete.
	Problem string `json:"problem"`
}

// withCurrent is the lanes at work, and the current one even if it has no work yet.
func withCurrent(lanes *gitops.Lanes, more ...*gitops.Lane) []*gitops.Lane {
	all := slices.Concat(lanes.List, more)
	if lanes.Current != nil && !slices.Contains(all, lanes.Current) {
		return slices.Insert(all, 0, lanes.Current)
	}
	return all
}

func readLanes(project *gates.Project) (State, error) {
	lanes, err := project.Lanes()
	if err != nil {
		return nil, err
	}
	state := Lanes{Base: lanes.Base.Name, BaseCommit: lanes.Base.ID}
	for _, lane := range withCurrent(lanes, lanes.Aside...) {
		state.Lanes = append(state.Lanes, Lane{
			Name: lane.Name, ID: lane.ID, State: lane.State, Current: lane == lanes.Current, Ref: lane.Ref,
			Worktree: lane.Worktree.Path, Operation: string(lane.Worktree.Operation),
			Head: lane.Head, Base: lane.Base.Name, Fork: lane.Fork, Commits: len(lane.Commits), BuildsOn: lane.BuildsOn,
			Files: gitops.Paths(lane.Changes), Uncommitted: gitops.UncommittedPaths(lane.Uncommitted),
			Updated: lane.Updated.UTC(), Problem: errorText(lane.Problem),
		})
	}
	return state, nil
}

// Text is a row for each lane.
func (l Lanes) Text(opts report.Options) string {
	rows := [][]string{{"LANE", "STATE", "HEAD", "FORK", "COMMITS", "FILES", "WORKTREE"}}
	var remarks []string
	for _, lane := range l.Lanes {
		rows = append(rows, []string{
			lane.Name, strings.TrimSpace(string(lane.State) + " " + lane.Operation), orDash(lane.Head.Short()), orDash(lane.Fork.Short()),
			fmt.Sprint(lane.Commits), fmt.Sprint(len(lane.Files)), orDash(lane.Worktree),
		})
		if lane.Base != l.Base && lane.Base != "" {
			remarks = append(remarks, lane.Name+" has the base "+lane.Base)
		}
		if len(lane.BuildsOn) > 0 {
			remarks = append(remarks, lane.Name+" builds on "+listed(lane.BuildsOn))
		}
		if lane.Problem != "" {
			remarks = append(remarks, lane.Name+": "+lane.Problem)
		}
	}
	return report.Lines("base  "+l.Base+" at "+orDash(l.BaseCommit.Short()), "") + tableOr(opts, "no lanes", rows) + report.Lines(remarks...)
}

// Phases is where each lane stands in its task.
type Phases struct {
	// Phase is the current lane's. It is empty in a bare repository.
	Phase ledger.Phase `json:"phase"`
	Lanes []LanePhase  `json:"lanes"`
}

// LanePhase is one lane's phase.
type LanePhase struct {
	Lane  string       `json:"lane"`
	Phase ledger.Phase `json:"phase"`
	// Entered is false for a lane that has never used phases.
	Entered bool      `json:"entered"`
	Since   time.Time `json:"since,omitzero"`
	// Why is set when the lane was sent back.
	Why      string              `json:"why"`
	Unknowns []ledger.Assumption `json:"unknowns"`
}

func readPhases(project *gates.Project) (State, error) {
	lanes, err := project.Lanes()
	if err != nil {
		return nil, err
	}
	var state Phases
	for _, lane := range withCurrent(lanes) {
		now, entered, err := project.Ledger().PhaseOf(lane)
		if err != nil {
			return nil, err
		}
		unknowns, err := project.Ledger().Unknowns(lane)
		if err != nil {
			return nil, err
		}
		if lane == lanes.Current {
			state.Phase = now.Body.Phase
		}
		if entered || len(unknowns) > 0 || lane.Worktree.Path != "" {
			state.Lanes = append(state.Lanes, LanePhase{lane.Name, now.Body.Phase, entered, now.Time, now.Body.Why, unknowns})
		}
	}
	return state, nil
}

// Text is a row for each lane.
func (p Phases) Text(opts report.Options) string {
	rows := [][]string{{"LANE", "PHASE", "SINCE", "UNKNOWNS"}}
	var remarks []string
	for _, lane := range p.Lanes {
		var unknowns []string
		for _, unknown := range lane.Unknowns {
			unknowns = append(unknowns, unknown.Name+" ("+unknown.State+")")
		}
		rows = append(rows, []string{lane.Lane, string(lane.Phase), when(lane.Since), listed(unknowns)})
		if lane.Why != "" {
			remarks = append(remarks, lane.Lane+" was sent back because "+lane.Why)
		}
	}
	return tableOr(opts, "no lane has a worktree or a phase", rows) + report.Lines(remarks...)
}
