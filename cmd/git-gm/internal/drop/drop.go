// Package drop removes lanes: those that are given up, after a snapshot, and those whose work has landed.
//
// It may be killed anywhere. Nothing goes before it is in a ref, a worktree goes in one step,
// and a record of each lane that is half gone lets the next call finish it.
package drop

import (
	"context"
	"slices"

	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/lane"
	"gitgm/gitops/save"
)

// Dropped is a lane that is gone.
type Dropped struct {
	Lane string `json:"lane"`
	// Snapshot is the ref that holds its commits and files. A lane whose work has landed needs none.
	Snapshot string `json:"snapshot"`
	// More are further snapshots: of the index, and of commits that were on no branch.
	More []string `json:"more_snapshots"`
	// Head is its last commit, and Worktree the folder that it had, if any.
	Head     gitops.OID `json:"head"`
	Worktree string     `json:"worktree"`
	// Released are the items that it had claimed.
	Released []string `json:"released"`
	// Remote names the remote whose branch was deleted too, if any.
	Remote string `json:"remote"`
	// Restore brings the lane back.
	Restore step.Step `json:"restore"`
}

// Kept is a lane that stays.
type Kept struct {
	Lane string    `json:"lane"`
	Why  string    `json:"why"`
	Next step.Step `json:"next"`
}

// Result is what was dropped and what was not.
type Result struct {
	// OK is not set if a lane that was named stays.
	OK      bool      `json:"ok"`
	DryRun  bool      `json:"dry_run"`
	Dropped []Dropped `json:"dropped"`
	Kept    []Kept    `json:"kept"`
	// Cleared are the snapshots that nothing needed.
	Cleared []string `json:"cleared"`
	Notices []string `json:"notices"`
	// LeftFolder is where the user should go, if the worktree that they stood in is gone.
	// The Project can then start no more git, and is only to be closed.
	LeftFolder string `json:"left_folder"`
}

// Options say how to drop lanes.
type Options struct {
	// Remote deletes a lane's branch on its own remote too.
	Remote bool
	DryRun bool
}

// Lanes gives up the named lanes, after a snapshot of all that each holds.
func Lanes(ctx context.Context, p *gates.Project, names []string, opts Options) (*Result, error) {
	d, err := begin(ctx, p, opts)
	if err != nil {
		return nil, err
	}
	defer d.close()
	all, err := lane.List(d.repo, p.Config().Base)
	if err != nil {
		return nil, err
	}
	lanes, err := workflow.NamedLanes(all, slices.DeleteFunc(slices.Clone(names), d.isHalfGone))
	if err != nil {
		return nil, err
	}
	err = d.drop(removalsOf(lanes, false))
	d.result.OK = len(d.result.Kept) == 0
	return d.result, err
}

// SpentOptions say what goes with a spent lane.
type SpentOptions struct {
	// Remote deletes the lane's branch on its own remote too, if this clone pushed it and the lane's Head holds all of it. A failure is a notice.
	Remote bool
}

// Spent removes lanes of which the caller vouches that each Head, as given, has landed. The project may be from before that.
// It keeps a lane with new commits, with a file that no commit holds, with an unfinished item, or with an agent at work.
// It also finishes what a killed call left, so it is worth calling with no lanes.
func Spent(ctx context.Context, p *gates.Project, lanes []*gitops.Lane, opts SpentOptions) (*Result, error) {
	d, err := begin(ctx, p, Options{Remote: opts.Remote})
	if err != nil {
		return nil, err
	}
	defer d.close()
	unpushed, err := d.unpushed()
	if err != nil {
		return nil, err
	}
	d.landedOnlyHere = unpushed > 0
	d.sparesOthersBranches = true
	d.clears = func(snapshot gitops.Ref) bool {
		return slices.ContainsFunc(lanes, func(l *gitops.Lane) bool { return save.HasLabel(snapshot, l.Name) })
	}
	return d.result, d.drop(removalsOf(lanes, true))
}
