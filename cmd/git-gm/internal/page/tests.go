package page

import (
	"slices"
	"strings"
	"time"

	"gitgm/gates/audit"
	"gitgm/gates/landable"
	"gitgm/gates/step"
	"gitgm/gates/tested"
)

// tests is what try and land have found in this clone.
type tests struct {
	// Last is nil if neither has run a test.
	Last     *lastTest `json:"last"`
	Failures []failure `json:"failures"`
}

// testRun is what the page shows of one run of a test.
type testRun struct {
	// Command is empty where a saved page leaves it out.
	Command string   `json:"command"`
	Log     []string `json:"log,omitempty"`
	LogFile string   `json:"log_file"`
	Steps   []advice `json:"steps"`
}

type lastTest struct {
	testRun
	tested.Drift
	Time      time.Time `json:"time"`
	IsTry     bool      `json:"is_try"`
	BaseFails bool      `json:"base_fails"`
	Passed    []string  `json:"passed"`
	Failed    []string  `json:"failed"`
	Unmerged  []string  `json:"unmerged"`
}

// failure is a smallest set of lanes that failed the test. One lane alone fails with the base.
type failure struct {
	testRun
	// Lanes are in the order in which they go. First is empty for a lane alone, and in a tie.
	Lanes []string `json:"lanes"`
	First string   `json:"first"`
	// Landed names those that it failed with, and that the base now holds.
	Landed    []string `json:"landed"`
	Changed   []string `json:"changed"`
	BaseMoved bool     `json:"base_moved"`
}

func (f failure) stands() bool { return len(f.Changed) == 0 && !f.BaseMoved }

func (g gatherer) addTests() error {
	found, err := audit.ReadTests(g.project)
	if err != nil {
		return err
	}
	if last := found.Last; last != nil {
		g.Tests.Last = &lastTest{
			testRun: g.testRunOf(last.Test, g.afterRun(last, found.Drift)), Drift: found.Drift,
			Time: last.Time, IsTry: last.IsTry, BaseFails: last.BaseFails, Passed: last.Passed, Failed: last.Failed, Unmerged: last.Unmerged,
		}
	}
	for _, failed := range found.Failures {
		shown := failure{Lanes: failed.LaneNames(), First: failed.First, Landed: failed.Landed, Changed: failed.Changed, BaseMoved: failed.BaseMoved}
		shown.testRun = g.testRunOf(failed.Break, g.afterFailure(failed))
		shown.Steps = append(shown.Steps, advise(g.landFirstAlone(failed))...)
		g.Tests.Failures = append(g.Tests.Failures, shown)
	}
	return nil
}

// testRunOf makes a run fit for the page's use. The record has bounded its log.
func (g gatherer) testRunOf(run tested.Break, next step.Step) testRun {
	shown := testRun{Command: run.Command, Log: slices.Clone(run.Log), LogFile: run.LogFile, Steps: advise(next)}
	if g.use == Live {
		return shown
	}
	shown.LogFile = ""
	for i, line := range shown.Log {
		if g.hidesCommand(run) {
			line = strings.ReplaceAll(line, run.Command, "[the test]")
		}
		shown.Log[i] = g.project.Ledger().Scrubbed(line)
	}
	if g.hidesCommand(run) {
		shown.Command = ""
	}
	return shown
}

// hidesCommand keeps a typed test to this machine, since no search finds every password in a command line.
func (g gatherer) hidesCommand(run tested.Break) bool { return run.Typed && g.use == Saved }

// withTest has a try or a landing use the test of an earlier run.
func (g gatherer) withTest(command step.Step, run tested.Break) step.Step {
	switch {
	case !run.Typed:
		return command
	case run.Withheld, g.hidesCommand(run):
		return command.With("--test", step.Blank)
	}
	return command.With("--test", run.Command)
}

func (g gatherer) afterRun(last *tested.Run, drift tested.Drift) step.Step {
	try := g.withTest(step.GM("try"), last.Test)
	if last.BaseFails && !drift.BaseMoved {
		return step.Say("mend it in a lane, and land that one first; or, if the cause is outside the commits").Run(try.With("--retest"))
	}
	return step.Say("to test all lanes as they are now").Run(try)
}

// landFirstAlone is the other way on, where nothing but the failure is against the lane that goes first.
func (g gatherer) landFirstAlone(failed audit.FailedTest) step.Step {
	first := failed.Lanes[0]
	if failed.First == "" || len(failed.Changed) > 0 || g.audited(first.Name).ConflictsWithBase || len(first.BuildsOn) > 0 {
		return step.Step{}
	}
	if !landable.Check(g.project, landable.Request{Lane: first, Lanes: g.lanes}).IsZero() {
		return step.Step{}
	}
	return step.Say("or land %s alone", first.Name).Run(g.withTest(step.GM("land", first.Name), failed.Break))
}

func (g gatherer) afterFailure(failed audit.FailedTest) step.Step {
	try := g.withTest(step.GM("try").With(failed.LaneNames()...), failed.Break)
	switch own := failed.Lanes[0]; {
	case !failed.Stands():
		return step.Say("check again").Run(try)
	case len(failed.Lanes) > 1:
		return step.Say("fix it in one of them, and check again").Run(try)
	case own.Fork == own.Base.ID && len(failed.Landed) == 0:
		return step.Say("fix it, and check again").Run(try)
	}
	update := step.Say("bring the base in").Run(updateOf(failed.Lanes[0]))
	return step.Join(update, step.Say(", then fix it, and check again").Run(try))
}
