package secret

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	gitleaks "github.com/zricethezav/gitleaks/v8/config"

	"gitgm/prd/lazy"
)

// replacedRules are done here with an eye to the kind of file and to placeholders. So are all rules for certain paths.
var replacedRules = []string{"generic-api-key", "private-key", "jwt", "curl-auth-header", "curl-auth-user", "sourcegraph-access-token"}

// publicRules end the ids of rules for values that are meant to be published.
var publicRules = []string{"-id", "-pub-key", "-pub-api-key", "-public-key", "-browser-api-token", "mapbox-api-token"}

// gitleaks ends a token only at a quote, a space or a semicolon, which misses one in XML or in a URL.
const (
	narrowTokenEnd = `(?:[\x60'"\s;]|\\[nr]|$)`
	wideTokenEnd   = `(?:[\x60'"\s;,&<>)\]}\\@#\x00]|\.(?:\s|$)|$)`
)

// gitleaksConfig reads the rules that are built into gitleaks, and never a repository's own.
func gitleaksConfig() gitleaks.ViperConfig {
	var config gitleaks.ViperConfig
	err := toml.Unmarshal([]byte(gitleaks.DefaultConfig), &config)
	if err != nil {
		panic(fmt.Sprintf("the rules built into gitleaks cannot be read: %v", err))
	}
	return config
}

func isUsedRule(id, path string) bool {
	return path == "" && !slices.Contains(replacedRules, id) && !hasAnySuffix(id, publicRules)
}

// gitleaksRules compiles nothing: a rule's pattern waits until one of its keywords occurs.
func gitleaksRules() []*tokenRule {
	var rules []*tokenRule
	for _, rule := range gitleaksConfig().Rules {
		if !isUsedRule(rule.ID, rule.Path) {
			continue
		}
		var exceptions []string
		for _, allowlist := range rule.Allowlists {
			exceptions = append(exceptions, allowlist.Regexes...)
		}
		exception := lazy.Pattern(strings.Join(exceptions, "|"))
		rules = append(rules, &tokenRule{
			kind:     withArticle(strings.ReplaceAll(rule.ID, "-", " ")),
			keywords: rule.Keywords,
			pattern:  lazy.Pattern(strings.ReplaceAll(rule.Regex, narrowTokenEnd, wideTokenEnd)),
			group:    rule.SecretGroup,
			accepts: func(value string) bool {
				isException := len(exceptions) > 0 && exception().MatchString(value)
				return !isException && entropy(value) > rule.Entropy && isRandom(value)
			},
		})
	}
	return rules
}

func withArticle(noun string) string {
	if strings.ContainsAny(noun[:1], "aeio") {
		return "an " + noun
	}
	return "a " + noun
}

// entropy is Shannon's, in bits a character.
func entropy(text string) float64 {
	var counts [256]float64
	for i := range len(text) {
		counts[text[i]]++
	}
	bits := 0.0
	for _, n := range counts {
		if n > 0 {
			share := n / float64(len(text))
			bits -= share * math.Log2(share)
		}
	}
	return bits
}
