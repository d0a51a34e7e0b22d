package audit

import (
	"time"

	"gitgm/gates"
	"gitgm/gates/status"
	"gitgm/gates/step"
	"gitgm/gitops"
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

// Report is the state of the branches that agents left.
type Report struct {
	// OK is set when no finding is an error.
	OK       bool     `json:"ok"`
	Base     string   `json:"base"`
	Branches []Branch `json:"branches"`
	// Skipped counts the branches that show no sign of an agent.
	Skipped int `json:"skipped"`
	// Fetch is set in a clone that does not fetch every branch, to the command that gets the rest.
	Fetch      string   `json:"fetch"`
	MergeOrder []string `json:"merge_order"`
	// Tested is set when the test has passed on just the merge order's branches and this base.
	Tested bool `json:"merge_order_tested"`
	// Land is the command that takes the merge order. A bare clone has none.
	Land     step.Step  `json:"land"`
	SameWork []SameWork `json:"same_work"`
	Stranded []Stranded `json:"stranded"`
	// Recorded is false when this clone has no ledger: waivers and stops are then unknown, not absent.
	Recorded bool `json:"recorded"`
	// CleanUp holds commands that delete what has landed. The audit runs none of them.
	CleanUp []string `json:"clean_up"`
	// Drop is the one command that does so for this clone's own landed branches, if it has any.
	Drop step.Step `json:"drop"`
}

// Branch is one audited lane.
type Branch struct {
	Name     string   `json:"name"`
	Agent    string   `json:"agent"`
	Evidence []string `json:"evidence"`
	State    State    `json:"state"`
	// Needs says what keeps an open branch from being ready, in words that follow "needs".
	Needs    string          `json:"needs"`
	Findings []gates.Finding `json:"findings"`
	Waivers  []Waiver        `json:"waivers"`
	// Waived are the findings that those waivers took out.
	Waived []gates.Waived `json:"-"`
	// UnfinishedStops lists the stops that were allowed with work unfinished.
	UnfinishedStops []UnfinishedStop `json:"let_go"`
	Head            gitops.OID       `json:"head"`
	Worktree        string           `json:"worktree"`
	Commits         int              `json:"commits"`
	Files           []string         `json:"files"`
	Updated         time.Time        `json:"updated,omitzero"`
	status.Position

	lane *gitops.Lane
	// isOnlyUnpushed is set while nothing but its unpushed commits is known against it. They do not stop a landing.
	isOnlyUnpushed bool
	// failsWith names the later branches with which it has failed the test.
	failsWith []string
}

// HasUncommitted reports whether the branch's worktree has changes to a file that no commit holds.
func (b Branch) HasUncommitted(path string) bool { return b.lane.HasUncommitted(path) }

// Findings returns the findings of all branches, the gravest first.
func (r *Report) Findings() []gates.Finding {
	var findings []gates.Finding
	for _, branch := range r.Branches {
		findings = append(findings, branch.Findings...)
	}
	return gates.NewResult(findings).Findings
}

// Waiver is a waiver on record for a branch.
type Waiver struct {
	Rule string `json:"rule"`
	Path string `json:"path"`
	Why  string `json:"why"`
	// Also lists further rules that it waives at the path.
	Also []string `json:"also"`
	// From, when set, narrows it to the duplicates of code there.
	From string `json:"from,omitempty"`
}

// UnfinishedStop is a stop that was allowed with work unfinished.
type UnfinishedStop struct {
	Time     time.Time `json:"time"`
	Rules    []string  `json:"rules"`
	Snapshot string    `json:"snapshot"`
}
