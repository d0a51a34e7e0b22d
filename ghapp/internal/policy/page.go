package policy

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gitgm/gates"
	"gitgm/gates/report"
	"gitgm/gitops"
)

const (
	// maxSummary is GitHub's limit, in bytes.
	maxSummary     = 65535
	maxAnnotations = 1000
	// maxText bounds one piece of a user's text, and maxListed one list of pull requests, so that the findings have room.
	maxText   = 1000
	maxListed = 20
	// maxMarked bounds the mark, which is the only memory that a workflow's run has.
	maxMarked = 1000
	markStart = "<!-- git gm 1: touches"
)

var annotationLevels = map[gates.Level]string{gates.Error: "failure", gates.Warning: "warning", gates.Note: "notice"}

// page is one check of one pull request, about to be written.
type page struct {
	judge   *Judge
	kind    checkKind
	lane    *gitops.Lane
	entries []entry
	others  []int
}

func (p page) check() Check {
	check := Check{Name: p.kind.fullName(), Conclusion: conclusionOf(p.entries)}
	slices.SortStableFunc(p.entries, func(a, b entry) int { return b.prominence() - a.prominence() })
	var counted []gates.Finding
	var items []string
	placed := 0
	for _, e := range p.entries {
		if items = append(items, p.item(e)); e.waived {
			continue
		}
		if counted = append(counted, e.Finding); e.Path == "" {
			continue
		}
		if placed++; placed <= maxAnnotations {
			check.Annotations = append(check.Annotations, Annotation{
				Path: e.Path, Line: max(e.Line, 1), Level: annotationLevels[e.Level], Title: e.Rule, Message: report.WithNext(clipped(e.Finding)),
			})
		}
	}
	check.Title = p.title(counted)
	closing := p.closing()
	if placed > maxAnnotations {
		closing += fmt.Sprintf("\nOnly the first %d of %d findings are marked in the files.\n", maxAnnotations, placed)
	}
	check.Summary = fit(p.mark()+check.Title+".\n\n", items, closing)
	return check
}

// prominence puts first what a cut must not hide: what a press would allow, then the gravest.
func (e entry) prominence() int {
	switch {
	case e.awaitsPress():
		return gates.Error.Weight() + 1
	case e.waived:
		return 0
	}
	return e.Level.Weight()
}

func (p page) title(counted []gates.Finding) string {
	title := report.Tally(counted)
	if title == "" {
		title = p.kind.clean
	}
	if waived := len(p.entries) - len(counted); waived > 0 {
		title += fmt.Sprintf(" (%d waived)", waived)
	}
	return title
}

func (p page) item(e entry) string {
	if e.waived {
		e.Level, e.Next = "waived", ""
	}
	text := report.MarkdownFinding(clipped(e.Finding))
	for _, number := range e.others[:min(len(e.others), maxListed)] {
		text += "  - see " + p.link(number) + "\n"
	}
	reason := report.MarkdownText(clip(e.why))
	switch {
	case e.allowedBy != "":
		text += fmt.Sprintf("  - waived, and allowed by %s: %s\n", report.MarkdownCode(e.allowedBy), reason)
	case e.waived:
		text += "  - waived: " + reason + "\n"
	case e.awaitsPress():
		text += "  - a waiver that does not count yet: " + reason + "\n"
	}
	return text
}

func (p page) link(number int) string {
	return fmt.Sprintf("[#%d](%s/pull/%[1]d) %[3]s", number, p.judge.URL, report.MarkdownCode(clip(p.judge.pulls[number].Title)))
}

// closing is what follows the findings.
func (p page) closing() string {
	var text strings.Builder
	if slices.ContainsFunc(p.entries, entry.awaitsPress) {
		if p.judge.NoButtons {
			text.WriteString("\nIn strict, a waiver counts only through the App's **Allow** button, which a workflow cannot offer.\n")
		} else {
			text.WriteString("\nIn strict, a waiver counts once a person with write access presses **Allow** on the pull request's check.\n")
		}
	}
	if p.kind.name == "completion" && len(p.entries) > 0 && p.judge.pulls[p.lane.Number].Draft {
		text.WriteString("\nThis is a draft, so unfinished work does not fail it yet.\n")
	}
	return text.String() + p.order()
}

// mark lists the other pull requests in a comment, for TouchedIn.
func (p page) mark() string {
	if len(p.others) == 0 {
		return ""
	}
	return markStart + " " + strings.Trim(fmt.Sprint(p.others[:min(len(p.others), maxMarked)]), "[]") + " -->\n\n"
}

// TouchedIn reads from a check's summary which other pull requests it spoke of.
func TouchedIn(summary string) []int {
	rest, marked := strings.CutPrefix(summary, markStart)
	if !marked {
		return nil
	}
	list, _, _ := strings.Cut(rest, "-->")
	var numbers []int
	for word := range strings.FieldsSeq(list) {
		if number, err := strconv.Atoi(word); err == nil {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// fit leaves out whole items, since a cut inside one could leave a user's text unquoted.
func fit(opening string, items []string, closing string) string {
	const omission = "\n%s of %d left out, for lack of room. To see them all: `git gm check`\n"
	room := maxSummary - len(opening) - len(closing) - len(omission) - 40
	var text strings.Builder
	for i, item := range items {
		if text.Len()+len(item) > room {
			fmt.Fprintf(&text, omission, gates.Count(len(items)-i, "finding"), len(items))
			break
		}
		text.WriteString(item)
	}
	return opening + text.String() + closing
}

func clipped(finding gates.Finding) gates.Finding {
	finding.Message, finding.Next = clip(finding.Message), clip(finding.Next)
	return finding
}

// clip shortens text to what one reads, on a character's boundary.
func clip(text string) string {
	if len(text) <= maxText {
		return text
	}
	end := maxText
	for end > maxText-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + "…"
}
