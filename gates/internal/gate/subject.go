package gate

import (
	"errors"
	"sync"

	"gitgm/gates/internal/config"
	"gitgm/gates/ledger"
	"gitgm/gates/plansource"
	"gitgm/gitops"
	"gitgm/prd"
)

// View says which content of a lane is judged.
type View int

// The views.
const (
	Worktree View = iota // everything since the base, committed or not
	Index                // what is about to be committed
	Commits              // a range, a branch or a pull request, whatever is checked out
	Edit                 // what an agent is about to write
)

// Stage says how much the lane claims to have done. Each stage includes those before it.
type Stage int

// The stages.
const (
	Working   Stage = iota // a dirty tree is normal
	Stopping               // the work must be saved
	Finishing              // the item must be done
)

// Finish says what is being finished, at the stage Finishing.
type Finish struct {
	// Item is the item's id. When empty it is the lane's earliest claim, if any.
	Item string
	// NoChange says why the item needed no commit.
	NoChange string
	// BeforeCommand leaves the item's verify command out, for a caller that is about to run it.
	BeforeCommand bool
	// Without names the uncommitted and ignored files that the command has just run without.
	Without []string
	// Earlier, when not nil, is the item's finish in this lane. What the lane has done since is judged.
	Earlier *ledger.ItemEvent
	// ReadOnly is set by a caller that only reads the record, to whom a missing run or reason is no failure.
	ReadOnly bool
}

// Inputs is what all the subjects of one look at a repository share.
type Inputs struct {
	Repo   *gitops.Repo
	Config *config.Config
	// Ledger is for reading. A gate need not report its failures: the ledger gate does.
	Ledger *ledger.Ledger
	// ClaimOf returns the lane's earliest claim that still holds.
	ClaimOf func(*gitops.Lane) (Claim, bool)
	// RivalClaims returns the claims, neither gone nor stale, of lanes other than the subject's.
	RivalClaims func(*Subject) []RivalClaim
	// Plans says where an edit of the plan takes effect. A gate reads the plan with Subject.Plan.
	Plans *plansource.Source
	// HasLanded reports whether the base holds a finish's work.
	HasLanded func(ledger.ItemEvent) bool
	// PlanOf backs Subject.Plan.
	PlanOf func(*Subject) (*prd.Plan, error)
	// Equals ranks bare branches like any other lane, as an audit and the App do.
	Equals bool
	// Progress, when not nil, hears of work that takes long enough to notice.
	Progress func(task string, done, total int)

	shared sync.Map
}

// Subject is what a gate judges.
type Subject struct {
	*Inputs
	View   View
	Stage  Stage
	Finish Finish
	// Lane has the content that is judged: under Index, the index.
	Lane *gitops.Lane
	// Before is the lane without Changes. It is nil when they are all of the lane's.
	Before *gitops.Lane
	// Changes are what is judged, less the paths that the settings ignore.
	Changes []gitops.Change
	// Others are the lanes to compare with.
	Others []*gitops.Lane
	// Owns, when not nil, picks one agent's paths in a worktree that several share.
	Owns  func(path string) bool
	Agent Agent
	// Hurried is set when an agent waits for advice. A gate may then leave part of a large lane out, and says so.
	Hurried bool

	shared sync.Map
}

// Shared computes a value once for all gates and subjects of a scene. As with
// a context, the key should be of a type that is private to the caller.
func Shared[T any](s *Inputs, key any, compute func() (T, error)) (T, error) {
	return once(&s.shared, key, compute)
}

func once[T any](values *sync.Map, key any, compute func() (T, error)) (T, error) {
	get, made := values.Load(key)
	if !made {
		get, _ = values.LoadOrStore(key, sync.OnceValues(compute))
	}
	return get.(func() (T, error))()
}

// Level returns a rule's level under the settings.
func (s *Inputs) Level(rule *Rule) Level {
	if level, ok := s.Config.Rules[rule.ID]; ok {
		return Level(level)
	}
	if s.Config.Strict() {
		return rule.Strict
	}
	return rule.Standard
}

// On reports whether any of the rules is worth running.
func (s *Inputs) On(rules ...*Rule) bool {
	for _, rule := range rules {
		if s.Level(rule) != Off {
			return true
		}
	}
	return false
}

// Resolving reports whether the subject is the commit or edit that carries a merge, a rebase or the like forward.
func (s *Subject) Resolving() bool {
	return (s.View == Index || s.View == Edit) && (s.Lane.Worktree.Operation != "" || s.Lane.Worktree.Squashing)
}

// IsOwn reports whether a path is among those that the subject answers for.
func (s *Subject) IsOwn(path string) bool { return s.Owns == nil || s.Owns(path) }

// Check is one part of a gate.
type Check func(*Subject) ([]Finding, error)

// RunAll gathers the findings of checks. One that fails does not stop the others.
func (s *Subject) RunAll(checks ...Check) ([]Finding, error) {
	var findings []Finding
	var failures []error
	for _, check := range checks {
		found, err := check(s)
		findings = append(findings, found...)
		failures = append(failures, err)
	}
	return findings, errors.Join(failures...)
}
