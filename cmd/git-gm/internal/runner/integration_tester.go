package runner

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"

	"gitgm/cmd/git-gm/internal/testbed"
	"gitgm/gates"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// Broken says that the integration branch fails the test with no item's new work in it.
type Broken struct {
	Message string `json:"message"`
	// Lines are those of the log that matter, and Log is the file with all of it.
	Lines []string `json:"lines"`
	Log   string   `json:"log"`
	// FixIn is the branch on which a fix reaches the next run.
	FixIn string `json:"fix_in"`
}

// failedTest is a merge that fails the test, where the integration branch alone passes.
type failedTest struct{ verdict testbed.Verdict }

func (f *failedTest) Error() string { return describeFailure(f.verdict) + " on the merged result" }

func describeFailure(verdict testbed.Verdict) string {
	if verdict.InSetup {
		return "the test's setup " + verdict.Failure()
	}
	return "the test " + verdict.Failure()
}

// tester holds the integration branch to the project's test. With no command, all passes. It is safe for concurrent use.
type tester struct {
	// stop ends a test.
	stop    context.Context
	command string
	opts    testbed.Options
	// broken is set once the branch has failed alone. No further item starts then.
	broken atomic.Pointer[Broken]
}

// newTester takes the test that was typed or that the base sets, and never a guessed one. It is read once, so no agent can change it.
func newTester(stop context.Context, p *gates.Project, opts Options, progress *progress) (*tester, error) {
	t := &tester{stop: stop}
	if opts.NoTest {
		return t, nil
	}
	test, base, err := chooseTest(p, opts.Test)
	switch {
	case test.IsUsual && p.Config().Test != "":
		progress.Notice("the test of this checkout's .gm.yml is not run, since that of %s sets none: give it as --test", base.Name)
		return t, nil
	case test.IsUsual:
		return t, nil
	case err != nil:
		return nil, fmt.Errorf("cannot tell what the test is, and --no-test runs without one: %w", err)
	}
	t.command = test.Command
	// The lanes are set up as this checkout says, so a test of their work may need that too.
	t.opts = testbed.Options{Setup: cmp.Or(test.Setup, p.Config().Setup), Timeout: test.Timeout, UsersCheckout: p.Repo().Root}
	return t, nil
}

func chooseTest(p *gates.Project, typed string) (testbed.Test, gitops.Base, error) {
	base, err := p.Repo().FindBase(p.Config().Base)
	if err != nil {
		return testbed.Test{}, base, err
	}
	test, err := testbed.Choose(p.Repo(), base, typed)
	return test, base, err
}

// landStep lands a run's work. It keeps a test that was typed, and says what to do where land would find none.
func landStep(p *gates.Project, opts Options) step.Step {
	command := step.GM("land", opts.Into)
	if opts.Test != "" {
		return command.With("--test", opts.Test)
	}
	test, _, err := chooseTest(p, "")
	switch {
	case err != nil, test.Command != "":
		return command
	case p.Config().Test != "":
		return command.With("--test", p.Config().Test)
	}
	return command.With("--no-test")
}

// judge takes a remembered pass, but not a remembered failure: its cause may have lain outside the tree, and be mended by now.
func (t *tester) judge(repo *gitops.Repo, commit gitops.OID) (testbed.Verdict, error) {
	if t.command == "" {
		return testbed.Verdict{}, nil
	}
	verdict, err := t.run(repo, commit, t.opts)
	if err == nil && verdict.Remembered && !verdict.Passed() {
		return t.judgeAfresh(repo, commit)
	}
	return verdict, err
}

func (t *tester) judgeAfresh(repo *gitops.Repo, commit gitops.OID) (testbed.Verdict, error) {
	opts := t.opts
	opts.Retest = true
	return t.run(repo, commit, opts)
}

func (t *tester) run(repo *gitops.Repo, commit gitops.OID, opts testbed.Options) (testbed.Verdict, error) {
	verdict, err := testbed.New(repo, opts).Run(t.stop, repo, commit, t.command)
	if t.stop.Err() != nil {
		return verdict, errInterrupted
	}
	return verdict, err
}

// isBroken reports whether the branch was found to fail alone.
func (in *integration) isBroken() bool { return in.tester.broken.Load() != nil }

// testAlone tests the branch before any agent starts.
func (in *integration) testAlone(repo *gitops.Repo) error {
	if in.tester.command == "" {
		return nil
	}
	tip, err := repo.BranchTip(in.branch)
	if err != nil {
		return err
	}
	in.progress.tell(Event{Item: in.branch, Text: "testing: " + firstLine(in.tester.command), Busy: true})
	verdict, err := in.tester.judge(repo, tip)
	if err != nil {
		return err
	}
	result := "passes the test"
	if !verdict.Passed() {
		in.markBroken(repo, verdict)
		result = describeFailure(verdict)
	}
	in.progress.tell(Event{Item: in.branch, Text: result, Over: true})
	return nil
}

// testMerged refuses the commit with an item's work that the branch is about to move to, unless it passes.
func (in *integration) testMerged(repo *gitops.Repo, id string, merged gitops.OID) error {
	if in.tester.command == "" {
		return nil
	}
	tip, err := repo.BranchTip(in.branch)
	if err != nil || tip == merged {
		return err
	}
	in.progress.tell(Event{Item: id, Text: "testing the merged result", Busy: true})
	verdict, err := in.tester.judge(repo, merged)
	if err != nil {
		return err
	}
	if verdict.Passed() {
		in.tester.broken.Store(nil) // an item that was at work already has mended it
		return nil
	}
	// What the test needs may have gone since the branch passed. One more run of it costs less than agents that cannot mend that.
	if !in.isBroken() {
		alone, err := in.tester.judgeAfresh(repo, tip)
		if err != nil {
			return err
		}
		if alone.Passed() {
			return &failedTest{verdict}
		}
		in.markBroken(repo, alone)
	}
	return &halt{result: Waiting, reason: in.brokenReason()}
}

func (in *integration) markBroken(repo *gitops.Repo, verdict testbed.Verdict) {
	config, _ := repo.ReadConfig() // without it the branch itself is named, where a fix works too
	in.tester.broken.Store(&Broken{
		Message: fmt.Sprintf("%s fails alone, so no item is to blame: %s", in.branch, describeFailure(verdict)),
		Lines:   verdict.Lines,
		Log:     verdict.LogFile,
		FixIn:   cmp.Or(config.Get(gitops.BranchKey(in.branch, followsKey)), in.branch),
	})
}

// brokenReason is why an item waits while the branch is broken.
func (in *integration) brokenReason() string {
	return "it waits for " + in.branch + " to pass the test"
}
