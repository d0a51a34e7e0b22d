package prd

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"gitgm/prd/internal/doc"
)

// The words that announce a dependency. The sure ones mean nothing else, and the others are also plain English.
var (
	sureCues = []string{
		"depends on", "depends upon", "depend on", "dependent on", "depending on", "blocked by", "blocked on", "blocked until",
		"waits for", "waits on", "waiting for", "waiting on",
	}
	plainCues = []string{"depends", "after", "requires", "require", "needs", "need", "wait for", "builds on", "follows", "once"}
	// nounCues count only where they open a remark, and not in "Install the dependencies".
	nounCues = []string{"dependencies", "dependency", "deps", "dep", "prerequisites", "prerequisite", "prereqs", "prereq", "blockers", "blocker"}
	// reverseCues name the items that wait for this one.
	reverseCues = []string{"blocks", "block", "blocking", "unblocks", "before", "required by", "needed by"}
	negations   = []string{"not", "no", "never", "t", "nor", "without", "longer"} // t ends "doesn't"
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
	// sure and reverse say what kind of cue it follows.
	sure, reverse bool
	// from is the heading or the box above the item that says it, if any.
	from *doc.Section
}

// statement is a line of its own that orders items: "T003 depends on T001".
type statement struct {
	who string
	reference
}

// cue is a place in a text where a dependency is announced.
type cue struct {
	// opens is set when no word stands right before it.
	opens         bool
	start, end    int
	force         force
	sure, reverse bool
}

var cueForm = sync.OnceValue(func() func(string, int) [][]int {
	all := strings.Join(slices.Concat(sureCues, plainCues, nounCues, reverseCues), "|")
	return pattern(`(?i)\b(` + strings.ReplaceAll(all, " ", "[ _-]?") + `)(?:\(s\))?(\s*[:=]|\s|$)`)().FindAllStringSubmatchIndex
})

// cuesIn finds the cues in a text that has no emphasis.
func cuesIn(text string) []cue {
	var cues []cue
	for _, at := range cueForm()(text, -1) {
		before := strings.TrimRight(text[:at[0]], " ")
		words := lowerWords(before[max(0, len(before)-len(" without")):])
		opens := before == "" || strings.ContainsFunc(lastRune(before), func(r rune) bool { return !isWordRune(r) && !strings.ContainsRune(`"'&/@`, r) })
		if !opens && len(words) > 0 && slices.Contains(negations, words[len(words)-1]) {
			continue
		}
		word := text[at[2]:at[3]]
		c := cue{start: at[0], end: at[1], opens: opens, sure: isAmong(word, sureCues), reverse: isAmong(word, reverseCues)}
		labelled := strings.TrimSpace(text[at[4]:at[5]]) != ""
		switch {
		case !opens && !labelled && isAmong(word, nounCues):
			continue
		case c.sure && (opens || labelled), opens && labelled:
			c.force = stated
		case opens, c.sure:
			c.force = offered
		}
		cues = append(cues, c)
	}
	return cues
}

func lastRune(text string) string {
	return text[strings.LastIndexFunc(text, func(rune) bool { return true }):]
}

func isAmong(word string, phrases []string) bool {
	word = doc.Fold(word)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return doc.Fold(phrase) == word })
}

// referencesIn returns what follows each cue of a line.
func referencesIn(line string) []reference {
	text := plain(line)
	cues := cuesIn(text)
	var references []reference
	for i, c := range cues {
		rest := text[c.end:]
		if i+1 < len(cues) && cues[i+1].force != passing {
			rest = text[c.end:cues[i+1].start]
		}
		references = append(references, reference{text: clause(rest), force: c.force, sure: c.sure, reverse: c.reverse})
	}
	return references
}

// referencesInTitle is referencesIn for a box's own text, whose first word is the task: "Dependencies: update them all".
func referencesInTitle(text string) []reference {
	references := referencesIn(text)
	words := parseTitle(text).words
	if cues := cuesIn(words); len(cues) > 0 && len(references) > 0 && cues[0].start == 0 {
		references[0].force = passing
	}
	// In "Check that T001 comes before T002", the box is not what comes before.
	return slices.DeleteFunc(references, func(ref reference) bool { return ref.reverse && ref.force == passing })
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
