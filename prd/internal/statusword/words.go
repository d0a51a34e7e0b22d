// Package statusword knows the words by which plans say that an item is to do, done or held.
package statusword

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/prose"
)

// The words for each status. Case, spacing and punctuation do not count.
var statusWords = map[prd.Status][]string{
	prd.Pending: {
		"pending", "todo", "to be done", "open", "opened", "reopened", "new", "ready", "ready to start", "ready to execute", "ready for dev",
		"ready for development", "ready for execution", "planned", "queued", "scheduled", "next", "up next", "not started", "not yet started",
		"unstarted", "not done", "undone", "incomplete", "unfinished", "not completed", "not complete", "remaining", "outstanding", "available",
		"unassigned", "approved", "false", "no", "none", "null", "ready for work", "ready to work", "ready to go", "ready for agent", "ready to implement",
		"ready for implementation", "actionable", "unblocked", "unclaimed", "not implemented", "not yet implemented", "unimplemented", "to implement",
		"not yet done", "not begun", "to start", "created", "upcoming", "triaged", "selected for development",
	},
	prd.InProgress: {
		"in progress", "doing", "started", "active", "wip", "work in progress", "working", "ongoing", "underway", "running", "executing", "in flight",
		"in development", "in dev", "implementing",
	},
	prd.Completed: {"completed", "complete", "done", "finished", "closed", "resolved", "fixed", "implemented", "merged", "landed", "shipped", "delivered"},
}

// holdWords hold an item as its status, and also in a heading or a remark.
var holdWords = map[prd.HoldReason][]string{
	prd.Cancelled: {
		"cancelled", "canceled", "won't do", "won't fix", "will not do", "will not fix", "not doing", "not planned", "dropped", "abandoned", "rejected",
		"withdrawn", "obsolete", "descoped", "out of scope", "not needed", "no longer needed", "skipped", "discarded", "scrapped", "non-goals",
	},
	prd.Superseded:  {"superseded", "superceded", "replaced"},
	prd.Deferred:    {"deferred", "postponed", "on hold", "paused", "parked", "shelved", "suspended", "later", "not now"},
	prd.Backlog:     {"backlog", "product backlog", "icebox", "someday", "someday maybe", "parking lot", "future", "wishlist"},
	prd.Blocked:     {"blocked", "halted", "stuck", "stalled"},
	prd.External:    {"out of reach", "blocked external", "blocked externally", "externally blocked"},
	prd.NeedsPerson: {"needs human", "needs a person", "needs person", "needs decision", "needs input", "needs approval", "human needed", "awaiting"},
}

// statusHoldWords hold an item only as its status: elsewhere they are ordinary words, as in "Review: the docs".
var statusHoldWords = map[prd.HoldReason][]string{
	prd.Cancelled:  {"cancel", "skip", "removed", "deleted", "declined", "invalid", "archived", "deprecated", "n/a", "not applicable"},
	prd.Superseded: {"duplicate", "moved"},
	prd.Deferred:   {"defer", "hold", "held", "snoozed"},
	prd.Backlog:    {"idea", "maybe"},
	prd.Blocked:    {"waiting", "failed", "stopped", "aborted", "partial", "partially complete", "partially done"},
	prd.External:   {"external"},
	prd.NeedsPerson: {
		"person", "human", "manual", "checkpoint", "review", "in review", "under review", "needs review", "ready for review", "needs info",
		"pending review", "pending approval", "pending human", "pending verification", "waiting for user", "waiting for human", "draft", "proposed", "question",
	},
}

// afterStatusWords open what may follow a status word and leave it as it is: "done by Ann", "not started yet".
var afterStatusWords = []string{"on", "in", "at", "by", "via", "yet"}

// doubts take back a "done" that they follow: "done (mostly)", "complete - tests failing".
var doubts = []string{
	"partial", "partially", "partly", "part", "half", "mostly", "almost", "nearly", "except", "but", "not", "yet", "only", "maybe",
	"fail", "fails", "failed", "failing", "broken", "untested", "unverified", "incomplete", "missing", "reverted", "duplicate", "invalid",
	"pending", "todo", "wip", "needs", "remaining", "progress",
}

// statusSigns are the marks of a box, and the signs that stand for a status word.
var statusSigns = map[string]string{
	"x": "done", "✓": "done", "✔": "done", "✅": "done", "☑": "done",
	"~": "in progress", "/": "in progress", ">": "in progress", "🚧": "in progress", "🔄": "in progress",
	"☐": "todo", "⬜": "todo", "⏳": "todo", "[]": "todo",
	"-": "cancelled", "–": "cancelled", "—": "cancelled", "❌": "cancelled", "✗": "cancelled", "✘": "cancelled",
	"!": "blocked", "⛔": "blocked", "🚫": "blocked", "?": "question", "❓": "question", "⏸": "paused", "<": "deferred",
}

// outsideBlockers are what an item may wait for that is no item. gm writes the first two.
var outsideBlockers = map[string]prd.HoldReason{
	"external": prd.External, "outofreach": prd.External, "upstream": prd.External, "thirdparty": prd.External,
	"user": prd.NeedsPerson, "human": prd.NeedsPerson, "person": prd.NeedsPerson, "operator": prd.NeedsPerson, "userinput": prd.NeedsPerson, "approval": prd.NeedsPerson,
}

var (
	yesWords     = []string{"true", "yes", "y", "1"}
	noWords      = []string{"false", "no", "n", "0", "off"}
	nothingWords = []string{"", "none", "nothing", "n/a", "null"}
)

// IsYes reports whether a value means true.
func IsYes(text string) bool { return slices.Contains(yesWords, doc.Fold(text)) }

// IsNo reports whether a value means false.
func IsNo(text string) bool { return slices.Contains(noWords, doc.Fold(text)) }

// IsNothing reports whether a value is empty, or says that there is none.
func IsNothing(text string) bool { return slices.Contains(nothingWords, doc.Fold(text)) }

// OutsideBlocker returns the hold of an item that waits for this name, if it means something outside the plan.
func OutsideBlocker(name string) prd.HoldReason { return outsideBlockers[prose.Squeeze(name)] }

// meaning is what a status word says.
type meaning struct {
	status prd.Status
	reason prd.HoldReason
	// anywhere is set for the holdWords.
	anywhere bool
}

var meanings = sync.OnceValue(func() map[string]meaning {
	all := map[string]meaning{}
	for status, words := range statusWords {
		for _, word := range words {
			all[prose.Squeeze(word)] = meaning{status: status}
		}
	}
	for reason, words := range holdWords {
		for _, word := range words {
			all[prose.Squeeze(word)] = meaning{status: prd.Pending, reason: reason, anywhere: true}
		}
	}
	for reason, words := range statusHoldWords {
		for _, word := range words {
			all[prose.Squeeze(word)] = meaning{status: prd.Pending, reason: reason}
		}
	}
	return all
})

// leadingMeaning finds the longest known phrase that the words start with, and returns the words after it.
func leadingMeaning(words []string) (m meaning, rest []string) {
	const longest = 4
	for n := min(len(words), longest); n > 0; n-- {
		if m, ok := meanings()[strings.Join(words[:n], "")]; ok {
			return m, words[n:]
		}
	}
	return meaning{}, words
}

// Parse reads a status. A word that it does not know is held, as [prd.UnknownStatus].
func Parse(text string) (prd.Status, prd.HoldReason) {
	sign := strings.Trim(doc.Fold(strings.ReplaceAll(text, "\ufe0f", "")), ".")
	if strings.TrimSpace(text) == "-" {
		sign = "-"
	}
	if inner := strings.Trim(sign, "[]"); inner != "" {
		sign = inner
	}
	if word, ok := statusSigns[sign]; ok {
		text = word
	}
	if strings.TrimSpace(text) == "" {
		return prd.Pending, ""
	}
	main, remark := CutRemark(text)
	m, rest := leadingMeaning(prose.LowerWords(main))
	if m.reason != "" {
		return prd.Pending, m.reason // "blocked on legal", "awaiting-checkpoint-3"
	}
	// "closed (won't fix)" and "complete, pending review" are not what their first word says.
	for _, words := range [][]string{rest, prose.LowerWords(remark)} {
		further, _ := leadingMeaning(words)
		if further.anywhere || further.reason == prd.NeedsPerson && m.status != "" {
			return prd.Pending, further.reason
		}
	}
	isUnderstood := m.status != "" && (isDate(rest) || slices.Contains(afterStatusWords, rest[0]))
	if !isUnderstood || m.status == prd.Completed && IsDoubted(text) {
		return prd.Pending, prd.UnknownStatus
	}
	return m.status, ""
}

// HoldOfCustom reads a status that is none of a tool's own. The tool neither offers such work nor counts it as done.
func HoldOfCustom(text string) prd.HoldReason {
	_, reason := Parse(text)
	return cmp.Or(reason, prd.UnknownStatus)
}

// CutRemark parts "done (2 May)" and "open - urgent".
func CutRemark(text string) (main, remark string) {
	text = strings.TrimLeft(text, "( ")
	for _, opener := range []string{"(", " - ", " – ", "—"} {
		if main, remark, found := strings.Cut(text, opener); found && prose.Squeeze(main) != "" {
			return main, remark
		}
	}
	return text, ""
}

// isDate is true of no words, too.
func isDate(words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return strings.Trim(word, "0123456789tz") != "" })
}

// IsDoubted reports whether a status has a word or a question mark that takes back its "done".
func IsDoubted(status string) bool {
	isDoubt := func(word string) bool { return slices.Contains(doubts, word) }
	return strings.Contains(status, "?") || slices.ContainsFunc(prose.LowerWords(status), isDoubt)
}

// HoldOfName returns the hold that a key or a list's name says, such as "on_hold".
func HoldOfName(name string) prd.HoldReason {
	if m := meanings()[prose.Squeeze(name)]; m.anywhere {
		return m.reason
	}
	return ""
}

// Lookup returns what a text means that is one status word and no more. Both are empty for any other text.
func Lookup(word string) (prd.Status, prd.HoldReason) {
	m := meanings()[prose.Squeeze(word)]
	return m.status, m.reason
}
