package secret

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gitgm/prd/lazy"
)

const (
	shortestToken = 14
	longestToken  = 8 << 10
	// tokenReach is how far a rule sees on each side of a token: to the name of a setting, or the rest of a URL.
	tokenReach = 100
)

// tokenRule knows a token by the form that its issuer gives it.
type tokenRule struct {
	kind     string
	keywords []string
	pattern  func() *regexp.Regexp
	// group is the part of the pattern that is secret. 0 stands for its first group, or else all of it.
	group   int
	accepts func(value string) bool
}

// moreTokens are forms that gitleaks lacks, or knows at one length only.
var moreTokens = []struct{ kind, keywords, pattern string }{
	{"an AWS access key", "akia asia", `\b(?:AKIA|ASIA)[A-Z0-9]{16}\b`},
	{"a GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", `gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}`},
	{"a GitLab token", "glpat-", `glpat-[\w-]{20,}`},
	{"a Slack token", "xox", `\bxox[abeprs]-[A-Za-z0-9-]{20,}`},
	{"a Stripe key", "k_live_ k_test_ whsec_", `\b(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{16,}`},
	{"a Google credential", "gocspx- ya29. 1//0", `\b(?:GOCSPX-[\w-]{24,}|ya29\.[\w.-]{30,}|1//0[\w-]{40,})`},
	{"a registry token", "npm_ hf_ pypi-age dckr_pat_", `\b(?:(?:npm|hf)_[A-Za-z0-9]{30,}|pypi-AgE[\w-]{30,}|dckr_pat_[\w-]{24,})`},
	{"an API key", "sk-", `\bsk-(?:(?:ant|proj|svcacct|admin|or|lf)-[\w-]{20,}|[A-Za-z0-9]{20,})`},
	{"an API key", "gsk_ xai- r8_ sbp_ sgp_ pcsk_ lsv2_ tvly- nvapi- sb_secret_ tskey-",
		`\b(?:(?:gsk_|xai-|r8_|sbp_|sgp_)[A-Za-z0-9]{32,}|(?:pcsk_|lsv2_|tvly-|nvapi-|sb_secret_|tskey-)[\w-]{28,})`},
	{"a SendGrid key", "sg.", `\bSG\.[\w-]{20,}\.[\w-]{20,}`},
	{"a Telegram token", ":aa", `(?:\b|bot)(\d{8,10}:AA[\w-]{32,})`},
	{"a webhook's address", "hooks.slack.com /api/webhooks/", `hooks\.slack\.com/services/([A-Za-z0-9/]{20,})|discord(?:app)?\.com/api/webhooks/\d+/([\w-]{30,})`},
	{"a signed address", "sig= signature=", `[?&;](?:sig|X-Amz-Signature|X-Goog-Signature)=([\w%+/=]{40,})`},
	{"a key in a URL", "key= appid=", `[?&](?:key|appid)=([A-Za-z0-9]{28,})`},
	{"a key in a URL", "infura.io/ alchemy.com/ alchemyapi.io/ quiknode.pro/", `(?:(?:infura\.io|alchemy\.com|alchemyapi\.io)/(?:ws/)?v\d|quiknode\.pro)/([\w-]{20,})`},
	{"a webhook's address", "/incomingwebhook/", `/IncomingWebhook/([[:xdigit:]]{32})`},
	{"a Resend key", "re_", `\bre_[A-Za-z0-9]{8}_[A-Za-z0-9]{24}\b`},
	{"a Discord token", ".g", `\b[MNO][\w-]{23,27}\.G[\w-]{5}\.[\w-]{38}`},
	{"a Twilio token", `"ac 'ac`, `["']AC[[:xdigit:]]{32}["'], *["']([[:xdigit:]]{32})["']`},
	{"a private key", `"d":`, `"d": ?"([\w-]{43}|[\w-]{64}|[\w-]{88}|[\w-]{340,})"`},
	{"a private key", "accounts wallet( keytoaccount(", `(?:accounts["']?: *\[|Wallet\(|KeyToAccount\()["'](?:0x)?([[:xdigit:]]{64})["']`},
	{"a session cookie", "true false", `\t(?:TRUE|FALSE)\t\d+\t\S+\t(\S{20,})`},
	{"a JSON web token", "eyj", `\beyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{16,}`},
}

// publicClaims are in the web tokens of manuals, and in those that are made for browsers.
var publicClaims = []string{`"1234567890"`, "supabase-demo", `"role":"anon"`}

var tokenRules = sync.OnceValue(func() *keywordIndex[*tokenRule] {
	index := newKeywordIndex[*tokenRule]()
	for _, more := range moreTokens {
		rule := &tokenRule{kind: more.kind, pattern: lazy.Pattern(more.pattern), accepts: isGenerated}
		index.add(rule, strings.Fields(more.keywords)...)
	}
	for _, rule := range gitleaksRules() {
		index.add(rule, rule.keywords...)
	}
	return index
})

func isGenerated(value string) bool {
	return isRandom(value) || count(value, isDigit) >= 4
}

// issuedTokens runs the rules only near what could be a token, so most text never loads them.
func (p passage) issuedTokens() []span {
	var spans []span
	eachRun(p.text, tokenChars, shortestToken, func(start, end int) {
		if !mayHoldToken(p.text[start:end]) {
			return
		}
		from, to := p.around(start, end, tokenReach)
		var rules []*tokenRule
		tokenRules().each(p.lower[from:end], func(_ int, rule *tokenRule) {
			if !slices.Contains(rules, rule) {
				rules = append(rules, rule)
			}
		})
		for _, rule := range rules {
			for _, s := range rule.find(p.text, from, to) {
				if s.start < end && s.end > start && p.isRealToken(s) {
					spans = append(spans, s)
				}
			}
		}
	})
	return spans
}

// mayHoldToken tells most names, paths and numbers from a token.
func mayHoldToken(run string) bool {
	found := false
	eachRun(run, alphanumeric, 8, func(start, end int) {
		part := run[start:end]
		isMixed := count(part, isDigit) > 0 && count(part, isLetter) > 0
		hasManyCapitals := len(part) >= 16 && count(part, isUpper) >= 5
		found = found || isMixed || hasManyCapitals
	})
	return found && len(run) <= longestToken
}

func (r *tokenRule) find(text string, from, to int) []span {
	var spans []span
	for _, match := range r.pattern().FindAllStringSubmatchIndex(text[from:to], -1) {
		start, end := firstGroup(match)
		if r.group > 0 {
			start = match[2*r.group]
			end = match[2*r.group+1]
		}
		if start >= 0 && r.accepts(text[from+start:from+end]) {
			spans = append(spans, span{from + start, from + end, r.kind})
		}
	}
	return spans
}

func (p passage) isRealToken(s span) bool {
	value := p.text[s.start:s.end]
	lead := p.text[max(0, s.start-shortestEncoded):s.start]
	isInsideBase64 := base64Chars.holdsAll(lead+strings.TrimRight(value, "=")) && isRandom(lead)
	switch {
	case isInsideBase64, isPublicWebToken(value):
		return false
	case p.place.showsSamples():
		return isRandom(value) && !isMarkedAsSample(value) && !isPatterned(value)
	}
	return !isMarkedAsSample(value)
}

// isPublicWebToken knows a JSON web token that is not signed, or is there for all to see.
func isPublicWebToken(value string) bool {
	parts := strings.Split(value, ".")
	if !strings.HasPrefix(value, "eyJ") || len(parts) < 2 || len(parts) > 3 {
		return false
	}
	if len(parts) == 2 || !isRandom(parts[2]) {
		return true
	}
	claims, err := base64.RawURLEncoding.DecodeString(parts[1])
	return err == nil && containsAny(string(claims), publicClaims)
}
