package pullcheck

import (
	"errors"
	"slices"
	"strings"

	"gitgm/gates"
	"gitgm/gates/step"
	"gitgm/gitops"
)

const (
	conflictRule = "overlap/conflict"
	sameFileRule = "overlap/file"
)

// entry is a finding, as it counts on a pull request.
type entry struct {
	gates.Finding
	// others are the pull requests that it names.
	others []int
	// why is a waiver's reason, and allowedBy who let the waiver count.
	why, allowedBy string
	// waived is set when the waiver counts.
	waived bool
	// quiet is set when it is only the other pull requests' concern.
	quiet bool
}

// waiverID changes with the reason, and with the files of a ported layer, so that a press allows only what was shown.
func (e entry) waiverID() string {
	paths := []string{e.Path}
	for _, repeat := range e.Repeats() {
		paths = append(paths, repeat.Path)
	}
	slices.Sort(paths)
	return Digest(e.Rule, strings.Join(slices.Compact(paths), "\n"), e.why)
}

func (e entry) awaitsPress() bool { return e.why != "" && !e.waived }

// Verdict judges a pull request. Allowed says who has let which waivers count.
func (j *Judge) Verdict(number int, allowed map[string]string) (Verdict, error) {
	lane := j.lanes.Find(laneName(number))
	result, err := j.project.Check(gates.CheckOptions{Lane: lane.Name, Stage: gates.Finishing})
	if err != nil {
		return Verdict{}, err
	}
	var entries []entry
	for _, finding := range j.partedByTurn(lane, append(result.Findings, j.badSettings(lane)...)...) {
		entries = append(entries, entry{Finding: finding})
	}
	for _, waived := range result.Waived {
		for _, finding := range j.partedByTurn(lane, waived.Finding) {
			e := entry{Finding: finding, why: waived.Why}
			e.allowedBy = allowed[e.waiverID()]
			e.waived = !j.project.Config().Strict() || e.allowedBy != ""
			entries = append(entries, e)
		}
	}
	verdict := j.verdictOf(lane, j.weigh(lane, entries))
	// Gates report an interruption as a finding, which is no verdict on the pull request.
	return verdict, j.ctx.Err()
}

// partedByTurn parts a shared file's finding in two: the pull requests that go before this one, and those that follow.
// Only the first is shown, so its words do not change with each newcomer to the file.
func (j *Judge) partedByTurn(lane *gitops.Lane, findings ...gates.Finding) []gates.Finding {
	var shown, followers []gates.Finding
	for _, pair := range gates.Unfold(findings) {
		if pair.Rule == sameFileRule && j.project.GoesFirst(lane, j.lanes.Find(pair.Related[0].Lane)) {
			followers = append(followers, pair)
		} else {
			shown = append(shown, pair)
		}
	}
	return append(gates.NewResult(shown).Findings, followers...)
}

// badSettings keeps a pull request from merging settings that would stop every later check.
func (j *Judge) badSettings(lane *gitops.Lane) []gates.Finding {
	if _, changed := lane.Change(settingsFile); !changed {
		return nil
	}
	if err := readSettings(j.ctx, j.Dir, lane.Head); errors.Is(err, gates.ErrSettings) {
		return []gates.Finding{{Rule: "plan/invalid", Level: gates.Error, Path: settingsFile, Message: err.Error(), Next: step.Say("correct it, and try it with").Run(step.GM("status"))}}
	}
	return nil
}

// weigh gives each entry the level that it has on a pull request, and drops those that are noise there.
func (j *Judge) weigh(lane *gitops.Lane, entries []entry) []entry {
	var kept []entry
	for _, e := range entries {
		var rivals []*gitops.Lane
		for _, related := range e.Related {
			if other := j.lanes.Find(related.Lane); other != nil && other != lane && !slices.Contains(rivals, other) {
				rivals = append(rivals, other)
				e.others = append(e.others, other.Pull.Number)
			}
		}
		// A twin in a later pull request does not excuse a copy of what was there before.
		rivals = slices.DeleteFunc(rivals, func(rival *gitops.Lane) bool {
			return !slices.ContainsFunc(e.Deciding(), func(related gates.Related) bool { return j.lanes.Find(related.Lane) == rival })
		})
		// A note about another pull request is about a file that all touch, and would change with each that opens.
		isNoise := e.Level == gates.Note && len(rivals) > 0
		if isNoise || j.QueuedOn != "" && isMootInQueue(e.Rule) {
			continue
		}
		e.Lane = ""
		e.Level = e.Level.AtMost(j.limit(lane, e.Rule, rivals))
		// Else each newcomer to a busy file would rewrite the checks of all who came before.
		isBusyFile := e.Rule == sameFileRule || j.project.Config().IsShared(e.Path)
		e.quiet = e.Level == gates.Note && len(rivals) > 0 && isBusyFile
		kept = append(kept, e)
	}
	return kept
}

// isMootInQueue reports whether a rule has nothing to say of a merge group,
// whose turn has come, and whose last commit GitHub wrote.
func isMootInQueue(rule string) bool {
	isAboutTurn := gates.TopicOf(rule) == gates.AboutOverlap && !gates.IsBreak(rule)
	return isAboutTurn || rule == "completion/checkpoint"
}

// limit is the highest level that a rule's finding about these rivals may have; "" is no limit.
func (j *Judge) limit(lane *gitops.Lane, rule string, rivals []*gitops.Lane) gates.Level {
	settings := j.project.Config()
	follows := func(other *gitops.Lane) bool { return !j.project.GoesFirst(lane, other) }
	hasDefaultLevel := !settings.Strict() && settings.Rules[rule] == ""
	switch {
	case len(rivals) > 0 && !slices.ContainsFunc(rivals, follows):
		return gates.Note
	case rule == conflictRule && hasDefaultLevel && !slices.ContainsFunc(rivals, j.project.Claims().HasAny):
		return gates.Warning
	case j.pulls[lane.Pull.Number].Draft && gates.TopicOf(rule) == gates.AboutCompletion:
		return gates.Warning
	}
	return ""
}

func (j *Judge) verdictOf(lane *gitops.Lane, entries []entry) Verdict {
	verdict := Verdict{Offers: map[string][]string{}}
	for _, kind := range checkKinds {
		p := j.newPage(kind, lane, entries)
		check := p.check()
		if waivers := p.awaited(); len(waivers) > 0 && !j.Workflow && j.QueuedOn == "" {
			check.Button = Digest(waivers)
			verdict.Offers[check.Button] = waivers
		}
		verdict.Checks = append(verdict.Checks, check)
		verdict.Findings = append(verdict.Findings, p.counted()...)
		verdict.Touches = sortedSet(append(verdict.Touches, p.touched...))
	}
	return verdict
}

// stackOf lists the pull requests whose commits a lane holds.
func stackOf(lane *gitops.Lane) []int {
	var numbers []int
	for _, name := range slices.Concat(lane.Below, lane.BuildsOn) {
		if number, ok := numberOf(name); ok {
			numbers = append(numbers, number)
		}
	}
	return sortedSet(numbers)
}

func sortedSet(numbers []int) []int {
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

func conclusionOf(entries []entry) Conclusion {
	conclusion := Success
	for _, e := range entries {
		if e.Level == gates.Error && !e.waived {
			return Failure
		}
		if e.Level == gates.Warning && !e.waived {
			conclusion = Neutral
		}
	}
	return conclusion
}
