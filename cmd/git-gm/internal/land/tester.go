package land

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"gitgm/cmd/git-gm/internal/testbed"
	"gitgm/gates"
	"gitgm/gates/secret"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// tester is the prober of one base: it merges lanes, and runs the commands on the result.
type tester struct {
	*merger
	ctx     context.Context
	project *gates.Project
	runner  *testRunner
	// baseName is as a user would type it.
	baseName string
}

func (t *tester) passes(lanes []*candidate) (bool, error) {
	verdict, err := t.verdict(lanes)
	return verdict.Passed(), err
}

// verdict is that of the first command that fails on the merged lanes.
func (t *tester) verdict(lanes []*candidate) (testbed.Verdict, error) {
	result, err := t.of(lanes)
	if err != nil {
		return testbed.Verdict{}, err
	}
	if broken := t.brokenSettings(result.commit); broken != nil {
		return *broken, nil
	}
	t.runner.subject = t.subjectOf(lanes)
	for _, command := range t.commands(result.commit, lanes) {
		verdict, err := t.runner.run(t.ctx, t.repo, result.commit, command)
		if err != nil || !verdict.Passed() {
			return verdict, err
		}
	}
	return testbed.Verdict{}, nil
}

// subjectOf tells apart the lists of a search, which mostly begin alike.
func (t *tester) subjectOf(lanes []*candidate) string {
	const mostNamed = 5
	switch {
	case len(lanes) == 0:
		return t.baseName + " alone"
	case len(lanes) > mostNamed:
		return fmt.Sprintf("%s with %d lanes, from %s to %s", t.baseName, len(lanes), lanes[0].Name, lanes[len(lanes)-1].Name)
	}
	return t.baseName + " with " + strings.Join(names(lanes), ", ")
}

// brokenSettings fails a tree whose settings no later command could read.
func (t *tester) brokenSettings(commit gitops.OID) *testbed.Verdict {
	_, err := testbed.Choose(t.repo, gitops.Base{Name: "the merged tree", ID: commit}, "")
	if err == nil {
		return nil
	}
	const failed = 2
	return &testbed.Verdict{Command: step.GM("check").String(), Code: failed, Lines: strings.Split(err.Error(), "\n")}
}

// commands are the test and the verify command of each item. The base's counts too, so that no lane can take its own away.
func (t *tester) commands(commit gitops.OID, lanes []*candidate) []string {
	commands := []string{t.runner.test.Command}
	for _, lane := range lanes {
		for _, id := range lane.items {
			for _, verify := range []string{t.verifyOf(t.base.commit, id), t.verifyOf(commit, id)} {
				if !slices.Contains(commands, verify) {
					commands = append(commands, verify)
				}
			}
		}
	}
	return slices.DeleteFunc(commands, func(command string) bool { return command == "" })
}

// verifyOf goes by this worktree's plan where a commit lacks the item, as it does if no commit holds the plan.
func (t *tester) verifyOf(commit gitops.OID, id string) string {
	if plan, err := t.project.Plans().At(commit); err == nil {
		if item, found := plan.Item(id); found {
			return item.Verify
		}
	}
	plan, err := t.project.Plan()
	if err != nil {
		return "" // the plan gate reports it
	}
	item, _ := plan.Item(id)
	return item.Verify
}

// baseBreakage tells of a base that fails alone. A test that cannot even start is an error, which names where it was chosen.
func (t *tester) baseBreakage(again step.Step) (*Breakage, error) {
	verdict, err := t.verdict(nil)
	if err != nil {
		return nil, err
	}
	test := t.runner.test
	if verdict.NotFound() {
		source := test.Source
		next := step.Say("install what it lacks, or name another test").Run(step.GM("try", "--test", step.Blank))
		if verdict.InSetup {
			source = test.SetupSource
			next = step.Say("install what it lacks, or set setup in %s of %s", gates.SettingsFile, t.baseName)
		}
		cause := cmp.Or(strings.Join(verdict.Lines, "\n"), verdict.Failure())
		return nil, fmt.Errorf("%s: `%s` cannot run: %s\n%s", source, shown(verdict.Command), cause, next.Line())
	}
	broken := breakageOf(nil, verdict)
	broken.Why = fmt.Sprintf("%s fails alone, so no lane is blamed: %s", t.baseName, broken.Why)
	broken.Next = step.Say("mend it in a lane, and land that one first. If the cause is outside the commits, such as a missing setup").Run(again.With("--retest"))
	// A lane that mends the test itself could not land otherwise.
	if own := t.runner.unusedTest(); own != "" {
		broken.Next = step.Say("mend it in a lane, or use the test of this worktree's %s", gates.SettingsFile).Run(again.With("--test", own))
	}
	return &broken, nil
}

func breakageOf(lanes []*candidate, verdict testbed.Verdict) Breakage {
	return Breakage{
		Lanes: names(lanes), Command: secret.Redact(verdict.Command), Why: whyOf(verdict),
		Log: strings.Join(verdict.Lines, "\n"), LogFile: verdict.LogFile,
	}
}
