package gate

import (
	"gitgm/gates/claims"
	"gitgm/gates/internal/config"
	"gitgm/gates/internal/once"
	"gitgm/gates/internal/policy"
	"gitgm/gates/ledger"
	"gitgm/gates/plansource"
	"gitgm/gitops"
	"gitgm/gitops/remotes"
)

// Inputs are what every gate reads besides its subject. All the subjects of one opened project share them.
type Inputs struct {
	Repo   *gitops.Repo
	Config *config.Config
	Policy policy.Policy
	// Ledger is for reading. A gate need not report its failures: the ledger gate does.
	Ledger *ledger.Ledger
	// Plans decides which plan counts. A gate reads the plan with Subject.Plan.
	Plans *plansource.Plans
	// Claims tells which lane works on which item.
	Claims *claims.Reader
	// Progress, when not nil, hears of work that takes long enough to notice.
	Progress func(task string, done, total int)

	shared once.Values
}

// NewInputs stacks the ledger, the plan's source and the claims, each on those before it. It reads nothing yet.
func NewInputs(repo *gitops.Repo, settings *config.Config, terms policy.Policy, lanes func() (*gitops.Lanes, error)) *Inputs {
	stored := ledger.Open(repo)
	plans := plansource.Open(repo, stored, terms, settings.Plan)
	events := stored.ForPlan(plans.Name)
	return &Inputs{
		Repo: repo, Config: settings, Policy: terms, Ledger: events, Plans: plans,
		Claims: &claims.Reader{Repo: repo, Config: settings, Policy: terms, Ledger: events, Plans: plans, Lanes: lanes},
	}
}

// Shared computes a value once for all gates and subjects. As with a context,
// the key should be of a type that is private to the caller.
func Shared[T any](s *Inputs, key any, compute func() (T, error)) (T, error) {
	return once.Get(&s.shared, key, compute)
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

type baseKey struct{}

// IsLongLived reports whether a branch outlives any one task. Such a branch is pushed
// only when the user asks for that, and is never offered for deletion.
func (s *Inputs) IsLongLived(branch string) bool {
	if branch == "" {
		return false
	}
	// The search for lanes reports a base that cannot be found.
	base, _ := Shared(s, baseKey{}, func() (gitops.Base, error) { return s.Repo.FindBase(s.Config.Base) })
	return branch == base.Branch || s.Config.Protected.Match(branch) || remotes.IsLongLived(s.Repo, branch)
}
