package report

import (
	"fmt"
	"strings"

	"gitgm/gates"
	"gitgm/gates/phrase"
)

func markdown(findings []gates.Finding) string {
	if len(findings) == 0 {
		return "### git gm\n\nNo findings.\n"
	}
	var text strings.Builder
	text.WriteString("### git gm\n\n" + Tally(findings) + ".\n\n")
	for _, group := range grouped(findings) {
		for _, finding := range group {
			text.WriteString(MarkdownFinding(finding))
		}
	}
	return text.String()
}

// Tally counts findings by level: "1 error, 2 notes".
func Tally(findings []gates.Finding) string {
	counts := map[gates.Level]int{}
	for _, finding := range findings {
		counts[finding.Level]++
	}
	var parts []string
	for _, level := range []gates.Level{gates.Error, gates.Warning, gates.Note} {
		if counts[level] > 0 {
			parts = append(parts, phrase.Count(counts[level], string(level)))
		}
	}
	return strings.Join(parts, ", ")
}

// MarkdownFinding is one finding as an item of a list.
func MarkdownFinding(finding gates.Finding) string {
	text := fmt.Sprintf("- **%s** %s", finding.Level, MarkdownCode(finding.Rule))
	if finding.Path != "" {
		text += " at " + MarkdownCode(place(finding.Path, finding.Line))
	}
	if finding.Lane != "" {
		text += " in " + MarkdownCode(finding.Lane)
	}
	text += ": " + MarkdownText(finding.Message) + "\n"
	if len(finding.Log) > 0 {
		for line := range strings.Lines(MarkdownBlock(strings.Join(logLines(finding), "\n") + "\n")) {
			text += "  " + line
		}
	}
	if !finding.Next.IsZero() {
		text += "  - next: " + MarkdownCode(finding.Next.String()) + "\n"
	}
	return text
}

// MarkdownCode puts text in a code span that nothing in it can close.
func MarkdownCode(text string) string {
	text = Plain(text)
	fence := fenceAround(text, "`")
	if len(fence) > 1 || text == "" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// MarkdownBlock shows the result of [Lines] as it is, fenced.
func MarkdownBlock(lines string) string {
	return fmt.Sprintf("%[1]stext\n%[2]s%[1]s\n", fenceAround(lines, "```"), lines)
}

// fenceAround lengthens a run of backticks until the text holds none like it.
func fenceAround(text, fence string) string {
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence
}

// MarkdownText makes text read as itself. A word that GitHub would turn into a
// mention or a link goes in a code span, since escapes do not stop that.
func MarkdownText(text string) string {
	words := strings.Fields(Plain(text))
	for i, word := range words {
		if strings.ContainsAny(word, "@#") || strings.Contains(word, "://") || strings.Contains(strings.ToLower(word), "www.") {
			words[i] = MarkdownCode(word)
			continue
		}
		var escaped strings.Builder
		for _, r := range word {
			if strings.ContainsRune("\\`*_[]<>|~&!$", r) {
				escaped.WriteByte('\\')
			}
			escaped.WriteRune(r)
		}
		words[i] = escaped.String()
	}
	return strings.Join(words, " ")
}
