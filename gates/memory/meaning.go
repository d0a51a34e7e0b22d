package memory

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"gitgm/gates/internal/code/words"
)

// kinds holds the phrases that mark each kind of memory. A strong one counts double, and the first kind wins a tie.
var kinds = []struct{ name, strong, weak string }{
	{"decision",
		"decided, decide, decision, chose, chosen, picked, opted, settled on, went with, going with, agreed, switched to, adopted, rejected, in favor of, in favour of",
		"instead of, rather than, we will, we use, because, moved to, dropped"},
	{"gotcha",
		"gotcha, beware, careful, watch out, warning, caveat, pitfall, flaky, silently, workaround, breaks, fails, crashes, hangs, deadlocks, panics, leaks",
		"bug, broken, fail, break, crash, hang, race, unless, otherwise, or else, does not, doesn't, won't, cannot, can't, times out, wrong, only works"},
	{"convention",
		"convention, always, never, prefer, naming, style, by default",
		"must, should, use, every, all, each, avoid, do not, don't, named, go in, keep"},
	{"reference",
		"reference, http, https, documented, runbook, dashboard",
		"see, docs, documentation, lives in, live in, is at, are at, is in, are in, located, wiki, spec"},
}

// Kinds lists the kinds of memory.
func Kinds() []string {
	var names []string
	for _, kind := range kinds {
		names = append(names, kind.name)
	}
	return names
}

// classify picks a text's kind. A plain fact is a reference.
func classify(text string) string {
	spaced := " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return (r < 'a' || r > 'z') && r != '\'' }), " ") + " "
	count := func(phrases string) (n int) {
		for phrase := range strings.SplitSeq(phrases, ", ") {
			if strings.Contains(spaced, " "+phrase+" ") {
				n++
			}
		}
		return n
	}
	best := "reference"
	most := 0
	for _, kind := range kinds {
		if strings.HasPrefix(strings.ToLower(text), kind.name+":") {
			return kind.name
		}
		if score := 2*count(kind.strong) + min(count(kind.weak), 2); score > most {
			best = kind.name
			most = score
		}
	}
	return best
}

// keyOf is the same for texts that differ only in case, spacing, punctuation or the word "the".
// Order, negation and numbers all count: to merge two memories that differ would lose one.
func keyOf(text string) string {
	var kept []string
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		word = strings.Trim(strings.TrimRight(word, ".,;:!?"), "\"'`()")
		if word != "" && word != "the" {
			kept = append(kept, word)
		}
	}
	sum := sha256.Sum256([]byte(strings.Join(kept, " ")))
	return fmt.Sprintf("%x", sum[:5])
}

// holdsAll reports whether a text has every word of a query, in any form.
func holdsAll(text, query string) bool {
	has := words.Terms(text)
	wanted := words.Terms(query)
	if len(wanted) == 0 {
		return false
	}
	return !slices.ContainsFunc(wanted, func(term string) bool { return !slices.Contains(has, term) })
}
