package gates

import (
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/rules/completion"
	"gitgm/gates/internal/rules/verify"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/remotes"
	"gitgm/prd"
)

// CheckpointTrailer is the key of the trailer in the message of a checkpoint's commit.
const CheckpointTrailer = completion.CheckpointTrailer

type (
	// Work is an uncommitted path, with what a checkpoint makes of it.
	Work = completion.Work
	// LeftOut is a file, or a folder as a whole, that a checkpoint does not take.
	LeftOut = completion.LeftOut
	// HeldPush is an error that says why a lane's commits must not be pushed as they are.
	HeldPush = completion.HeldPush
)

// NoCause is the cause of work that a checkpoint does not leave out.
const NoCause = completion.NoCause

// alone is a lane as a subject with no rivals and no list of changes, which is all that saving it needs. It is made for each path.
func (p *Project) alone(lane *gitops.Lane) *gate.Subject {
	return p.newSubject(viewOf(lane), lane, nil, nil)
}

// Unsaved lists a lane's uncommitted work.
func (p *Project) Unsaved(lane *gitops.Lane) ([]Work, error) {
	return completion.Unsaved(p.alone(lane))
}

// Include judges left-out files again, now that the user has named them. Only a secret still keeps one out.
func (p *Project) Include(lane *gitops.Lane, named []Work) []Work {
	return completion.Include(p.alone(lane), named)
}

// IncludeIgnored is Include for files that an ignore rule hides.
func (p *Project) IncludeIgnored(lane *gitops.Lane, paths []string) ([]Work, error) {
	return completion.IncludeIgnored(p.alone(lane), paths)
}

// IncludeCommand is the checkpoint that names a path.
func (p *Project) IncludeCommand(lane *gitops.Lane, path string) step.Step {
	return completion.IncludeCommand(p.alone(lane), path)
}

// RestoreCommand brings files back from a snapshot, and stages none of them.
func (p *Project) RestoreCommand(lane *gitops.Lane, ref string, paths []string) step.Step {
	return completion.RestoreCommand(p.alone(lane), ref, paths)
}

// IncludedTrailers are the lines of a commit's message that let a later push pass what the user named.
func IncludedTrailers(work []Work) string { return completion.IncludedTrailers(work) }

// Committed judges the changes of a commit that was just made on a lane, as if they were still uncommitted.
func (p *Project) Committed(lane *gitops.Lane, changes []gitops.Change) []Work {
	return completion.Committed(p.alone(lane), changes)
}

// LeftOuts groups the work that a checkpoint does not take, and says what to do about each.
func (p *Project) LeftOuts(lane *gitops.Lane, work []Work) []LeftOut {
	return completion.LeftOuts(p.alone(lane), work)
}

// CheckOutgoing returns nil if the lane's commits that no remote has may be pushed. The error is a *HeldPush if they
// hold what a checkpoint leaves out.
func (p *Project) CheckOutgoing(lane *gitops.Lane) error {
	unpushed, err := remotes.Unpushed(p.Repo(), lane)
	if err != nil {
		return err
	}
	held, err := completion.HoldPush(p.alone(lane), unpushed[lane.Name])
	if held != nil {
		return held
	}
	return err
}

// ChooseRemote is the advice for a clone with several remotes, of which none is known to be the user's own.
func ChooseRemote(choices []string) step.Step { return completion.ChooseRemote(choices) }

// PushCommand is the command that gets a lane to its destination.
func (p *Project) PushCommand(lane *gitops.Lane, to remotes.Destination, divergence remotes.Divergence) step.Step {
	return completion.PushCommand(p.scene, lane, to, divergence)
}

// OwnName is the name that a lane must take before a push, if it lost its item to another clone's branch of the same name.
func (p *Project) OwnName(lane *gitops.Lane) string { return completion.OwnName(p.scene, lane) }

// Unchecked lists what an item promises that no gate and no command is known to test.
func Unchecked(item prd.Item) []string { return verify.Unchecked(item) }

// OpenUnknowns returns a finding for each unknown of a lane that is open, whatever the settings say of the rule.
func (p *Project) OpenUnknowns(lane *gitops.Lane) (*Result, error) {
	findings, err := verify.OpenUnknowns(p.Ledger(), lane)
	for i := range findings {
		findings[i].Level = Error
		findings[i].Lane = lane.Name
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
