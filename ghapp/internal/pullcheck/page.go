package pullcheck

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/report"
	"gitgm/gates/step"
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
	// others are the pull requests that it shows, and touched all that it bears on.
	others, touched []int
}

// newPage picks one check's entries.
func (j *Judge) newPage(kind checkKind, lane *gitops.Lane, entries []entry) page {
	p := page{judge: j, kind: kind, lane: lane}
	if kind.name == "overlap" {
		p.others = stackOf(lane)
	}
	for _, e := range entries {
		if gates.TopicOf(e.Rule) != kind.topic {
			continue
		}
		p.touched = append(p.touched, e.others...)
		if !e.quiet {
			p.entries = append(p.entries, e)
			p.others = append(p.others, e.others...)
		}
	}
	p.touched = sortedSet(append(p.touched, p.others...))
	p.others = sortedSet(p.others)
	slices.SortStableFunc(p.entries, func(a, b entry) int { return b.prominence() - a.prominence() })
	return p
}

// counted returns the findings that no waiver takes out.
func (p page) counted() []gates.Finding {
	var findings []gates.Finding
	for _, e := range p.entries {
		if !e.waived {
			findings = append(findings, e.Finding)
		}
	}
	return findings
}

// awaited returns the waivers that a press would let count.
func (p page) awaited() []string {
	var waivers []string
	for _, e := range p.entries {
		if e.awaitsPress() {
			waivers = append(waivers, e.waiverID())
		}
	}
	slices.Sort(waivers)
	return slices.Compact(waivers)
}

func (p page) check() Check {
	check := Check{Name: p.kind.fullName(), Conclusion: conclusionOf(p.entries), Title: p.title()}
	placed := slices.DeleteFunc(p.counted(), func(f gates.Finding) bool { return f.Path == "" })
	for _, f := range placed[:min(len(placed), maxAnnotations)] {
		check.Annotations = append(check.Annotations, Annotation{
			Path: f.Path, Line: max(f.Line, 1), Level: annotationLevels[f.Level], Title: f.Rule, Message: report.WithNext(clipped(f)),
		})
	}
	items := make([]string, len(p.entries))
	for i, e := range p.entries {
		items[i] = p.item(e)
	}
	closing := p.closing()
	if len(placed) > maxAnnotations {
		closing += fmt.Sprintf("\nOnly the first %d of %d findings are marked in the files.\n", maxAnnotations, len(placed))
	}
	check.Summary = fit(p.mark()+check.Title+".\n\n", items, closing)
	return check
}

// prominence puts first what a cut must not hide: what a press would allow, then the gravest.
func (e entry) prominence() int {
	switch {
	case e.awaitsPress():
		return 2*gates.Error.Weight() + 1
	case e.waived:
		return 0
	case e.Rule == sameFileRule:
		return 2*e.Level.Weight() - 1
	}
	return 2 * e.Level.Weight()
}

func (p page) title() string {
	counted := p.counted()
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
		e.Level = "waived"
		e.Next = step.Step{}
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
		if p.judge.Workflow {
			text.WriteString("\nIn strict, a waiver counts only through the App's **Allow** button, which a workflow cannot offer.\n")
		} else {
			text.WriteString("\nIn strict, a waiver counts once a person with write access presses **Allow** on the pull request's check.\n")
		}
	}
	if number := p.lane.Pull.Number; conclusionOf(p.entries) != Success && p.judge.QueuedOn == "" {
		text.WriteString("\nAfter `git gm allow`, publish the waiver with `git gm sync`, and run this check again.")
		if p.judge.pulls[number].Fork {
			fmt.Fprintf(&text, " For a fork, a maintainer does that after `git fetch origin pull/%d/head:%s && git switch %[2]s`.", number, forkBranch(number))
		}
		text.WriteString("\n")
	}
	if p.kind.topic == gates.AboutCompletion && len(p.entries) > 0 && p.judge.pulls[p.lane.Pull.Number].Draft {
		text.WriteString("\nThis is a draft, so unfinished work does not fail it yet.\n")
	}
	return text.String() + p.order()
}

// mark lists the other pull requests in a comment, for TouchedIn.
func (p page) mark() string {
	if len(p.touched) == 0 || !p.judge.Workflow {
		return ""
	}
	return markStart + " " + strings.Trim(fmt.Sprint(p.touched[:min(len(p.touched), maxMarked)]), "[]") + " -->\n\n"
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
			fmt.Fprintf(&text, omission, phrase.Count(len(items)-i, "finding"), len(items))
			break
		}
		text.WriteString(item)
	}
	return opening + text.String() + closing
}

func clipped(finding gates.Finding) gates.Finding {
	finding.Message = clip(finding.Message)
	if !finding.Next.IsZero() {
		finding.Next = step.Say("%s", clip(finding.Next.String()))
	}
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
