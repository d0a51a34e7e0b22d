package statusword

import (
	"slices"
	"strings"
	"sync"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/label"
	"gitgm/prd/internal/wording"
	"gitgm/prd/prose"
)

// afterHoldWords may follow a hold word in a remark or a heading: "deferred until May", "Cancelled tasks".
// With any other, the word describes something else: "Cancelled orders".
var afterHoldWords = []string{
	"by", "to", "until", "till", "on", "for", "in", "as", "at", "because", "since", "due", "per", "from", "pending", "see", "indefinitely", "and", "or",
	"items", "tasks", "work", "ideas", "features", "enhancements", "improvements", "stories", "issues", "list",
}

// behaviours are the hold words that as often say what the software does: "Paused on blur", "(skipped in CI)".
var behaviours = []string{"rejected", "dropped", "skipped", "discarded", "replaced", "paused", "suspended", "halted", "stalled", "stuck"}

// commas makes one sign of all that ends a phrase.
var commas = strings.NewReplacer(";", ",", "/", ",", "&", ",", ". ", ",")

// HoldInTitle finds a hold word that is a part of a title by itself: "Backlog", "Phase 3 (deferred)", "BLOCKED: Add login".
func HoldInTitle(text string, line int) (prd.Hold, bool) {
	if !HasHoldWord(text) {
		return prd.Hold{}, false
	}
	// The end of a stroke sets a remark off too.
	whole := prose.Plain(strings.ReplaceAll(text, "~~ ", "~~ — "))
	parts := prose.Bracketed().FindAllString(whole, -1)
	parts = append(parts, prose.Pause().Split(prose.Bracketed().ReplaceAllString(whole, " "), -1)...)
	for _, part := range parts {
		part = strings.Trim(part, "()[]{} ")
		reason := HoldInPhrase(part)
		if reason == "" {
			reason = HoldInPhrase(label.ParseTitle(part).Words)
		}
		if reason != "" {
			return prd.Hold{Reason: reason, Word: part, Line: line}, true
		}
	}
	return prd.Hold{}, false
}

// HasHoldWord reports whether a text has a hold word anywhere. It is quick, and spares most lines a closer look.
func HasHoldWord(text string) bool {
	words := prose.LowerWords(text)
	for i := range words {
		if !holdStarts()[words[i]] {
			continue
		}
		if m, _ := leadingMeaning(words[i:]); m.anywhere {
			return true
		}
	}
	return false
}

// holdStarts holds every way that one of the holdWords can begin, whether or not its words are run together.
var holdStarts = sync.OnceValue(func() map[string]bool {
	starts := map[string]bool{}
	for word, m := range meanings() {
		for end := range len(word) {
			starts[word[:end+1]] = starts[word[:end+1]] || m.anywhere
		}
	}
	return starts
})

// HoldInPhrase returns the hold that a phrase opens with, as "deferred until May" does, or "".
func HoldInPhrase(text string) prd.HoldReason {
	keyword, opens := wording.OpensWithKeyword(text)
	if opens && keyword.Certainty == wording.Stated {
		return "" // "blocked by 1.1" is a dependency
	}
	head := prose.Pause().Split(text, 2)[0]
	parts := strings.Split(commas.Replace(head), ",")
	m, rest := leadingMeaning(prose.LowerWords(parts[0]))
	if !m.anywhere || isListOfWords(parts) {
		return ""
	}
	if len(rest) == 0 || m.reason == prd.NeedsPerson || label.NumberPrefix(rest[0]) != "" {
		return m.reason
	}
	saysWhere := slices.Contains([]string{"in", "on", "at"}, rest[0])
	if !slices.Contains(afterHoldWords, rest[0]) || saysWhere && MayBeBehaviour(parts[0]) {
		return ""
	}
	return m.reason
}

// isListOfWords picks "cancelled, shipped, pending", which names some values.
func isListOfWords(parts []string) bool {
	return len(parts) > 2 && !slices.ContainsFunc(parts, func(part string) bool { return len(prose.LowerWords(part)) != 1 })
}

// MayBeBehaviour reports whether one of the behaviours opens a phrase that does not go on to speak of the plan.
func MayBeBehaviour(text string) bool {
	words := prose.LowerWords(text)
	isOfPlan := func(word string) bool {
		_, isLabel := label.Parse(word)
		return isLabel && !isHTTPCode(word) || slices.Contains([]string{"now", "favor", "favour"}, word)
	}
	return len(words) > 1 && slices.Contains(behaviours, words[0]) && !slices.ContainsFunc(words, isOfPlan)
}

func isHTTPCode(word string) bool { return len(word) == 3 && strings.Trim(word, "0123456789") == "" }

// HoldInStatusLine reads "Status: on hold".
func HoldInStatusLine(line doc.Line) (prd.Hold, bool) {
	key, value, isField := strings.Cut(line.Text, ":")
	if !isField || prose.Squeeze(key) != "status" {
		return prd.Hold{}, false
	}
	value = prose.Plain(value)
	if code, _, _ := strings.Cut(value, " "); isHTTPCode(code) {
		return prd.Hold{}, false
	}
	_, reason := Parse(value)
	return prd.Hold{Reason: reason, Word: strings.TrimSpace(value), Line: line.Number}, reason != ""
}
