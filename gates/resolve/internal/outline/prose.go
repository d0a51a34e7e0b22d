package outline

import (
	"regexp"
	"slices"
	"strings"
)

var (
	hashHeading = regexp.MustCompile(`^(#{1,6})\s`)
	underline   = regexp.MustCompile(`^(={3,}|-{3,}|~{3,}|\^{3,}|\*{3,}|\+{3,})\s*$`)
	fence       = regexp.MustCompile("^(`{3,}|~{3,})")
	bullet      = regexp.MustCompile(`^[-*+]\s+(\[[ xX]\]\s+)?`)
	numbered    = regexp.MustCompile(`^(\d+|#)[.)]\s`)
	linkTarget  = regexp.MustCompile(`^(\[[^\]]+\]|\.\. _[^:]+):\s`)
	// An item may start with the name of what it describes: in bold, as code, as a link, or as an id such as T12.
	leadingTerm = regexp.MustCompile("^(\\*\\*[^*]+\\*\\*|`[^`]+`|\\[[^\\]]+\\]|([A-Za-z]+-?)?\\d+(\\.\\d+)*\\b)")
	// A heading such as "3. Deploy" or "Step 3".
	numberedHeading = regexp.MustCompile(`(?i)^(\d+(\.\d+)*[.):]\s|(step|phase|part|chapter|stage) \d)`)
	release         = regexp.MustCompile(`\d\.\d|unreleased`)
	day             = regexp.MustCompile(`\d{4}-\d\d-\d\d`)
)

// prose reads Markdown, reStructuredText and plain changelogs.
type prose struct {
	text string
	// isLog is set for a changelog, in which any line is an entry and a heading only groups them.
	isLog bool
	// underlines are the characters that have underlined a heading, highest level first.
	underlines []byte
}

func proseReader(isLog bool) func(string) (List, bool) {
	return func(text string) (List, bool) {
		p := &prose{text: text, isLog: isLog}
		return newList(text, 0, len(text), nest(text, p.entries(splitLines(text)))), true
	}
}

func (p *prose) entries(lines []line) []Entry {
	var entries []Entry
	for len(lines) > 0 {
		entry, count := p.next(lines)
		entries = append(entries, entry)
		lines = lines[count:]
	}
	return entries
}

// next reads the first entry, and counts its lines.
func (p *prose) next(lines []line) (Entry, int) {
	first := lines[0]
	isUnderlined := len(lines) > 1 && !lines[1].afterBlank && underline.MatchString(lines[1].text)
	switch {
	case hashHeading.MatchString(first.text):
		title := strings.TrimLeft(first.text, "#")
		return p.heading(lines[:1], title, len(first.text)-len(title)), 1
	case bullet.MatchString(first.text), numbered.MatchString(first.text):
		count := runOf(lines, func(l line) bool { return l.indent > first.indent || !p.isLog && continuesParagraph(l) })
		return p.item(lines[:count]), count
	case fence.MatchString(first.text) && !p.isRule(first):
		mark := fence.FindString(first.text)
		return p.upTo(lines, func(l line) bool { return strings.HasPrefix(l.text, mark) })
	case strings.HasPrefix(first.text, "<!--") && !strings.Contains(first.text, "-->"):
		return p.upTo(lines, func(l line) bool { return strings.Contains(l.text, "-->") })
	case isUnderlined:
		return p.heading(lines[:2], first.text, p.levelOf(lines[1].text[0])), 2
	case strings.HasPrefix(first.text, "|"):
		cell, _, _ := strings.Cut(first.text[1:], "|")
		return p.row(first, strings.TrimSpace(cell)), 1
	case linkTarget.MatchString(first.text):
		entry := entryOf(p.text, lines[:1])
		entry.Kind = Line
		entry.Names = []string{strings.ToLower(linkTarget.FindStringSubmatch(first.text)[1])}
		return entry, 1
	case p.isLog && !underline.MatchString(first.text):
		count := runOf(lines, func(l line) bool { return l.indent > first.indent })
		return p.item(lines[:count]), count
	}
	count := runOf(lines, continuesParagraph)
	return entryOf(p.text, lines[:count]), count
}

// isRule tells a row of tildes in reStructuredText from a fence.
func (p *prose) isRule(l line) bool { return len(p.underlines) > 0 && underline.MatchString(l.text) }

func continuesParagraph(l line) bool {
	starts := []*regexp.Regexp{hashHeading, bullet, numbered, fence, linkTarget}
	startsAnother := slices.ContainsFunc(starts, func(start *regexp.Regexp) bool { return start.MatchString(l.text) })
	return !l.afterBlank && !startsAnother && !strings.HasPrefix(l.text, "|")
}

func (p *prose) upTo(lines []line, closes func(line) bool) (Entry, int) {
	count := min(len(lines), 1+runOf(lines, func(l line) bool { return !closes(l) }))
	return entryOf(p.text, lines[:count]), count
}

func (p *prose) levelOf(mark byte) int {
	if !slices.Contains(p.underlines, mark) {
		p.underlines = append(p.underlines, mark)
	}
	return 1 + slices.Index(p.underlines, mark)
}

func (p *prose) heading(lines []line, title string, level int) Entry {
	title = strings.ToLower(strings.Trim(title, " \t[]"))
	entry := entryOf(p.text, lines)
	entry.level = level
	entry.Names = []string{"# " + title}
	entry.Joins = p.isLog
	if !numberedHeading.MatchString(title) {
		entry.Kind = Section
	}
	if !p.isLog {
		entry.Label = leadingTerm.FindString(title)
		return entry
	}
	entry.IsRelease = release.MatchString(title)
	entry.SortKey = day.FindString(title)
	return entry
}

func (p *prose) row(l line, firstCell string) Entry {
	entry := entryOf(p.text, []line{l})
	entry.Names = []string{l.text}
	entry.Label = firstCell
	entry.SortKey = firstCell
	// The row of dashes starts a table, and two tables do not make one.
	if strings.Trim(l.text, "|:- ") != "" {
		entry.Kind = Prose
	}
	return entry
}

func (p *prose) item(lines []line) Entry {
	entry := entryOf(p.text, lines)
	own := runOf(lines, func(l line) bool { return !bullet.MatchString(l.text) })
	words := strings.TrimPrefix(p.text[entry.start:lines[own-1].end], bullet.FindString(lines[0].text))
	entry.Names = []string{words}
	if !numbered.MatchString(lines[0].text) {
		entry.Kind = Prose
	}
	if !p.isLog {
		entry.Label = leadingTerm.FindString(words)
	}
	if bullet.MatchString(lines[0].text) {
		entry.SortKey = words
	} else {
		// Two changelogs that were started apart have one introduction.
		entry.Joins = entry.Kind == Prose
	}
	entry.inner = func() []List {
		return []List{newList(p.text, lines[own-1].end, entry.end, p.entries(lines[own:]))}
	}
	return entry
}
