package runner

import (
	"errors"
	"fmt"
	"slices"

	"gitgm/cmd/git-gm/internal/runner/brief"
	"gitgm/gates"
	"gitgm/gitops"
	"gitgm/gitops/merge"
)

// foreseenBreak is work that would merge cleanly with that of other items, and then fail.
type foreseenBreak struct{ findings []gates.Finding }

func (b *foreseenBreak) Error() string { return describeBreak(b.findings[0]) }

func describeBreak(f gates.Finding) string {
	return fmt.Sprintf("%s %s: %s", f.Rule, placeOf(f), f.Message)
}

// checkBreaks stops a merge once for breaks that the gates only warn of. Nobody reads a warning
// in a run, and an agent can mend it now. One that stays is then merged, and told of.
func (j *job) checkBreaks(p *gates.Project, lane *gitops.Lane) error {
	lanes, err := p.Lanes()
	if err != nil {
		return err
	}
	ofRun := slices.DeleteFunc(slices.Clone(lanes.List), func(other *gitops.Lane) bool { return !slices.Contains(other.Below, j.run.opts.Into) })
	findings := slices.DeleteFunc(p.BreaksAfter(lane, ofRun), func(f gates.Finding) bool { return f.Level == gates.Note })
	if len(findings) > 0 && !j.wasGivenBreaks {
		return &foreseenBreak{findings}
	}
	for _, finding := range findings {
		j.run.progress.Notice("%s is merged with a warning: %s", j.item.ID, describeBreak(finding))
	}
	return nil
}

// handOffBreaks waits for the items that go first, so that the next agent has the work of both.
func (j *job) handOffBreaks(foreseen *foreseenBreak) error {
	var lines, lanes []string
	for _, finding := range foreseen.findings {
		lines = append(lines, describeBreak(finding))
		lanes = append(lanes, finding.Related[0].Lane)
	}
	j.wasGivenBreaks = true
	j.behind = true
	j.state.Handoff = fmt.Sprintf("The work passed on its own, and looks set to fail together with what other items merge into %s. "+
		"This worktree now holds what they have merged: make them work together. If they do already, report the item complete again.\n\n%s",
		j.run.opts.Into, brief.List(lines))
	j.countFreeRestart(foreseen.Error())
	if err := j.dropCompletion(); err != nil {
		return err
	}
	_, err := j.waitForRivals(lanes)
	return err
}

// errJudgeAgain is a branch that has gained something since the gates looked, which they must see.
var errJudgeAgain = errors.New("the integration branch has gained a path that differs only in case from one of the item's: run again")

// checkCase stops a merge with a path that differs only in case from one of the lane's, and that came after the gates.
// Git merges those without a word.
func checkCase(repo *gitops.Repo, lane *gitops.Lane, merged gitops.OID) error {
	tip, err := repo.ResolveCommit(string(merged) + "^1")
	if err != nil || tip == lane.Base.ID {
		return err
	}
	added := merge.NewPathsOf(lane.Changes)
	judged, errJudged := added.CollisionsIn(repo.FilesAt(lane.Base.ID))
	present, errPresent := added.CollisionsIn(repo.FilesAt(tip))
	if err := errors.Join(errJudged, errPresent); err != nil {
		return err
	}
	if slices.ContainsFunc(present, func(c merge.CaseCollision) bool { return !slices.Contains(judged, c) }) {
		return errJudgeAgain
	}
	return nil
}
