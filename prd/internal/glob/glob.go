// Package glob matches the path patterns of a plan, and decides whether two of
// them can match one path.
//
// The syntax is doublestar's *, **, ? and {a,b}. Square brackets are literal,
// because web frameworks put them in file names.
package glob

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"gitgm/prd/braces"
)

// MaxLength keeps the intersection of two patterns cheap.
const MaxLength = 1024

// Pattern is a compiled path, folder or glob.
type Pattern struct {
	// Text is the pattern as it was given.
	Text string

	literal bool
	prefix  string     // every match starts with this
	choices [][]string // the segments of each expansion of the braces
	lower   *Pattern   // the same in lower case, or nil if it has no capitals
}

// Literal returns the pattern that names path, whatever characters it holds.
func Literal(path string) Pattern {
	p := Pattern{Text: path, literal: true, prefix: path}
	if text := strings.ToLower(path); text != path {
		p.lower = &Pattern{Text: text, literal: true, prefix: text}
	}
	return p
}

// Compile reads a pattern. One that ends in a slash is a folder.
func Compile(text string) (Pattern, error) {
	source := text
	if strings.HasSuffix(source, "/") {
		source += "**"
	}
	if len(text) > MaxLength {
		return Pattern{}, fmt.Errorf("it is longer than %d bytes", MaxLength)
	}
	wild := strings.IndexAny(source, "*?{}")
	if wild < 0 {
		return Literal(text), nil
	}
	expansions, err := braces.Expand(source, braces.NoEscapes)
	if err != nil {
		return Pattern{}, err
	}
	p := Pattern{Text: text, prefix: strings.TrimSuffix(source[:wild], "/")}
	lower := Pattern{Text: strings.ToLower(text), prefix: strings.ToLower(p.prefix)}
	for _, expansion := range expansions {
		p.choices = append(p.choices, strings.Split(expansion, "/"))
		lower.choices = append(lower.choices, strings.Split(strings.ToLower(expansion), "/"))
	}
	if lower.Text != text {
		p.lower = &lower
	}
	return p, nil
}

// Match reports whether the pattern covers path. A plain path also covers
// whatever lies under it.
func (p *Pattern) Match(path string) bool {
	if !strings.HasPrefix(path, p.prefix) {
		return false
	}
	if p.literal {
		return len(path) == len(p.Text) || path[len(p.Text)] == '/'
	}
	names := strings.Split(path, "/")
	return slices.ContainsFunc(p.choices, func(segments []string) bool {
		_, ok := meet(segments, names, true)
		return ok
	})
}

// matchName matches one segment of a pattern against one name.
func matchName(segment, name string) bool {
	if !strings.ContainsAny(segment, "*?") {
		return segment == name
	}
	if strings.ContainsAny(segment, `[]\`) {
		segment = strings.NewReplacer(`[`, `\[`, `]`, `\]`, `\`, `\\`).Replace(segment)
	}
	for strings.Contains(segment, "**") {
		segment = strings.ReplaceAll(segment, "**", "*")
	}
	return doublestar.MatchUnvalidated(segment, name)
}
