package wording

import (
	"slices"
	"strings"
	"unicode"

	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/label"
	"gitgm/prd/lazy"
	"gitgm/prd/prose"
)

// Reference is a text that may name what an item waits for.
type Reference struct {
	Text      string
	Certainty Certainty
	// Kind is that of the keyword that it follows.
	Kind Kind
	// From is the heading or the box above the item that says it, if any.
	From *doc.Section
}

// IsReverse reports whether the text names what waits for the item, and not what it waits for.
func (r Reference) IsReverse() bool { return r.Kind == reverse }

// Statement is a line of its own that orders items: "T003 depends on T001".
type Statement struct {
	// Who names the item that the line speaks of.
	Who string
	Reference
}

// goesFirst matches a remark with no keyword before its name: "(T003 must be done first)".
var goesFirst = lazy.Pattern(`(?i)\((?:do |finish )?([^()]+) first\)`)

// ReferencesIn returns what follows each keyword of a line.
func ReferencesIn(line string) []Reference {
	text := prose.Plain(line)
	keywords := KeywordsIn(text)
	var references []Reference
	for i, found := range keywords {
		rest := text[found.end:]
		if i+1 < len(keywords) && keywords[i+1].Certainty != InPassing {
			rest = text[found.end:max(found.end, keywords[i+1].Start)]
		}
		references = append(references, Reference{Text: clause(rest), Certainty: found.Certainty, Kind: found.kind})
	}
	return references
}

// ReferencesInTitle is referencesIn for a box's own text, whose first word is the task: "Dependencies: update them all".
func ReferencesInTitle(text string) []Reference {
	references := ReferencesIn(text)
	if strings.Contains(text, " first)") {
		for _, match := range goesFirst().FindAllStringSubmatch(prose.Plain(text), -1) {
			references = append(references, Reference{Text: match[1], Kind: plain})
		}
	}
	if len(references) == 0 {
		return nil
	}
	if _, opens := OpensWithKeyword(label.ParseTitle(text).Words); opens {
		references[0].Certainty = InPassing
	}
	// In "Check that T001 comes before T002", the box is not what comes before.
	return slices.DeleteFunc(references, func(ref Reference) bool { return ref.IsReverse() && ref.Certainty == InPassing })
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
		if r == ')' && depth < 0 && endsListLabel(text, i) {
			depth++
		}
		endsClause := endsSentence || r == '|'
		if depth < 0 || depth == 0 && endsClause {
			text = text[:i]
			break
		}
	}
	return strings.Trim(text, " .,;:([—–-")
}

// ReferencesUnder reads the lines under a box or a heading. A keyword with nothing after it takes the lines under it.
func ReferencesUnder(lines []doc.Line) []Reference {
	var references []Reference
	for i, line := range lines {
		found := ReferencesIn(line.Text)
		references = append(references, found...)
		if len(found) == 0 || found[len(found)-1].Text != "" {
			continue
		}
		opener := found[len(found)-1]
		for _, under := range lines[i+1:] {
			if under.Indent <= line.Indent {
				break
			}
			opener.Text = clause(prose.Plain(under.Text))
			references = append(references, opener)
		}
	}
	return references
}

// StatementsIn reads a line that names both the item and what it waits for.
func StatementsIn(line string) []Statement {
	text := prose.Plain(line)
	keywords := KeywordsIn(text)
	if len(keywords) == 0 {
		return nil
	}
	references := ReferencesIn(line)
	start := 0
	if keywords[0].Start == 0 && len(keywords) > 1 { // "Dependencies: T001 comes before T002"
		start = keywords[0].end
		keywords = keywords[1:]
		references = references[1:]
	}
	who := strings.Trim(text[start:keywords[0].Start], " :(—–-")
	var statements []Statement
	for i, ref := range references {
		// A later keyword in the same clause has a subject of its own: "T001 comes before the views that depend on it".
		if i == 0 || keywords[i].opens {
			ref.Certainty = min(ref.Certainty, Likely)
			statements = append(statements, Statement{Who: who, Reference: ref})
		}
	}
	return statements
}

// endsListLabel reports whether a bracket that closes nothing is that of the label "1)", which it is if more such follow.
func endsListLabel(text string, at int) bool {
	moreFollow := strings.Count(text[at:], ")") > strings.Count(text[at:], "(")+1
	return moreFollow && unicode.IsDigit(rune(text[max(at-1, 0)]))
}
