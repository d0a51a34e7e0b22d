package overlap

import (
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
)

// File is the rule for two lanes in one file.
var File = &gate.Rule{
	ID: "overlap/file", Standard: gate.Warning, Strict: gate.Error,
	Summary: "Two lanes change one file, and it still merges.",
	Why: "Changes that merge as text can still disagree, and the next edit may turn them into a conflict. " +
		"A file gets one finding, with all of its lanes, and a commit is told only of those that are new. " +
		"A lane that has merged another shares no file with it.",
	Example: "One lane edits the top of api/server.go while another edits its end.",
	WaysOut: []step.Step{
		step.Say("Read the other lane's change, and keep clear of it."),
		step.Say("Build on the other lane by merging its branch."),
		step.Join(step.Say("List the file under shared in .gm.yml if every lane touches it, or waive it with "), step.GM("allow"), step.Say(".")),
	},
}

func (p pair) sameFile(path string) gate.Finding {
	other := p.trial.Other
	finding := gate.Finding{
		Rule: File.ID, Path: path,
		Message: describeSharing(1, []string{other.Name}, nil) + stillMerge,
		Next:    step.Join(step.Say("keep clear of its change ("), showChange(other, path), step.Say(")")).Or(gate.Allow(File, path)),
		Related: []gate.Related{{Lane: other.Name, Path: path}},
	}
	if p.IsBare(p.Lane) || p.IsBare(other) || p.Config.IsShared(path) {
		finding.Level = gate.Note
	} else if changedBefore(p.Subject, path) || p.Claims.IsForcedBesideLane(p.Lane, other, path) {
		finding.Level = gate.Warning
	} else {
		finding.Level = p.standing().Limit()
	}
	return finding
}
