package workflow

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gates/ledgersync"
	"gitgm/gitops"
	"gitgm/gitops/binding"
	"gitgm/prd"
)

// FinishOptions say what to finish.
type FinishOptions struct {
	// Item is an id. When empty it is the item that the lane has started.
	Item string
	// NoChange says why the item needed no commit.
	NoChange string
	// Output, when not nil, gets what the verify command prints.
	Output io.Writer
	// Run, when not nil, runs the verify command, as process.EveryLine gives it, and returns its exit code.
	Run func(script string, in *VerifyFolder) (int, error)
	// Merge, when not nil, is called once all else has passed. The finish is recorded only if it returns nil.
	Merge func(lane *gitops.Lane) error
}

// Finished is the verdict on an item.
type Finished struct {
	gates.Result
	Item     string `json:"item"`
	Lane     string `json:"lane"`
	Worktree string `json:"worktree"`
	// Verified is the verify command, if it ran and passed.
	Verified string `json:"verified"`
	// Unchecked are the acceptance lines that no command checked.
	Unchecked []string `json:"unchecked"`
	// Already is set when the item was finished before, and nothing that its lane did since is refused.
	Already bool `json:"already"`
	// HandedTo is the branch that a run has yet to merge the item into, before it counts as finished.
	HandedTo string `json:"handed_to,omitempty"`
	// Unsynced is set while there is a remote, and it lacks the finish.
	Unsynced bool `json:"unsynced"`
	// Notices are what an automatic sync has to tell.
	Notices []string `json:"notices"`
}

// Finish completes an item of the current lane, if every gate passes on all of its work.
// Its verify command runs only once everything else has.
func Finish(ctx context.Context, project *gates.Project, opts FinishOptions) (*Finished, error) {
	// Another clone may have changed what proves the item done.
	fetchNotices := ledgersync.FetchBase(project)
	lane, err := project.CurrentLane()
	if err != nil {
		return nil, err
	}
	// Another clone may have taken or finished the item.
	_, notices := ledgersync.Auto(project)
	notices = append(notices, fetchNotices...)
	item, err := itemToFinish(project, lane, project.Plans().ItemID(opts.Item))
	if err != nil {
		return nil, errors.New(strings.Join(append(notices, err.Error()), "\n"))
	}
	done := &Finished{Item: item.ID, Lane: lane.Name, Worktree: lane.Worktree.Path, Unchecked: gates.Unchecked(item), Notices: notices}
	check := gates.CheckOptions{
		Stage: gates.Finishing, Owns: ownPaths(project, lane, item),
		Finish: gates.Finish{Item: item.ID, NoChange: opts.NoChange, BeforeCommand: true},
	}
	earlier, finished := project.FinishOf(item)
	if finished {
		if !committedSince(project, lane, earlier) {
			done.OK = true
			done.Already = true
			return done, nil
		}
		check.Finish.Earlier = &earlier
	}
	result, err := project.Check(check)
	if err == nil && result.OK && item.Verify != "" {
		result, err = done.verify(ctx, project, lane, item, check, opts)
	}
	if err != nil {
		return nil, err
	}
	project.Repo().Store.Logger("tasks").Debug("judged a finish", "item", item.ID, "lane", lane.Name, "ok", result.OK, "findings", len(result.Findings))
	done.Result = *result
	done.Already = finished && result.OK
	if finished || !result.OK {
		return done, nil
	}
	if err := done.complete(project, lane, item, opts); err != nil {
		return nil, err
	}
	return done, nil
}

// complete records the finish of an item that has passed. In a run's worktree it leaves that to the run, which merges first.
func (f *Finished) complete(project *gates.Project, lane *gitops.Lane, item prd.Item, opts FinishOptions) error {
	remote, _ := ledgersync.Remote(project, "") // there may be none
	finish, err := project.Claims().Tracker().NewFinish(item, lane, opts.NoChange, remote)
	if err != nil {
		return err
	}
	if opts.Merge != nil {
		if err := opts.Merge(lane); err != nil {
			return err
		}
	} else if run, inRun := binding.OfWorktree(lane.Worktree.GitDir); inRun {
		f.HandedTo = run.Into
		_, err := project.Record(ledger.Handover{Task: finish.Task, Commit: finish.Commit, NoChange: finish.NoChange})
		return err
	}
	return f.record(project, lane, finish)
}

func (f *Finished) record(project *gates.Project, lane *gitops.Lane, finish ledger.Finish) error {
	events := []ledger.Body{finish}
	_, usesPhases, _ := project.Ledger().PhaseOf(lane) // recording reports a failure
	if usesPhases {
		events = append(events, ledger.PhaseChange{Phase: ledger.PhaseComplete})
	}
	if _, err := project.Record(events...); err != nil {
		return err
	}
	if err := updateIDTransfer(project, lane); err != nil {
		return err
	}
	synced, notices := ledgersync.Auto(project)
	f.Unsynced = !synced && hasRemote(project)
	f.Notices = slices.Compact(append(f.Notices, notices...))
	return nil
}
