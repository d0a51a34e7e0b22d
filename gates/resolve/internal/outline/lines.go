package outline

import (
	"cmp"
	"regexp"
	"strings"

	"golang.org/x/mod/semver"
)

// line is a line that is not blank, less its indentation.
type line struct {
	text       string
	start, end int
	indent     int
	afterBlank bool
}

func splitLines(text string) []line {
	var lines []line
	at := 0
	afterBlank := false
	for whole := range strings.Lines(text) {
		content := strings.TrimLeft(strings.TrimSuffix(whole, "\n"), " \t")
		indent := len(whole) - len(strings.TrimLeft(whole, " \t"))
		if content != "" {
			lines = append(lines, line{content, at + indent, at + indent + len(content), indent, afterBlank})
		}
		afterBlank = content == ""
		at += len(whole)
	}
	return lines
}

// entryOf makes an entry of whole lines.
func entryOf(text string, lines []line) Entry {
	start := lines[0].start
	end := lines[len(lines)-1].end
	return Entry{Text: text[start:end], start: start, end: end}
}

// runOf counts the first line, and those after it that go on with it.
func runOf(lines []line, goesOn func(line) bool) int {
	count := 1
	for count < len(lines) && goesOn(lines[count]) {
		count++
	}
	return count
}

// lineSyntax describes a file with one entry a line. A line that no pattern matches is [Ordered].
type lineSyntax struct {
	paths *regexp.Regexp
	// entry has the entry's name as its first group.
	entry   *regexp.Regexp
	comment string
	// heading starts a section, and block a list that runs to a closing bracket. Both may be nil.
	heading, block *regexp.Regexp
	// normal gives two spellings of a name one form. It may be nil.
	normal   *strings.Replacer
	compare  func(a, b string) int
	parses   func(text string) bool
	collects bool
}

var lineSyntaxes = []lineSyntax{
	{
		paths: regexp.MustCompile(`(^|/)go(\.work)?\.sum$`), entry: regexp.MustCompile(`^(\S+ \S+) \S+$`),
		comment: "//", compare: compareSums, collects: true,
	},
	{
		paths: regexp.MustCompile(`(^|/)go\.mod$`), entry: regexp.MustCompile(`^(?:require )?(\S+\.\S+) v\S+( //.*)?$`),
		comment: "//", block: regexp.MustCompile(`^require \($`), parses: parsesAsGoMod,
	},
	{
		// A pattern with ! takes back those above it.
		paths: regexp.MustCompile(`(^|/)\.\w+ignore$`), entry: regexp.MustCompile(`^([^!].*)$`),
		comment: "#", collects: true,
	},
	{
		paths: regexp.MustCompile(`(^|/)([\w-]*requirements[^/]*|requirements/[^/]*)\.(txt|in)$`),
		entry: regexp.MustCompile(`^(\w[\w.-]*)(?:$|[\s\[<>=!~;].*[^\\]$)`), normal: strings.NewReplacer("_", "-", ".", "-"),
		comment: "#", collects: true,
	},
	{
		paths: regexp.MustCompile(`(^|/)\.gitmodules$`), entry: regexp.MustCompile(`^(\w+)\s*=`),
		comment: "#", heading: regexp.MustCompile(`^\[.*\]$`), collects: true,
	},
	{
		// A value with a quote left open or a backslash at its end goes on in the next line.
		paths:   regexp.MustCompile(`(^|/)\.env(\.[\w.]+)?$|\.properties$`),
		entry:   regexp.MustCompile(`^(?:export )?([\w.-]+)\s*=(?:[^"\\]|\\.|"[^"]*")*$`),
		comment: "#",
	},
}

func lineFormat(file string) *Format {
	for _, syntax := range lineSyntaxes {
		if syntax.paths.MatchString(file) {
			return &Format{Read: syntax.read, Parses: syntax.parses, Collects: syntax.collects}
		}
	}
	return nil
}

func (s lineSyntax) read(text string) (List, bool) {
	list := newList(text, 0, len(text), nest(text, s.entries(text, splitLines(text))))
	list.Compare = s.compare
	return list, true
}

func (s lineSyntax) entries(text string, lines []line) []Entry {
	var entries []Entry
	for len(lines) > 0 {
		first := lines[0].text
		count := 1
		entry := entryOf(text, lines[:1])
		switch {
		case strings.HasPrefix(first, s.comment):
			count = runOf(lines, func(l line) bool { return !l.afterBlank && strings.HasPrefix(l.text, s.comment) })
			entry = entryOf(text, lines[:count])
			entry.Kind = Comment
		case s.heading != nil && s.heading.MatchString(first):
			entry.Kind = Section
			entry.Names = []string{first}
			entry.level = 1
		case s.block != nil && s.block.MatchString(first):
			count = min(len(lines), 1+runOf(lines, func(l line) bool { return l.text != ")" }))
			entry = s.blockOf(text, lines[:count])
		default:
			s.name(&entry)
		}
		entries = append(entries, entry)
		lines = lines[count:]
	}
	return entries
}

func (s lineSyntax) name(entry *Entry) {
	match := s.entry.FindStringSubmatch(entry.Text)
	if match == nil {
		return
	}
	name := match[1]
	if s.normal != nil {
		name = s.normal.Replace(strings.ToLower(name))
	}
	entry.Kind = Line
	entry.Names = []string{name}
	entry.SortKey = name
}

func (s lineSyntax) blockOf(text string, lines []line) Entry {
	block := entryOf(text, lines)
	if len(lines) < 2 {
		return block
	}
	s.block = nil
	last := len(lines) - 1
	list := newList(text, lines[0].end, lines[last].start, s.entries(text, lines[1:last]))
	list.Compare = strings.Compare
	block.Kind = Declaration
	block.Joins = true
	block.inner = func() []List { return []List{list} }
	for _, entry := range list.Entries {
		block.Names = append(block.Names, entry.Names...)
	}
	return block
}

// compareSums orders "MODULE VERSION[/go.mod]" as the go command does.
func compareSums(a, b string) int {
	moduleA, restA, _ := strings.Cut(a, " ")
	moduleB, restB, _ := strings.Cut(b, " ")
	versionA, fileA, _ := strings.Cut(restA, "/")
	versionB, fileB, _ := strings.Cut(restB, "/")
	return cmp.Or(strings.Compare(moduleA, moduleB), semver.Compare(versionA, versionB), strings.Compare(fileA, fileB))
}
