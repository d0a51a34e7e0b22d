package land

import (
	"gitgm/cmd/git-gm/internal/drop"
	"gitgm/gates"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// Reason is the one word for why a lane did not land.
type Reason string

// The reasons.
const (
	Unfinished Reason = "unfinished"
	Refused    Reason = "refused"
	Conflict   Reason = "conflict"
	Broken     Reason = "broken"
	Waits      Reason = "waits"
	Rejected   Reason = "rejected"
)

// Left is a lane that did not land, or was not tried.
type Left struct {
	Lane   string `json:"lane"`
	Reason Reason `json:"reason"`
	// With names the lanes that it fails with, conflicts with or waits for. The base is not among them.
	With []string  `json:"with"`
	Why  string    `json:"why"`
	Next step.Step `json:"next"`
	// Findings are the errors that refused it.
	Findings []gates.Finding `json:"findings"`
	// Log has the lines of a failed test that matter, and LogFile is the path of them all.
	Log     string `json:"log"`
	LogFile string `json:"log_file"`
}

// Breakage is a smallest set of lanes on which a command fails. With no lanes, the base fails alone.
type Breakage struct {
	Lanes   []string `json:"lanes"`
	Command string   `json:"command"`
	Why     string   `json:"why"`
	// Log has the lines that matter, and LogFile is the path of them all.
	Log     string    `json:"log"`
	LogFile string    `json:"log_file"`
	Next    step.Step `json:"next"`
}

// Stacked is a lane that builds on one which has just landed.
type Stacked struct {
	Lane string    `json:"lane"`
	On   []string  `json:"on"`
	Next step.Step `json:"next"`
}

// Report is what a landing did.
type Report struct {
	// OK is set unless a lane that was to land is left.
	OK bool `json:"ok"`
	// Base is the branch as a user would type it, and Commit where it stands now.
	Base   string     `json:"base"`
	Commit gitops.OID `json:"commit"`
	Landed []string   `json:"landed"`
	// Already names the lanes that an earlier command had landed.
	Already []string `json:"already"`
	Left    []Left   `json:"left"`
	// Order is that in which lanes would land, after a dry run or a refusal by the remote.
	Order  []string `json:"order"`
	DryRun bool     `json:"dry_run"`
	// Resolved lists the files in which both sides' additions were kept.
	Resolved []string `json:"resolved"`
	// Test is the command, and Tests counts its runs.
	Test  string `json:"test"`
	Tests int    `json:"tests"`
	// BaseBroken is set if the base fails the test alone.
	BaseBroken *Breakage `json:"base_broken,omitempty"`
	Pushed     bool      `json:"pushed"`
	// Refusal is what the remote said, if it refused.
	Refusal string      `json:"refusal"`
	Removed []string    `json:"removed"`
	Kept    []drop.Kept `json:"kept"`
	Stacked []Stacked   `json:"stacked"`
	Notices []string    `json:"notices"`
	// LeftFolder is where the user should go, if the worktree that they stood in is gone.
	LeftFolder string `json:"left_folder"`
}

// Tried is what a try found.
type Tried struct {
	// OK is set if every lane merged, and the result passed.
	OK   bool   `json:"ok"`
	Base string `json:"base"`
	// Passed names the lanes that pass together.
	Passed []string   `json:"passed"`
	Broken []Breakage `json:"broken"`
	// Left are the lanes that could not be tested, as for a conflict.
	Left     []Left   `json:"left"`
	Resolved []string `json:"resolved"`
	// Test is the command, and Tests counts its runs.
	Test    string   `json:"test"`
	Tests   int      `json:"tests"`
	Notices []string `json:"notices"`
}

// Event is a line of progress.
type Event struct {
	// Stage is one word, such as fetch or test.
	Stage, Text string
	// Busy is set for work that goes on until the stage's next event.
	Busy bool
}

// Progress hears of events. It may be nil.
type Progress func(Event)

func (p Progress) begin(stage, text string) { p.send(Event{Stage: stage, Text: text, Busy: true}) }

func (p Progress) tell(stage, text string) { p.send(Event{Stage: stage, Text: text}) }

func (p Progress) send(event Event) {
	if p != nil {
		p(event)
	}
}
