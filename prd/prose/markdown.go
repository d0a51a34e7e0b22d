package prose

import (
	"strings"
	"unicode/utf8"

	"gitgm/gitops/alnum"
	"gitgm/prd/lazy"
)

var markdownLink = lazy.Pattern(`\[([^\[\]]*)\]\([^()\s]*\)`)

var htmlEmphasis = lazy.Pattern(`</?(?:b|i|s|em|del|code|strong|strike)>`)

var emphasis = strings.NewReplacer("*", "", "`", "", `\`, "", "~~", "")

// Plain takes Markdown's emphasis, ticks and link targets off a text.
func Plain(text string) string {
	if strings.Contains(text, "](") {
		text = markdownLink().ReplaceAllString(text, "[$1]")
	}
	if strings.Contains(text, "</") {
		text = htmlEmphasis().ReplaceAllString(text, "")
	}
	text = emphasis.Replace(text)
	if strings.Contains(text, "_") {
		text = withoutUnderlining(text)
	}
	return OneLine(text)
}

// withoutUnderlining keeps the underscores inside words.
func withoutUnderlining(text string) string {
	var out strings.Builder
	for i, piece := range strings.Split(text, "_") {
		last, _ := utf8.DecodeLastRuneInString(out.String())
		first, _ := utf8.DecodeRuneInString(piece)
		if i > 0 && alnum.Is(last) && alnum.Is(first) {
			out.WriteByte('_')
		}
		out.WriteString(piece)
	}
	return out.String()
}

// Bracketed matches a remark in brackets of any kind.
var Bracketed = lazy.Pattern(`\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}`)

// Pause matches what sets a remark off from a title, other than brackets: a colon, a dash or an arrow.
var Pause = lazy.Pattern(`:(?:\s+|$)|\s+(?:-+|\||->|→)\s+|\s*—\s*|\s+–\s*|–\s+`)

// Unsquared takes square brackets out of a text.
var Unsquared = strings.NewReplacer("[", "", "]", "")

// Dedent joins the lines under a list item, without the indent of the first that has text.
func Dedent(lines []string) string {
	var text strings.Builder
	indent := -1
	for _, line := range lines {
		own := len(line) - len(strings.TrimLeft(line, " \t"))
		if indent < 0 && own < len(line) {
			indent = own
		}
		if indent >= 0 {
			text.WriteString(line[min(indent, own):] + "\n")
		}
	}
	return strings.TrimSpace(text.String())
}

// ListEntries returns the lines of a list, without their bullets, numbers and boxes.
func ListEntries(text string) []string {
	var lines []string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if bullet, rest, ok := strings.Cut(line, " "); ok && strings.Trim(bullet, "-*0123456789.") == "" {
			line = strings.TrimPrefix(rest, "[ ] ")
		}
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}
