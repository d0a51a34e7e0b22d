// Package buildon lets a refused committer build on the lane that came first, with a commit of their own.
// Git merges nothing over staged work, so the commit comes first: the step repeats it, names the lane, and then merges.
package buildon

import (
	"slices"

	"gitgm/gates"
	"gitgm/gates/step"
)

// setting names a lane that the committer is about to merge. It is given with "git -c", so it lasts for one commit.
const setting = "gm.build-on"

// Fit fits the verdict on what is staged to a committer who builds on another lane, or may want to.
func Fit(project *gates.Project, result *gates.Result) *gates.Result {
	result = pass(project, result)
	if err := advise(project, result); err != nil {
		project.Repo().Store.Logger("gates").Warn("the next step keeps its checkpoint", "problem", err)
	}
	return result
}

// pass lets a commit through its overlaps with the lanes that it is to build on.
// The first is merged at once, so nothing is said of it. Any other is still to be merged, and is a warning.
func pass(project *gates.Project, result *gates.Result) *gates.Result {
	lanes := project.Repo().Config().All(setting)
	if len(lanes) == 0 {
		return result
	}
	var kept []gates.Finding
	for _, finding := range gates.Unfold(result.Findings) {
		lane := otherLane(finding)
		isAnswered := gates.IsMeetingInFile(finding.Rule) && slices.Contains(lanes, lane)
		if isAnswered && lane == lanes[0] {
			continue
		}
		if isAnswered {
			finding.Level = finding.Level.AtMost(gates.Warning)
		}
		kept = append(kept, finding)
	}
	return gates.NewResult(kept)
}

// advise puts the user's own commit in the place of the checkpoint that would come before a merge.
func advise(project *gates.Project, result *gates.Result) error {
	if !slices.ContainsFunc(result.Findings, savesFirst) {
		return nil
	}
	commit, err := readCommit(project)
	if err != nil {
		return err
	}
	findings := slices.Clone(result.Findings)
	for i, finding := range findings {
		if !savesFirst(finding) {
			continue
		}
		var save step.Step
		if !commit.isUnderWay || !result.OK {
			save = commit.again(settingsFor(finding, findings))
		}
		result.Findings[i].Next, err = commit.beforeMerge(finding.Next, save, otherLane(finding))
		if err != nil {
			return err
		}
	}
	return nil
}

// settingsFor names a finding's lane, and then each other that would refuse the commit again for the same reason.
func settingsFor(first gates.Finding, findings []gates.Finding) []string {
	var flags []string
	for _, finding := range append([]gates.Finding{first}, findings...) {
		value := setting + "=" + otherLane(finding)
		if finding.Level == gates.Error && savesFirst(finding) && !slices.Contains(flags, value) {
			flags = append(flags, "-c", value)
		}
	}
	return flags
}

func savesFirst(finding gates.Finding) bool { return finding.Next.SavesFirst() }

func otherLane(finding gates.Finding) string {
	if len(finding.Related) == 0 {
		return ""
	}
	return finding.Related[0].Lane
}
