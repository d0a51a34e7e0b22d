package prd

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gitgm/prd/lazy"
)

// The words that stand before a number in a label. "Task 3", "T003", "#3" and "3" are one label to people, and "Phase 3" is another.
var (
	itemNouns  = []string{"", "t", "task", "item", "step", "no", "todo"}
	otherNouns = []string{"phase", "wave", "stage", "milestone", "epic", "story", "part", "section", "sprint", "group", "category", "issue", "ticket", "plan", "subtask"}
)

var (
	markdownLink = lazy.Pattern(`\[([^\[\]]*)\]\([^()\s]*\)`)
	htmlEmphasis = lazy.Pattern(`</?(?:b|i|s|em|del|code|strong|strike)>`)
	labelForm    = lazy.Pattern(`^(#?|[\pL\d][\pL\d._-]*?(?: #?|#)?)??(\d+(?:\.\d+)*[a-z]?)$`)
	bracketed    = lazy.Pattern(`\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}`)
	// pause is what sets a remark off from a title, other than brackets.
	pause = lazy.Pattern(`:(?:\s+|$)|\s+(?:-+|\||->|→)\s+|\s*—\s*|\s+–\s*|–\s+`)
)

// plain takes Markdown's emphasis, ticks and link targets off a text.
func plain(text string) string {
	if strings.Contains(text, "](") {
		text = markdownLink().ReplaceAllString(text, "[$1]")
	}
	if strings.Contains(text, "</") {
		text = htmlEmphasis().ReplaceAllString(text, "")
	}
	text = emphasis.Replace(text)
	if strings.Contains(text, "_") {
		text = withoutUnderlining(text)
	}
	return oneLine(text)
}

var emphasis = strings.NewReplacer("*", "", "`", "", `\`, "", "~~", "")

// withoutUnderlining keeps the underscores inside words.
func withoutUnderlining(text string) string {
	var out strings.Builder
	for i, piece := range strings.Split(text, "_") {
		last, _ := utf8.DecodeLastRuneInString(out.String())
		first, _ := utf8.DecodeRuneInString(piece)
		if i > 0 && isWordRune(last) && isWordRune(first) {
			out.WriteByte('_')
		}
		out.WriteString(piece)
	}
	return out.String()
}

// label is a number by which people refer to an item or a group: 1.2, T002, US-7, "Task 3".
type label struct{ prefix, number string }

// parseLabel reads a text that is a label and nothing else.
func parseLabel(text string) (label, bool) {
	const longest = 40
	text = strings.TrimFunc(strings.ToLower(text), func(r rune) bool { return r != '#' && !isWordRune(r) })
	if len(text) > longest || strings.Count(text, " ") > 1 || !strings.ContainsAny(text[max(0, len(text)-2):], "0123456789") {
		return label{}, false
	}
	match := labelForm().FindStringSubmatch(text)
	if match == nil {
		return label{}, false
	}
	prefix := strings.TrimRight(match[1], " #._-")
	if strings.Contains(match[1], " ") && !isNoun(prefix) {
		return label{}, false
	}
	if match[1] == "#" {
		prefix = "#"
	}
	return label{prefix: unpadded(prefix), number: unpadded(match[2])}, true
}

func isNoun(word string) bool {
	return slices.Contains(itemNouns, word) || slices.Contains(otherNouns, word)
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// loosely drops a prefix that only says "item".
func (l label) loosely() label {
	if l.prefix == "#" || slices.Contains(itemNouns, l.prefix) {
		l.prefix = ""
	}
	return l
}

// series is what the labels of one numbering share.
func (l label) series() label {
	return label{prefix: l.loosely().prefix, number: strings.Repeat(".", strings.Count(l.number, "."))}
}

// isBare reports whether the label is a whole number alone, which in a sentence may as well be a count.
func (l label) isBare() bool { return l.prefix == "" && !strings.Contains(l.number, ".") }

// title is a box's text or a heading, taken apart.
type title struct {
	// labels holds the label that it opens with, and any that stands in brackets after it.
	labels []label
	// tags are the other labels in square brackets, such as [US1], which many items may share.
	tags []label
	// words is the text after the label and its tags.
	words string
}

var spaced = strings.NewReplacer("][", "] [", "—", " — ", "–", " – ")

func parseTitle(text string) title {
	var t title
	fields := strings.Fields(spaced.Replace(plain(text)))
	for len(fields) > 0 {
		l, used := leadingLabel(fields)
		isTag := strings.HasPrefix(fields[0], "[") && strings.HasSuffix(strings.TrimRight(fields[0], ":"), "]")
		switch {
		case used > 0 && isTag && len(t.labels) > 0:
			t.tags = append(t.tags, l)
		case used > 0 && (len(t.labels) == 0 || t.labels[0].isBare() || strings.HasSuffix(fields[used-1], ":")):
			t.labels = append(t.labels, l)
		case isTag || !strings.ContainsFunc(fields[0], isWordRune):
			used = 1
		default:
			t.words = strings.Join(fields, " ")
			return t.withBracketedLabels()
		}
		fields = fields[used:]
	}
	return t
}

func (t title) withBracketedLabels() title {
	if !strings.ContainsAny(t.words, "([{") {
		return t
	}
	for _, remark := range bracketed().FindAllString(t.words, -1) {
		if l, ok := parseLabel(remark); ok {
			t.tags = append(t.tags, l)
		}
	}
	return t
}

// leadingLabel returns the label that the fields start with, and how many of them it takes.
func leadingLabel(fields []string) (l label, used int) {
	if len(fields) > 1 {
		if l, ok := parseLabel(fields[0] + " " + fields[1]); ok && strings.ContainsFunc(fields[1], isWordRune) {
			return l, 2
		}
	}
	l, ok := parseLabel(fields[0])
	if !ok {
		return l, 0
	}
	if len(fields) > 1 && l.prefix == "" && isMeasure(fields[1]) && fields[0] == l.number {
		return l, 0
	}
	return l, 1
}

// measures tell "1.5 seconds" from the item 1.5.
var measures = []string{
	"ms", "s", "sec", "secs", "second", "seconds", "min", "mins", "minute", "minutes", "h", "hour", "hours", "day", "days", "week", "weeks",
	"x", "times", "tries", "retries", "attempts", "failures", "kb", "mb", "gb", "px", "percent",
}

func isMeasure(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return !unicode.IsUpper(first) && slices.Contains(measures, squeeze(word))
}

// namesOfTitle returns the texts by which people refer to something with this title: all of it, its
// words with no label or remark, and a name before a colon.
func namesOfTitle(text string) []string {
	words := parseTitle(text).words
	bare := words
	if strings.ContainsAny(words, "([{") {
		bare = bracketed().ReplaceAllString(words, "")
	}
	names := []string{text, words, bare}
	if strings.ContainsAny(bare, ":-|→—–") {
		names = append(names, pause().Split(bare, 2)[0])
	}
	if first, _, _ := strings.Cut(plain(text), " "); strings.ContainsAny(first, ".)]") || strings.HasPrefix(text, "`") || strings.HasPrefix(text, "**"+first+"**") {
		names = append(names, first) // "a) text", "[users] text"
	}
	if cues := cuesIn(bare); len(cues) > 0 {
		names = append(names, bare[:cues[0].start])
	}
	return slices.Compact(names)
}
