package prd

import (
	"slices"
	"strings"
	"sync"

	"gitgm/prd/internal/doc"
	"gitgm/prd/lazy"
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

var struckStart = lazy.Pattern(`~~|<(?:s|del|strike)>`)

// isStruck reports whether a box's text is struck through from its start, or from its label on.
func isStruck(text string) bool {
	if !strings.ContainsAny(text, "~<") {
		return false
	}
	at := struckStart().FindStringIndex(text)
	return at != nil && parseTitle(text[:at[0]]).words == ""
}

// holdInTitle finds a hold word that is a part of a title by itself: "Backlog", "Phase 3 (deferred)", "BLOCKED: Add login".
func holdInTitle(text string, line int) (Hold, bool) {
	if !hasHoldWord(text) {
		return Hold{}, false
	}
	// The end of a stroke sets a remark off too.
	whole := plain(strings.ReplaceAll(text, "~~ ", "~~ — "))
	parts := bracketed().FindAllString(whole, -1)
	parts = append(parts, pause().Split(bracketed().ReplaceAllString(whole, " "), -1)...)
	for _, part := range parts {
		part = strings.Trim(part, "()[]{} ")
		reason := holdInPhrase(part)
		if reason == "" {
			reason = holdInPhrase(parseTitle(part).words)
		}
		if reason != "" {
			return Hold{Reason: reason, Word: part, Line: line}, true
		}
	}
	return Hold{}, false
}

// hasHoldWord spares most lines a closer look.
func hasHoldWord(text string) bool {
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

func holdInPhrase(phrase string) HoldReason {
	if cues := cuesIn(phrase); len(cues) > 0 && cues[0].start == 0 && cues[0].force == stated {
		return "" // "blocked by 1.1" is a dependency
	}
	head := pause().Split(phrase, 2)[0]
	parts := strings.Split(commas.Replace(head), ",")
	m, rest := leadingMeaning(prose.LowerWords(parts[0]))
	if !m.anywhere || isListOfWords(parts) {
		return ""
	}
	if len(rest) == 0 || m.reason == NeedsPerson || numberPrefix(rest[0]) != "" {
		return m.reason
	}
	saysWhere := slices.Contains([]string{"in", "on", "at"}, rest[0])
	if !slices.Contains(afterHoldWords, rest[0]) || saysWhere && mayBeBehaviour(parts[0]) {
		return ""
	}
	return m.reason
}

// isListOfWords picks "cancelled, shipped, pending", which names some values.
func isListOfWords(parts []string) bool {
	return len(parts) > 2 && !slices.ContainsFunc(parts, func(part string) bool { return len(prose.LowerWords(part)) != 1 })
}

// mayBeBehaviour reports whether one of the behaviours opens a phrase that does not go on to speak of the plan.
func mayBeBehaviour(phrase string) bool {
	words := prose.LowerWords(phrase)
	isOfPlan := func(word string) bool {
		_, isLabel := parseLabel(word)
		return isLabel && !isHTTPCode(word) || slices.Contains([]string{"now", "favor", "favour"}, word)
	}
	return len(words) > 1 && slices.Contains(behaviours, words[0]) && !slices.ContainsFunc(words, isOfPlan)
}

func isHTTPCode(word string) bool { return len(word) == 3 && strings.Trim(word, "0123456789") == "" }

// holdsInRemarks returns the holds in a box's text, and in the lines under it.
func holdsInRemarks(box doc.Box) []Hold {
	var holds []Hold
	if hold, held := holdInTitle(box.Text, box.Line); held && !describesWhatGoes(box.Text, hold) {
		holds = append(holds, hold)
	}
	for _, line := range box.Section.Lines {
		if hold, held := holdInStatusLine(line); held {
			holds = append(holds, hold)
			continue
		}
		if !hasHoldWord(line.Text) {
			continue
		}
		text := plain(line.Text)
		// Under a box, "Later: cache it" is more often a note than a status.
		isVerdict := !pause().MatchString(text) || slices.Contains([]HoldReason{Cancelled, Superseded, Blocked}, holdInPhrase(text))
		isIndented := line.Indent > len(box.Lead)
		if reason := holdInPhrase(text); reason != "" && isVerdict && isIndented && !isNoBlocker(text) && !mayBeBehaviour(text) {
			holds = append(holds, Hold{Reason: reason, Word: text, Line: line.Number})
		}
	}
	return holds
}

// In "Remove the old API (no longer needed)" the remark is about the API, and not about the task.
var (
	removalVerbs = []string{"remove", "delete", "drop", "retire", "deprecate", "clean", "cleanup", "uninstall", "archive", "purge"}
	verdictWords = []string{"cancelled", "canceled", "won", "wont", "wontfix", "will", "skipped", "descoped", "out"}
)

func describesWhatGoes(text string, hold Hold) bool {
	words := prose.LowerWords(parseTitle(text).words)
	removes := len(words) > 0 && slices.Contains(removalVerbs, words[0]) && !isStruck(text)
	isVerdict := slices.ContainsFunc(prose.LowerWords(hold.Word), func(word string) bool { return slices.Contains(verdictWords, word) })
	return removes && !isVerdict && (hold.Reason == Cancelled || hold.Reason == Superseded && !strings.HasPrefix(strings.ToLower(hold.Word), "super"))
}

// isNoBlocker reports whether a line is a field that is left empty or denied, as "Blocked: no" is.
func isNoBlocker(text string) bool {
	_, value, isField := strings.Cut(text, ":")
	return isField && (isNothing(value) || slices.Contains(falseWords, doc.Fold(value)))
}

// holdInStatusLine reads "Status: on hold".
func holdInStatusLine(line doc.Line) (Hold, bool) {
	key, value, isField := strings.Cut(line.Text, ":")
	if !isField || squeeze(key) != "status" {
		return Hold{}, false
	}
	value = plain(value)
	if code, _, _ := strings.Cut(value, " "); isHTTPCode(code) {
		return Hold{}, false
	}
	_, reason := readStatus(value)
	return Hold{Reason: reason, Word: strings.TrimSpace(value), Line: line.Number}, reason != ""
}
