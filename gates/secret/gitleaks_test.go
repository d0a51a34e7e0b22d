package secret

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// An upgrade of gitleaks must not bring a rule that is applied only in part.
func TestGitleaksRulesAreUnderstood(t *testing.T) {
	var ids []string
	widened := 0
	for _, rule := range gitleaksConfig().Rules {
		ids = append(ids, rule.ID)
		if !isUsedRule(rule.ID, rule.Path) {
			continue
		}
		if strings.Contains(rule.Regex, narrowTokenEnd) {
			widened++
		}
		isSimple := len(rule.Keywords) > 0 && len(rule.Required) == 0 && !rule.SkipReport && rule.AllowList == nil
		for _, allowlist := range rule.Allowlists {
			isSimple = isSimple && allowlist.RegexTarget == "" && allowlist.Condition == "" && len(allowlist.StopWords) == 0
			regexp.MustCompile(strings.Join(allowlist.Regexes, "|"))
		}
		for _, keyword := range rule.Keywords {
			isSimple = isSimple && keyword == strings.ToLower(keyword)
		}
		if !isSimple {
			t.Errorf("%s uses a feature that gitleaksRules leaves out", rule.ID)
		}
	}
	for _, id := range replacedRules {
		if !slices.Contains(ids, id) {
			t.Errorf("gitleaks no longer has %s", id)
		}
	}
	rules := gitleaksRules()
	for _, rule := range rules {
		rule.pattern()
	}
	t.Logf("%d of %d rules are used", len(rules), len(ids))
	if widened < len(rules)/2 {
		t.Errorf("only %d rules end with narrowTokenEnd", widened)
	}
}

func BenchmarkLoadRules(b *testing.B) {
	for b.Loop() {
		gitleaksRules()
	}
}
