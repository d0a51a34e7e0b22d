// Package gate defines what every gate is made of: rules, a subject and findings.
package gate

import (
	"fmt"

	"gitgm/gates/step"
)

// Level says how much a finding matters. Only an error refuses.
type Level string

// The levels, as .gm.yml and the reports spell them.
const (
	Error   Level = "error"
	Warning Level = "warning"
	Note    Level = "note"
	Off     Level = "off"
)

// Weight orders the levels: Off is 0 and Error is the highest.
func (l Level) Weight() int {
	switch l {
	case Error:
		return 3
	case Warning:
		return 2
	case Note:
		return 1
	}
	return 0
}

// AtMost lowers a level to a limit. The empty level, on either side, is no limit.
func (l Level) AtMost(limit Level) Level {
	if l == "" || limit != "" && limit.Weight() < l.Weight() {
		return limit
	}
	return l
}

// Rule is one thing that a gate looks for, with the doc that explain, SARIF and the manual show.
type Rule struct {
	ID       string // gate/name
	Standard Level
	Strict   Level
	Summary  string      // when it fires, in one sentence
	Why      string      // why it exists
	Example  string      // a short case
	WaysOut  []step.Step // what clears it
	// RefusesResolution keeps its level for the commit that carries a merge or a rebase forward, where other rules only warn.
	RefusesResolution bool
}

// Topic says what a gate is about.
type Topic int

// The topics. A gate that names none is about the code that a lane adds.
const (
	AboutCode Topic = iota
	AboutOverlap
	AboutPlan
	AboutCompletion
)

// Gate judges a subject. It prints nothing and changes nothing.
type Gate struct {
	Name string
	// Topic picks the check on GitHub that shows its findings.
	Topic Topic
	Rules []*Rule
	// Run returns what it found. An error becomes the finding <gate>/incomplete, beside the others.
	Run func(*Subject) ([]Finding, error)
}

// Incomplete is the rule that reports a gate's own failure to judge.
func (g Gate) Incomplete() *Rule {
	return &Rule{
		ID: g.Name + "/incomplete", Standard: Warning, Strict: Error,
		Summary: fmt.Sprintf("The %s gate could not judge.", g.Name),
		Why:     "A check that did not run must not look like one that passed.",
		Example: "A shallow clone lacks the history, a partial clone lacks a file, or an input cannot be read.",
		WaysOut: []step.Step{
			step.Say("Follow the finding's next step, which names what is missing."),
			step.Join(step.Say("Run "), step.GM("doctor"), step.Say(".")),
		},
	}
}

// Finding is one thing that a gate found.
type Finding struct {
	Rule string `json:"rule"`
	// Level is set by package gates, from the settings. A gate sets it only as an upper limit.
	Level   Level     `json:"level"`
	Lane    string    `json:"lane"`
	Path    string    `json:"path"`
	Line    int       `json:"line"`
	Message string    `json:"message"`
	Next    step.Step `json:"next"`
	Related []Related `json:"related"`
	// Resolvable is set for a conflict in which both sides only add, so that update and land keep both.
	Resolvable bool `json:"resolvable"`
	// Log has the lines that matter of a test that failed, and LogFile is the path of them all.
	Log     []string `json:"log,omitempty"`
	LogFile string   `json:"log_file,omitempty"`
	// About tells findings of one rule in one file apart while their lines and counts change: a function's name, a wave.
	About string `json:"-"`
	// Pairs is set when the finding stands for several, each about one other lane.
	Pairs []Finding `json:"-"`
	// Duplicate is set by the duplicate gate.
	Duplicate Duplicate `json:"-"`
}

// Related is another place that a finding is about.
type Related struct {
	Lane   string `json:"lane"`
	Item   string `json:"item"`
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Symbol string `json:"symbol"`
	// Likeness is set for a function that a new one repeats, and RepeatedBy when the finding is about several new ones.
	Likeness   Likeness `json:"likeness,omitempty"`
	RepeatedBy Symbol   `json:"repeated_by,omitzero"`
}

// Obstacle is an error that knows how the user can remove it.
type Obstacle struct {
	Cause error
	Path  string
	Line  int
	Next  step.Step
	// Level, when set, is the upper limit of the incomplete finding.
	Level Level
}

func (o *Obstacle) Error() string { return o.Cause.Error() }
func (o *Obstacle) Unwrap() error { return o.Cause }
