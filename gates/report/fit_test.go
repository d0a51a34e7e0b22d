package report_test

import (
	"testing"

	"gitgm/gates/report"
	"gitgm/gates/step"
)

func TestFitKeepsACommandWhole(t *testing.T) {
	defer step.CallProgram(func() string { return "" })
	for program, command := range map[string]string{"": "git gm sync --no-auto", "/my bin/gm": "'/my bin/gm' sync --no-auto"} {
		step.CallProgram(func() string { return program })
		line := step.Say("they sync by themselves; to undo").Run(step.GM("sync", "--no-auto"))
		got := report.Options{Width: 20}.Fit(line.String() + "\n")
		if want := "they sync by\nthemselves; to undo:\n  " + command + "\n"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
