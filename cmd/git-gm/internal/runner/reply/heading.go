package reply

import (
	"slices"
	"strings"
	"unicode"

	"gitgm/gitops/textfile"
)

// Kind is what a report's heading says.
type Kind string

// The kinds of report.
const (
	Silent     Kind = ""
	Complete   Kind = "complete"
	Checkpoint Kind = "checkpoint"
	Blocked    Kind = "blocked"
	// Faults is a review that found something wrong, or work that its agent knows to have failed.
	Faults Kind = "faults"
	// ByStatus is for a heading whose Status line decides. No Reply has this kind.
	ByStatus Kind = "by status"
)

// Headings are the reports that one role can give, by the words after "## ".
type Headings map[string]Kind

// statuses are the values of a Status line, as GSD's verifier, checker and summaries write them.
var statuses = map[string]Kind{
	"passed": Complete, "human_needed": Checkpoint, "blocked": Blocked, "halted": Blocked,
	"gaps_found": Faults, "issues_found": Faults, "failed": Faults, "partial": Faults, "incomplete": Faults,
}

var (
	// sectionWords make up a heading that only opens a part of a report, even in capitals.
	sectionWords = strings.Fields(`summary notes note changes changed made files modified created details evidence tests test results
		verification commits next steps what i was did done self check passed overview findings`)
	// doubtWords say that not all is well.
	doubtWords = strings.Fields(`not unable cannot can't couldn't didn't doesn't isn't won't fail fails failed failing failure incomplete unfinished
		partial partially partly blocked stuck aborted abandoned reverted rolled rollback retracted correction actually inconclusive rejected`)
)

// ornaments may surround a heading's words, and add nothing to them.
const ornaments = " \t*_`#.!:✅✓✔\uFE0F🎉"

// heading is a line in Markdown's form.
type heading struct {
	level int
	title string
}

// parseHeading gives level 0 for any other line. One that is indented by four spaces is code.
func parseHeading(line string) heading {
	const longest = 1 << 10
	line = textfile.WithoutMark(line[:min(len(line), longest)])
	text := strings.TrimLeft(line, " ")
	title := strings.TrimLeft(text, "#")
	if len(line)-len(text) > 3 || !strings.HasPrefix(title, " ") {
		return heading{}
	}
	return heading{level: len(text) - len(title), title: strings.Trim(strings.ReplaceAll(title, "**", ""), ornaments)}
}

// match finds the report that a heading opens, and what else stands on its line.
// More words may follow bad news. After good news they may take it back, so it is then no report.
func (known Headings) match(h heading) (kind Kind, remark string) {
	if h.level != 2 {
		return Silent, ""
	}
	for words, kind := range known {
		rest, found := strings.CutPrefix(h.title, words)
		switch {
		case !found:
		case rest == "":
			return kind, ""
		case kind != Complete && kind != ByStatus && !unicode.IsLetter([]rune(rest)[0]):
			return kind, strings.TrimLeft(rest, "-–—: ")
		}
	}
	return Silent, ""
}

// isVerdict reports whether a heading that is not known reads like a report, and not like a part of one.
func (h heading) isVerdict() bool {
	title := strings.ReplaceAll(h.title, "’", "'")
	words := strings.FieldsFunc(title, func(r rune) bool { return !unicode.IsLetter(r) && r != '\'' })
	var doubts, lowercase, shouts bool
	for _, word := range words {
		lower := strings.ToLower(word)
		capitals := word == strings.ToUpper(word) && word != lower
		doubts = doubts || slices.Contains(doubtWords, lower)
		// What follows the first words in lower case is a remark on them.
		isShouted := capitals && word != "I" && !slices.Contains(sectionWords, lower)
		shouts = shouts || isShouted && !lowercase
		lowercase = lowercase || !capitals
	}
	if h.level != 2 {
		return h.level > 0 && doubts && shouts
	}
	// One word in capitals before others is a name, as in "## API changes".
	opensInCapitals := !lowercase || len(words) > 1 && words[1] == strings.ToUpper(words[1])
	return doubts || shouts && opensInCapitals
}

// Disarm makes text safe for a client to echo: no line of it reports, and it leaves no code fence open.
func (known Headings) Disarm(text string) string {
	var out strings.Builder
	var code fence
	for line := range strings.Lines(text) {
		bare := strings.TrimRight(line, "\r\n")
		code.read(bare)
		h := parseHeading(bare)
		kind, _ := known.match(h)
		if kind != Silent || h.isVerdict() {
			out.WriteString("> ")
		}
		out.WriteString(line)
	}
	if code.isOpen() {
		out.WriteString("\n" + code.opener + "\n")
	}
	return out.String()
}
