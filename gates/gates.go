// Package gates opens a project, checks a subject in it, and applies levels and waivers to the findings.
// The terminal, the hooks, MCP and GitHub all check through here.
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
	"gitgm/gates/internal/rules/ledgercheck"
	"gitgm/gates/internal/rules/minimal"
	"gitgm/gates/internal/rules/observability"
	"gitgm/gates/internal/rules/overlap"
	"gitgm/gates/internal/rules/plan"
	"gitgm/gates/internal/rules/scan"
	"gitgm/gates/internal/rules/scope"
	"gitgm/gates/internal/rules/verify"
)

// All is the one list of gates, in the order of the manual. The settings, explain,
// the completions, SARIF and the checks on GitHub all learn of a gate from here.
var All = []gate.Gate{
	overlap.Gate,
	scope.Gate,
	plan.Gate,
	verify.Gate,
	completion.Gate,
	ledgercheck.Gate,
	duplicate.Gate,
	scan.Gate,
	minimal.Gate,
	observability.Gate,
	budget.Gate,
}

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

// TopicOf returns the topic of a rule's gate.
func TopicOf(ruleID string) Topic {
	name, _, _ := strings.Cut(ruleID, "/")
	for _, g := range All {
		if g.Name == name {
			return g.Topic
		}
	}
	return AboutCode
}
