// Package wording finds the phrases by which a text states a dependency, such as "(after T003)".
package wording

import (
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"gitgm/gitops/alnum"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/label"
	"gitgm/prd/prose"
)

// The words that announce a dependency. The sure ones mean nothing else, and the others are also plain English.
var (
	sureWords = []string{
		"depends on", "depends upon", "depend on", "dependent on", "depending on", "blocked by", "blocked on", "blocked until",
		"waits for", "waits on", "waiting for", "waiting on", "gated on", "gated by",
	}
	plainWords = []string{"depends", "after", "requires", "require", "needs", "need", "wait for", "builds on", "relies on", "follows", "once"}
	// faintWords count only where they open a remark and an item's number follows: "(when T003 is done)".
	faintWords = []string{"when", "following", "pending", "until"}
	// nounWords count only where they open a remark, and not in "Install the dependencies".
	nounWords = []string{"dependencies", "dependency", "deps", "dep", "prerequisites", "prerequisite", "prereqs", "prereq", "blockers", "blocker"}
	// reverseWords name the items that wait for this one.
	reverseWords = []string{"blocks", "block", "blocking", "unblocks", "before", "required by", "needed by"}
	negations    = []string{"not", "no", "never", "t", "nor", "without", "longer"} // t ends "doesn't"
	// startWords turn "before" and "until" round, after a negation: "cannot start before T003".
	startWords = []string{"start", "started", "begin", "do", "done"}
)

// Certainty is how surely a text is meant as a dependency.
type Certainty int

// The degrees of certainty, the lowest first.
const (
	// InPassing is in the middle of a sentence: "Redirect after login".
	InPassing Certainty = iota
	// Likely opens a remark with a plain word: "(needs the table)".
	Likely
	// Stated is a key's value, or follows a sure word or a colon.
	Stated
)

// Keyword is a place in a text where a dependency is announced.
type Keyword struct {
	// opens is set when no word stands right before it.
	opens      bool
	Start, end int
	Certainty  Certainty
	kind       Kind
}

// Kind is the list that a keyword's words are in.
type Kind int

const (
	// Sure is a keyword that can only announce a dependency.
	Sure Kind = iota + 1
	plain
	faint
	noun
	reverse
	// firstOfTwo is the first word of a keyword of two.
	firstOfTwo
)

var kinds = sync.OnceValue(func() map[string]Kind {
	all := map[string]Kind{}
	for kind, phrases := range map[Kind][]string{Sure: sureWords, plain: plainWords, faint: faintWords, noun: nounWords, reverse: reverseWords} {
		for _, phrase := range phrases {
			all[doc.Fold(phrase)] = kind
			first, _, _ := strings.Cut(phrase, " ")
			if all[first] == 0 {
				all[first] = firstOfTwo
			}
		}
	}
	return all
})

// wordEnd returns where the word that starts at i ends.
func wordEnd(text string, i int) int {
	if n := strings.IndexFunc(text[i:], alnum.IsNot); n >= 0 {
		return i + n
	}
	return len(text)
}

// kindAt returns the keyword that starts with the word from start to end, and where its words end.
func kindAt(text string, start, end int) (Kind, int) {
	first := strings.ToLower(text[start:end])
	kind := kinds()[first]
	if kind != 0 && end < len(text) && strings.Contains(" _-", text[end:end+1]) {
		next := wordEnd(text, end+1)
		if longer := kinds()[first+strings.ToLower(text[end+1:next])]; longer != 0 && next > end+1 {
			return longer, next
		}
	}
	return kind, end
}

// KeywordsIn finds the keywords in a text that has no emphasis.
func KeywordsIn(text string) []Keyword {
	var keywords []Keyword
	for start := 0; start < len(text); {
		kind, end := kindAt(text, start, wordEnd(text, start))
		if found, ok := readKeyword(text, kind, start, end); ok {
			keywords = append(keywords, found)
		}
		_, size := utf8.DecodeRuneInString(text[end:])
		start = end + size
	}
	return keywords
}

// readKeyword judges a keyword's words by what stands around them.
func readKeyword(text string, kind Kind, start, end int) (Keyword, bool) {
	if kind == 0 || kind == firstOfTwo {
		return Keyword{}, false
	}
	rest := strings.TrimPrefix(text[end:], "(s)")
	value := strings.TrimLeft(rest, " ")
	labelled := strings.HasPrefix(value, ":") || strings.HasPrefix(value, "=")
	if labelled {
		value = value[1:]
	} else if value == rest && rest != "" {
		return Keyword{}, false // "after-sales"
	}
	before := strings.TrimRight(text[:start], " ")
	last, _ := utf8.DecodeLastRuneInString(before)
	opens := before == "" || !alnum.Is(last) && !strings.ContainsRune(`"'&/@`, last)
	found := Keyword{Start: start, end: len(text) - len(value), opens: opens, kind: kind}
	switch {
	case forbidsStart(before, text[start:end]):
		found.kind = plain
		return found, true
	case !opens && endsInOneOf(before, negations):
		return Keyword{}, false
	case kind == faint:
		fields := strings.Fields(prose.Unsquared.Replace(value))
		if !opens || len(fields) == 0 {
			return Keyword{}, false
		}
		l, used := label.Leading(fields)
		return found, used > 0 && !l.IsBare()
	case kind == noun && !opens && !labelled:
		return Keyword{}, false
	case opens && labelled, kind == Sure && (opens || labelled):
		found.Certainty = Stated
	case opens, kind == Sure:
		found.Certainty = Likely
	}
	return found, true
}

func endsInOneOf(text string, wanted []string) bool {
	words := prose.LowerWords(text[max(0, len(text)-len(" without")):])
	return len(words) > 0 && slices.Contains(wanted, words[len(words)-1])
}

// forbidsStart reports whether a keyword ends "not before" or "do not start until".
func forbidsStart(before, word string) bool {
	if !strings.EqualFold(word, "before") && !strings.EqualFold(word, "until") {
		return false
	}
	words := slices.DeleteFunc(prose.LowerWords(before), func(word string) bool { return word == "be" || word == "this" || slices.Contains(startWords, word) })
	return len(words) > 0 && slices.Contains([]string{"not", "cannot", "t"}, words[len(words)-1])
}

// OpensWithKeyword reports whether a text starts with a keyword, and returns that.
func OpensWithKeyword(text string) (Keyword, bool) {
	keywords := KeywordsIn(text)
	if len(keywords) == 0 || keywords[0].Start > 0 {
		return Keyword{}, false
	}
	return keywords[0], true
}
