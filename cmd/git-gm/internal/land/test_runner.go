package land

import (
	"context"
	"fmt"
	"io"
	"strings"
	"time"

	"gitgm/cmd/git-gm/internal/testbed"
	"gitgm/gates"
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
	// Retest passes over remembered verdicts, and all that earlier runs left in the checkout.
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
	// ownTest is that of the current worktree's settings.
	ownTest string
	// subject says what is being tested.
	subject string
}

func newTestRunner(p *gates.Project, opts TestOptions) *testRunner {
	return &testRunner{opts: opts, ownTest: p.Config().Test}
}

// unusedTest is a test that this worktree sets in vain, if any.
func (r *testRunner) unusedTest() string {
	if r.opts.Test != "" || r.test.Command == "" || r.ownTest == r.test.Command {
		return ""
	}
	return r.ownTest
}

// notices keeps a test that is set in vain from being passed over in silence.
func (r *testRunner) notices() []string {
	if r.unusedTest() == "" {
		return nil
	}
	return []string{fmt.Sprintf("the test in this worktree's %s is not the base's, and only the base's counts", gates.SettingsFile)}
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
		Setup: test.Setup, UsualFor: test.UsualFor(), Timeout: test.Timeout,
		Retest: r.opts.Retest, Afresh: r.opts.Retest, Output: r.opts.Output,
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
		outcome = "failed: it " + verdict.Failure()
	}
	if verdict.InSetup {
		outcome = "the setup " + verdict.Failure()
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
