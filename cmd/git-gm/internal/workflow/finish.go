package workflow

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"gitgm/cmd/git-gm/internal/process"
	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gates/ledgersync"
	"gitgm/gates/plansource"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/binding"
	"gitgm/gitops/reflog"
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
	Run func(script string, in *Committed) (int, error)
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
	stale := ledgersync.FetchBase(project)
	lane, err := project.CurrentLane()
	if err != nil {
		return nil, err
	}
	// Another clone may have taken or finished the item.
	_, notices := ledgersync.Auto(project)
	notices = append(notices, stale...)
	item, err := itemToFinish(project, lane, project.ItemID(opts.Item))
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
		if !wentOnAfter(project, lane, earlier) {
			done.OK = true
			done.Already = true
			return done, nil
		}
		check.Finish.Earlier = &earlier
	}
	result, err := project.Check(check)
	if err == nil && result.OK && item.Verify != "" {
		result, err = done.verify(ctx, project, item, check, opts)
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
	remote, _ := ledgersync.Remote(project, "") // there may be none
	finish, err := project.Tracker().NewFinish(item, lane, opts.NoChange, remote)
	if err != nil {
		return nil, err
	}
	if opts.Merge != nil {
		if err := opts.Merge(lane); err != nil {
			return nil, err
		}
	} else if run, inRun := binding.OfWorktree(lane.Worktree.GitDir); inRun {
		done.HandedTo = run.Into
		_, err := project.Record(ledger.Handover{Task: finish.Task, Commit: finish.Commit, NoChange: finish.NoChange})
		return done, err
	}
	return done, done.record(project, lane, finish)
}

// wentOnAfter reports whether a lane has committed more since its finish of an item, and has no other item to answer for that.
func wentOnAfter(project *gates.Project, lane *gitops.Lane, finish ledger.ItemEvent) bool {
	latest, found, _ := ledger.Latest[ledger.Finish](project.Ledger(), lane) // the ledger gate reports a failure
	if !found || latest.ID != finish.ID || project.HoldsClaim(lane) {
		return false
	}
	// A merge is not among the lane's own commits, and may hold anything.
	if lane.Head != finish.Commit && len(lane.Commits) > 0 {
		return true
	}
	later, err := reflog.OwnCommitsSince(project.Repo(), lane, finish.Commit)
	return err != nil || len(later) > 0
}

// ownPaths leaves out what belongs to the lane's other started items, as when agents share a worktree. It is nil when there are none.
func ownPaths(project *gates.Project, lane *gitops.Lane, item prd.Item) func(path string) bool {
	// itemToFinish has read both.
	plan, _ := project.Plan()
	holds, _ := project.ClaimsOf(lane)
	var others []prd.Item
	for _, hold := range holds {
		if other, ok := plan.Item(hold.Item); ok && other.ID != item.ID && !other.Done() {
			others = append(others, other)
		}
	}
	if len(others) == 0 {
		return nil
	}
	return func(path string) bool {
		return item.Declares(path) || !slices.ContainsFunc(others, func(other prd.Item) bool { return other.Declares(path) })
	}
}

func (f *Finished) record(project *gates.Project, lane *gitops.Lane, finish ledger.Finish) error {
	events := []ledger.Body{finish}
	if _, entered, _ := project.Ledger().PhaseOf(lane); entered {
		events = append(events, ledger.PhaseChange{Phase: ledger.PhaseComplete})
	}
	if _, err := project.Record(events...); err != nil {
		return err
	}
	if err := settleHeir(project, lane); err != nil {
		return err
	}
	synced, notices := ledgersync.Auto(project)
	_, noRemote := ledgersync.Remote(project, "")
	f.Unsynced = !synced && noRemote == nil
	f.Notices = slices.Compact(append(f.Notices, notices...))
	return nil
}

// itemToFinish finds the item. One that nobody started may be finished too, once it waits for nothing.
func itemToFinish(project *gates.Project, lane *gitops.Lane, id string) (prd.Item, error) {
	plan, errPlan := project.Plan()
	claims, errClaims := project.Claims()
	if err := errors.Join(errPlan, errClaims); err != nil {
		return prd.Item{}, err
	}
	var started []string
	for _, claim := range claims {
		if claim.Holder == lane {
			started = append(started, claim.Item)
		} else if claim.Item == id && claim.Lapsed == "" {
			if claim.LaneName() == lane.Name {
				return prd.Item{}, fmt.Errorf("%s is at work in another clone's branch named %s: finish it there", id, lane.Name)
			}
			return prd.Item{}, fmt.Errorf("%s is at work in the lane %s: finish it there", id, claim.LaneName())
		}
	}
	switch {
	case id != "":
	case len(started) == 0:
		return prd.Item{}, fmt.Errorf("this lane has started no item: name one, or sum the work up with %s", step.GM("summary"))
	case len(started) > 1:
		return prd.Item{}, fmt.Errorf("this lane has started %s: name the one to finish", strings.Join(started, " and "))
	default:
		id = started[0]
	}
	item, ok := plan.Item(id)
	if err := project.Plans().CheckWanted(id, slices.Contains(started, id)); err != nil {
		return item, err
	}
	item = project.Plans().ToFinish(item)
	if !ok {
		return item, NoSuchItem(id)
	}
	if item.IsHeld() && !slices.Contains(started, id) {
		return item, fmt.Errorf("%s was never started, and is %s; %s", id, item.Held, plansource.LiftHold(plan, item))
	}
	if waiting := plan.Waiting(id); len(waiting) > 0 && !slices.Contains(started, id) {
		return item, fmt.Errorf("%s was never started, and waits for %s", id, strings.Join(waiting, ", "))
	}
	return item, nil
}

// verify runs the item's command on what is committed, records the result, and judges the lane as the command left it.
func (f *Finished) verify(ctx context.Context, project *gates.Project, item prd.Item, check gates.CheckOptions, opts FinishOptions) (*gates.Result, error) {
	lane, _ := project.CurrentLane()
	tree, err := project.Repo().TreeOf(lane.Head)
	if err != nil {
		return nil, err
	}
	script, err := process.EveryLine(item.Verify)
	if err != nil {
		return nil, fmt.Errorf("%s:%d: cannot read the verify command of %s: %w", item.Source, item.Line, item.ID, err)
	}
	run := project.NewVerification(item, lane)
	run.Tree = tree
	// An ignore rule, a waiver or another agent may have left source here that no commit holds.
	committed, err := OpenCommitted(project, lane)
	if err != nil {
		return nil, fmt.Errorf("cannot run the verify command of %s: %w", item.ID, err)
	}
	if opts.Run != nil {
		run.ExitCode, err = opts.Run(script, committed)
	} else {
		var exit process.Exit
		exit, err = runBounded(ctx, project, script, committed, opts.Output)
		run.ExitCode, run.TimedOut = exit.Code, exit.TimedOut
		if exit.TimedOut {
			run.ExitCode = -1 // whatever it said on its way out
		}
	}
	committed.Close()
	if err != nil {
		return nil, fmt.Errorf("cannot run the verify command of %s: %w", item.ID, err)
	}
	project.Repo().Store.Logger("tasks").Debug("ran the verify command", "item", item.ID, "exit", run.ExitCode)
	if run.ExitCode == 0 {
		f.Verified = item.Verify
	}
	if _, err := project.Record(run); err != nil {
		return nil, err
	}
	after, err := project.Reopen(ctx)
	if err != nil {
		return nil, err
	}
	defer after.Close()
	check.Finish.BeforeCommand = false
	check.Finish.Without = committed.Without
	return after.Check(check)
}
