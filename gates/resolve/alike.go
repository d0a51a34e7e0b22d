package resolve

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"gitgm/gates/resolve/internal/outline"
)

// The limits of likeness. Short entries share most of their text by their nature, so each has a floor.
const (
	// Two blocks are alike if they share this many lines, and these are this part of the longer.
	minSharedLines  = 4
	sharedLinesPart = 0.75
	// The sides' declarations are alike if they share this many new lines, and these are this part of the fewer.
	minNewLines  = 3
	newLinesPart = 0.25
	// Two sentences are alike if one has all of the other's words, which are this many, and this part of its own.
	minSharedWords  = 3
	sharedWordsPart = 0.6
)

// anyAlike reports whether an addition of ours and one of theirs seem to be two versions of one thing.
func anyAlike(ours, theirs []outline.Entry) bool {
	var known []likeness
	for _, entry := range ours {
		known = append(known, likenessOf(entry))
	}
	return slices.ContainsFunc(theirs, func(entry outline.Entry) bool {
		return slices.ContainsFunc(known, likenessOf(entry).isLike)
	})
}

// likeness is what an entry is compared by.
type likeness struct {
	// name is the entry's name, whatever its case and its underscores.
	name         string
	lines, words set
	// body is what follows the line that names a declaration, whatever its white space. It is empty for a stub, such as "pass".
	body string
	// calls are the functions that the body calls.
	calls set
}

type set map[string]bool

func (s set) sharedWith(other set) int {
	count := 0
	for member := range s {
		if other[member] {
			count++
		}
	}
	return count
}

func likenessOf(entry outline.Entry) likeness {
	l := likeness{}
	switch entry.Kind {
	case outline.Comment, outline.Import, outline.Line, outline.Header:
		return l
	case outline.Prose:
		l.words = wordsOf(entry.Text)
	case outline.Declaration, outline.Key:
		if len(entry.Names) > 0 {
			l.name = separators.Replace(strings.ToLower(entry.Names[0]))
		}
	default:
	}
	text := entry.Text
	if entry.Kind == outline.Declaration && l.name != "" {
		// A copy under another name differs wherever that is declared or called.
		text = strings.ReplaceAll(text, entry.Names[0]+"(", "(")
		body := bodyOf(entry)
		isStub := isBoilerplate(body) && len(linesOf(body)) < 2
		if !isStub {
			l.body = strings.Join(strings.Fields(body), " ")
			l.calls = callsIn(body)
		}
	}
	l.lines = linesOf(text)
	return l
}

// bodyOf returns the lines after the one that names a declaration.
func bodyOf(entry outline.Entry) string {
	// The name of a method or a test has more before it than the text does.
	name := entry.Names[0]
	name = name[strings.LastIndexAny(name, ". ")+1:]
	_, rest, _ := strings.Cut(entry.Text, name)
	_, body, _ := strings.Cut(rest, "\n")
	return body
}

// linesOf leaves out the lines that only close a block.
func linesOf(text string) set {
	lines := set{}
	for line := range strings.Lines(text) {
		if strings.ContainsFunc(line, unicode.IsLetter) {
			lines[strings.TrimSpace(line)] = true
		}
	}
	return lines
}

// shareNewLines reports whether both sides' declarations have lines that the file did not have.
// Unless they are boilerplate, those are not the usual style, so the two likely deal with one thing.
func shareNewLines(ours, theirs []outline.Entry, baseLines func() set) bool {
	if len(ours) == 0 || len(theirs) == 0 {
		return false
	}
	newLines := func(entries []outline.Entry) set {
		lines := set{}
		for _, entry := range entries {
			if entry.Kind == outline.Declaration {
				maps.Copy(lines, linesOf(entry.Text))
			}
		}
		maps.DeleteFunc(lines, func(line string, _ bool) bool { return baseLines()[line] || isBoilerplate(line) })
		return lines
	}
	ourLines := newLines(ours)
	theirLines := newLines(theirs)
	shared := ourLines.sharedWith(theirLines)
	return shared >= minNewLines && float64(shared) >= newLinesPart*float64(min(len(ourLines), len(theirLines)))
}

var separators = strings.NewReplacer("_", "", "-", "")

func (a likeness) isLike(b likeness) bool {
	if a.name != "" && a.name == b.name || a.body != "" && a.body == b.body {
		return true
	}
	lines := a.lines.sharedWith(b.lines)
	if lines >= minSharedLines && float64(lines) >= sharedLinesPart*float64(max(len(a.lines), len(b.lines))) {
		return !a.sharesOnlyBoilerplate(b)
	}
	words := a.words.sharedWith(b.words)
	isContained := words == min(len(a.words), len(b.words))
	return isContained && words >= minSharedWords && float64(words) >= sharedWordsPart*float64(max(len(a.words), len(b.words)))
}

// sharesOnlyBoilerplate reports whether two blocks have one form but different subjects, as two table tests do.
func (a likeness) sharesOnlyBoilerplate(b likeness) bool {
	for line := range a.lines {
		if b.lines[line] && !isBoilerplate(line) {
			return false
		}
	}
	return a.calls.sharedWith(b.calls) < min(len(a.calls), len(b.calls))
}

var (
	// A reference to an issue or an author, or the version of an upgrade. Two tellings of one change often differ in these alone.
	reference = regexp.MustCompile(`#\d+|\(@[\w-]+\)|(\bto )v?\d+(?:\.\d+)+`)
	word      = regexp.MustCompile(`[\pL\pN]+(?:[-_./][\pL\pN]+)*[+#]*`)
	ending    = regexp.MustCompile(`(\pL{3})(ed|es|ing|s|e)$`)
)

func wordsOf(sentence string) set {
	words := set{}
	for _, found := range word.FindAllString(reference.ReplaceAllString(strings.ToLower(sentence), "$1"), -1) {
		words[ending.ReplaceAllString(found, "$1")] = true
	}
	return words
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}
