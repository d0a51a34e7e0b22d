// Package gates is the front door to git gm's checks. It loads the settings,
// builds a subject, runs the gates on it, and applies levels and waivers. The
// terminal, the hooks, MCP and GitHub all come through here.
package gates

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/gates/internal/config"
	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/rules/budget"
	"gitgm/gates/internal/rules/completion"
	"gitgm/gates/internal/rules/duplicate"
	"gitgm/gates/internal/rules/minimal"
	"gitgm/gates/internal/rules/observability"
	"gitgm/gates/internal/rules/overlap"
	"gitgm/gates/internal/rules/plan"
	"gitgm/gates/internal/rules/scan"
	"gitgm/gates/internal/rules/scope"
	"gitgm/gates/internal/rules/verify"
)

// All is the list of gates, in the order of the manual.
var All = []gate.Gate{
	overlap.Gate,
	scope.Gate,
	plan.Gate,
	verify.Gate,
	completion.Gate,
	LedgerGate,
	duplicate.Gate,
	scan.Gate,
	minimal.Gate,
	observability.Gate,
	budget.Gate,
}

type (
	// Finding is one thing that a gate found.
	Finding = gate.Finding
	// Related is another place that a finding is about.
	Related = gate.Related
	// Rule is one thing that a gate looks for, with its doc.
	Rule = gate.Rule
	// Level says how much a finding matters.
	Level = gate.Level
	// Stage says how much a lane claims to have done.
	Stage = gate.Stage
	// Finish says what is being finished.
	Finish = gate.Finish
	// Subject is what a gate judges.
	Subject = gate.Subject
	// Inputs are what every gate reads besides its subject.
	Inputs = gate.Inputs
	// Config is the settings of .gm.yml.
	Config = config.Config
)

// The levels. Only an error refuses.
const (
	Error   = gate.Error
	Warning = gate.Warning
	Note    = gate.Note
	Off     = gate.Off
)

// The stages. Each includes those before it.
const (
	Working   = gate.Working   // a dirty tree is normal
	Stopping  = gate.Stopping  // the work must be saved
	Finishing = gate.Finishing // the item must be done
)

// Rules lists every rule, gate by gate.
func Rules() []Rule {
	var rules []Rule
	for _, g := range All {
		for _, rule := range g.Rules {
			rules = append(rules, *rule)
		}
		rules = append(rules, *g.Incomplete())
	}
	return rules
}

func ruleIDs() []string {
	var ids []string
	for _, rule := range Rules() {
		ids = append(ids, rule.ID)
	}
	return ids
}

// FindRule returns the rule with this id, or an error that suggests the nearest.
func FindRule(id string) (Rule, error) {
	if i := slices.Index(ruleIDs(), id); i >= 0 {
		return Rules()[i], nil
	}
	return Rule{}, fmt.Errorf("unknown rule %q: did you mean %q?", id, config.Nearest(id, ruleIDs()))
}

// selected returns the named gates, or all of them for no name.
func selected(names []string) ([]gate.Gate, error) {
	var known []string
	var chosen []gate.Gate
	for _, g := range All {
		known = append(known, g.Name)
		if len(names) == 0 || slices.Contains(names, g.Name) {
			chosen = append(chosen, g)
		}
	}
	for _, name := range names {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("unknown gate %q: the gates are %s", name, strings.Join(known, ", "))
		}
	}
	return chosen, nil
}
