// Package report writes findings for people and for programs. Whatever a
// repository's names and messages hold, they stay text in every format.
package report

import (
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"gitgm/gates"
)

// Format is a way to write a report.
type Format string

// The formats.
const (
	Text     Format = "text"
	JSON     Format = "json"
	SARIF    Format = "sarif"
	Markdown Format = "markdown"
	GitHub   Format = "github" // the workflow commands of GitHub Actions
)

// Options say how to write a report.
type Options struct {
	Format Format
	Color  bool
	// Width wraps text for a terminal of this many columns; 0 wraps nothing.
	Width int
	// Verbose shows notes, and every finding of a long group.
	Verbose bool
	// Unfolded shows every finding of a long group, and still no notes.
	Unfolded bool
	Rest     Rest
	// Version is git gm's own, for SARIF.
	Version string
}

// Rest says where the reader can see the findings that the text only counts.
type Rest int

const (
	// ByFlag is for a command that takes --verbose.
	ByFlag Rest = iota
	// ByCheck is for a hook, which takes no flag.
	ByCheck
	// ByRetry is for a refused edit, which no check can see.
	ByRetry
)

// Result writes a verdict. As text, a clean one is silence.
func Result(w io.Writer, result *gates.Result, opts Options) error {
	switch opts.Format {
	case JSON:
		return Object(w, result)
	case SARIF:
		return writeSARIF(w, result.Findings, opts.Version)
	case Markdown:
		return write(w, markdown(result.Findings))
	case GitHub:
		return write(w, annotations(result.Findings))
	}
	return write(w, opts.findingsText(result.Findings))
}

func write(w io.Writer, text string) error {
	_, err := io.WriteString(w, text)
	return err
}

// Plain makes a user's text safe for one line of a terminal: no escape
// sequence, line break or change of direction in it takes effect.
func Plain(text string) string {
	var plain strings.Builder
	for i := 0; i < len(text); {
		r, size := utf8.DecodeRuneInString(text[i:])
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&plain, `\x%02x`, text[i])
		case actsOnTerminal(r):
			plain.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		default:
			plain.WriteRune(r)
		}
		i += size
	}
	return plain.String()
}

func actsOnTerminal(r rune) bool {
	return unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// logLines quotes a finding's log. The bar keeps a line from passing for a next step, or for a command to a CI runner.
func logLines(finding gates.Finding) []string {
	var lines []string
	for _, line := range finding.Log {
		lines = append(lines, strings.TrimSpace("| "+Plain(strings.ReplaceAll(line, "\t", "    "))))
	}
	if finding.LogFile != "" {
		lines = append(lines, "the whole log: "+Plain(finding.LogFile))
	}
	return lines
}

// place is "path:line", or as much of that as there is.
func place(path string, line int) string {
	if path != "" && line > 0 {
		return fmt.Sprintf("%s:%d", path, line)
	}
	return path
}
