package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"gitgm/gates"
	"gitgm/gates/internal/rules/overlap"
	"gitgm/gates/phrase"
	"gitgm/gates/status"
	"gitgm/gates/step"
)

// maxIdleRows is how many branches with no worktree and no item get a row each.
const maxIdleRows = 10

// Status writes the lanes and their findings, as text or JSON.
func Status(w io.Writer, picture *status.Report, opts Options) error {
	if opts.Format == JSON {
		return Object(w, picture)
	}
	sections := []string{
		"base  " + Plain(picture.Base) + "\n",
		opts.lanesText(picture),
		opts.findingsText(currentFirst(picture, opts.saidOnce(picture.Findings))),
		opts.landingLines(picture) + opts.planLine(picture.Plan) + opts.unsyncedLine(picture.Unsynced),
	}
	return write(w, strings.Join(slices.DeleteFunc(sections, func(section string) bool { return section == "" }), "\n"))
}

// currentFirst has a crowd show the findings of the lane that the user is in, and then those about it.
func currentFirst(picture *status.Report, findings []gates.Finding) []gates.Finding {
	i := slices.IndexFunc(picture.Lanes, func(lane status.Lane) bool { return lane.Current })
	if i < 0 {
		return findings
	}
	var own, about, others []gates.Finding
	for _, finding := range findings {
		switch picture.Lanes[i].Name {
		case finding.Lane:
			own = append(own, finding)
		case otherLane(finding):
			about = append(about, finding)
		default:
			others = append(others, finding)
		}
	}
	return slices.Concat(own, about, others)
}

func (o Options) unsyncedLine(events int) string {
	if events == 0 {
		return ""
	}
	return o.Table([][]string{{"sync", fmt.Sprintf("%s unsynced (%s publishes them)", phrase.Count(events, "event"), step.GM("sync"))}})
}

func (o Options) lanesText(picture *status.Report) string {
	if len(picture.Lanes) == 0 {
		return o.Prose("no lanes: no worktree or branch has work that " + picture.Base + " lacks")
	}
	lanes := slices.Clone(picture.Lanes)
	isIdle := func(lane status.Lane) bool { return lane.Worktree == "" && lane.Item == "" }
	idle := slices.DeleteFunc(slices.Clone(lanes), func(lane status.Lane) bool { return !isIdle(lane) })
	slices.SortStableFunc(idle, func(a, b status.Lane) int { return b.Updated.Compare(a.Updated) })
	hidden := 0
	if !o.Verbose && len(idle) > maxIdleRows+1 {
		hidden = len(idle) - maxIdleRows
		idle = idle[:maxIdleRows]
	}
	rows := [][]string{{"LANE", "ITEM", "FILES", "STATE"}}
	for _, lane := range append(slices.DeleteFunc(lanes, isIdle), idle...) {
		rows = append(rows, []string{lane.Name, cmp.Or(lane.Item, "-"), fmt.Sprintf("%5d", len(lane.Files)), stateText(lane, picture.Base)})
	}
	text := o.Table(rows)
	if hidden > 0 {
		text += o.Prose(fmt.Sprintf("and %s (--verbose shows them)", phrase.Count(hidden, "older branch")))
	}
	if picture.Unjudged > 0 {
		text += o.Prose(fmt.Sprintf("the oldest %d were compared only with the lanes at work", picture.Unjudged))
	}
	return text
}

// landingLines name the command for the lanes that are ready, and for those that the base has left in conflict.
func (o Options) landingLines(picture *status.Report) string {
	var ready, conflicting []string
	for _, lane := range picture.Lanes {
		// Nobody is known to work on any other, so "land --all" may leave it.
		isAtWork := lane.Worktree != "" || lane.Item != "" || lane.Finished
		if isAtWork && lane.Ready {
			ready = append(ready, lane.Name)
		}
		if isAtWork && lane.ConflictsWithBase && lane.Standing == status.Conflict {
			conflicting = append(conflicting, lane.Name)
		}
	}
	var lines []string
	if len(conflicting) > 0 {
		lines = append(lines, step.Say("to bring the base in").Run(step.GM("update", conflicting[0])).String())
	}
	if len(ready) > 0 {
		lines = append(lines, step.Say("to test and land what is ready").Run(step.GM("land", "--all")).String())
	}
	return o.Fit(Lines(lines...))
}

// leadOf is the first thing to know of a lane. That it is being worked on goes without saying.
func leadOf(lane status.Lane, base string) string {
	switch {
	case lane.Standing == status.Conflict && lane.ConflictsWithBase:
		return "conflicts with " + base
	case lane.Standing == status.Working, lane.Standing == status.Unchecked && lane.Needs == "":
		return ""
	}
	return string(lane.Standing)
}

func stateText(lane status.Lane, base string) string {
	var facts []string
	add := func(applies bool, fact string) {
		if applies && fact != "" {
			facts = append(facts, fact)
		}
	}
	add(true, leadOf(lane, base))
	add(lane.ConflictsWithBase && lane.Standing != status.Conflict, "conflicts with "+base)
	add(lane.Finished, "finished")
	facts = append(facts, savedFacts(lane)...)
	add(lane.Behind > 0, fmt.Sprintf("behind by %d", lane.Behind))
	add(lane.Worktree == "" && !lane.Updated.IsZero(), Age(lane.Updated))
	add(len(lane.BuildsOn) > 0, "builds on "+strings.Join(lane.BuildsOn, " and "))
	if lane.Needs == "" {
		return strings.Join(facts, ", ")
	}
	return strings.Join(facts, ", ") + "; needs " + lane.Needs
}

// savedFacts say how much of a lane's work is committed and pushed.
func savedFacts(lane status.Lane) []string {
	var facts []string
	add := func(applies bool, fact string) {
		if applies {
			facts = append(facts, fact)
		}
	}
	add(lane.Operation != "", lane.Operation+" in progress")
	add(lane.Uncommitted > 0, fmt.Sprintf("%d uncommitted", lane.Uncommitted))
	add(lane.Unpushed > 0, phrase.Count(lane.Unpushed, "commit")+" to push")
	add(len(facts) == 0 && lane.Pushed, "pushed")
	add(len(facts) == 0 && lane.Commits > 0, phrase.Count(lane.Commits, "commit"))
	add(len(facts) == 0, "no changes yet")
	return facts
}

// Age says how long ago something was, roughly.
func Age(then time.Time) string {
	switch age := time.Since(then); {
	case age < time.Minute:
		return "just now"
	case age < time.Hour:
		return phrase.Count(int(age.Minutes()), "minute") + " ago"
	case age < 48*time.Hour:
		return phrase.Count(int(age.Hours()), "hour") + " ago"
	default:
		return phrase.Count(int(age.Hours()/24), "day") + " ago"
	}
}

// saidOnce keeps one finding for a shared file, and drops the milder of two that tell another overlap from both sides.
func (o Options) saidOnce(findings []gates.Finding) []gates.Finding {
	findings = overlap.OnceAFile(findings)
	if o.Verbose {
		return findings
	}
	type side struct{ rule, lane, path, other, otherPath string }
	told := map[side]bool{}
	return slices.DeleteFunc(findings, func(f gates.Finding) bool {
		other := otherLane(f)
		if other == "" {
			return false
		}
		told[side{f.Rule, f.Lane, f.Path, other, f.Related[0].Path}] = true
		return f.Level != gates.Error && told[side{f.Rule, other, f.Related[0].Path, f.Lane, f.Path}]
	})
}
