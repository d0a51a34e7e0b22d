package land

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"gitgm/cmd/git-gm/internal/testbed"
	"gitgm/gates"
	"gitgm/gates/phrase"
	"gitgm/gates/secret"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// TestOptions say how merged lanes are tested.
type TestOptions struct {
	// Test is the command that was typed, if any.
	Test string
	// Timeout, when not nil, replaces that of the settings.
	Timeout *time.Duration
	// Retest passes over remembered verdicts.
	Retest bool
	// Output, when not nil, gets all that the commands print.
	Output   io.Writer
	Progress Progress
}

// flags repeats what a next step needs to run the same test.
func (o TestOptions) flags() []string {
	if o.Test == "" {
		return nil
	}
	return []string{"--test", o.Test}
}

// testRunner runs the test and the verify commands, and counts the test's runs. It lasts for a whole command.
type testRunner struct {
	opts TestOptions
	test testbed.Test
	bed  *testbed.Bed
	runs int
	// subject says what is being tested.
	subject string
}

// choose decides the test by a base. It is an error if there is none, unless none is wanted.
func (r *testRunner) choose(p *gates.Project, base gitops.Base, wantsNone bool, missing step.Step) error {
	test, err := testbed.Choose(p.Repo(), base, r.opts.Test)
	if err != nil {
		return err
	}
	if r.opts.Timeout != nil {
		test.Timeout = *r.opts.Timeout
	}
	if wantsNone {
		test.Command = ""
	} else if test.Command == "" {
		return fmt.Errorf("there is no test to run: %s has no test in %s, and no go.mod, Cargo.toml, package.json, pyproject.toml or Makefile that gives one\n%s",
			base.Name, gates.SettingsFile, missing.Line())
	}
	if test == r.test && r.bed != nil {
		return nil
	}
	r.test = test
	r.bed = testbed.New(p.Repo(), testbed.Options{
		Setup: test.Setup, Timeout: test.Timeout, Retest: r.opts.Retest, Output: r.opts.Output,
		Waiting:  func() { r.opts.Progress.begin("test", "waiting for another test in this clone") },
		Starting: func(command string) { r.opts.Progress.begin("test", r.subject+": "+shown(command)) },
	})
	if test.IsUsual && !wantsNone {
		r.opts.Progress.tell("test", fmt.Sprintf("%s, the usual one for %s", test.Command, test.Source))
	}
	return nil
}

// shown is a command on one line, with no password.
func shown(command string) string {
	first, rest, _ := strings.Cut(secret.Redact(command), "\n")
	if rest != "" {
		return first + " …"
	}
	return first
}

func (r *testRunner) run(ctx context.Context, repo *gitops.Repo, commit gitops.OID, command string) (testbed.Verdict, error) {
	verdict, err := r.bed.Run(ctx, repo, commit, command)
	if err != nil || verdict.Remembered {
		return verdict, err
	}
	if command == r.test.Command && !verdict.InSetup {
		r.runs++
	}
	outcome := "passed in " + verdict.Took.Round(100*time.Millisecond).String()
	if !verdict.Passed() {
		outcome = "failed: " + whyOf(verdict)
	}
	r.opts.Progress.tell("test", r.subject+": "+outcome)
	return verdict, nil
}

func whyOf(verdict testbed.Verdict) string {
	why := fmt.Sprintf("`%s` %s", shown(verdict.Command), verdict.Failure())
	if verdict.InSetup {
		return "the setup " + why
	}
	return why
}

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
	t.runner.subject = t.baseName + " alone"
	if len(lanes) > 0 {
		t.runner.subject = t.baseName + " with " + phrase.Some(names(lanes))
	}
	for _, command := range t.commands(result.commit, lanes) {
		verdict, err := t.runner.run(t.ctx, t.repo, result.commit, command)
		if err != nil || !verdict.Passed() {
			return verdict, err
		}
	}
	return testbed.Verdict{}, nil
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

// commands are the test and the verify command of each item, as the merged plan has it.
func (t *tester) commands(commit gitops.OID, lanes []*candidate) []string {
	commands := []string{t.runner.test.Command}
	for _, lane := range lanes {
		for _, id := range lane.items {
			if verify := t.verifyOf(commit, id); !slices.Contains(commands, verify) {
				commands = append(commands, verify)
			}
		}
	}
	return slices.DeleteFunc(commands, func(command string) bool { return command == "" })
}

// verifyOf goes by this worktree's plan where the merged tree lacks the item, as it does if no commit holds the plan.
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
	if verdict.NotFound() && !verdict.InSetup {
		cause := cmp.Or(strings.Join(verdict.Lines, "\n"), verdict.Failure())
		next := step.Say("install what it lacks, or name another test").Run(step.GM("try", "--test", step.Blank))
		return nil, fmt.Errorf("%s: `%s` cannot run: %s\n%s", test.Source, shown(test.Command), cause, next.Line())
	}
	broken := breakageOf(nil, verdict)
	broken.Why = fmt.Sprintf("%s fails alone, so no lane is blamed: %s", t.baseName, broken.Why)
	broken.Next = step.Say("mend it in a lane, and land that one first. If the cause is outside the commits, such as a missing setup").Run(again.With("--retest"))
	return &broken, nil
}

func breakageOf(lanes []*candidate, verdict testbed.Verdict) Breakage {
	return Breakage{
		Lanes: names(lanes), Command: secret.Redact(verdict.Command), Why: whyOf(verdict),
		Log: strings.Join(verdict.Lines, "\n"), LogFile: verdict.LogFile,
	}
}
