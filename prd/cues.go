package prd

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"gitgm/prd/internal/doc"
	"gitgm/prd/lazy"
	"gitgm/prd/prose"
)

// The words that announce a dependency. The sure ones mean nothing else, and the others are also plain English.
var (
	sureCues = []string{
		"depends on", "depends upon", "depend on", "dependent on", "depending on", "blocked by", "blocked on", "blocked until",
		"waits for", "waits on", "waiting for", "waiting on", "gated on", "gated by",
	}
	plainCues = []string{"depends", "after", "requires", "require", "needs", "need", "wait for", "builds on", "relies on", "follows", "once"}
	// faintCues count only where they open a remark and an item's number follows: "(when T003 is done)".
	faintCues = []string{"when", "following", "pending", "until"}
	// nounCues count only where they open a remark, and not in "Install the dependencies".
	nounCues = []string{"dependencies", "dependency", "deps", "dep", "prerequisites", "prerequisite", "prereqs", "prereq", "blockers", "blocker"}
	// reverseCues name the items that wait for this one.
	reverseCues = []string{"blocks", "block", "blocking", "unblocks", "before", "required by", "needed by"}
	negations   = []string{"not", "no", "never", "t", "nor", "without", "longer"} // t ends "doesn't"
	// startWords turn "before" and "until" round, after a negation: "cannot start before T003".
	startWords = []string{"start", "started", "begin", "do", "done"}
)

// force is how surely a text is meant as a dependency.
type force int

const (
	// passing is in the middle of a sentence: "Redirect after login".
	passing force = iota
	// offered opens a remark with a plain word: "(needs the table)".
	offered
	// stated is a key's value, or follows a sure word or a colon.
	stated
)

// reference is a text that may name what an item waits for.
type reference struct {
	text  string
	force force
	// kind is that of the cue that it follows.
	kind cueKind
	// from is the heading or the box above the item that says it, if any.
	from *doc.Section
}

func (r reference) isReverse() bool { return r.kind == reverseCue }

// statement is a line of its own that orders items: "T003 depends on T001".
type statement struct {
	who string
	reference
}

// cue is a place in a text where a dependency is announced.
type cue struct {
	// opens is set when no word stands right before it.
	opens      bool
	start, end int
	force      force
	kind       cueKind
}

// cueKind is the list that a cue's words are in.
type cueKind int

const (
	sureCue cueKind = iota + 1
	plainCue
	faintCue
	nounCue
	reverseCue
	// cueStart is the first word of a cue of two.
	cueStart
)

var cueKinds = sync.OnceValue(func() map[string]cueKind {
	kinds := map[string]cueKind{}
	for kind, phrases := range map[cueKind][]string{sureCue: sureCues, plainCue: plainCues, faintCue: faintCues, nounCue: nounCues, reverseCue: reverseCues} {
		for _, phrase := range phrases {
			kinds[doc.Fold(phrase)] = kind
			if first, _, _ := strings.Cut(phrase, " "); kinds[first] == 0 {
				kinds[first] = cueStart
			}
		}
	}
	return kinds
})

// wordEnd returns where the word that starts at i ends.
func wordEnd(text string, i int) int {
	if n := strings.IndexFunc(text[i:], func(r rune) bool { return !isWordRune(r) }); n >= 0 {
		return i + n
	}
	return len(text)
}

// cueAt returns the cue that starts with the word from start to end, and where its words end.
func cueAt(text string, start, end int) (cueKind, int) {
	first := strings.ToLower(text[start:end])
	kind := cueKinds()[first]
	if kind != 0 && end < len(text) && strings.Contains(" _-", text[end:end+1]) {
		next := wordEnd(text, end+1)
		if longer := cueKinds()[first+strings.ToLower(text[end+1:next])]; longer != 0 && next > end+1 {
			return longer, next
		}
	}
	return kind, end
}

// cuesIn finds the cues in a text that has no emphasis.
func cuesIn(text string) []cue {
	var cues []cue
	for start := 0; start < len(text); {
		kind, end := cueAt(text, start, wordEnd(text, start))
		if c, ok := readCue(text, kind, start, end); ok {
			cues = append(cues, c)
		}
		_, size := utf8.DecodeRuneInString(text[end:])
		start = end + size
	}
	return cues
}

// readCue judges a cue's words by what stands around them.
func readCue(text string, kind cueKind, start, end int) (cue, bool) {
	if kind == 0 || kind == cueStart {
		return cue{}, false
	}
	rest := strings.TrimPrefix(text[end:], "(s)")
	value := strings.TrimLeft(rest, " ")
	labelled := strings.HasPrefix(value, ":") || strings.HasPrefix(value, "=")
	if labelled {
		value = value[1:]
	} else if value == rest && rest != "" {
		return cue{}, false // "after-sales"
	}
	before := strings.TrimRight(text[:start], " ")
	last, _ := utf8.DecodeLastRuneInString(before)
	opens := before == "" || !isWordRune(last) && !strings.ContainsRune(`"'&/@`, last)
	c := cue{start: start, end: len(text) - len(value), opens: opens, kind: kind}
	switch {
	case forbidsStart(before, text[start:end]):
		c.kind = plainCue
		return c, true
	case !opens && endsInOneOf(before, negations):
		return cue{}, false
	case kind == faintCue:
		fields := strings.Fields(unsquared.Replace(value))
		if !opens || len(fields) == 0 {
			return cue{}, false
		}
		l, used := leadingLabel(fields)
		return c, used > 0 && !l.isBare()
	case kind == nounCue && !opens && !labelled:
		return cue{}, false
	case kind == sureCue && (opens || labelled), opens && labelled:
		c.force = stated
	case opens, kind == sureCue:
		c.force = offered
	}
	return c, true
}

func endsInOneOf(text string, wanted []string) bool {
	words := prose.LowerWords(text[max(0, len(text)-len(" without")):])
	return len(words) > 0 && slices.Contains(wanted, words[len(words)-1])
}

// forbidsStart reports whether a cue ends "not before" or "do not start until".
func forbidsStart(before, word string) bool {
	if !strings.EqualFold(word, "before") && !strings.EqualFold(word, "until") {
		return false
	}
	words := slices.DeleteFunc(prose.LowerWords(before), func(word string) bool { return word == "be" || word == "this" || slices.Contains(startWords, word) })
	return len(words) > 0 && slices.Contains([]string{"not", "cannot", "t"}, words[len(words)-1])
}

// goesFirst matches a remark with no cue before its name: "(T003 must be done first)".
var goesFirst = lazy.Pattern(`(?i)\((?:do |finish )?([^()]+) first\)`)

// referencesIn returns what follows each cue of a line.
func referencesIn(line string) []reference {
	text := plain(line)
	cues := cuesIn(text)
	var references []reference
	for i, c := range cues {
		rest := text[c.end:]
		if i+1 < len(cues) && cues[i+1].force != passing {
			rest = text[c.end:max(c.end, cues[i+1].start)]
		}
		references = append(references, reference{text: clause(rest), force: c.force, kind: c.kind})
	}
	return references
}

// referencesInTitle is referencesIn for a box's own text, whose first word is the task: "Dependencies: update them all".
func referencesInTitle(text string) []reference {
	references := referencesIn(text)
	if strings.Contains(text, " first)") {
		for _, match := range goesFirst().FindAllStringSubmatch(plain(text), -1) {
			references = append(references, reference{text: match[1], kind: plainCue})
		}
	}
	if len(references) == 0 {
		return nil
	}
	if cues := cuesIn(parseTitle(text).words); len(cues) > 0 && cues[0].start == 0 {
		references[0].force = passing
	}
	// In "Check that T001 comes before T002", the box is not what comes before.
	return slices.DeleteFunc(references, func(ref reference) bool { return ref.isReverse() && ref.force == passing })
}

// clause returns a text up to the end of its sentence, or of the brackets that it is in.
func clause(text string) string {
	depth := 0
	for i, r := range text {
		switch {
		case strings.ContainsRune("([{", r):
			depth++
		case strings.ContainsRune(")]}", r):
			depth--
		}
		endsSentence := strings.HasPrefix(text[i:], ". ") && !strings.HasSuffix(text[:i], ".")
		// A bracket that closes nothing ends the label "1)", if more follow.
		if r == ')' && depth < 0 && strings.Count(text[i:], ")") > strings.Count(text[i:], "(")+1 && unicode.IsDigit(rune(text[max(i-1, 0)])) {
			depth++
		}
		if depth < 0 || depth == 0 && (endsSentence || r == '|') {
			text = text[:i]
			break
		}
	}
	return strings.Trim(text, " .,;:([—–-")
}

// referencesUnder reads the lines under a box or a heading. A cue with nothing after it takes the lines under it.
func referencesUnder(lines []doc.Line) []reference {
	var references []reference
	for i, line := range lines {
		found := referencesIn(line.Text)
		references = append(references, found...)
		if len(found) == 0 || found[len(found)-1].text != "" {
			continue
		}
		opener := found[len(found)-1]
		for _, under := range lines[i+1:] {
			if under.Indent <= line.Indent {
				break
			}
			opener.text = clause(plain(under.Text))
			references = append(references, opener)
		}
	}
	return references
}

// statementsIn reads a line that names both the item and what it waits for.
func statementsIn(line string) []statement {
	text := plain(line)
	cues := cuesIn(text)
	if len(cues) == 0 {
		return nil
	}
	references := referencesIn(line)
	start := 0
	if cues[0].start == 0 && len(cues) > 1 { // "Dependencies: T001 comes before T002"
		start = cues[0].end
		cues = cues[1:]
		references = references[1:]
	}
	who := strings.Trim(text[start:cues[0].start], " :(—–-")
	var statements []statement
	for i, ref := range references {
		// A later cue in the same clause has a subject of its own: "T001 comes before the views that depend on it".
		if i == 0 || cues[i].opens {
			ref.force = min(ref.force, offered)
			statements = append(statements, statement{who: who, reference: ref})
		}
	}
	return statements
}
