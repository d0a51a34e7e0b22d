package gates

import (
	"gitgm/gates/internal/completion"
	"gitgm/gates/internal/source"
	"gitgm/gates/internal/verify"
	"gitgm/gitops"
	"gitgm/prd"
)

// CheckpointTrailer is the key of the trailer in the message of a checkpoint's commit.
const CheckpointTrailer = completion.CheckpointTrailer

// Work is an uncommitted path, with what a checkpoint makes of it.
type Work = completion.Work

// Unsaved lists a lane's uncommitted work.
func (p *Project) Unsaved(lane *gitops.Lane) ([]Work, error) {
	return completion.Unsaved(p.Repo(), lane)
}

// PushCommand is the command that gets a lane to its destination.
func (p *Project) PushCommand(lane *gitops.Lane, to gitops.Destination, divergence gitops.Divergence) string {
	return completion.PushCommand(p.Repo(), p.Ledger(), lane, to, divergence)
}

// OwnName is the name that a lane must take before a push, if it lost its item to another clone's branch of the same name.
func (p *Project) OwnName(lane *gitops.Lane) string {
	return completion.OwnName(p.Repo(), p.Ledger(), lane)
}

// Unchecked lists what an item promises that no gate and no command is known to test.
func Unchecked(item prd.Item) []string { return verify.Unchecked(item) }

// OpenUnknowns returns a finding for each unknown of a lane that is open, whatever the settings say of the rule.
func (p *Project) OpenUnknowns(lane *gitops.Lane) (*Result, error) {
	findings, err := verify.OpenUnknowns(p.Ledger(), lane)
	for i := range findings {
		findings[i].Level, findings[i].Lane = Error, lane.Name
	}
	return p.waive(lane, findings), err
}

// IsSource reports whether a path is that of source code that the gates read.
func (p *Project) IsSource(path string) bool {
	_, known := source.LanguageOf(path)
	return known && !p.Config().Ignores(path)
}

// IsLongLived reports whether a branch is the base, a remote's default, protected in the settings, or named like one of those.
func (p *Project) IsLongLived(branch string) bool { return p.scene.IsLongLived(branch) }
