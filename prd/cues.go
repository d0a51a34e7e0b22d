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
	plainCues = []string{
		"depends", "dependencies", "dependency", "deps", "dep", "prerequisites", "prerequisite", "prereqs", "prereq", "blockers", "blocker",
		"after", "requires", "require", "needs", "need", "wait for", "builds on", "follows", "once",
	}
	// reverseCues name the items that wait for this one.
	reverseCues = []string{"blocks", "blocking", "unblocks", "before", "required by", "needed by"}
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
	text    string
	force   force
	reverse bool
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
	start, end int
	force      force
	reverse    bool
}

var cueForm = sync.OnceValue(func() func(string, int) [][]int {
	all := strings.Join(slices.Concat(sureCues, plainCues, reverseCues), "|")
	return pattern(`(?i)\b(` + strings.ReplaceAll(all, " ", "[ _-]?") + `)(?:\(s\))?(\s*[:=]|\s|$)`)().FindAllStringSubmatchIndex
})

// cuesIn finds the cues in a text that has no emphasis.
func cuesIn(text string) []cue {
	var cues []cue
	for _, at := range cueForm()(text, -1) {
		before := strings.TrimRight(text[:at[0]], " ")
		words := lowerWords(before[max(0, len(before)-len(" without")):])
		opens := before == "" || strings.ContainsFunc(lastRune(before), func(r rune) bool { return !isWordRune(r) && r != '"' && r != '\'' })
		if !opens && len(words) > 0 && slices.Contains(negations, words[len(words)-1]) {
			continue
		}
		word := text[at[2]:at[3]]
		c := cue{start: at[0], end: at[1], reverse: isAmong(word, reverseCues)}
		labelled := strings.TrimSpace(text[at[4]:at[5]]) != ""
		switch sure := isAmong(word, sureCues); {
		case sure && (opens || labelled), opens && labelled:
			c.force = stated
		case opens, sure:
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
		references = append(references, reference{text: clause(rest), force: c.force, reverse: c.reverse})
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
	return references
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
			references = append(references, reference{text: clause(plain(under.Text)), force: opener.force, reverse: opener.reverse})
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
	who := strings.Trim(text[:cues[0].start], " :(—–-")
	var statements []statement
	for _, ref := range referencesIn(line) {
		ref.force = min(ref.force, offered)
		statements = append(statements, statement{who: who, reference: ref})
	}
	return statements
}
