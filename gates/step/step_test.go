package step_test

import (
	"encoding/json"
	"testing"

	"gitgm/gates/step"
)

func TestRendering(t *testing.T) {
	merge := step.Say("build on it").Run(step.SaveFirst().Then(step.Git("merge", "a b")))
	ignore := step.Program("echo", "*.log").Shell(">> .gitignore").Then(step.GM("checkpoint"))
	for _, c := range []struct {
		step          step.Step
		program, want string
	}{
		{merge, "", "build on it: git gm checkpoint && git merge 'a b'"},
		{merge.SavingWith(step.GM("checkpoint", "mine")), "", "build on it: git gm checkpoint mine && git merge 'a b'"},
		{merge.SavingWith(step.Step{}), "", "build on it: git merge 'a b'"},
		{merge.From("/w").SavingWith(step.Step{}), "", "build on it: cd /w && git merge 'a b'"},
		{merge.Or(step.GM("drop")).WithAfterSave("-q"), "", "build on it: git gm checkpoint && git merge 'a b' -q, or: git gm drop"},
		{merge.Or(ignore).From("/w"), "", "build on it: cd /w && git gm checkpoint && git merge 'a b', or: cd /w && echo '*.log' >> .gitignore && git gm checkpoint"},
		{merge.In("/w"), "", "build on it: git -C /w gm checkpoint && git -C /w merge 'a b'"},
		{merge.In("/w"), "/my bin/gm", "build on it: (cd /w && '/my bin/gm' checkpoint) && git -C /w merge 'a b'"},
		{step.GM("allow", step.Path("-x"), "--why", step.Blank), "/gm", `/gm allow ./-x --why "..."`},
		{step.Say("see: git gm status").Run(step.GM("start", "a: git gm status")).From("/w"), "/gm", "see: git gm status: cd /w && /gm start 'a: git gm status'"},
		{step.Git("diff").Pipe(step.Git("apply")).In("/w"), "", "git -C /w diff | git -C /w apply"},
		{step.Step{}.Then(step.Git("log", "--format=x", "=y")).Then(step.Step{}), "", "git log --format=x '=y'"},
	} {
		step.CallProgram(func() string { return c.program })
		if got := c.step.String(); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
	step.CallProgram(func() string { return "" })
}

func TestAStepIsAStringInJSON(t *testing.T) {
	got, err := json.Marshal([]step.Step{{}, step.GM("sync")})
	if err != nil || string(got) != `["","git gm sync"]` {
		t.Fatalf("%s, %v", got, err)
	}
}
