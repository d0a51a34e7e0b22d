package prd

import (
	"slices"
	"strings"

	"gitgm/prd/internal/doc"
)

// afterHoldWords may follow a hold word in a remark or a heading: "deferred until May", "Cancelled tasks".
// With any other, the word describes something else: "Cancelled orders".
var afterHoldWords = []string{
	"by", "to", "until", "till", "on", "for", "in", "as", "at", "because", "since", "due", "per", "from", "pending", "see", "indefinitely", "and", "or",
	"items", "tasks", "work", "ideas", "features", "enhancements", "improvements", "stories", "issues", "list",
}

var struckStart = pattern(`~~|<(?:s|del|strike)>`)

// isStruck reports whether a box's text is struck through from its start, or from its label on.
func isStruck(text string) bool {
	at := struckStart().FindStringIndex(text)
	return at != nil && parseTitle(text[:at[0]]).words == ""
}

// holdInTitle finds a hold word that is a part of a title by itself: "Backlog", "Phase 3 (deferred)", "BLOCKED: Add login".
func holdInTitle(text string, line int) (Hold, bool) {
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

func holdInPhrase(phrase string) HoldReason {
	if cues := cuesIn(phrase); len(cues) > 0 && cues[0].start == 0 && cues[0].force == stated {
		return "" // "blocked by 1.1" is a dependency
	}
	head := pause().Split(phrase, 2)[0]
	head, _, _ = strings.Cut(strings.NewReplacer(";", ",", "/", ",", "&", ",", ". ", ",").Replace(head), ",")
	m, rest := leadingMeaning(lowerWords(head))
	if !m.anywhere {
		return ""
	}
	if len(rest) == 0 || m.reason == NeedsPerson || slices.Contains(afterHoldWords, rest[0]) || numberPrefix(rest[0]) != "" {
		return m.reason
	}
	return ""
}

// holdsInRemarks returns the holds in a box's text, and in the lines under it.
func holdsInRemarks(box doc.Box) []Hold {
	var holds []Hold
	if hold, held := holdInTitle(box.Text, box.Line); held {
		holds = append(holds, hold)
	}
	for _, line := range box.Section.Lines {
		text := plain(line.Text)
		// Under a box, "Later: cache it" is more often a note than a status.
		isVerdict := !pause().MatchString(text) || slices.Contains([]HoldReason{Cancelled, Superseded, Blocked}, holdInPhrase(text))
		isIndented := line.Indent > len(box.Lead)
		if hold, held := holdInStatusLine(line); held {
			holds = append(holds, hold)
		} else if reason := holdInPhrase(text); reason != "" && isVerdict && isIndented && !isNoBlocker(text) {
			holds = append(holds, Hold{Reason: reason, Word: text, Line: line.Number})
		}
	}
	return holds
}

// isNoBlocker reports whether a line is a field that is left empty or denied, as "Blocked: no" is.
func isNoBlocker(text string) bool {
	_, value, isField := strings.Cut(text, ":")
	return isField && (isNothing(value) || slices.Contains(falseWords, doc.Fold(value)))
}

// holdInStatusLine reads "Status: on hold".
func holdInStatusLine(line doc.Line) (Hold, bool) {
	key, value, _ := strings.Cut(plain(line.Text), ":")
	if squeeze(key) != "status" {
		return Hold{}, false
	}
	_, reason := readStatus(value)
	return Hold{Reason: reason, Word: strings.TrimSpace(value), Line: line.Number}, reason != ""
}
