package cli

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/cmd/git-gm/internal/land"
	"gitgm/gates/landable"
	"gitgm/gates/phrase"
	"gitgm/gates/report"
	"gitgm/gates/step"
)

// landingText is the report of a try or a landing. Its prose fits the terminal, and quoted output stays as it was printed.
type landingText struct {
	strings.Builder
	opts report.Options
}

func (t *landingText) say(format string, args ...any) {
	t.WriteString(t.opts.Fit(report.Lines(indented(fmt.Sprintf(format, args...))...)))
}

// list says nothing of no names.
func (t *landingText) list(label string, names []string) {
	if len(names) > 0 {
		t.say("%s: %s", label, strings.Join(names, ", "))
	}
}

func (t *landingText) quote(output, file string) {
	for line := range strings.Lines(output) {
		t.WriteString(report.Lines("  | " + strings.TrimRight(line, " \r\n")))
	}
	if file != "" {
		t.say("  the whole log: %s", file)
	}
}

func (t *landingText) next(next step.Step) {
	if !next.IsZero() {
		t.say("  %s", next.Line())
	}
}

func (t *landingText) notices(notices []string) {
	for _, notice := range notices {
		t.say("%s", notice)
	}
}

func (t *landingText) broken(broken land.Breakage) {
	switch len(broken.Lanes) {
	case 0:
		t.say("broken: %s", broken.Why)
	case 1:
		t.say("broken: %s: %s", broken.Lanes[0], broken.Why)
	default:
		t.say("broken: %s together: %s", strings.Join(broken.Lanes, " and "), broken.Why)
	}
	t.quote(broken.Log, broken.LogFile)
	t.next(broken.Next)
}

func (t *landingText) left(label string, left land.Left) {
	t.say("%s %s (%s): %s", label, left.Lane, left.Reason, left.Why)
	t.quote(left.Log, left.LogFile)
	t.next(left.Next)
	if len(left.Findings) < 2 {
		return
	}
	const most = 5
	further := left.Findings[1:]
	for _, finding := range further[:min(len(further), most)] {
		t.say("  and %s", landable.SummaryOf(finding))
		t.next(finding.Next)
	}
	if len(further) > most {
		t.say("  and %s, which --format json lists", phrase.Count(len(further)-most, "more error"))
	}
}

func (t *landingText) runs(test string, runs int, hasVerdict bool) {
	switch {
	case runs > 0:
		t.say("the test ran %s", timesInWords(runs))
	case hasVerdict && test != "":
		t.say("the test did not run again: its verdict on these trees is known")
	}
}

func timesInWords(times int) string {
	if times == 1 {
		return "once"
	}
	return fmt.Sprintf("%d times", times)
}

func triedText(tried *land.Tried, opts report.Options) string {
	t := &landingText{opts: opts}
	t.notices(tried.Notices)
	if tried.OK && len(tried.Passed) == 0 {
		t.say("no lane is at work, and %s passes alone", tried.Base)
	}
	t.list("passed on "+tried.Base, tried.Passed)
	t.list("kept what both sides added in", tried.Resolved)
	for _, broken := range tried.Broken {
		t.broken(broken)
	}
	for _, left := range tried.Left {
		t.left("not tried:", left)
	}
	t.runs(tried.Test, tried.Tests, len(tried.Passed)+len(tried.Broken) > 0)
	return t.String()
}

func landedText(landed *land.Report, opts report.Options) string {
	t := &landingText{opts: opts}
	switch {
	case landed.DryRun:
		t.list("would land on "+landed.Base+", in this order", landed.Order)
	case len(landed.Landed) > 0:
		t.list("landed on "+landed.Base, landed.Landed)
	}
	t.list("had landed already", landed.Already)
	t.list("kept what both sides added in", landed.Resolved)
	if landed.DryRun && len(landed.Order) > 0 && landed.Test != "" {
		t.say("the test would be: %s", landed.Test)
	}
	t.runs(landed.Test, landed.Tests, len(landed.Landed) > 0)
	if landed.Pushed {
		t.say("pushed %s to %s", landed.Commit.Short(), landed.Base)
	}
	t.list("removed", landed.Removed)
	for _, kept := range landed.Kept {
		t.say("kept %s: %s", kept.Lane, kept.Why)
		t.next(kept.Next)
	}
	t.notices(landed.Notices)
	t.notLanded(landed)
	if landed.LeftFolder != "" {
		t.say("%s", folderIsGone(landed.LeftFolder))
	}
	if t.Len() == 0 {
		t.say("nothing to land on %s", landed.Base)
	}
	return t.String()
}

// notLanded tells once of a cause that several lanes share.
func (t *landingText) notLanded(landed *land.Report) {
	if landed.Refusal != "" {
		t.say("the push to %s was refused, so nothing has changed:", landed.Base)
		t.quote(landed.Refusal, "")
		t.list("these passed, and can merge as pull requests in this order", landed.Order)
	}
	left := slices.Clone(landed.Left)
	if broken := landed.BaseBroken; broken != nil {
		t.broken(*broken)
		var waiting []string
		left = slices.DeleteFunc(left, func(l land.Left) bool {
			if l.Next.Equal(broken.Next) {
				waiting = append(waiting, l.Lane)
			}
			return l.Next.Equal(broken.Next)
		})
		t.list("left to wait for that", waiting)
	}
	for _, l := range left {
		t.left("left", l)
	}
	for _, stacked := range landed.Stacked {
		isLeft := slices.ContainsFunc(landed.Left, func(l land.Left) bool { return l.Lane == stacked.Lane && l.Reason != land.Unfinished })
		if !isLeft {
			t.say("%s builds on %s, which has landed", stacked.Lane, phrase.Some(stacked.On))
			t.next(stacked.Next)
		}
	}
}
